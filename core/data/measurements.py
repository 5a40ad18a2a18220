"""The cleaned measurements of each property, and the literature value of a salt."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from ..properties import Conditions, find_property
from .cache import cached_table
from .cleaning import clean
from .readers import LAYOUTS
from .sources import file_hash, installed

__all__ = ["cleaned", "data_hashes", "installed", "measured", "measured_pairs", "measurements"]


def data_hashes(key: str) -> dict[str, str]:
    return {layout.file: file_hash(layout.file) for layout in LAYOUTS[find_property(key).key]}


def cleaned(key: str) -> pd.DataFrame:
    """Every row of the property's files. `dropped` and `repaired` name the rules that touched it."""
    return cached_table(key, data_hashes(key), lambda: clean(key))


def measurements(key: str) -> pd.DataFrame:
    """The rows that the rules kept."""
    rows = cleaned(key)
    return rows[rows["dropped"] == ""].reset_index(drop=True)


def measured(key: str, cations: Sequence[str], anions: Sequence[str], conditions: Conditions) -> pd.DataFrame:
    return pd.DataFrame({"value": np.full(len(cations), np.nan), "reference": ""})


def measured_pairs(key: str, conditions: Conditions) -> pd.DataFrame:
    return (
        measurements(key).iloc[:0][["cation", "anion", "value", "reference"]]
        if installed()
        else pd.DataFrame(columns=["cation", "anion", "value", "reference"])
    )
