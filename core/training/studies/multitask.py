"""One network trained on several properties at once, as IL-Net's multi-task models are."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from ...learners.tabular.contract import Array
from ...learners.tabular.onnx_network import OnnxNetwork
from ...models.tabular import TabularModel, TabularRecipe


@dataclass(frozen=True)
class MultiTask:
    """Predicts `value`, which must be the first task's column."""

    recipe: TabularRecipe  # of a network, and logarithmic
    weights: Mapping[str, float]  # column: the weight of the squared error of its logarithm

    def fit(self, rows: pd.DataFrame) -> TabularModel:
        return next(iter(self.fit_tasks(rows).values()))

    def fit_tasks(self, rows: pd.DataFrame) -> dict[str, TabularModel]:
        """A model for each task. All share the one network."""
        logs = np.log10(rows[list(self.weights)].to_numpy())
        centres, spreads = logs.mean(axis=0), logs.std(axis=0)
        tasks = {
            "other_targets": ((logs - centres) / spreads)[:, 1:],
            "task_weights": tuple(spreads**2 * list(self.weights.values())),
        }
        model = replace(self.recipe, settings={**self.recipe.settings, **tasks}).fit(rows)
        model = replace(model, settings={**self.recipe.settings, "task weights": dict(self.weights)})
        assert isinstance(model.predictor, OnnxNetwork)
        return {
            task: replace(
                model,
                predictor=_Output(model.predictor.graph, position) if position else model.predictor,
                target_centre=centres[position],
                target_scale=spreads[position],
            )
            for position, task in enumerate(self.weights)
        }


@dataclass(frozen=True)
class _Output(OnnxNetwork):
    position: int

    def predict(self, x: Array) -> Array:
        return self.outputs(x)[:, self.position].astype(float)
