"""A model fitted to a user's table, and its predictions."""

import hashlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ...chem.elements import elements
from ...errors import InputError
from ...learners.tabular.contract import Array
from ...models.domain import EDGE, INSIDE, OUTSIDE, TRAINED, VERDICTS
from ...models.tabular import TabularModel
from ...tables.headers import meaning
from ..explain.trust import InputSpace
from ..predict import joined
from ..results import rounded
from .layout import require_columns
from .rows import Reading, input_rows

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
