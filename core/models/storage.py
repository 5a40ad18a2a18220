"""A model on disk: a folder with its arrays, a manifest that vouches for them, and its evaluation."""

import hashlib
import json
from functools import cache
from importlib import metadata
from pathlib import Path
from typing import Any

from ..archive import Record, read_record, write_record
from ..errors import ModelFileError
from ..features.table import DESCRIPTORS
from ..paths import TRAINED_MODELS, written_whole
from ..properties import PROPERTIES, find_property
from .liquid import LiquidModel
from .model import Model

FORMAT_VERSION = 1
LIQUID = "liquid"
ARRAYS, MANIFEST, EVALUATION = "model.npz", "manifest.json", "evaluation.json"


def save_model(
    folder: Path, model: Model | LiquidModel, recipe: dict[str, Any], data: dict[str, str]
) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    libraries = ["lightgbm", "numpy", "rdkit", "scipy", *(["torch"] if recipe.get("network_share") else [])]
    # The arrays get their final name only once the manifest that vouches for them is written.
    with written_whole(folder / ARRAYS) as arrays:
        write_record(arrays, model)
        manifest = {
            "format_version": FORMAT_VERSION,
            "sha256": _sha256(arrays),
            "recipe": recipe,
            "data_sha256": data,
            "libraries": {name: metadata.version(name) for name in libraries},
            "features": DESCRIPTORS,
        }
        write_json(folder / MANIFEST, manifest)


def load_model(folder: Path, kind: type[Record]) -> Record:
    manifest = read_json(folder / MANIFEST)
    if manifest.get("format_version") != FORMAT_VERSION or manifest.get("features") != list(DESCRIPTORS):
        raise ModelFileError(f"{folder / MANIFEST} is damaged, or from another version of IL Screen.")
    model = read_record(folder / ARRAYS, kind)
    if _sha256(folder / ARRAYS) != manifest.get("sha256"):
        raise ModelFileError(f"{folder / ARRAYS} is not the file that {folder / MANIFEST} describes.")
    return model


@cache
def shipped_model(key: str) -> Model:
    return load_model(TRAINED_MODELS / find_property(key).key, Model)


@cache
def shipped_liquid_model() -> LiquidModel:
    return load_model(TRAINED_MODELS / LIQUID, LiquidModel)


def models_version() -> str:
    """A short name for this exact set of shipped models, for exports."""
    hashes = (str(read_json(TRAINED_MODELS / key / MANIFEST).get("sha256")) for key in (*PROPERTIES, LIQUID))
    return hashlib.sha256("".join(hashes).encode()).hexdigest()[:10]


def write_json(path: Path, content: dict[str, Any]) -> None:
    with written_whole(path) as draft:
        draft.write_text(json.dumps(content, indent=1, ensure_ascii=False) + "\n", encoding="utf-8")


def read_json(path: Path) -> dict[str, Any]:
    try:
        return dict(json.loads(path.read_bytes()))
    except (OSError, TypeError, ValueError) as error:
        raise ModelFileError.about(path) from error


def _sha256(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()
