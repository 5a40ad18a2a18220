"""Measurements in the form that fitting and scoring use."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..features.pairs import Pairs
from ..properties import CONDITIONS, Conditions


def with_compounds(rows: pd.DataFrame) -> pd.DataFrame:
    """The rows with each salt's identity, which is what its fold is hashed from."""
    return rows.assign(compound=rows["cation"] + "." + rows["anion"]).reset_index(drop=True)


@dataclass(frozen=True)
class Dataset:
    """`rows` has cation, anion, value, series and the condition columns."""

    rows: pd.DataFrame

    @cached_property
    def salt(self) -> NDArray[np.intp]:
        """Each row's position in `pairs`."""
        return self.rows.groupby(["cation", "anion"]).ngroup().to_numpy()

    @cached_property
    def pairs(self) -> Pairs:
        salts = self.rows.iloc[np.unique(self.salt, return_index=True)[1]]
        return Pairs.listed(salts["cation"], salts["anion"])

    @cached_property
    def conditions(self) -> Conditions:
        return Conditions(**{column: self.rows[column].to_numpy(float) for column in CONDITIONS})

    @cached_property
    def row_pairs(self) -> Pairs:
        return self.pairs.take(self.salt)

    @property
    def values(self) -> NDArray[np.float64]:
        return self.rows["value"].to_numpy(float)

    @cached_property
    def weights(self) -> NDArray[np.float64]:
        """Row weights that give each salt a total of one."""
        return 1 / np.bincount(self.salt)[self.salt]

    def salt_means(self, per_row: NDArray) -> NDArray[np.float64]:
        return np.bincount(self.salt, per_row * self.weights).astype(float)
