"""Structures as SVG pictures that suit a light and a dark page."""

import base64
import re
from collections.abc import Mapping

from rdkit import Chem
from rdkit.Chem import rdDepictor
from rdkit.Chem.Draw import rdMolDraw2D

from .ion import Ion
from .salt import Salt

Colour = tuple[float, ...]  # red, green, blue and perhaps opacity, from 0 to 1
MARKER: Colour = (0.98, 0.66, 0.2, 0.55)

_HALOGEN = (0.2, 0.62, 0.36)
_ELEMENTS = {7: (0.27, 0.5, 0.93), 8: (0.9, 0.3, 0.28), 15: (0.91, 0.47, 0.17), 16: (0.74, 0.59, 0.05)}
_PALETTE = {-1: (0, 0, 0), **_ELEMENTS, **dict.fromkeys((9, 17, 35, 53), _HALOGEN)}
_INK = "<style>svg{color:#1b2733}@media(prefers-color-scheme:dark){svg{color:#e6edf2}}</style>"


def drawing(
    structure: Ion | Salt, width: int = 260, height: int = 150, painted: Mapping[int, Colour] | None = None
) -> str:
    """An SVG. `painted` colours atoms, numbered as in `Ion.mol`, and bonds between atoms of one colour."""
    mol = _side_by_side(structure) if isinstance(structure, Salt) else _laid_out(structure)
    atoms = dict(painted or {})
    bonds = {
        bond.GetIdx(): atoms[bond.GetBeginAtomIdx()]
        for bond in mol.GetBonds()
        if bond.GetBeginAtomIdx() in atoms
        and atoms[bond.GetBeginAtomIdx()] == atoms.get(bond.GetEndAtomIdx())
    }
    canvas = rdMolDraw2D.MolDraw2DSVG(width, height)
    options = canvas.drawOptions()
    options.clearBackground = False
    options.fixedBondLength = 26  # at most: a lone chloride should not fill the picture
    options.bondLineWidth = 1.6
    options.baseFontSize = 0.75
    options.padding = 0.04
    options.setAtomPalette(_PALETTE)
    canvas.DrawMolecule(mol, list(atoms), list(bonds), atoms, bonds)
    canvas.FinishDrawing()
    svg = canvas.GetDrawingText()
    svg = re.sub(r" class='[^']*'", "", svg[svg.index("<svg") :]).replace("#000000", "currentColor")
    return svg.replace("<!-- END OF HEADER -->", _INK)


def data_address(svg: str) -> str:
    """For the `src` of an image, or a table's image column."""
    return "data:image/svg+xml;base64," + base64.b64encode(svg.encode()).decode()


def _laid_out(ion: Ion) -> Chem.Mol:
    mol = ion.mol
    rdDepictor.Compute2DCoords(mol)
    if mol.GetNumAtoms() > 1:
        rdDepictor.StraightenDepiction(mol, minimizeRotation=True)
    return mol


def _side_by_side(salt: Salt) -> Chem.Mol:
    """The cation on the left, always."""
    cation, anion = _laid_out(salt.cation), _laid_out(salt.anion)
    for mol, side in ((cation, -1), (anion, 1)):
        points = mol.GetConformer().GetPositions()
        low, high = points.min(axis=0), points.max(axis=0)
        points -= (low + high) / 2
        points[:, 0] += side * ((high[0] - low[0]) / 2 + 1.5)
        mol.GetConformer().SetPositions(points)
    return Chem.CombineMols(cation, anion)
