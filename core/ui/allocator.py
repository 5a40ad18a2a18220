"""Keeps the server's memory near what it uses. Each run of a page has a new thread, and by default glibc
gives each thread a heap of its own and hoards what earlier ones freed."""

import ctypes
import gc
import platform
import threading

import pyarrow as pa

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8  # from malloc.h
_SPARE_BYTES = 32 * 2**20  # what a heap in use may keep: with less, the models run a third slower
_MARKER_BYTES = 2**17  # freeing 64 kB or more makes glibc look at the end of that heap
_GLIBC = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
_COLLECT_AFTER_S = 5
_TRIMMING, _COLLECTING = threading.Lock(), threading.Lock()
_markers: list[ctypes.Array] = []
if _GLIBC:
    _GLIBC.mallopt(_M_ARENA_MAX, 1)  # no further heaps; those of Streamlit's start stay
    _GLIBC.mallopt(_M_MMAP_THRESHOLD, _SPARE_BYTES)


def collect_soon() -> None:
    """One full collection, once the page is drawn, for all the runs until then. It frees ended sessions."""

    def collect() -> None:
        _COLLECTING.release()
        gc.collect()

    if _COLLECTING.acquire(blocking=False):
        timer = threading.Timer(_COLLECT_AFTER_S, collect)
        timer.daemon = True
        timer.start()


def return_freed_memory() -> None:
    """malloc_trim leaves the free end of every heap but the first. So each run leaves a marker in its
    heap, and the next frees it while no spare room is allowed."""
    pa.default_memory_pool().release_unused()
    if _GLIBC:
        with _TRIMMING:
            _GLIBC.mallopt(_M_TRIM_THRESHOLD, 0)
            _markers[:] = [ctypes.create_string_buffer(_MARKER_BYTES)]
            _GLIBC.mallopt(_M_TRIM_THRESHOLD, _SPARE_BYTES)
            _GLIBC.malloc_trim(0)
