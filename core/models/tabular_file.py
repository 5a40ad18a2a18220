"""A tabular model as one file: an npz of plain arrays, one of which is a JSON manifest.

The file may come from anyone. Nothing in it is unpickled or imported, and every size is checked
before memory is spent on it.
"""

import dataclasses
import io
import json
import math
import zipfile
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..archive import build_record, flatten_record
from ..errors import InputError
from ..features.tabular.sets import FEATURES, Inputs
from ..learners.tabular.catalogue import LEARNERS, PREDICTORS, resolve
from ..learners.tabular.contract import require
from .tabular import Columns, TabularModel

FORMAT, VERSION = "IL Screen tabular model", 1
MAX_BYTES = 200 * 2**20  # packed or unpacked
_MAX_MANIFEST_BYTES = 4 * 2**20
_MAX_ARRAYS = 500
_MAX_COLUMNS = 20_000
_PREPARATION = ("fill", "lowest", "highest", "centre", "scale")
Arrays = dict[str, NDArray]


def pack(model: TabularModel, about: Mapping[str, Any] | None = None, extra: Arrays | None = None) -> bytes:
    """`about` (JSON) and `extra` (numeric arrays) come back from `unpack` as they went in."""
    kind = type(model.predictor)
    address = f"{kind.__module__.rpartition('.')[2]}:{kind.__name__}"
    manifest = {
        "format": FORMAT,
        "version": VERSION,
        "inputs": dataclasses.asdict(model.inputs),
        "learner": model.learner,
        "settings": dict(model.settings),
        "predictor": {name: key for key, name in PREDICTORS.items()}[address],
        "columns": list(model.columns.names),
        "target": [model.target_centre, model.target_scale],
        "logarithmic": model.logarithmic,
        "about": about or {},
    }
    arrays: dict[str, Any] = {
        "manifest": np.frombuffer(json.dumps(manifest).encode(), np.uint8),
        "columns": np.array([getattr(model.columns, name) for name in _PREPARATION]),
        **dict(flatten_record(model.predictor, "predictor.")),
        **{f"extra.{name}": array for name, array in (extra or {}).items()},
    }
    if sum(array.nbytes + 256 for array in arrays.values()) > MAX_BYTES:
        raise InputError(f"The model is larger than {MAX_BYTES >> 20} MB. Fit it with a selector.")
    file = io.BytesIO()
    np.savez_compressed(file, allow_pickle=False, **arrays)
    return file.getvalue()


def unpack(content: bytes) -> tuple[TabularModel, dict[str, Any], Arrays]:
    if len(content) > MAX_BYTES:
        raise InputError(f"A model file is at most {MAX_BYTES >> 20} MB, and this one is larger.")
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            manifest = _manifest(archive)
            arrays = {
                entry.filename.removesuffix(".npy"): _array(archive, entry) for entry in archive.infolist()
            }
        extra = {name[6:]: array for name, array in arrays.items() if name.startswith("extra.")}
        return _model(manifest, arrays), dict(manifest["about"]), extra
    except InputError:
        raise
    except Exception as error:  # zipfile, NumPy and onnxruntime each fail in many ways on foreign bytes
        raise damaged() from error


def damaged() -> InputError:
    return InputError("This is not a model that IL Screen saved, or the file is damaged.")


def _manifest(archive: zipfile.ZipFile) -> dict[str, Any]:
    entries = archive.infolist()
    require(len(entries) <= _MAX_ARRAYS and sum(e.file_size for e in entries) <= MAX_BYTES, "too large")
    entry = archive.getinfo("manifest.npy")
    require(entry.file_size <= _MAX_MANIFEST_BYTES, "the manifest is too large")
    manifest = json.loads(_array(archive, entry).tobytes())
    require(manifest["format"] == FORMAT and manifest["version"] >= 1, "another format")
    unknown = manifest["learner"] not in LEARNERS or not set(manifest["inputs"]["features"]) <= set(FEATURES)
    if manifest["version"] > VERSION or unknown:
        raise InputError("This model was saved by a newer IL Screen. Update IL Screen to open it.")
    return manifest


def _array(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> NDArray:
    # Only deflate is unpacked in bounded steps.
    require(entry.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED), "another compression")
    with archive.open(entry) as file:
        require(np.lib.format.read_magic(file) == (1, 0), "another version of npy")
        shape, fortran, dtype = np.lib.format.read_array_header_1_0(file)
        require(dtype.kind in "biuf" and max(shape, default=0) <= MAX_BYTES, "not an array of numbers")
        size = entry.file_size - file.tell()
        require(math.prod(shape) * dtype.itemsize == size, "an array's size is not as stated")
        return np.frombuffer(file.read(size), dtype).reshape(shape, order="F" if fortran else "C")


def _model(manifest: dict[str, Any], arrays: Arrays) -> TabularModel:
    inputs = Inputs(**{role: texts(names) for role, names in manifest["inputs"].items()})
    require(len(inputs.structures) <= 8 and len(set(inputs.features)) == len(inputs.features), "odd inputs")
    names = np.array(texts(manifest["columns"]), dtype=object)
    preparation = arrays["columns"].astype(float)
    require(preparation.shape == (len(_PREPARATION), len(names)) and len(names), "the columns do not match")
    predictor = build_record(resolve(PREDICTORS[manifest["predictor"]]), "predictor.", arrays)
    predictor.check(len(names))
    centre, scale = map(float, manifest["target"])
    model = TabularModel(
        inputs=inputs,
        learner=manifest["learner"],
        settings=dict(manifest["settings"]),
        columns=Columns(names, *preparation),
        predictor=predictor,
        target_centre=centre,
        target_scale=scale,
        logarithmic=bool(manifest["logarithmic"]),
    )
    with np.errstate(all="ignore"):
        require(np.isfinite(model.predict_matrix(model.columns.fill[None])).all(), "it predicts no number")
    return model


def texts(items: Any) -> tuple[str, ...]:
    require(isinstance(items, list) and len(items) <= _MAX_COLUMNS, "not a list of names")
    require(all(isinstance(item, str) for item in items) and len(set(items)) == len(items), "not names")
    return tuple(items)
