"""The measured points that belong on a salt's curve."""

import numpy as np
import pandas as pd

from ..chem.salt import Salt
from ..data.literature import ASSUMED_TEMPERATURE
from ..data.measurements import installed, measurements
from ..data.sources import sources
from ..properties import CONDITIONS, SALINITY, WAVELENGTH, Conditions, P, Property, T
from ..turns import shared

# How far a held condition may be from hers: (relative, absolute).
_TOLERANCES = {T: (0, 1.0), P: (0.05, 0), WAVELENGTH: (0, 3.0), SALINITY: (0.03, 1e-4)}


def measured_along(salt: Salt, entry: Property, column: str, conditions: Conditions) -> pd.DataFrame:
    """x, measured and reference: as reported, at her values of the property's other conditions."""
    if not installed():
        return pd.DataFrame({"x": np.empty(0), "measured": np.empty(0), "reference": ""})
    table, by_salt = _indexed(entry.key)
    rows = table.iloc[by_salt.get((salt.cation.smiles, salt.anion.smiles), [])]
    for held in set(entry.conditions) - {column}:
        rows = rows[np.isclose(rows[held], conditions[held], *_TOLERANCES[held])]
    return pd.DataFrame({"x": rows[column], "measured": rows["value"], "reference": rows["reference"]})


@shared(4)
def _indexed(key: str) -> tuple[pd.DataFrame, dict]:
    rows = measurements(key)
    rows = rows[~rows["repaired"].str.contains(ASSUMED_TEMPERATURE)]
    citations = rows["source"].map({file: source.citation for file, source in sources().items()})
    rows["reference"] = rows["reference"].mask(rows["reference"] == "", citations).astype(object)
    return rows[[*CONDITIONS, "value", "reference"]], rows.groupby(["cation", "anion"]).indices
