"""Whole salts given as SMILES or InChI."""

import re

from rdkit import Chem, rdBase

from ..chem.ion import MAX_HEAVY_ATOMS
from ..chem.salt import Salt
from ..errors import InputError
from .protons import deprotonated, protonated
from .readings import choice

CHARGED_ATOM = re.compile(r"\[\d*[A-Za-z][a-z]?@*(?:H\d?)?[+-][\d+-]?\]")
_SMILES_TOKENS = re.compile(
    r"(?:\[\d*[A-Za-z][a-z]?@*(?:H\d?)?[\d+-]*(?::\d+)?\]|Cl|Br|[-BCNOPSFIcnops\d()=#/\\.%*:<>])+"
)
_METAL = Chem.MolFromSmarts(
    "[Al,Ga,In,Sn,Ti,V,Cr,Mn,Fe,Co,Ni,Cu,Zn,Nb,Mo,Pd,Ag,Cd,Ta,W,Re,Pt,Au,Hg,Bi,Sb;D0]"
)


def looks_like_smiles(text: str) -> bool:
    return bool(_SMILES_TOKENS.fullmatch(text))


def inchi_mol(text: str) -> Chem.Mol:
    with rdBase.BlockLogs():
        mol = (
            Chem.MolFromInchi("InChI=" + text[len("InChI=") :])
            if text.isascii() and " " not in text
            else None
        )
        # The library skips what it cannot read, so a damaged text would pass as another structure.
        intact = mol is not None and Chem.MolToInchi(mol).split("/")[1:2] == text.split("/")[1:2]
    if mol is None or not intact:
        raise InputError("This is not a valid InChI.")
    if mol.HasSubstructMatch(_METAL) and len(Chem.GetMolFrags(mol)) > 2:
        raise InputError(
            "A standard InChI cuts the bonds to a metal, so its complex ion is lost. "
            "Give an abbreviation, such as [C4mim][FeCl4], or a SMILES."
        )
    return mol


def salt_drawn(mol: Chem.Mol) -> Salt:
    """As `Salt.from_mol`, but a neutral acid and base get their protic salt offered."""
    parts = Chem.GetMolFrags(mol, asMols=True)
    neutral = not any(Chem.GetFormalCharge(part) for part in parts)
    if len(parts) == 2 and neutral and mol.GetNumHeavyAtoms() <= 2 * MAX_HEAVY_ATOMS:
        offers = [
            Salt(cation, anion)
            for base, acid in (parts, parts[::-1])
            for cation in protonated(base)
            for anion in deprotonated(acid)
        ]
        if offers:
            raise choice(
                "This is a neutral acid and a neutral base, as a protic salt is often stored.", offers
            )
    return Salt.from_mol(mol)
