"""Mordred's 1,613 2D descriptors (Moriwaki et al. 2018), at about 50 ms a molecule."""

from collections.abc import Iterable

import numpy as np
import pandas as pd
from rdkit import Chem, rdBase

# These walk every path through a molecule, which in a cage such as a carborane never ends.
_PATH_WALKERS = {"Chi", "DetourMatrix", "InformationContent", "MolecularId", "PathCount"}
_MOST_RING_FUSIONS = 8


def mordred_descriptors(smiles: Iterable[str]) -> pd.DataFrame:
    """A row for each molecule, with NaN where one is not defined.

    Many are not defined for a disconnected molecule, so give a salt's ions one at a time.
    """
    from mordred import Calculator, descriptors

    # A calculator and its descriptors hold the molecule in hand, so threads must not share them.
    whole = Calculator(descriptors, ignore_3D=True)
    for_cages = Calculator(
        each for each in whole.descriptors if type(each).__module__.rpartition(".")[2] not in _PATH_WALKERS
    )
    mols = map(Chem.MolFromSmiles, smiles)
    with rdBase.BlockLogs(), np.errstate(all="ignore"):
        rows = [(for_cages if _is_cage(mol) else whole)(mol).fill_missing().asdict() for mol in mols]
    table = pd.DataFrame(rows, columns=list(map(str, whole.descriptors)), dtype=float)
    return table.where(table.abs() < 1e30)


def _is_cage(mol: Chem.Mol) -> bool:
    bonds = sum(bond.IsInRing() for bond in mol.GetBonds())
    return bonds - sum(atom.IsInRing() for atom in mol.GetAtoms()) > _MOST_RING_FUSIONS
