"""The CMC paper's checks of its linear model. They split by row and keep the descriptors fixed."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ...analysis.fitting.validations import Validator, by_row
from ...analysis.studies import Plot, Score, Series
from ...features.tabular.sets import Inputs
from ...learners.tabular.contract import Array
from ...models.tabular import TabularModel, TabularRecipe

_BOOTSTRAPS, _SHUFFLES, _LEAVE_N_OUT_REPEATS = 5000, 1000, 3


@dataclass(frozen=True)
class Checks:
    scores: tuple[Score, ...]
    cloud: Plot


def fit_and_leave_one_out(x: Array, y: Array) -> tuple[float, float]:
    """R² and leave-one-out Q² of least squares. A left-out residual is the fitted one over 1 − leverage."""
    basis = np.linalg.qr(np.column_stack([np.ones(len(x)), x]))[0]
    residuals, total = y - basis @ (basis.T @ y), ((y - y.mean()) ** 2).sum()
    left_out = residuals / (1 - (basis**2).sum(axis=1))
    return 1 - residuals @ residuals / total, 1 - left_out @ left_out / total


def run(model: TabularModel, training: pd.DataFrame, test: pd.DataFrame, everything: pd.DataFrame) -> Checks:
    def fixed(rows: pd.DataFrame) -> pd.DataFrame:
        return by_row(model.matrix(rows).assign(value=rows["value"]))

    random = np.random.default_rng(0)
    x, y = model.matrix(training).to_numpy(), training["value"].to_numpy()
    r2, q2 = fit_and_leave_one_out(x, y)
    shuffled = np.array([fit_and_leave_one_out(x, random.permutation(y)) for _ in range(_SHUFFLES)])
    # What the paper calls a bootstrap is a new random split each time, with leave-one-out inside it.
    all_x, all_y = model.matrix(everything).to_numpy(), everything["value"].to_numpy()
    draws = (random.permutation(len(all_y))[: len(y)] for _ in range(_BOOTSTRAPS))
    boot_r2, boot_q2 = np.mean([fit_and_leave_one_out(all_x[drawn], all_y[drawn]) for drawn in draws], axis=0)
    validator = Validator(
        TabularRecipe(Inputs(conditions=tuple(model.columns.names)), "linear"), fixed(training)
    )
    figures = {
        "R² on the training rows": r2,
        "Q², leave-one-out": q2,
        "Q², leave-N-out": validator.leave_n_out(_LEAVE_N_OUT_REPEATS, 10)["q2"].mean(),
        f"R², mean of {_BOOTSTRAPS:,} bootstraps": boot_r2,
        f"Q², mean of {_BOOTSTRAPS:,} bootstraps": boot_q2,
        "Q², external set": validator.external_set(fixed(test))["q2"][0],
        f"Q², best of {_SHUFFLES:,} y-randomisations": shuffled[:, 1].max(),
    }
    cloud = Plot(
        "y-randomisation of the linear model",
        "With shuffled values both scores should stay under 0.2, far from the real model's.",
        "R²",
        "Q², leave-one-out",
        (Series("Shuffled", "points", *shuffled.T), Series("Real", "points", [r2], [q2])),
        x_marks=(0.2,),
        y_marks=(0.2,),
    )
    return Checks(tuple(Score("Linear", metric, ours=value) for metric, value in figures.items()), cloud)
