"""The elements that structures are made of."""

from collections.abc import Iterable

from rdkit import Chem


def elements(structures: Iterable[str]) -> set[str]:
    """The symbols in any of these SMILES."""
    return {atom.GetSymbol() for smiles in structures for atom in Chem.MolFromSmiles(smiles).GetAtoms()}
