"""Rebuilds the labels and traits that ship for the library's ions. Run it after `rebuild_library`."""

from ..analysis.screening.ions import NOTES_FILE, ion_notes
from ..features.library import library
from ..paths import written_whole


def rebuild_ion_notes() -> None:
    notes = ion_notes([*library("cation").smiles, *library("anion").smiles])
    with written_whole(NOTES_FILE) as draft:
        notes.to_parquet(draft, compression="zstd")
