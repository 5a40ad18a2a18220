"""Work on a whole grid."""

import ctypes
import platform
from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic

import pyarrow as pa
import streamlit as st

from ...analysis.screening.grid import Grid, Progress

_PATIENCE_S = 1.0
_LARGE = 500_000


@contextmanager
def progress_bar(grid: Grid) -> Iterator[Progress]:
    """Appears only once the work proves slow."""
    place, start, pairs = st.empty(), monotonic(), len(grid.cations) * len(grid.anions)
    if pairs > _LARGE:
        _return_freed_memory()
    text = f"Predicting {pairs:,} pairs. Changes will be quick after this."
    yield lambda done: monotonic() - start > _PATIENCE_S and done < 1 and place.progress(done, text)
    place.empty()


def _return_freed_memory() -> None:
    """Each run has a new thread, and the allocators hoard what earlier threads freed: 100 MB or so."""
    pa.default_memory_pool().release_unused()
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)
