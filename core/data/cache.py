"""Cleaned tables kept as Parquet, under a name that changes with the files and with the code."""

import hashlib
import threading
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path

import pandas as pd
from rdkit import rdBase

from ..paths import ROOT, written_whole
from .sources import cache_folder, file_hash

_CODE = (
    "data/*.py",
    "chem/ion.py",
    "chem/protomers.py",
    "chem/resonance.py",
    "chem/salt.py",
    "properties.py",
)
_NOT_CLEANING = ("apart.py", "download.py", "measurements.py", "report.py")
_BUILDING = threading.Lock()  # visitors who arrive together wait for one cleaning


def table_path(name: str, files: Iterable[str]) -> Path:
    stamp = hashlib.sha256("".join([_code_hash(), *map(file_hash, files)]).encode()).hexdigest()[:16]
    return cache_folder() / "cleaned" / f"{name}-{stamp}.parquet"


def cached_table(name: str, files: Iterable[str], build: Callable[[], pd.DataFrame]) -> pd.DataFrame:
    path = table_path(name, files)
    if (table := _stored(path)) is None:
        with _BUILDING:
            if (table := _stored(path)) is None:
                table = build()
                _store(table, path, stale=f"{name}-*.parquet")
    return table


def _stored(path: Path) -> pd.DataFrame | None:
    with suppress(OSError, ValueError):  # absent or damaged
        return pd.read_parquet(path)
    return None


def _store(table: pd.DataFrame, path: Path, stale: str) -> None:
    with suppress(OSError):  # an unwritable cache only costs time
        path.parent.mkdir(parents=True, exist_ok=True)
        for old in path.parent.glob(stale):
            old.unlink(missing_ok=True)
        with written_whole(path) as draft:
            table.to_parquet(draft)


@cache
def _code_hash() -> str:
    files = [
        path
        for pattern in _CODE
        for path in sorted((ROOT / "core").glob(pattern))
        if path.name not in _NOT_CLEANING
    ]
    return hashlib.sha256(
        b"".join([rdBase.rdkitVersion.encode(), *(f.read_bytes() for f in files)])
    ).hexdigest()
