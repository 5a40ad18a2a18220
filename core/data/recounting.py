"""A miscounted chain or a wrong halide, put right where the name and the molar mass agree on it."""

import re
from collections.abc import Iterator
from functools import cache

import pandas as pd
from rdkit import Chem

from ..chem.ion import Ion
from ..chem.salt import Salt
from .labels import mass_contradicts

_CARBONS = {
    "pelargon": 9, r"\bdecyl": 10, "undecyl": 11, "dodecyl|laur": 12, "tridecyl": 13,
    "tetradecyl|myrist": 14, "hexadec|palmit": 16, "octadec|stear": 18,
}  # fmt: skip
_HALIDES = {"chloride": "[Cl-]", "bromide": "[Br-]", "iodide": "[I-]"}
_CHAIN_END = "[C;!$(C(C)C)]"
# A word in a name, and the whole chain or the ion that it stands for. Only a chain's last two carbons
# may bear a group, since further in, the name would have to say which side of the group is miscounted.
_NAMED = {
    **{stem: f"[CH3]{'[CH2]' * (n - 3)}[CX4;!$(C(C)(C)C)]{_CHAIN_END}" for stem, n in _CARBONS.items()},
    "oleate|oleyl|elaid": f"[CH3]{'[CH2]' * 7}[CH]=[CH]{'[CH2]' * 7}{_CHAIN_END}",
    **_HALIDES,
}
_SAME_MASS = 3  # g/mol: some rows give the mass of the lightest isotopes
_pattern = cache(Chem.MolFromSmarts)


def recounted(rows: pd.DataFrame) -> pd.DataFrame:
    """Each row's cation and anion."""
    ions = rows[["cation", "anion"]].copy()
    salts = rows[rows["cation"] != ""]
    doubted = salts[mass_contradicts(salts)].groupby(["cation", "anion", "name", "stated_mass"])
    for (cation, anion, name, mass), alike in doubted:
        salt = _meant(Salt(Ion(cation), Ion(anion)), name.lower(), mass)
        ions.loc[alike.index] = [salt.cation.smiles, salt.anion.smiles]
    return ions


def _meant(drawn: Salt, name: str, mass: float) -> Salt:
    """The one variant that has the mass and more of what the name promises, or else the salt as drawn."""
    fitting = {
        salt
        for salt in _variants(drawn)
        if abs(salt.molar_mass - mass) < _SAME_MASS and _named_parts(salt, name) > _named_parts(drawn, name)
    }
    return fitting.pop() if len(fitting) == 1 else drawn


def _variants(salt: Salt) -> Iterator[Salt]:
    yield from (Salt(cation, salt.anion) for cation in _homologues(salt.cation))
    yield from (Salt(salt.cation, anion) for anion in _homologues(salt.anion))
    if salt.anion.smiles in _HALIDES.values():
        yield from (Salt(salt.cation, Ion(halide)) for halide in _HALIDES.values())


def _homologues(ion: Ion) -> Iterator[Ion]:
    """One or two CH₂ more or fewer in one chain. In a SMILES, the inner letters of CCCC are always CH₂."""
    for run in re.finditer("C{4,}", ion.smiles):
        before, after = ion.smiles[: run.start()], ion.smiles[run.end() :]
        for change in (-2, -1, 1, 2):
            yield Ion.from_smiles(before + "C" * (len(run[0]) + change) + after)


def _named_parts(salt: Salt, name: str) -> int:
    parts = [_pattern(smarts) for word, smarts in _NAMED.items() if re.search(word, name)]
    return sum(len(ion.mol.GetSubstructMatches(part)) for ion in (salt.cation, salt.anion) for part in parts)
