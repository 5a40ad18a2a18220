"""Work on a whole grid."""

from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic

import streamlit as st

from ...analysis.screening.grid import Grid, Progress

_PATIENCE_S = 1.0


@contextmanager
def progress_bar(grid: Grid) -> Iterator[Progress]:
    """Appears only once the work proves slow."""
    place, start, pairs = st.empty(), monotonic(), len(grid.cations) * len(grid.anions)
    text = f"Predicting {pairs:,} pairs. Changes will be quick after this."
    yield lambda done: monotonic() - start > _PATIENCE_S and done < 1 and place.progress(done, text)
    place.empty()
