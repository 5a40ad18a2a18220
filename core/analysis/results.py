"""The result columns that `predict` and `screen` share."""

from collections.abc import Iterable

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from ..data.measurements import measured
from ..models.domain import VERDICTS
from ..properties import CONDITIONS, PROPERTIES, Conditions, T, find_property
from .estimates import Estimates
from .profile import LIQUID_FROM

SIGNIFICANT_DIGITS = 7


def property_keys(properties: str | Iterable[str] | None) -> list[str]:
    """Checked and without repeats; all of them where none is named."""
    named = [properties] if isinstance(properties, str) else list(() if properties is None else properties)
    return list(dict.fromkeys(find_property(key).key for key in named or PROPERTIES))


def conditions_for(keys: Iterable[str]) -> list[str]:
    """The condition columns that the results depend on. The chance of being liquid always needs T."""
    needed = {T}.union(*(PROPERTIES[key].conditions for key in keys))
    return [column for column in CONDITIONS if column in needed]


def result_columns(estimates: Estimates, keys: Iterable[str], conditions: Conditions) -> pd.DataFrame:
    """One row a pair (a map is flattened): the ions, the chance of being liquid, and each property."""
    cations, anions = (pd.array(smiles, dtype="str") for smiles in estimates.pairs.smiles)
    chance = estimates.liquid_chance(conditions[T]).ravel()
    columns = {
        "cation_smiles": cations,
        "anion_smiles": anions,
        "liquid_chance": rounded(chance),
        "probably_solid": pd.array(chance < LIQUID_FROM, dtype="boolean"),
    }
    verdicts = pd.array(VERDICTS, dtype="str")
    for key in keys:
        prediction, column = estimates.at(key, conditions), PROPERTIES[key].column
        columns |= {
            column: rounded(prediction.value),
            f"{column}_low": rounded(prediction.interval[0]),
            f"{column}_high": rounded(prediction.interval[1]),
            f"{column}_domain": verdicts.take(prediction.domain.ravel().astype(np.intp)),
            f"{column}_measured": rounded(measured(key, cations, anions, conditions)["value"]),
        }
    return pd.DataFrame(columns)


def rounded(values: ArrayLike) -> NDArray[np.float64]:
    """Flat, and without the digits that are only arithmetic noise."""
    numbers = np.asarray(values, dtype=float).ravel()
    size = np.log10(np.abs(numbers), out=np.zeros(len(numbers)), where=np.isfinite(numbers) & (numbers != 0))
    scale = 10 ** np.clip(SIGNIFICANT_DIGITS - 1 - np.floor(size), 0, 300)
    return np.round(numbers * scale) / scale
