"""The public files of measurements: whose they are, and where they are kept on this computer."""

import csv
import hashlib
import os
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

from platformdirs import user_cache_path

from ..errors import DataError
from ..paths import ASSETS


@dataclass(frozen=True)
class Source:
    file: str
    holds: str
    citation: str  # stands in for the paper where a row names none
    credit: str
    licence: str
    size: int  # bytes
    sha256: str
    url: str


@cache
def sources() -> dict[str, Source]:
    with (ASSETS / "sources.csv").open(encoding="utf-8", newline="") as table:
        return {row["file"]: Source(size=int(row.pop("bytes")), **row) for row in csv.DictReader(table)}


def cache_folder() -> Path:
    return Path(os.environ.get("ILSCREEN_CACHE") or user_cache_path("ilscreen", appauthor=False))


def own_folder() -> Path | None:
    """The user's own copy of the files, which is only ever read."""
    named = os.environ.get("ILSCREEN_DATA")
    return Path(named) if named else None


def data_folder() -> Path:
    return own_folder() or cache_folder() / "downloads"


def missing_files() -> list[str]:
    folder = data_folder()
    # os.path answers False for a folder that may not be entered, where Path raises.
    return [file for file in sources() if not os.path.isfile(folder / file)]  # noqa: PTH113


def installed() -> bool:
    return not missing_files()


def remedy() -> str:
    if own_folder():
        return "Put the published files in the ILSCREEN_DATA folder, or unset it and run `ilscreen data`."
    return "Run `ilscreen data` to download the measurements."


def file_hash(file: str) -> str:
    path = data_folder() / file
    try:
        status = path.stat()
        return _sha256(path, status.st_size, status.st_mtime_ns)
    except OSError as error:
        raise DataError(f"{path} cannot be read: {error.strerror}. {remedy()}") from None


def checked_path(file: str) -> Path:
    """The readers and rules are written for the published bytes, so any others are refused."""
    path = data_folder() / file
    if file_hash(file) != sources()[file].sha256:
        raise DataError(f"{path} is damaged: its hash is not that of the published file. {remedy()}")
    return path


@lru_cache(maxsize=64)
def _sha256(path: Path, size: int, modified: int) -> str:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()
