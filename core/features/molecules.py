"""Descriptors of any structure: an ion, a neutral molecule or a metal complex."""

from collections import Counter

import numpy as np
import pandas as pd
from rdkit import Chem, rdBase

from .groups import GROUPS, atom_groups

_METALS = "Li Na K Mg Ca Al Ti Zr Hf V Cr Mo W Mn Re Fe Ru Os Co Rh Ir Ni Pd Pt Cu Ag Au Zn Sn".split()  # noqa: SIM905
_DONORS = ("C", "N", "O", "P", "S", "Cl", "Br")
_METAL = Chem.MolFromSmarts("[!#1;!#2;!#5;!#6;!#7;!#8;!#9;!#14;!#15;!#16;!#17;!#33;!#34;!#35;!#52;!#53]")
_CHAINS = {
    "alkyl": Chem.MolFromSmarts("[C;!R;!$(C~[F,Cl,Br,I]);!$(C=,#[!#6])]"),
    "fluorinated": Chem.MolFromSmarts("[$([CX4](F)F)]"),
}
_SHELLS = 6
# Ipc overflows with size and AvgIpc takes a third of the time; drug-likeness says nothing here.
_LEFT_OUT = ("Ipc", "AvgIpc", "qed")


def rdkit_2d(smiles: list[str]) -> pd.DataFrame:
    from rdkit.Chem import Descriptors

    functions = {name: function for name, function in Descriptors.descList if name not in _LEFT_OUT}
    table = np.full((len(smiles), len(functions)), np.nan)
    with rdBase.BlockLogs():
        for row, mol in enumerate(map(Chem.MolFromSmiles, smiles)):
            for column, function in enumerate(functions.values()):
                try:
                    table[row, column] = function(mol)
                except (ValueError, RuntimeError, ZeroDivisionError):  # no parameters for an element
                    continue
    return pd.DataFrame(table, columns=list(functions))


def groups_and_chains(smiles: list[str]) -> pd.DataFrame:
    """Counts that cover each atom once, the longest chains, and what surrounds a metal."""
    rows = []
    for mol in map(Chem.MolFromSmiles, smiles):
        counts = dict(zip(GROUPS, np.bincount(atom_groups(mol), minlength=len(GROUPS)), strict=True))
        chains = {f"longest {kind} chain": _longest(mol, query) for kind, query in _CHAINS.items()}
        rows.append(counts | chains | {"net charge": Chem.GetFormalCharge(mol)} | _around_the_metal(mol))
    return pd.DataFrame(rows)


def metal_atoms(mol: Chem.Mol) -> list[int]:
    return [atom for (atom,) in mol.GetSubstructMatches(_METAL)]


def _longest(mol: Chem.Mol, query: Chem.Mol) -> int:
    from scipy.sparse.csgraph import shortest_path

    atoms = [atom for (atom,) in mol.GetSubstructMatches(query)]
    if not atoms:
        return 0
    steps = shortest_path(Chem.GetAdjacencyMatrix(mol)[np.ix_(atoms, atoms)], unweighted=True)
    return int(steps[np.isfinite(steps)].max()) + 1


def _around_the_metal(mol: Chem.Mol) -> dict[str, int]:
    metals = metal_atoms(mol)
    reach = Chem.GetDistanceMatrix(mol)[metals].min(axis=0, initial=np.inf)
    symbols = [atom.GetSymbol() for atom in mol.GetAtoms()]
    elements, donors = Counter(symbols), Counter(symbols[atom] for atom in np.flatnonzero(reach == 1))
    return (
        {f"{metal} atoms": elements[metal] for metal in _METALS}
        | {f"{donor} bound to the metal": donors[donor] for donor in _DONORS}
        | {f"atoms in shell {n} of the metal": int((reach == n).sum()) for n in range(1, _SHELLS + 1)}
    )
