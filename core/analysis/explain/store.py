"""Diagnostics on disk, as one JSON file in which no point can be traced to its compound."""

import hashlib
import json
from dataclasses import asdict
from pathlib import Path

import numpy as np
import pandas as pd

from ...errors import ModelFileError
from ...models.storage import read_json
from ...paths import written_whole
from .inputs import Diagnostics, Limits, Target

DIAGNOSTICS = "diagnostics.json"
FORMAT_VERSION = 1
BAND = 10  # compounds that share one leverage in a saved Williams plot
_DIGITS = 5


def save_diagnostics(path: Path, diagnostics: Diagnostics) -> None:
    tables = dict(diagnostics.tables)
    if "parity" in tables:
        tables["parity"] = in_saved_order(tables["parity"])[["value", "predicted"]]
    if diagnostics.limits and "williams" in tables:
        tables["williams"] = _banded(tables["williams"], diagnostics.limits.leverage)
    content = {
        "format_version": FORMAT_VERSION,
        "target": asdict(diagnostics.target),
        "limits": diagnostics.limits and asdict(diagnostics.limits),
        "tables": {name: {c: rounded(table[c]) for c in table} for name, table in tables.items()},
    }
    with written_whole(path) as draft:
        draft.write_text(json.dumps(content, separators=(",", ":"), allow_nan=False) + "\n", encoding="utf-8")


def load_diagnostics(path: Path) -> Diagnostics:
    content = read_json(path)
    try:
        if content["format_version"] != FORMAT_VERSION:
            raise ModelFileError.about(path)
        tables = {
            name: pd.DataFrame(
                {c: [np.nan if v is None else v for v in values] for c, values in table.items()}
            )
            for name, table in content["tables"].items()
        }
        limits = Limits(**content["limits"]) if content["limits"] else None
        return Diagnostics(Target(**content["target"]), tables, limits)
    except (AttributeError, KeyError, TypeError, ValueError) as error:
        raise ModelFileError.about(path) from error


def in_saved_order(points: pd.DataFrame) -> pd.DataFrame:
    """By measured value. Ties are shuffled by a key that takes every compound's measurement to compute.

    So the order tells nothing, yet whoever holds the measurements can repeat it and name each point.
    """
    points = points.assign(value=rounded(points["value"])).sort_values(["compound", "value"])
    key = hashlib.sha256(points["value"].to_numpy("<f8").tobytes()).digest()
    shuffle = [hashlib.sha256(key + str(compound).encode()).hexdigest() for compound in points["compound"]]
    return points.iloc[np.lexsort((shuffle, points["value"]))].reset_index(drop=True)


def rounded(column: pd.Series) -> list[object]:
    if column.dtype.kind != "f":
        return column.tolist()
    return [float(f"{value:.{_DIGITS}g}") if np.isfinite(value) else None for value in column]


def _banded(points: pd.DataFrame, warning: float) -> pd.DataFrame:
    """Anyone can compute a salt's leverage, so it would name the point: each takes the mean of its band.

    No band crosses h*. A side of h* with too few compounds for one band is left out, and only counted.
    """
    leverage = pd.Series(np.nan, points.index)
    for _, side in points.groupby(points["leverage"] > warning):
        own = side.groupby("compound")["leverage"].mean()
        if len(own) >= BAND:
            band = (own.rank(method="first") - 1) * (len(own) // BAND) // len(own)
            leverage[side.index] = side["compound"].map(own.groupby(band).transform("mean"))
    table = points.assign(leverage=leverage, residual=points["residual"].round(1))
    columns = ["leverage", "residual", "status"]
    return table[columns].dropna().sort_values(columns, ignore_index=True)
