"""Cleaned tables kept as Parquet, under a name that changes with the files and with the code."""

import hashlib
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache

import pandas as pd
from rdkit import rdBase

from ..paths import ROOT, written_whole
from .sources import cache_folder, file_hash

_CODE = ("data/*.py", "chem/ion.py", "chem/resonance.py", "chem/salt.py", "properties.py")


def cached_table(name: str, files: Iterable[str], build: Callable[[], pd.DataFrame]) -> pd.DataFrame:
    stamp = hashlib.sha256("".join([_code_hash(), *map(file_hash, files)]).encode()).hexdigest()[:16]
    path = cache_folder() / "cleaned" / f"{name}-{stamp}.parquet"
    with suppress(OSError, ValueError):  # absent or damaged
        return pd.read_parquet(path)
    table = build()
    with suppress(OSError):  # an unwritable cache only costs time
        path.parent.mkdir(parents=True, exist_ok=True)
        for stale in path.parent.glob(f"{name}-*.parquet"):
            stale.unlink()
        with written_whole(path) as draft:
            table.to_parquet(draft)
    return table


@cache
def _code_hash() -> str:
    files = [path for pattern in _CODE for path in sorted((ROOT / "core").glob(pattern))]
    return hashlib.sha256(
        b"".join([rdBase.rdkitVersion.encode(), *(f.read_bytes() for f in files)])
    ).hexdigest()
