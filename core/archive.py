"""Frozen dataclasses of arrays and numbers, kept in an npz file with no pickles.

The type annotations are the schema: reading builds only the classes that they name, so a file
cannot choose what runs. Users' saved models depend on how the arrays are named.
"""

import dataclasses
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from types import UnionType
from typing import Any, TypeVar, get_args, get_origin, get_type_hints

import numpy as np
from scipy import sparse

from .errors import ModelFileError
from .paths import written_whole

Record = TypeVar("Record")
_hints = cache(get_type_hints)


def write_record(path: Path, record: object) -> None:
    arrays: dict[str, Any] = dict(flatten_record(record, ""))
    with written_whole(path) as draft, draft.open("wb") as file:
        np.savez_compressed(file, allow_pickle=False, **arrays)


def read_record(path: Path, kind: type[Record]) -> Record:
    try:
        with path.open("rb") as file, np.lib.npyio.NpzFile(file, allow_pickle=False) as arrays:
            return build_record(kind, "", dict(arrays))
    except (OSError, EOFError, KeyError, TypeError, ValueError, zipfile.BadZipFile, zlib.error) as error:
        raise ModelFileError.about(path) from error


def flatten_record(value: Any, name: str) -> Iterator[tuple[str, np.ndarray]]:
    if dataclasses.is_dataclass(value):
        for field in dataclasses.fields(value):
            yield from flatten_record(getattr(value, field.name), f"{name}{field.name}.")
    elif isinstance(value, tuple):
        yield f"{name}length", np.array(len(value))
        for position, item in enumerate(value):
            yield from flatten_record(item, f"{name}{position}.")
    elif isinstance(value, sparse.csr_array):
        for part in ("data", "indices", "indptr", "shape"):
            yield f"{name}{part}", np.asarray(getattr(value, part))
    elif value is not None:
        array = np.asarray(value)
        yield f"{name}value", np.char.encode(array.astype(str)) if array.dtype == object else array


def build_record(kind: Any, name: str, arrays: Mapping[str, np.ndarray]) -> Any:
    if type(None) in get_args(kind) or isinstance(kind, UnionType):
        present = any(key.startswith(name) for key in arrays)
        return build_record(get_args(kind)[0], name, arrays) if present else None
    if isinstance(kind, type) and dataclasses.is_dataclass(kind):
        return kind(
            **{field: build_record(hint, f"{name}{field}.", arrays) for field, hint in _hints(kind).items()}
        )
    if get_origin(kind) is tuple:
        length = int(arrays[f"{name}length"])
        return tuple(
            build_record(get_args(kind)[0], f"{name}{position}.", arrays) for position in range(length)
        )
    if kind is sparse.csr_array:
        data, indices, indptr, shape = (
            arrays[name + part] for part in ("data", "indices", "indptr", "shape")
        )
        matrix = sparse.csr_array((data, indices, indptr), shape=tuple(shape))
        matrix.check_format()
        return matrix
    array = arrays[f"{name}value"]
    if kind in (str, int, float, bool):
        return kind(array.item())
    return np.char.decode(array).astype(object) if array.dtype.kind == "S" else array
