"""Valderrama's 44 substructures, counted so that each heavy atom is in exactly one.

The groups were made for neutral molecules, so a charged atom counts as the group with its bonds:
an ammonium nitrogen as >N-, and the O⁻ of a sulfonate as -O-. Atoms that fit none, such as sulfide
sulfur and metals, have two columns of their own.
"""

from collections.abc import Iterable

import pandas as pd
from rdkit import Chem

# Name: the SMARTS of its forms. Groups claim their atoms in this order, so larger ones come first.
GROUPS = {
    "-COOH": ("[CX3;!R](=O)[OH]",),
    "HCOO-": ("[CX3H1](=O)[#8;!R]",),
    "-COO-": ("[CX3;!R](=O)[#8;!R]",),
    "-CHO": ("[CX3H1]=O",),
    ">C=O": ("[CX3;!R]=O",),
    ">C=O (ring)": ("[#6X3;R]=O",),
    "-CN": ("C#[NX1]",),
    "-NO2": ("[N+](=O)[O-]",),
    "-SO2": ("[#16](=O)=O",),
    "-CH3": ("[CH3]",),
    "-CH2- (ring)": ("[CX4H2;R]",),
    ">CH- (ring)": ("[CX4H1;R]",),
    ">C< (ring)": ("[CX4;R]",),
    "=CH- (ring)": ("[#6H1;R]",),
    "=C< (ring)": ("[#6;R]",),
    "=CH2": ("[CH2;$(*=*)]",),
    "=C=": ("[C;$(*(=*)=*)]",),
    "=CH-": ("[CH1;$(*=*)]",),
    "=C<": ("[C;$(*=*)]",),
    "≡CH": ("[CH1;$(*#*)]",),
    "≡C-": ("[C;$(*#*)]",),
    "-CH2-": ("[CH2]",),
    ">CH-": ("[CH1]",),
    ">C<": ("[#6]",),
    "-OH (phenol)": ("[OH;$(*c)]",),
    "-OH": ("[#8;!H0]",),
    "-O- (ring)": ("[#8;R]",),
    "=O": ("[O;$(*=*)]",),
    "-O-": ("[#8]",),
    "[>N=]+ (ring)": ("[n+]", "[N+;R;$(*=*)]"),
    ">NH (ring)": ("[#7;R;!H0]",),
    "-N= (ring)": ("[nX2;+0]", "[N;R;$(*=*)]"),
    ">N- (ring)": ("[#7;R]",),
    "-NH3": ("[N;H3,H4]",),
    "-NH2": ("[NH2]",),
    ">NH": ("[NH1]",),
    "-N=": ("[N;$(*=,#*)]",),
    ">N-": ("[#7]",),
    "-F": ("F",),
    "-Cl": ("Cl",),
    "-Br": ("Br",),
    "-I": ("I",),
    "-B": ("[#5]",),
    "-P": ("[#15]",),
    "other sulfur": ("[#16]",),
    "other element": ("[!#1]",),
}
_PATTERNS = [(name, Chem.MolFromSmarts(smarts)) for name, forms in GROUPS.items() for smarts in forms]


def group_counts(mol: Chem.Mol) -> dict[str, int]:
    counts = dict.fromkeys(GROUPS, 0)
    claimed: set[int] = set()
    for name, pattern in _PATTERNS:
        for atoms in mol.GetSubstructMatches(pattern):
            if claimed.isdisjoint(atoms):
                claimed.update(atoms)
                counts[name] += 1
    return counts


def valderrama_counts(smiles: Iterable[str]) -> pd.DataFrame:
    """A row for each molecule, which may be a whole salt."""
    rows = [group_counts(mol) for mol in map(Chem.MolFromSmiles, smiles)]
    return pd.DataFrame(rows, columns=list(GROUPS), dtype=float)
