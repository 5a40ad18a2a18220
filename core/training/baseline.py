"""The usual model, which every score is set beside: LightGBM on RDKit descriptors and the conditions."""

from dataclasses import dataclass

import lightgbm
import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..analysis.evaluate import compound_weights
from ..properties import Property

_SETTINGS = {
    "learning_rate": 0.05,
    "feature_fraction": 0.3,
    "min_data_in_leaf": 5,
    "max_bin": 63,
    "seed": 0,
    "deterministic": True,
    "force_col_wise": True,
    "num_threads": 1,
    "verbose": -1,
}


@dataclass(frozen=True)
class Baseline:
    entry: Property
    descriptors: pd.DataFrame  # by ion

    def fit(self, rows: pd.DataFrame) -> "FittedBaseline":
        table = lightgbm.Dataset(
            self.inputs(rows), self.entry.scored(rows["value"]), weight=compound_weights(rows)
        )
        return FittedBaseline(self, lightgbm.train(_SETTINGS, table, 600))

    def inputs(self, rows: pd.DataFrame) -> NDArray[np.float32]:
        ions = [self.descriptors.loc[rows[side]] for side in ("cation", "anion")]
        return np.hstack([*ions, rows[list(self.entry.conditions)]], dtype=np.float32)


@dataclass(frozen=True)
class FittedBaseline:
    recipe: Baseline
    booster: lightgbm.Booster

    def predict_rows(self, rows: pd.DataFrame) -> pd.DataFrame:
        scored = np.asarray(self.booster.predict(self.recipe.inputs(rows), num_threads=1))
        return pd.DataFrame(
            {"predicted": 10**scored if self.recipe.entry.logarithmic else scored}, rows.index
        )
