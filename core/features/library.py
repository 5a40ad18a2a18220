"""The ions that ship with their descriptors: every ion that a model knows, and the named common ones."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from ..archive import read_record
from ..errors import ModelFileError
from ..paths import ASSETS
from .table import DESCRIPTORS, IonTable

LIBRARY_FILES = {"cation": ASSETS / "cations.npz", "anion": ASSETS / "anions.npz"}


@cache
def library(side: str) -> IonTable:
    """Every "cation" or every "anion"."""
    table = read_record(LIBRARY_FILES[side], IonTable)
    if table.descriptors.shape[1] != len(DESCRIPTORS):
        raise ModelFileError(
            f"{LIBRARY_FILES[side]} holds other descriptors. Rebuild it with `ilscreen train`."
        )
    return table


def describe(smiles: Sequence[str], side: str) -> IonTable:
    """A row for each `Ion.smiles`, in order. Only ions outside the library are computed."""
    known = library(side)
    rows = known.positions(smiles)
    new = rows < 0
    if not new.any():
        return known.take(rows)
    table = known.take(rows[~new]) + IonTable.compute([smiles[row] for row in np.flatnonzero(new).tolist()])
    return table.take(table.positions(smiles))
