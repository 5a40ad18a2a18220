"""The one file that holds a model fitted to a user's table."""

from collections.abc import Mapping
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ...errors import InputError
from ...learners.tabular.contract import Array, require, require_array
from ...models.tabular import TabularModel
from ...models.tabular_file import MAX_BYTES, damaged, pack, texts, unpack
from ..explain.trust import InputSpace
from .layout import Layout
from .model import UserModel
from .rows import Reading

EXTENSION = ".ilmodel"
# A saved model remembers its answers for these, and so notices if a library redefines a descriptor.
_PROBES = ("CCCCn1cc[n+](C)c1", "CCCCCCCCOS(=O)(=O)[O-]", "CC(=O)Nc1ccc(O)cc1Cl")
_DRIFT = 0.2  # of the interval's half width


def model_bytes(fitted: UserModel) -> bytes:
    space = fitted.space
    about = {
        "layout": asdict(fitted.reading.layout),
        "salts": fitted.reading.salts,
        "half_width": fitted.half_width,
        "space": [space.variance, space.rows, *space.distance_bounds],
        "elements": fitted.elements,
        "summary": dict(fitted.summary),
        "versions": dict(fitted.versions),
    }
    arrays = {
        "centre": space.centre.to_numpy(float),
        "spread": space.spread.to_numpy(float),
        "axes": space.axes,
        "condition_ranges": fitted.condition_ranges,
        "known": fitted.known,
        "probes": _probed(fitted.model),
    }
    return pack(fitted.model, about, arrays)


def read_user_model(path: Path) -> UserModel:
    """From a model file, or from the folder that `ilscreen fit` wrote."""
    path = path / f"model{EXTENSION}" if path.is_dir() else path
    try:
        with path.open("rb") as file:
            return open_user_model(file.read(MAX_BYTES + 1))
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}.") from None


def open_user_model(content: bytes) -> UserModel:
    model, about, arrays = unpack(content)
    try:
        opened = _assembled(model, about, arrays)
        require_array(arrays["probes"], (len(_PROBES),))
    except (KeyError, TypeError, ValueError, IndexError, AttributeError, OverflowError) as error:
        raise damaged() from error
    try:
        drift = np.abs(_probed(model) - arrays["probes"]).max()
    except KeyError:  # a descriptor that is no longer computed
        drift = np.inf
    if not drift <= _DRIFT * opened.half_width + 1e-6 * np.abs(arrays["probes"]).max():
        raise InputError(
            "The installed libraries compute this model's descriptors differently from those that it was "
            "fitted with, so its answers would be wrong. Fit it again."
        )
    return opened


def _assembled(model: TabularModel, about: dict[str, Any], arrays: Mapping[str, NDArray]) -> UserModel:
    said, names = about["layout"], model.columns.names
    (target,) = texts([said["target"]])
    layout = Layout(target, texts(said["structures"]), texts(said["conditions"]), texts(said["descriptors"]))
    reading = Reading(layout, tuple(map(bool, about["salts"])))
    require(len(reading.salts) == len(layout.structures), "the structures do not match")
    require(reading.inputs(model.inputs.features) == model.inputs, "the columns do not match")
    require(bool(model.inputs.features) == bool(layout.structures), "the features do not match")
    require(len(set(layout.inputs)) == len(layout.inputs) > len(layout.conditions), "the inputs are odd")
    for name, shape in {
        "centre": names.shape,
        "spread": names.shape,
        "axes": (len(names), min(len(names), arrays["axes"].shape[1])),
        "condition_ranges": (len(layout.conditions), 2),
    }.items():
        require_array(arrays[name], shape)
    require_array(arrays["known"], (arrays["known"].size,), "u")
    variance, rows, *bounds = map(float, about["space"])
    half_width, (near, far) = float(about["half_width"]), bounds
    require(rows >= 1 and half_width >= 0 and arrays["spread"].all(), "the domain is odd")
    centre, spread = (pd.Series(arrays[name], names) for name in ("centre", "spread"))
    return UserModel(
        model=model,
        reading=reading,
        half_width=half_width,
        space=InputSpace(centre, spread, arrays["axes"], variance, int(rows), (near, far)),
        condition_ranges=arrays["condition_ranges"],
        elements=texts(about["elements"]),
        known=arrays["known"],
        summary={key: float(about["summary"][key]) for key in ("q2", "rmse", "mae", "compounds", "rows")},
        versions=dict(about["versions"]),
    )


def _probed(model: TabularModel) -> Array:
    inputs, typical = model.inputs, dict(zip(model.columns.names, model.columns.fill, strict=True))
    numbers = {name: typical.get(name, 0.0) for name in (*inputs.conditions, *inputs.descriptors)}
    rows = pd.DataFrame(numbers | dict.fromkeys(inputs.structures, _PROBES), range(len(_PROBES)))
    return model.predict_matrix(model.matrix(rows))
