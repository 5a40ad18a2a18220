"""The folds on which the shipped models are scored, as a Series from each salt to its fold."""

from collections.abc import Iterable

import numpy as np
import pandas as pd

from ..analysis.splits import COMPILATIONS, HEADLINE, SPLITS, Folds, by_compilation


def salt_folds(tables: Iterable[pd.DataFrame]) -> dict[str, pd.Series]:
    """Each salt's fold in the splits that all properties share, so that one network serves a fold."""
    salts = pd.concat(tables).drop_duplicates("compound").sort_values("compound")
    return {
        name: pd.Series(split(salts), salts["compound"])
        for name, split in SPLITS.items()
        if name != COMPILATIONS
    }


def property_folds(rows: pd.DataFrame, shared: dict[str, pd.Series]) -> dict[str, pd.Series]:
    """The shared splits, and that by compilation if the property has several."""
    kept = rows[rows["dropped"] == ""]
    own = pd.Series(by_compilation(kept), kept["compound"]).groupby(level=0).first()
    return shared | ({COMPILATIONS: own} if (own >= 0).any() else {})


def row_folds(rows: pd.DataFrame, split: str, of_salt: pd.Series) -> Folds:
    """Only the headline tests dropped rows too."""
    tested = (rows["dropped"] == "") | (split == HEADLINE)
    return rows["compound"].map(of_salt).where(tested, -1).to_numpy(np.intp)


def in_fold(of_salt: pd.Series, fold: int) -> frozenset[str]:
    return frozenset(of_salt.index[of_salt == fold])
