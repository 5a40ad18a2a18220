"""Rows whose structure is contradicted by the name or the molar mass written beside it."""

import re
from functools import lru_cache

import pandas as pd
from rdkit import Chem

from ..chem.ion import Ion
from ..chem.salt import Salt

_CHAINS = {
    "octyl": 8, "decyl": 10, "undecyl": 11, "dodecyl": 12, "tridecyl": 13,
    "tetradecyl": 14, "hexadecyl": 16, "octadecyl": 18,
}  # fmt: skip
# A word in a name, and the group that the structure must then have.
_PROMISES = {
    "cyano": "[#6]~[#7;D1]",
    "cyanomethyl": "[CH2]C#N",
    "imidazolium": "[#7]1~[#6]~[#6]~[#7]~[#6]~1",
    "pyridinium": "[#7]1~[#6X3]~[#6X3]~[#6X3]~[#6X3]~[#6X3]~1",
    "dimethylamino": "[CH3][#7][CH3]",
    "tetrafluoroborate": "FB(F)(F)F",
    "hexafluorophosphate": "FP(F)(F)(F)(F)F",
    "chloride": "Cl",
    "bromide": "Br",
    "(?<!tri)iodide": "[I;!$(I~O)]",
    r"(?<!meth)(?<!ethyl)\bsulfate": "O~S(~O)(~O)~O",
    **{f"(?<!iso){stem}": "~".join(["[#6]"] * carbons) for stem, carbons in _CHAINS.items()},
}
_MASS_SLACK = 11  # g/mol: more than rounding and isotopes, less than one carbon


def name_contradicts(rows: pd.DataFrame) -> pd.Series:
    labels = list(zip(rows["name"], rows["cation"], rows["anion"], strict=True))
    broken = {label: _breaks_a_promise(*label) for label in set(labels)}
    return pd.Series([broken[label] for label in labels], rows.index, dtype=bool)


def mass_contradicts(rows: pd.DataFrame) -> pd.Series:
    salts = zip(rows["cation"], rows["anion"], strict=True)
    masses = [Salt(Ion(cation), Ion(anion)).molar_mass for cation, anion in salts]
    return (rows["stated_mass"] - masses).abs() > _MASS_SLACK


def _breaks_a_promise(name: str, cation: str, anion: str) -> bool:
    groups = [group for word, group in _PROMISES.items() if re.search(word, name.lower())]
    return not all(_has(cation, group) or _has(anion, group) for group in groups)


@lru_cache(maxsize=8192)
def _has(ion: str, group: str) -> bool:
    return bool(Ion(ion).mol.HasSubstructMatch(Chem.MolFromSmarts(group)))
