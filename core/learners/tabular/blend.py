"""The mean of three learners that err differently. With a few hundred compounds it usually beats each
of them, and beats choosing among them, since their scores differ by less than their noise."""

from dataclasses import dataclass

import numpy as np

from .boosters import lightgbm
from .catalogue import LEARNERS
from .contract import Array, Predictor, Training
from .forest import Forest
from .kernel_machines import KernelMachine, kernel_ridge
from .tuning import tune


@dataclass(frozen=True)
class Blend:
    kernel_ridge: KernelMachine
    extra_trees: Forest
    lightgbm: Forest

    @property
    def members(self) -> dict[str, Predictor]:
        """By their keys in LEARNERS."""
        return vars(self)

    def predict(self, x: Array) -> Array:
        return np.mean([member.predict(x) for member in self.members.values()], axis=0)

    def check(self, columns: int) -> None:
        for member in self.members.values():
            member.check(columns)


def blend(data: Training, leaf_rows: int = 2, column_share: float = 0.3) -> Blend:
    from .ensembles import extra_trees

    kernel = LEARNERS["kernel_ridge"]
    return Blend(
        kernel_ridge(data, **tune(kernel, data, {}, kernel.trials)),
        extra_trees(data, 50, leaf_rows, column_share),
        lightgbm(data, 150, 0.09, leaf_rows=leaf_rows + 1, column_share=column_share),
    )
