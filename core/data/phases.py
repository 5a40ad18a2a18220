"""Rules about which phase, or which change of phase, a row really describes."""

import pandas as pd

from ..properties import ZERO_CELSIUS, T

PAIR = ["cation", "anion"]
LOWEST_MELTING_K = 200  # salts turn glassy at 160 to 200 K, and melt at about 1.5 times that
_NEAREST_GLASS_K = 20
_LIQUID_WITNESSES = 3
_ROUTINE_SUPERCOOLING_K = 40
_DEEPEST_SUPERCOOLING_K = 80


def metastable(rows: pd.DataFrame) -> pd.Series:
    return rows["note"].isin(["Metastable crystal", "Crystal 2"])


def glass_as_melting(rows: pd.DataFrame, glasses: pd.DataFrame) -> pd.Series:
    glass = _of_salt(rows, glasses.groupby(PAIR)["value"].median())
    at_its_glass = (rows["value"] - glass < _NEAREST_GLASS_K) & (glass < ZERO_CELSIUS)
    return at_its_glass | (rows["value"] < LOWEST_MELTING_K)


def melting_as_glass(rows: pd.DataFrame, meltings: pd.DataFrame) -> pd.Series:
    melting = _of_salt(rows, meltings.groupby(PAIR)["value"].median())
    return (melting - rows["value"] < _NEAREST_GLASS_K) & (rows["value"] >= ZERO_CELSIUS)


def liquid_far_below(rows: pd.DataFrame, viscosities: pd.DataFrame) -> pd.Series:
    """A lone melting point far above where several laboratories have measured the salt flowing."""
    coldest = viscosities.groupby([*PAIR, "series"])[T].min().sort_values().droplevel("series")
    flowing = _of_salt(rows, coldest.groupby(PAIR).nth(_LIQUID_WITNESSES - 1))
    lone = rows.groupby("salt")["value"].transform("size") == 1
    return lone & (rows["value"] - flowing > _ROUTINE_SUPERCOOLING_K)


def solid(rows: pd.DataFrame, meltings: pd.DataFrame) -> pd.Series:
    """Below 0 °C such rows come from deliberate studies of supercooling, and stay."""
    supercooling = _of_salt(rows, meltings.groupby(PAIR)["value"].min()) - rows[T]
    return (supercooling > _DEEPEST_SUPERCOOLING_K) & (rows[T] > ZERO_CELSIUS)


def dissolved(rows: pd.DataFrame) -> pd.Series:
    return rows["anion"] == "[OH-]"


def _of_salt(rows: pd.DataFrame, by_pair: pd.Series) -> pd.Series:
    return rows[PAIR].join(by_pair.rename("found"), on=PAIR)["found"]
