"""The ions along one side of a map, with their labels and traits, in a chemist's order."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, fields
from functools import cached_property

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ...chem.families import ANION_FAMILIES, CATION_FAMILIES, OTHER
from ...chem.ion import Ion
from ...chem.traits import IonTraits, ion_traits
from ...features.library import describe, library
from ...features.table import IonTable
from ...names.common import common_ions
from ...names.labels import ion_label
from ...paths import ASSETS
from ...turns import shared

NOTES_FILE = ASSETS / "ion_notes.parquet"
FAMILIES = {"cation": (*CATION_FAMILIES, OTHER), "anion": (*ANION_FAMILIES, OTHER)}
SCOPES = {"common": "Common ions", "named": "All named ions", "all": "Whole library"}
TRAITS = tuple(field.name for field in fields(IonTraits))


@dataclass(frozen=True)
class Ions:
    table: IonTable
    notes: pd.DataFrame  # by smiles, in the table's order: label, short, series and TRAITS

    @classmethod
    def of(cls, smiles: Sequence[str], side: str) -> "Ions":
        shipped = _shipped_notes()
        rows = shipped.index.get_indexer(pd.Index(smiles, dtype="str"))
        notes = shipped.iloc[rows[rows >= 0]]
        if new := [text for text, row in zip(smiles, rows, strict=True) if row < 0]:
            notes = pd.concat([notes, ion_notes(new)]).loc[list(smiles)]
        return cls(describe(smiles, side), notes)

    def __len__(self) -> int:
        return len(self.table)

    def take(self, rows: NDArray[np.intp] | slice) -> "Ions":
        return Ions(self.table.take(rows), self.notes.iloc[rows])

    @cached_property
    def traits(self) -> dict[str, NDArray]:
        return {name: self.notes[name].to_numpy() for name in TRAITS}


def ion_notes(smiles: Iterable[str]) -> pd.DataFrame:
    rows = {}
    for ion in map(Ion, smiles):
        label = ion_label(ion)
        # The start of a long SMILES says nothing on an axis; the formula does.
        short = re.sub(r"[+-]\d*$", "", ion.formula) if label == ion.smiles else label
        rows[ion.smiles] = {"label": label, "short": short, "series": _series(ion), **asdict(ion_traits(ion))}
    return pd.DataFrame.from_dict(rows, orient="index").rename_axis("smiles")


def scope_ions(scope: str, side: str) -> Ions:
    """By family, then by chain length, then by size."""
    table = library(side)
    if scope != "all":
        named = common_ions()
        named = named[((named["charge"] > 0) == (side == "cation")) & (named["on_map"] | (scope == "named"))]
        table = describe(list(named["smiles"]), side)
    places = [FAMILIES[side].index(family) for family in table.families]
    order = np.lexsort([table.column("volume"), table.column("longest alkyl chain"), np.array(places)])
    return Ions.of(list(table.smiles[order]), side)


@shared(1)
def _shipped_notes() -> pd.DataFrame:
    return pd.read_parquet(NOTES_FILE)


def _series(ion: Ion) -> str:
    """The formula less every CH2, which homologues and their isomers share."""
    atoms = ion.mol.GetAtoms()
    elements = Counter(atom.GetSymbol() for atom in atoms)
    elements["H"] = sum(atom.GetTotalNumHs() for atom in atoms) - 2 * elements.pop("C", 0)
    return "".join(f"{symbol}{count}" for symbol, count in sorted(elements.items()))
