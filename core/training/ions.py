"""Rebuilds the library of ions that ships with its descriptors."""

from ..archive import write_record
from ..data.catalogue import catalogue
from ..data.measurements import measurements
from ..features.library import LIBRARY_FILES, library
from ..features.table import IonTable
from ..names.common import common_ions
from ..properties import PROPERTIES


def rebuild_library() -> None:
    tables = [*(measurements(key) for key in PROPERTIES), catalogue()]
    common = common_ions()
    for side, sign in (("cation", 1), ("anion", -1)):
        smiles = set(common["smiles"][common["charge"] * sign > 0]).union(*(table[side] for table in tables))
        write_record(LIBRARY_FILES[side], IonTable.compute(sorted(smiles)))
    library.cache_clear()
