"""Homologues: the same ion with a longer or shorter chain.

A chain is an unbranched run of CH₂ (or CF₂) outside any ring: a tail that ends in CH₃ (or CF₃), or a
spacer between two other groups, as in cholinium or a dication.
"""

import re
from dataclasses import dataclass
from itertools import accumulate

from rdkit import Chem

from .ion import MAX_HEAVY_ATOMS, Ion

LONGEST = 18
_STEMS = (
    "meth eth prop but pent hex hept oct non dec undec dodec tridec tetradec pentadec hexadec heptadec "
    "octadec nonadec icos henicos docos"
)
STEMS = dict(enumerate(_STEMS.split(), start=1))  # by the number of carbons
_LINKS = {"C": "[CX4;+0;!R;H2,H3]", "C(F)(F)": "[CX4;+0;!R;$(C(F)F);H0]"}
_GAP = re.compile(r"\*+")
_ATOM = re.compile(r"\[[^]]+\]|Br|Cl|[A-Za-z]")


@dataclass(frozen=True)
class Chain:
    """One chain of an ion, or several like ones that grow together."""

    ion: Ion
    length: int  # carbons
    link: str  # the repeat unit's SMILES
    ends: tuple[str, ...]  # the elements that it is bound to: one for a tail, two for a spacer
    pieces: tuple[str, ...]  # the ion's SMILES, cut wherever the chain goes

    @property
    def copies(self) -> int:
        return len(self.pieces) - 1

    @property
    def name(self) -> str:
        """Such as "butyl on N" or "3 × hexyl on P"."""
        fluoro = "" if self.link == "C" else "perfluoro"
        if len(self.ends) == 2:
            name = f"{fluoro} C{self.length} spacer between {' and '.join(self.ends)}".strip()
        else:
            alkyl = f"{STEMS[self.length]}yl" if self.length in STEMS else f"C{self.length} alkyl"
            name = f"{fluoro}{alkyl} on {self.ends[0]}"
        return name if self.copies == 1 else f"{self.copies} × {name}"

    @property
    def lengths(self) -> range:
        """From one carbon to LONGEST, or as far as the limit on an ion's size allows."""
        room = (MAX_HEAVY_ATOMS - _atoms(self._smiles(self.length))) // (self.copies * _atoms(self.link))
        return range(1, max(self.length, min(LONGEST, self.length + room)) + 1)

    def homologue(self, length: int) -> Ion:
        return Ion.from_smiles(self._smiles(length))

    def marked(self, length: int) -> tuple[Chem.Mol, list[int]]:
        """The homologue for a drawing, and the atoms of its chain."""
        size = _atoms(self._run(length))
        ends = accumulate(_atoms(piece) + size for piece in self.pieces[:-1])
        return Chem.MolFromSmiles(self._smiles(length)), [n for end in ends for n in range(end - size, end)]

    def _run(self, length: int) -> str:
        return self.link * length + ("F" if self.link != "C" and len(self.ends) == 1 else "")

    def _smiles(self, length: int) -> str:
        return self._run(length).join(self.pieces)


def chains(ion: Ion) -> list[Chain]:
    """Each distinct chain, in the order of `prominence`. Like chains come singly, and all together."""
    alike: dict[Ion, list[tuple[str, list[int]]]] = {}
    for link, smarts in _LINKS.items():
        for run in _runs(ion.mol, smarts):
            # Chains are alike when growing either gives one ion, which sees through resonance forms.
            single = _cut(ion, link, [run])
            if other := next((n for n in (len(run) + 1, len(run) - 1) if n in single.lengths), None):
                alike.setdefault(single.homologue(other), []).append((link, run))
    found = [
        _cut(ion, group[0][0], [run for _, run in group[:copies]])
        for group in alike.values()
        for copies in {1, len(group)}
    ]
    return sorted((chain for chain in found if len(chain.lengths) > 1), key=prominence)


def prominence(chain: Chain) -> tuple[bool, bool, int, int]:
    """Sorts first the chain that a chemist would vary: alkyl before fluorinated, tails first, the longest."""
    return chain.link != "C", len(chain.ends) == 2, -chain.length, chain.copies


def _runs(mol: Chem.Mol, smarts: str) -> list[list[int]]:
    left = {match[0] for match in mol.GetSubstructMatches(Chem.MolFromSmarts(smarts))}
    runs = []
    while left:
        run = [min(left)]
        for index in run:
            left.discard(index)
            run += [n.GetIdx() for n in mol.GetAtomWithIdx(index).GetNeighbors() if n.GetIdx() in left]
        runs.append(run)
    return runs


def _cut(ion: Ion, link: str, runs: list[list[int]]) -> Chain:
    """Through SMILES, which keeps the geometry of a double bond next to the chain."""
    mol = Chem.RWMol(ion.mol)
    fluorines, ends = set(), []
    for run in runs:
        for atom in map(mol.GetAtomWithIdx, run):
            for neighbour in atom.GetNeighbors():
                if link != "C" and neighbour.GetSymbol() == "F":
                    fluorines.add(neighbour.GetIdx())
                elif run is runs[0] and neighbour.GetIdx() not in run:
                    ends.append(neighbour.GetSymbol())
            atom.SetAtomicNum(0)
            atom.SetIsotope(0)
    for index in sorted(fluorines, reverse=True):
        mol.RemoveAtom(index)
    # Written outwards from a charged atom, each run is one unbroken stretch of the text.
    root = next(atom.GetIdx() for atom in mol.GetAtoms() if atom.GetFormalCharge())
    pieces = _GAP.split(Chem.MolToSmiles(mol, rootedAtAtom=root))
    return Chain(ion, len(runs[0]), link, tuple(sorted(ends, key=lambda end: end == "C")), tuple(pieces))


def _atoms(smiles: str) -> int:
    return len(_ATOM.findall(smiles))
