"""Descriptors of how charge and polarity are spread over an ion."""

import numpy as np
from rdkit import Chem
from rdkit.Chem import rdMolDescriptors as rd
from rdkit.Chem.EState import EState_VSA

# Pauling's electronegativities; a metal gets 1.7.
_PAULING = {1: 2.2, 5: 2.04, 6: 2.55, 7: 3.04, 8: 3.44, 9: 3.98, 14: 1.9, 15: 2.19, 16: 2.58, 17: 3.16}
_PAULING |= {33: 2.18, 34: 2.55, 35: 2.96, 51: 2.05, 53: 2.66}
_FLOW = 0.3


def electronic_descriptors(mol: Chem.Mol) -> dict[str, float]:
    return _charges(mol) | _extremes(mol) | _surface_bands(mol)


def _charges(mol: Chem.Mol) -> dict[str, float]:
    """Charge flows along bonds towards electronegative atoms. Gasteiger's scheme has no answer for PF6."""
    whole = Chem.AddHs(mol)
    atoms, bonded = list(whole.GetAtoms()), Chem.GetAdjacencyMatrix(whole)
    elements = np.array([atom.GetAtomicNum() for atom in atoms])
    pi_bonds = np.array([atom.GetTotalValence() - atom.GetDegree() for atom in atoms])
    pull = np.array([_PAULING.get(element, 1.7) for element in elements]) + 0.1 * pi_bonds * (elements < 8)
    flow = _FLOW * (np.diag(bonded.sum(axis=1)) - bonded)
    formal = np.array([atom.GetFormalCharge() for atom in atoms])
    charges = np.linalg.solve(np.eye(len(atoms)) + flow, formal - flow @ pull)
    heavy, hydrogens = np.split(charges, [mol.GetNumAtoms()])
    areas = np.array(list(rd._CalcLabuteASAContribs(mol)[0]))
    return {
        "most negative partial charge": heavy.min(),
        "most positive partial charge": heavy.max(),
        "partial charge of the most acidic hydrogen": hydrogens.max(initial=0),
        "partial charge of the most positive carbon": charges[elements == 6].max(initial=-1),
        "mean size of partial charges": np.abs(heavy).mean(),
        "partial charges' concentration": (heavy**2).sum(),
        "negatively charged surface": areas[heavy < -0.2].sum(),
        "positively charged surface": areas[heavy > 0.1].sum(),
        "uncharged surface": areas[np.abs(heavy) < 0.1].sum(),
    }


def _extremes(mol: Chem.Mol) -> dict[str, float]:
    """The outer eigenvalues of Burden's matrix, which pick out the ion's most extreme neighbourhoods."""
    orders = Chem.GetAdjacencyMatrix(mol, useBO=True, force=True, prefix="orders")
    links = np.where(orders > 0, 1 / np.sqrt(np.maximum(orders, 1)), 0.001)
    log_p, refraction = np.array(rd._CalcCrippenContribs(mol)).T
    weights = {
        ("lightest", "heaviest"): [atom.GetMass() for atom in mol.GetAtoms()],
        ("most hydrophilic", "most lipophilic"): log_p,
        ("least polarisable", "most polarisable"): refraction,
        ("most anionic", "most cationic"): [
            a.GetFormalCharge() + 0.1 * a.GetTotalNumHs() for a in mol.GetAtoms()
        ],
    }
    extremes: dict[str, float] = {}
    for names, diagonal in weights.items():
        np.fill_diagonal(links, diagonal)
        extremes |= zip(
            (f"{name} part (Burden)" for name in names), np.linalg.eigvalsh(links)[[0, -1]], strict=True
        )
    return extremes


def _surface_bands(mol: Chem.Mol) -> dict[str, float]:
    """Labute's surface areas: atoms sorted into bands, from lowest to highest, by some property."""
    bands = {
        "surface by lipophilicity": rd.SlogP_VSA_(mol),
        "surface by polarisability": rd.SMR_VSA_(mol),
        "surface by electron richness": EState_VSA.EState_VSA_(mol),
        "electron richness by atom surface": EState_VSA.VSA_EState_(mol),
    }
    return {
        f"{name}, band {band} of {len(values)}": value
        for name, values in bands.items()
        for band, value in enumerate(values, start=1)
    }
