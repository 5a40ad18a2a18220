"""Short labels that read back, and full names."""

from ..chem.ion import Ion
from ..chem.salt import Salt
from .common import common_rows


def ion_label(ion: Ion) -> str:
    return common_rows().get(ion.smiles, {}).get("label", ion.smiles)


def ion_name(ion: Ion) -> str | None:
    return common_rows().get(ion.smiles, {}).get("name")


def salt_label(salt: Salt) -> str:
    parts = ((salt.cation, salt.n_cation), (salt.anion, salt.n_anion))
    return "".join(f"[{ion_label(ion)}]{count if count > 1 else ''}" for ion, count in parts)


def salt_name(salt: Salt) -> str | None:
    cation, anion = ion_name(salt.cation), ion_name(salt.anion)
    return f"{cation} {anion}" if cation and anion else None
