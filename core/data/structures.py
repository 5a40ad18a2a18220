"""From a file's SMILES to a cation and an anion."""

from functools import lru_cache

from ..chem.ion import Ion
from ..chem.salt import Salt
from ..errors import InputError

_ion = lru_cache(maxsize=8192)(Ion.from_smiles)


def read_salt(smiles: str) -> tuple[str, str, str, str]:
    try:
        ions = sorted({_ion(part) for part in smiles.split(".") if part}, key=lambda ion: -ion.charge)
        if len(ions) == 2:
            salt = Salt(*ions)
            return salt.cation.smiles, salt.anion.smiles, "", ""
    except InputError:
        pass
    return "", "", "unreadable", ""
