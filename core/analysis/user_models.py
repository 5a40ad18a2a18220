"""A model fitted to a user's table: its predictions, and the one file that holds it."""

import hashlib
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..chem.elements import elements
from ..errors import InputError
from ..learners.contract import Array, require, require_array
from ..models.domain import EDGE, INSIDE, OUTSIDE, TRAINED, VERDICTS
from ..models.tabular import TabularModel
from ..models.tabular_file import MAX_BYTES, damaged, pack, texts, unpack
from ..tables.headers import meaning
from .explain.trust import InputSpace
from .predict import joined
from .results import rounded
from .user_layout import Layout, require_columns
from .user_rows import Reading, input_rows

EXTENSION = ".ilmodel"
# A saved model remembers its answers for these, and so notices if a library redefines a descriptor.
_PROBES = ("CCCCn1cc[n+](C)c1", "CCCCCCCCOS(=O)(=O)[O-]", "CC(=O)Nc1ccc(O)cc1Cl")
_DRIFT = 0.2  # of the interval's half width
_ROWS_AT_ONCE = 2000


@dataclass(frozen=True)
class UserModel:
    model: TabularModel
    reading: Reading
    half_width: float  # of the 90% interval; in log10 units for a logarithmic model
    space: InputSpace
    condition_ranges: Array  # conditions × (lowest, highest)
    elements: tuple[str, ...]
    known: NDArray[np.uint64]  # digests of the training compounds
    summary: Mapping[str, float]  # q2, rmse, mae, compounds and rows
    versions: Mapping[str, str]

    def rows(self, table: pd.DataFrame, decimal: str | None = None) -> pd.DataFrame:
        layout = self.reading.layout
        require_columns(table, [*layout.conditions, *layout.descriptors])
        if len(layout.structures) == 1 and layout.structures[0] not in table:
            named = [name for name in table if (found := meaning(name)) and found.role == "salt"]
            table = table.rename(columns={named[0]: layout.structures[0]}) if len(named) == 1 else table
        require_columns(table, list(layout.structures))
        if table.empty:
            raise InputError("The table has no rows.")
        return input_rows(table, layout, self.reading.salts, decimal)[0]

    def added_columns(self, rows: pd.DataFrame) -> pd.DataFrame:
        """The target's `_predicted`, `_low`, `_high` and `_domain`, and `problem`."""
        usable = np.flatnonzero(rows["problem"] == "")
        scores, verdicts = np.full(len(rows), np.nan), np.full(len(rows), "", dtype=object)
        for start in range(0, len(usable), _ROWS_AT_ONCE):
            block = rows.iloc[usable[start : start + _ROWS_AT_ONCE]]
            matrix = self.model.matrix(block)
            scores[block.index] = self.model.predict_matrix(matrix)
            verdicts[block.index] = np.array(VERDICTS)[self._verdicts(block, matrix)]
        shifts = {"predicted": 0, "low": -self.half_width, "high": self.half_width}
        columns = {name: rounded(self.model.in_units(scores + shift)) for name, shift in shifts.items()}
        added = pd.DataFrame(columns | {"domain": verdicts}).add_prefix(f"{self.reading.layout.target}_")
        return added.assign(problem=rows["problem"])

    def predict(self, table: pd.DataFrame, decimal: str | None = None) -> pd.DataFrame:
        """Her rows and columns, and then the added ones."""
        return joined(table, self.added_columns(self.rows(table, decimal)))

    def to_bytes(self) -> bytes:
        space = self.space
        about = {
            "layout": asdict(self.reading.layout),
            "salts": self.reading.salts,
            "half_width": self.half_width,
            "space": [space.variance, space.rows, *space.distance_bounds],
            "elements": self.elements,
            "summary": dict(self.summary),
            "versions": dict(self.versions),
        }
        arrays = {
            "centre": space.centre.to_numpy(float),
            "spread": space.spread.to_numpy(float),
            "axes": space.axes,
            "condition_ranges": self.condition_ranges,
            "known": self.known,
            "probes": _probed(self.model),
        }
        return pack(self.model, about, arrays)

    def _verdicts(self, rows: pd.DataFrame, matrix: pd.DataFrame) -> NDArray[np.uint8]:
        place, limits, inputs = self.space.place(matrix), self.space.limits, self.model.inputs
        conditions, (lowest, highest) = rows[list(inputs.conditions)].to_numpy(float), self.condition_ranges.T
        margin = 0.02 * (highest - lowest) + 1e-3 * np.abs(highest)
        beyond = ((conditions < lowest - margin) | (conditions > highest + margin)).any(axis=1)
        for column in inputs.structures:
            alien = [text for text in rows[column].unique() if not elements([text]) <= set(self.elements)]
            beyond |= rows[column].isin(alien).to_numpy()
        known = np.isin(digests(rows["identity"]), self.known)
        edge = (place["distance"] > limits.distance_95) | (place["leverage"] > limits.leverage)
        remote = place["distance"] > limits.distance_99
        return np.select([beyond, known, remote, edge], [OUTSIDE, TRAINED, OUTSIDE, EDGE], INSIDE)


def digests(identities: Iterable[str]) -> NDArray[np.uint64]:
    return np.frombuffer(b"".join(hashlib.sha256(text.encode()).digest()[:8] for text in identities), "<u8")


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
