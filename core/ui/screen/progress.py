"""Work on a whole grid."""

from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic

import streamlit as st

from ...analysis.screening.grid import Grid, Progress
from ..allocator import return_freed_memory

_PATIENCE_S = 1.0


@contextmanager
def progress_bar(grid: Grid) -> Iterator[Progress]:
    """Appears only once the work proves slow."""
    place, start, pairs = st.empty(), monotonic(), len(grid.cations) * len(grid.anions)
    text = f"Predicting {pairs:,} pairs. Changes will be quick after this."

    def advance(done: float) -> None:
        if monotonic() - start > _PATIENCE_S and done < 1:
            place.progress(done, text)
            return_freed_memory()  # visitors who take turns each leave gaps in a heap

    yield advance
    place.empty()
