"""A user's column of structures: salts in any notation, or ions, molecules and complexes as SMILES."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass

from rdkit import Chem

from ...chem.ion import Ion, parse_smiles
from ...chem.salt import Salt
from ...errors import InputError
from ...names.reader import read_ions, read_salts
from ...names.structures import looks_like_smiles
from ...quoting import quoted
from ..row_salts import salts_by_cas

MAX_HEAVY_ATOMS = 250


@dataclass(frozen=True)
class Structure:
    smiles: str  # canonical, whole
    identity: str  # the same for mirror images, which have the same descriptors
    salt: Salt | InputError  # the error says why it is not one


def read_structures(texts: Iterable[str]) -> dict[str, Structure | InputError]:
    """For each distinct text."""
    distinct = list(dict.fromkeys(texts))
    found = {
        text: Structure(salt.smiles, salt.smiles, salt) if isinstance(salt, Salt) else _drawn(text, salt)
        for text, salt in zip(distinct, read_salts(distinct, salts_by_cas), strict=True)
    }
    unread = {text: error for text, error in found.items() if isinstance(error, InputError)}
    for (text, error), ion in zip(unread.items(), read_ions(unread), strict=True):
        if isinstance(ion, Ion):
            found[text] = Structure(ion.smiles, ion.smiles, error)
    return found


def _drawn(text: str, not_a_salt: InputError) -> Structure | InputError:
    try:
        mol = parse_smiles(text)
    except InputError as error:
        return error if looks_like_smiles(text) and "][" not in text else not_a_salt
    if mol.GetNumHeavyAtoms() > MAX_HEAVY_ATOMS or not mol.GetNumHeavyAtoms():
        return InputError(
            f"A structure has 1 to {MAX_HEAVY_ATOMS} heavy atoms; this has {mol.GetNumHeavyAtoms()}."
        )
    if any(atom.GetAtomicNum() == 0 for atom in mol.GetAtoms()):
        return InputError(f"{quoted(text)} has an unspecified atom (*).")
    for atom in mol.GetAtoms():
        atom.SetAtomMapNum(0)
    smiles = ".".join(sorted(map(_fragment, Chem.GetMolFrags(mol, asMols=True))))
    if (again := Chem.MolFromSmiles(smiles)) is None:
        return InputError(f"{quoted(text)} has bonding that cannot be handled.")
    return Structure(smiles, Chem.MolToSmiles(again, isomericSmiles=False), not_a_salt)


def _fragment(mol: Chem.Mol) -> str:
    """An ion has one SMILES across its resonance forms."""
    if Chem.GetFormalCharge(mol):
        with suppress(InputError):
            return Ion.from_mol(mol).smiles
    return Chem.MolToSmiles(mol)
