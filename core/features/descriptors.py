"""Whole-ion descriptors, each under the name that a chemist would give it.

Every one is defined for every ion, halides and PF6 included, so none is ever filled in.
"""

from collections import Counter
from math import lgamma

import numpy as np
from rdkit import Chem
from rdkit.Chem import EState, GraphDescriptors
from rdkit.Chem import rdMolDescriptors as rd

from .electronic import electronic_descriptors

# McGowan's atomic volumes in cm³/mol (Abraham and McGowan, Chromatographia 23, 1987), and a typical
# value by period for other elements. They are only a starting point: the models learn the remainder.
_VOLUMES = {1: 8.71, 5: 18.32, 6: 16.35, 7: 14.39, 8: 12.43, 9: 10.48, 14: 26.83, 15: 24.87, 16: 22.91}
_VOLUMES |= {17: 20.95, 33: 29.42, 34: 27.81, 35: 26.21, 51: 37.74, 52: 36.14, 53: 34.53}
_PERIOD_VOLUMES = {2: 20.0, 3: 28.0, 4: 32.0, 5: 40.0, 6: 44.0, 7: 48.0}
_BOND_VOLUME = 6.56

_PATTERNS = {
    name: Chem.MolFromSmarts(smarts)
    for name, smarts in {
        "alkyl": "[$([CX4;!R;!$(C~[F,Cl,Br,I])]),$([CX3;!R]=C)]",
        "fluoroalkyl": "[$([CX4](F)F)]",
        "donor": "[#7,#8,#16;!H0]",
        "acidic": "[$([#7,#15;+;!H0]),$([OH][C,S,P]=O),$([nH]:c:[n+])]",
        "acceptor": "[$([#8]),$([#7;X1,X2]),$([NX3;+0;!$(N[C,S]=[O,N])])]",
        "branch": "[CX4;D3,D4;!$(CF)]",
        "ring_ch": "[$([cH](:[n+]):[n,s,o])]",
    }.items()
}
_CIS = (Chem.BondStereo.STEREOZ, Chem.BondStereo.STEREOCIS)

# A descriptor whose name holds one of these phrases is multiplied so before scaling, which makes a
# step of one a small change of structure, as it is for a count.
_MAGNIFICATIONS = {
    "atoms per volume": 10,
    "refraction per volume": 10,
    "polar area per volume": 5,
    "donors per volume": 100,
    "share of": 3,
    "carbons past the sixth": 0.1,  # stays nearly linear, as free energies are in the length of a tail
    "mirror symmetry": 1,
    "symmetry": 3,
    "flexibility": 3,
    "elongation": 3,
    "fluorine near the charge": 8,
    "near the charge": 4,
    "partial charge": 10,
    "charged surface": 0.2,
    ", band": 0.1,
}


def magnification(descriptor: str) -> float:
    return next((factor for phrase, factor in _MAGNIFICATIONS.items() if phrase in descriptor), 1)


def ion_descriptors(mol: Chem.Mol) -> dict[str, float]:
    atoms = list(mol.GetAtoms())
    found = {name: [m[0] for m in mol.GetSubstructMatches(query)] for name, query in _PATTERNS.items()}
    distances = Chem.GetDistanceMatrix(mol)
    size = _size(mol, atoms)
    return (
        size
        | _polarity(mol, atoms, found, size["volume"])
        | _chains(mol, found, distances)
        | _shape(mol, atoms, distances)
        | _around_the_charge(mol, atoms, distances)
        | electronic_descriptors(mol)
    )


def _size(mol: Chem.Mol, atoms: list[Chem.Atom]) -> dict[str, float]:
    hydrogens = sum(atom.GetTotalNumHs() for atom in atoms)
    period = Chem.GetPeriodicTable().GetRow
    volume = sum(_VOLUMES.get(z := atom.GetAtomicNum()) or _PERIOD_VOLUMES[period(z)] for atom in atoms)
    volume += hydrogens * _VOLUMES[1] - _BOND_VOLUME * (mol.GetNumBonds() + hydrogens)
    mass = rd._CalcMolWt(mol)
    return {
        "charge": abs(Chem.GetFormalCharge(mol)),
        "molar mass": mass,
        "volume": volume,
        "mass per volume": mass / volume,
        "heavy atoms": len(atoms),
        "carbon atoms": sum(atom.GetAtomicNum() == 6 for atom in atoms),
        "hydrogen atoms": hydrogens,
        "heaviest element": max(atom.GetAtomicNum() for atom in atoms),
        "atoms per volume": (len(atoms) + hydrogens) / volume,
    }


def _polarity(
    mol: Chem.Mol, atoms: list[Chem.Atom], found: dict[str, list[int]], volume: float
) -> dict[str, float]:
    log_p, refraction = rd.CalcCrippenDescriptors(mol)
    polar_area = rd.CalcTPSA(mol)
    states = EState.EStateIndices(mol)
    elements = Counter(atom.GetAtomicNum() for atom in atoms)
    donors = sum(atoms[index].GetTotalNumHs() for index in found["donor"])
    return {
        "lipophilicity (log P)": log_p,
        "molar refraction": refraction,
        "refraction per volume": refraction / volume,
        "polar surface area": polar_area,
        "polar area per volume": polar_area / volume,
        "hydrogen-bond donors": donors,
        "donors per volume": donors / volume,
        "acidic protons": len(found["acidic"]),
        "acidic ring CH": len(found["ring_ch"]),
        "hydrogen-bond acceptors": len(found["acceptor"]),
        "fluorine atoms": elements[9],
        "oxygen atoms": elements[8],
        "nitrogen atoms": elements[7],
        "share of fluorine": elements[9] / len(atoms),
        "share of heteroatoms": 1 - elements[6] / len(atoms),
        "most electron-rich atom (E-state)": states.max(),
        "most electron-poor atom (E-state)": states.min(),
        "mean E-state": states.mean(),
    }


