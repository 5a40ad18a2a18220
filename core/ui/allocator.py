"""Keeps the server's memory near what it uses. Each run of a page has a new thread, and by default glibc
gives each thread a heap of its own and hoards what earlier ones freed."""

import ctypes
import platform

import pyarrow as pa

_M_ARENA_MAX = -8  # from malloc.h
_GLIBC = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
if _GLIBC:
    _GLIBC.mallopt(_M_ARENA_MAX, 1)


def return_freed_memory() -> None:
    pa.default_memory_pool().release_unused()
    if _GLIBC:
        _GLIBC.malloc_trim(0)
