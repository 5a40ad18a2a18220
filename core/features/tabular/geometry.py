"""3D descriptors: moments of inertia, radial distribution functions (RDF) and WHIM.

Each is a mean over a few conformers from distance geometry. A metal with up to four bonds is
built tetrahedral, and any other loosely, so for a complex they describe its bulk and no more.
"""

from contextlib import suppress

import numpy as np
import pandas as pd
from rdkit import Chem, rdBase
from rdkit.Chem import rdDistGeom
from rdkit.Chem import rdMolDescriptors as rd

from .molecules import metal_atoms

_CONFORMERS, _ATTEMPTS, _SEED = 3, 3, 7
_MOST_HEAVY_ATOMS = 130  # embedding time grows with about the cube of the size
_WEIGHTS = "umvepis"  # none, mass, volume, electronegativity, polarisability, ionisation, I-state
_SHAPE = {
    "PMI1": rd.CalcPMI1,
    "PMI2": rd.CalcPMI2,
    "PMI3": rd.CalcPMI3,
    "PMI1/PMI3": rd.CalcNPR1,
    "PMI2/PMI3": rd.CalcNPR2,
    "radius of gyration": rd.CalcRadiusOfGyration,
    "asphericity": rd.CalcAsphericity,
    "spherocity": rd.CalcSpherocityIndex,
}
_RDF = [f"RDF{radius:03}{weight}" for weight in _WEIGHTS for radius in range(10, 160, 5)]
_DIRECTIONAL = ("L1", "L2", "L3", "P1", "P2", "G1", "G2", "G3", "E1", "E2", "E3")
_WHIM = [name + weight for weight in _WEIGHTS for name in _DIRECTIONAL]
_WHIM += [name + weight for name in "TAGKDV" for weight in ("um" if name == "G" else _WEIGHTS)]
_COLUMNS = [*_SHAPE, *_RDF, *_WHIM]


def shape_descriptors(smiles: list[str]) -> pd.DataFrame:
    """Of the largest fragment; NaN where it is a single atom, too large, or cannot be embedded."""
    table = np.full((len(smiles), len(_COLUMNS)), np.nan)
    with rdBase.BlockLogs():
        for row, text in enumerate(smiles):
            mol = embedded(text)
            each = [_of_conformer(mol, conformer.GetId()) for conformer in mol.GetConformers()]
            if each:
                table[row] = np.mean(each, axis=0)
    return pd.DataFrame(table, columns=_COLUMNS)


def embedded(smiles: str) -> Chem.Mol:
    fragments = Chem.GetMolFrags(Chem.MolFromSmiles(smiles), asMols=True)
    mol = Chem.AddHs(max(fragments, key=Chem.Mol.GetNumHeavyAtoms))
    if mol.GetNumAtoms() < 4 or mol.GetNumHeavyAtoms() > _MOST_HEAVY_ATOMS:
        return mol
    # Planar rings are asked for first; a crowded metal may leave no way to have them all.
    for settings in (rdDistGeom.KDG(), rdDistGeom.EmbedParameters()):
        settings.randomSeed, settings.maxIterations = _SEED, _ATTEMPTS
        # Chelate rings break the usual distance bounds, and published complexes carry stereo marks
        # for axial chirality that no geometry satisfies.
        settings.useRandomCoords = settings.ignoreSmoothingFailures = True
        settings.enforceChirality = False
        model = _with_stand_ins(mol)
        with suppress(RuntimeError, ValueError):  # RDKit's way of saying that it has no bounds for a bond
            while mol.GetNumConformers() < _CONFORMERS and rdDistGeom.EmbedMolecule(model, settings) >= 0:
                mol.AddConformer(model.GetConformer(), assignId=True)
                settings.randomSeed += 1
    return mol


def _with_stand_ins(mol: Chem.Mol) -> Chem.Mol:
    """RDKit knows no bond lengths for most metals. Germanium's are close to a late transition metal's."""
    model = Chem.Mol(mol)
    for atom in map(model.GetAtomWithIdx, metal_atoms(model)):
        if sum(bond.GetBondTypeAsDouble() for bond in atom.GetBonds()) <= 4:
            atom.SetAtomicNum(32)
            atom.SetFormalCharge(0)
            atom.SetNumRadicalElectrons(0)
            atom.SetHybridization(Chem.HybridizationType.SP3)
    return model


def _of_conformer(mol: Chem.Mol, conformer: int) -> list[float]:
    shape = [function(mol, confId=conformer) for function in _SHAPE.values()]
    return [*shape, *rd.CalcRDF(mol, confId=conformer), *rd.CalcWHIM(mol, confId=conformer)]
