"""What every learner and selector of a tabular model is given, and what a learner hands back."""

from dataclasses import dataclass, replace
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from ...features.tabular.sets import CONDITION

Array = NDArray[np.float64]
Indices = NDArray[np.intp]


@dataclass(frozen=True)
class Training:
    x: Array  # rows × columns, with no gaps
    y: Array
    weights: Array  # with a mean of one
    groups: Indices  # rows of one group stay on one side of any inner split
    names: NDArray[np.object_]
    parts: Indices  # as in `Matrix.parts`: a network with towers splits the columns by it
    seed: int = 0

    @property
    def conditions(self) -> NDArray[np.bool_]:
        return self.parts == CONDITION

    def rows(self, chosen: NDArray) -> "Training":
        x, y, weights, groups = (part[chosen] for part in (self.x, self.y, self.weights, self.groups))
        return replace(self, x=x, y=y, weights=weights / weights.mean(), groups=groups)

    def columns(self, chosen: NDArray) -> "Training":
        return replace(self, x=self.x[:, chosen], names=self.names[chosen], parts=self.parts[chosen])


class Predictor(Protocol):
    """A frozen dataclass of arrays and numbers (see `archive`), listed in `catalogue.PREDICTORS`.

    It predicts without the library that fitted it. It may come from a stranger's file, so it must
    not trust its own fields until `check` has passed.
    """

    def predict(self, x: Array) -> Array:
        """One value a row."""

    def check(self, columns: int) -> None:
        """Raise ValueError unless `predict` on this many columns takes bounded time and memory."""


def require(condition: object, problem: str) -> None:
    if not condition:
        raise ValueError(problem)


def require_array(array: NDArray, shape: tuple[int, ...], kinds: str = "f") -> None:
    require(array.shape == shape and array.dtype.kind in kinds, "an array has the wrong shape or type")
    require(np.isfinite(array).all(), "an array holds values that are not numbers")


def in_blocks(x: Array, width: int) -> list[Array]:
    """The rows in blocks whose rows × `width` intermediate stays in the processor's cache."""
    size = max(1, 2**18 // max(width, 1))
    return [x[start : start + size] for start in range(0, max(len(x), 1), size)]


def weighted_median(answers: Array, votes: Array) -> Array:
    """Of each row, as AdaBoost.R2 combines its members (Drucker, 1997)."""
    order = np.argsort(answers, axis=1)
    passed = votes[order].cumsum(axis=1)
    middle = (passed >= 0.5 * passed[:, -1:]).argmax(axis=1)
    rows = np.arange(len(answers))
    return answers[rows, order[rows, middle]]
