"""From a file's SMILES to a cation and an anion, or to the reason why it is no salt."""

from functools import lru_cache
from typing import NamedTuple

import pandas as pd
from rdkit import Chem, rdBase

from ..chem.ion import Ion, parse_smiles
from ..chem.salt import Salt
from ..errors import InputError
from .redrawing import deprotonated, joined, protonated, redrawn

# Groups that parse but that no salt in a bottle has, and whose meant form cannot be told.
_IMPOSSIBLE = [
    Chem.MolFromSmarts(smarts)
    for smarts in (
        "[OX1]=[PX2]",  # a phosphinate without its two substituents
        "[NX4+]C#N",
        "[NX4+;!H0]C(=O)[OH]",
        "[NX4+]C(=O)O[#6]",  # a betaine ester that lost its CH₂
        "[#8]C=C=C[#8]",  # a diketonate that lost its hydrogen
        "[SX4;v4]([O-])[NH]",
        "[BX3]C(=O)[O-]",
    )
]


class Reading(NamedTuple):
    cation: str = ""
    anion: str = ""
    dropped: str = ""
    repaired: str = ""


def read_salts(smiles: pd.Series) -> pd.DataFrame:
    distinct = smiles.unique()
    with rdBase.BlockLogs():
        readings = pd.DataFrame([read_salt(text) for text in distinct], index=distinct)
    return readings.loc[smiles].set_axis(smiles.index)


@lru_cache(maxsize=16384)
def read_salt(smiles: str) -> Reading:
    try:
        redrawings = [_fragment(text) for text in smiles.replace(" ", "").split(".") if text]
    except InputError:
        return Reading(dropped="unreadable structure")
    parts = [Chem.MolFromSmiles(text) for text, _ in redrawings]
    repairs = [rule for _, rules in redrawings for rule in rules]
    for rule, repair in (("metal complex miswritten", joined), ("acid left neutral", _ionised)):
        if (mended := repair(parts)) is not parts:
            parts = mended
            repairs.append(rule)
    charges = [Chem.GetFormalCharge(part) for part in parts]
    if not (parts and all(charges) and min(charges) < 0 < max(charges)):
        return Reading(dropped="not a salt")
    try:
        ions = {_ion(Chem.MolToSmiles(part)) for part in parts}
    except InputError:
        return Reading(dropped="radical or impossible group")
    if len(ions) != 2 or not any(ion.has_carbon for ion in ions):
        return Reading(dropped="not a salt")
    salt = Salt(*sorted(ions, key=lambda ion: -ion.charge))
    if sum(charges):
        repairs.append("charges unbalanced")
    return Reading(salt.cation.smiles, salt.anion.smiles, "", ", ".join(dict.fromkeys(repairs)))


@lru_cache(maxsize=16384)
def _fragment(smiles: str) -> tuple[str, list[str]]:
    mol, rules = redrawn(parse_smiles(smiles))
    return Chem.MolToSmiles(mol), rules


@lru_cache(maxsize=8192)
def _ion(smiles: str) -> Ion:
    drawn = parse_smiles(smiles)
    ion = Ion.from_mol(drawn)
    if any(mol.HasSubstructMatch(group) for mol in (drawn, ion.mol) for group in _IMPOSSIBLE):
        raise InputError(f"{smiles} has a group that cannot exist.")
    return ion


def _ionised(parts: list[Chem.Mol]) -> list[Chem.Mol]:
    """A cation beside a neutral acid, or an amine beside one, is the acid's salt."""
    if len(parts) == 2:
        for base, acid in (parts, parts[::-1]):
            if Chem.GetFormalCharge(acid) == 0 and (anion := deprotonated(acid)):
                charge = Chem.GetFormalCharge(base)
                if cation := base if charge > 0 else charge == 0 and protonated(base):
                    return [cation, anion]
    return parts
