"""The cleaned measurements of each property, and the literature value of a salt."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from ..properties import PROPERTIES, Conditions, find_property
from ..turns import shared
from .cache import cached_table
from .cleaning import clean, consulted, kept
from .literature import Literature
from .readers import LAYOUTS
from .sources import file_hash, installed

__all__ = ["cleaned", "data_hashes", "installed", "measured", "measured_pairs", "measurements"]


def data_hashes(key: str) -> dict[str, str]:
    """The property's files, and those of other properties that its rules consult."""
    keys = consulted(find_property(key).key)
    return {layout.file: file_hash(layout.file) for each in keys for layout in LAYOUTS[each]}


def cleaned(key: str) -> pd.DataFrame:
    """Every row of the property's files. `dropped` and `repaired` name the rules that touched it."""
    return cached_table(key, data_hashes(key), lambda: clean(key))


def measurements(key: str) -> pd.DataFrame:
    """The rows that the rules kept."""
    return kept(cleaned(key)).reset_index(drop=True)


def measured(key: str, cations: Sequence[str], anions: Sequence[str], conditions: Conditions) -> pd.DataFrame:
    """`value` and `reference` for each pair: NaN and "" where nothing was measured at its conditions."""
    if literature := _literature(key):
        return literature.at(cations, anions, conditions)
    return pd.DataFrame({"value": np.full(len(cations), np.nan), "reference": ""})


def measured_pairs(key: str, conditions: Conditions) -> pd.DataFrame:
    """`cation`, `anion`, `value` and `reference` of every salt that was measured at these conditions."""
    if literature := _literature(key):
        return literature.everything(conditions)
    columns = {"cation": "str", "anion": "str", "value": float, "reference": "str"}
    return pd.DataFrame(columns=list(columns)).astype(columns)


def _literature(key: str) -> Literature | None:
    entry = find_property(key)
    return _indexed(entry.key, *data_hashes(key).values()) if installed() else None


@shared(len(PROPERTIES))
def _indexed(key: str, *hashes: str) -> Literature:
    return Literature(measurements(key), PROPERTIES[key])
