"""Protic cations drawn with their proton on the wrong atom, and the form that is meant."""

import re
from contextlib import suppress
from functools import cache

from rdkit import Chem
from rdkit.Chem import rdChemReactions

from ..errors import InputError
from .ion import Ion

# Azoles and amidines take the proton on the imine nitrogen, and amides on oxygen.
PROTON_MOVES = (
    "[NH+;X4:1][C,N:2]=[NX2;H1:3]>>[NH0+0:1][*:2]=[NH2+:3]",
    "[NH2+;X4:1][C,N:2]=[NX2;H1:3]>>[NH+0:1][*:2]=[NH2+:3]",
    "[NH+;X4:1][C,N:2]=[NX2:3]>>[NH0+0:1][*:2]=[NH+:3]",
    "[NH2+;X4:1][C,N:2]=[NX2:3]>>[NH+0:1][*:2]=[NH+:3]",
    "[NH+;X4:1]1[C:2]=[C:3][N:4]=[N:5]1>>[NH0+0:1]1[C:2]=[C:3][NH+:4]=[N:5]1",
    "[NH3+:1][N:2]1[C:3]=[NX2:4][N:5]=[C:6]1>>[NH2+0:1][N:2]1[C:3]=[NH+:4][N:5]=[C:6]1",
    "[NH+;X4:1][C;!$(C[OX2]):2]=[O:3]>>[NH0+:1]=[C:2][OH:3]",
    "[NH2+;X4:1][C:2]=[O:3]>>[NH+:1]=[C:2][OH:3]",
    "[NH3+:1][C:2]=[O:3]>>[NH2+:1]=[C:2][OH:3]",
)
_MOST_SITES = 6  # also stops a reaction that matches its own product


def usual_protomer(ion: Ion) -> Ion:
    if not re.search(r"\[NH\d?\+\]", ion.smiles):
        return ion
    drawn = mol = ion.mol
    for move in PROTON_MOVES:
        mol = rearranged(mol, move)
    with suppress(InputError):  # a move that gives no sound ion is not made
        return ion if mol is drawn else Ion.from_mol(mol)
    return ion


def rearranged(mol: Chem.Mol, reaction: str) -> Chem.Mol:
    """With the reaction run at each of its sites; the very same molecule if it has none.

    It matches the Kekulé structure, so a ring is found however its bonds were drawn.
    """
    for _ in range(_MOST_SITES):
        kekule = Chem.Mol(mol)
        Chem.Kekulize(kekule, clearAromaticFlags=True)
        if not (products := _reaction(reaction).RunReactants((kekule,), maxProducts=1)):
            break
        for atom in products[0][0].GetAtoms():
            atom.SetNumRadicalElectrons(0)
        if (product := Chem.MolFromSmiles(Chem.MolToSmiles(products[0][0]))) is None:
            break
        mol = product
    return mol


@cache
def _reaction(smarts: str) -> rdChemReactions.ChemicalReaction:
    reaction = rdChemReactions.ReactionFromSmarts(smarts)
    reaction.Initialize()
    return reaction