def _chains(mol: Chem.Mol, found: dict[str, list[int]], distances: np.ndarray) -> dict[str, float]:
    alkyl = _chain_lengths(found["alkyl"], distances)
    longest, second, third = [*alkyl, 0, 0, 0][:3]
    return {
        "longest alkyl chain": longest,
        "second-longest alkyl chain": second,
        "third-longest alkyl chain": third,
        "shortest alkyl chain": min(alkyl, default=0),
        "longest chain's lead over the next": longest - second,
        "carbons past the sixth in chains": sum(max(length - 6, 0) for length in alkyl),
        "different chain lengths": len(set(alkyl)),
        "alkyl carbons": len(found["alkyl"]),
        "share of alkyl carbons": len(found["alkyl"]) / mol.GetNumAtoms(),
        "longest fluorinated chain": max(_chain_lengths(found["fluoroalkyl"], distances), default=0),
        "branch points": len(found["branch"]),
        "cis double bonds": sum(bond.GetStereo() in _CIS for bond in mol.GetBonds()),
    }


def _chain_lengths(carbons: list[int], distances: np.ndarray) -> list[int]:
    """The longest path through each connected stretch of these acyclic carbons, longest first."""
    lengths, left = [], set(carbons)
    while left:
        stretch = [left.pop()]
        for atom in stretch:
            bonded = [other for other in left if distances[atom, other] == 1]
            left.difference_update(bonded)
            stretch += bonded
        lengths.append(int(distances[np.ix_(stretch, stretch)].max()) + 1)
    return sorted(lengths, reverse=True)


def _shape(mol: Chem.Mol, atoms: list[Chem.Atom], distances: np.ndarray) -> dict[str, float]:
    count = len(atoms)
    # Atoms with the same elements at the same distances are alike, whichever of them carries the charge.
    kinds = np.array([atom.GetAtomicNum() + 0.1 * atom.GetTotalNumHs() for atom in atoms])
    alike = Counter((np.exp(-distances / 3) @ kinds).round(8))
    rotatable = rd.CalcNumRotatableBonds(mol)
    aromatic = sum(atom.GetIsAromatic() for atom in atoms)
    return {
        "symmetry": 1 - len(alike) / count if count > 1 else 1,
        "interchangeable atoms": sum(lgamma(members + 1) for members in alike.values()),
        "atoms without a twin": sum(members == 1 for members in alike.values()),
        "mirror symmetry": sum(members == 1 for members in alike.values()) <= count / 3,
        "rotatable bonds": rotatable,
        "flexibility": rotatable / count,
        "rings": rd.CalcNumRings(mol),
        "aromatic rings": rd.CalcNumAromaticRings(mol),
        "share of aromatic atoms": aromatic / count,
        "share of ring atoms": sum(atom.IsInRing() for atom in atoms) / count,
        "rigid atoms": count - rotatable,
        "length in bonds": distances.max(),
        "elongation": distances.max() / count,
        "mean distance between atoms": distances.mean(),
        "branching (Balaban J)": GraphDescriptors.BalabanJ(mol),
        "unsaturation (Hall-Kier α)": rd.CalcHallKierAlpha(mol),
        "end atoms": sum(atom.GetDegree() == 1 for atom in atoms),
    }


def _around_the_charge(mol: Chem.Mol, atoms: list[Chem.Atom], distances: np.ndarray) -> dict[str, float]:
    sign = np.sign(Chem.GetFormalCharge(mol))
    charged = [atom for atom in atoms if atom.GetFormalCharge() * sign > 0]
    # The charge of a nitro group or N-oxide is not the ion's own.
    own = [a for a in charged if all(n.GetFormalCharge() * sign >= 0 for n in a.GetNeighbors())] or charged
    reach = distances[[atom.GetIdx() for atom in own]].min(axis=0)
    elements = np.array([atom.GetAtomicNum() for atom in atoms])
    withdrawing = np.isin(elements, (7, 8, 9, 17)) & (reach > 0)
    unsaturated = np.array([atom.GetHybridization() < Chem.HybridizationType.SP3 for atom in atoms])
    return {
        "element that carries the charge": np.mean([atom.GetAtomicNum() for atom in own]),
        "atoms bonded to the charge": (reach == 1).sum(),
        "atoms two bonds from the charge": (reach == 2).sum(),
        "atoms three bonds from the charge": (reach == 3).sum(),
        "atoms four bonds from the charge": (reach == 4).sum(),
        "reach from the charge": reach.max(),
        "charge lies off centre": reach.max() - distances.max() / 2,
        "electronegative atoms near the charge": (withdrawing / 2.0**reach).sum(),
        "fluorine near the charge": ((elements == 9) / 2.0**reach).sum(),
        "conjugation near the charge": (unsaturated / 2.0**reach).sum(),
        "polar atoms far from the charge": (withdrawing & (elements != 9) & (reach > 2)).sum(),
    }
