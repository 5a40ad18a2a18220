"""Descriptors of any structure: an ion, a neutral molecule or a metal complex."""

from collections import Counter

import numpy as np
import pandas as pd
from rdkit import Chem, rdBase

# Saved models name these columns: add to them freely, but never change what one means.
_ELEMENTS = [Chem.GetPeriodicTable().GetElementSymbol(number) for number in range(3, 84)]
_KINDS = {
    name: Chem.MolFromSmarts(f"[$({smarts})]")
    for name, smarts in {
        "CH3 groups": "[CH3]",
        "chain CH2 groups": "[CH2X4;!R]",
        "branch carbons": "[CX4;D3,D4;!$(CF)]",
        "CF2 and CF3 carbons": "[CX4](F)F",
        "aromatic atoms": "a",
        "oxyethylene units": "[OX2][CH2][CH2]O",
        "NH and OH groups": "[#7,#8;!H0]",
    }.items()
}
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


def counts(smiles: list[str]) -> pd.DataFrame:
    """Atoms by element, kinds of carbon, the longest chains, and what surrounds a metal or a charge."""
    rows = []
    for mol in map(Chem.MolFromSmiles, smiles):
        elements = Counter(atom.GetSymbol() for atom in mol.GetAtoms())
        charged = [atom.GetIdx() for atom in mol.GetAtoms() if atom.GetFormalCharge()]
        rows.append(
            {f"{element} atoms": elements[element] for element in _ELEMENTS}
            | {name: len(_matching(mol, query)) for name, query in _KINDS.items()}
            | {f"longest {kind} chain": _longest(mol, query) for kind, query in _CHAINS.items()}
            | {"net charge": Chem.GetFormalCharge(mol)}
            | _around(mol, metal_atoms(mol), "metal")
            | _around(mol, charged, "charge")
        )
    return pd.DataFrame(rows)


def autocorrelations(smiles: list[str]) -> pd.DataFrame:
    """Mordred's, such as AATS8p: for a large complex they take a twentieth of the time of its whole set."""
    from mordred import Autocorrelation, Calculator

    calculator = Calculator(Autocorrelation)  # it holds the molecule in hand, so threads must not share it
    with np.errstate(all="ignore"):
        rows = [calculator(Chem.MolFromSmiles(text)).fill_missing().asdict() for text in smiles]
    return pd.DataFrame(rows, dtype=float)


def metal_atoms(mol: Chem.Mol) -> list[int]:
    return _matching(mol, _METAL)


def _matching(mol: Chem.Mol, query: Chem.Mol) -> list[int]:
    return [atom for (atom,) in mol.GetSubstructMatches(query)]


def _longest(mol: Chem.Mol, query: Chem.Mol) -> int:
    from scipy.sparse.csgraph import shortest_path

    if not (atoms := _matching(mol, query)):
        return 0
    steps = shortest_path(Chem.GetAdjacencyMatrix(mol)[np.ix_(atoms, atoms)], unweighted=True)
    return int(steps[np.isfinite(steps)].max()) + 1


def _around(mol: Chem.Mol, centres: list[int], name: str) -> dict[str, int]:
    reach = Chem.GetDistanceMatrix(mol)[centres].min(axis=0, initial=np.inf)
    bound = Counter(mol.GetAtomWithIdx(int(atom)).GetSymbol() for atom in np.flatnonzero(reach == 1))
    return (
        {f"{donor} bound to the {name}": bound[donor] for donor in _DONORS}
        | {f"atoms in shell {n} of the {name}": int((reach == n).sum()) for n in range(1, _SHELLS + 1)}
        | {f"reach from the {name}": int(reach[reach < len(reach)].max(initial=0))}
    )
