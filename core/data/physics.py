"""Values that no substance can have. Each bound is wide, and comes from physics and not from a fit."""

from functools import lru_cache
from math import nan, pi

import numpy as np
import pandas as pd
from rdkit import Chem

from ..chem.ion import Ion
from ..chem.salt import Salt
from ..properties import P, T
from .conditions import AMBIENT_MPA

GAS_CONSTANT = 8.314  # J/(mol K)
# Å, from Bondi; boron from Mantina et al.
_RADII = {
    "H": 1.2, "B": 1.92, "C": 1.7, "N": 1.55, "O": 1.52, "F": 1.47, "Si": 2.1,
    "P": 1.8, "S": 1.8, "Cl": 1.75, "As": 1.85, "Se": 1.9, "Br": 1.85, "I": 1.98,
}  # fmt: skip
PACKING = (0.5, 0.8)  # from pentane, to the densest organic crystals
_USUAL_PACKING = 0.64
_USUAL_EXPANSIVITY = 6e-4  # 1/K
WALDEN_LIMIT = 4  # times the ideal line of dilute KCl; ionic liquids lie at or under 1
_DECOUPLED_MPA_S = 1e4  # near the glass, charge can outrun flow


def impossible_packing(rows: pd.DataFrame) -> pd.Series:
    """The share of the liquid that its atoms fill, at room temperature."""
    density = rows["value"] / 1000 * (1 + _USUAL_EXPANSIVITY * (rows[T] - 298.15))
    sizes = _sizes(rows)
    packing = density * sizes["volume"] / sizes["mass"]
    packing = packing.where(rows[P] <= AMBIENT_MPA).groupby(rows["series"]).transform("median")
    return (packing < PACKING[0]) | (packing > PACKING[1])


def impossible_heat_capacity(rows: pd.DataFrame) -> pd.Series:
    """More than 3R for each heavy atom and half that for each hydrogen.

    By Einstein's formula a hydrogen's three vibrations (1000, 1400 and 2900 cm⁻¹) give 1.0R even at 550 K.
    """
    sizes = _sizes(rows)
    limit = 3 * GAS_CONSTANT * (sizes["heavy_atoms"] + sizes["hydrogens"] / 2)
    return (rows["value"] / limit).groupby(rows["series"]).transform("median") > 1


def beyond_walden(rows: pd.DataFrame, viscosity: np.ndarray) -> pd.Series:
    """Molar conductivity (S cm²/mol) times viscosity (P), which is 1 for ions that move freely."""
    sizes = _sizes(rows)
    product = rows["value"] / 100 * sizes["volume"] / _USUAL_PACKING / sizes["charge"] * viscosity / 100
    return (
        product.where(viscosity < _DECOUPLED_MPA_S).groupby(rows["series"]).transform("median") > WALDEN_LIMIT
    )


def _sizes(rows: pd.DataFrame) -> pd.DataFrame:
    """Of the formula unit on each row."""
    sizes = [_size(cation, anion) for cation, anion in zip(rows["cation"], rows["anion"], strict=True)]
    return pd.DataFrame(sizes, rows.index, ["mass", "charge", "volume", "heavy_atoms", "hydrogens"])


@lru_cache(maxsize=8192)
def _size(cation: str, anion: str) -> tuple[float, ...]:
    salt = Salt(Ion(cation), Ion(anion))
    sums = salt.n_cation * _ion_size(cation) + salt.n_anion * _ion_size(anion)
    return (salt.molar_mass, salt.n_cation * salt.cation.charge, *sums)


@lru_cache(maxsize=8192)
def _ion_size(ion: str) -> np.ndarray:
    """Van der Waals volume, cm³/mol (Zhao, Abraham and Zissimos 2003; NaN with a metal), and atoms."""
    mol = Chem.AddHs(Ion(ion).mol)
    spheres = sum(4 / 3 * pi * _RADII.get(atom.GetSymbol(), nan) ** 3 for atom in mol.GetAtoms())
    aromatic = [
        all(mol.GetAtomWithIdx(i).GetIsAromatic() for i in ring) for ring in mol.GetRingInfo().AtomRings()
    ]
    cubic_angstroms = spheres - 5.92 * mol.GetNumBonds() - sum(14.7 if ring else 3.8 for ring in aromatic)
    heavy = mol.GetNumHeavyAtoms()
    return np.array([0.6022 * cubic_angstroms, heavy, mol.GetNumAtoms() - heavy])
