"""Bringing each row's conditions to the ones that its property is modelled on."""

import pandas as pd
from rdkit import Chem

from ..chem.ion import Ion
from ..properties import CONDITIONS, SALINITY, P, Property

AMBIENT_MPA = 0.2  # up to here a liquid does not feel the pressure


def out_of_range(rows: pd.DataFrame, entry: Property) -> pd.Series:
    compressed = (rows[P] > AMBIENT_MPA) & (P not in entry.conditions)
    inside = [rows[column].between(*CONDITIONS[column].limits) for column in entry.conditions]
    return compressed | ~pd.concat([pd.Series(True, rows.index), *inside], axis=1).all(axis=1)


def salinity(rows: pd.DataFrame) -> pd.Series:
    """mol/L of NaCl with as much counter-ion charge as the additive; NaN where there is no such figure."""
    salts = zip(rows["note"], rows["cation"], rows["anion"], strict=True)
    salted = rows["additive_M"] * [_equivalents(*salt) for salt in salts]
    return salted.mask((rows["note"] == "") & rows["additive_M"].isna(), CONDITIONS[SALINITY].default)


def _equivalents(additive: str, cation: str, anion: str) -> float:
    parts = [Chem.MolFromSmiles(text) for text in additive.split(".") if text]
    charges = [Chem.GetFormalCharge(part) for part in parts]
    organic = any(part.HasSubstructMatch(Chem.MolFromSmarts("[#6]~[#6]")) for part in parts)
    if organic or not cation or not any(charges):
        return float("nan")
    own = min(Ion(cation), Ion(anion), key=lambda ion: ion.mol.GetNumHeavyAtoms())
    counter = [charge for charge in charges if charge * own.charge > 0]
    # A counter-ion of higher charge than the surfactant's own acts far beyond its equivalents.
    return abs(sum(counter)) if max(map(abs, counter)) <= abs(own.charge) else float("nan")
