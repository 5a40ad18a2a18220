"""Structures as SVG pictures that suit a light and a dark page."""

import base64
import re
from collections.abc import Mapping, Sequence
from functools import reduce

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
_GAP = 3.0  # between ions: two bonds' lengths
_DARK_INK = "#1b2733"
# Inside an image, the query follows the page's theme.
INK = f"<style>svg{{color:{_DARK_INK}}}@media(prefers-color-scheme:dark){{svg{{color:#e6edf2}}}}</style>"


def drawing(
    structure: Ion | Salt, width: int = 260, height: int = 150, painted: Mapping[int, Colour] | None = None
) -> str:
    """An SVG. `painted` colours atoms, numbered as in `Ion.mol`, and bonds between atoms of one colour."""
    ions = (structure.cation, structure.anion) if isinstance(structure, Salt) else (structure,)
    return molecules_drawing([ion.mol for ion in ions], width, height, painted)


def molecules_drawing(
    mols: Sequence[Chem.Mol], width: int, height: int, painted: Mapping[int, Colour] | None = None
) -> str:
    """The molecules from left to right, with their atoms numbered straight through."""
    mol = _in_a_row(mols)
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
    options.minFontSize = 9
    options.padding = 0.04
    options.setAtomPalette(_PALETTE)
    canvas.DrawMolecule(mol, list(atoms), list(bonds), atoms, bonds)
    canvas.FinishDrawing()
    svg = canvas.GetDrawingText()
    svg = re.sub(r" class='[^']*'", "", svg[svg.index("<svg") :]).replace("#000000", "currentColor")
    return svg.replace("<!-- END OF HEADER -->", INK)


def data_address(svg: str) -> str:
    """For the `src` of an image, or a table's image column."""
    return "data:image/svg+xml;base64," + base64.b64encode(svg.encode()).decode()


def on_paper(svg: str) -> str:
    """In dark ink whatever the screen's theme, for a report or a slide."""
    return svg.replace(INK, "").replace("currentColor", _DARK_INK)


def _in_a_row(mols: Sequence[Chem.Mol]) -> Chem.Mol:
    edge = 0.0
    for mol in mols:
        rdDepictor.Compute2DCoords(mol)
        if mol.GetNumAtoms() > 1:
            rdDepictor.StraightenDepiction(mol, minimizeRotation=True)
        points = mol.GetConformer().GetPositions()
        low, high = points.min(axis=0), points.max(axis=0)
        mol.GetConformer().SetPositions(points - [low[0] - edge, (low[1] + high[1]) / 2, 0])
        edge += high[0] - low[0] + _GAP
    return reduce(Chem.CombineMols, mols)
