"""The salt and the conditions in each row of her table, or the reason why the row has none."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from uuid import uuid4

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..chem.salt import Salt
from ..errors import InputError
from ..features.pairs import Pairs
from ..properties import CONDITIONS, Condition, Conditions
from ..quoting import quoted
from ..tables.columns import Answers, cell_texts, column_unit, quantity_columns, read_quantity, spoken
from ..tables.headers import STRUCTURE_ROLES
from ..tables.numbers import Values
from ..tables.read import SPILL
from .row_estimates import RowEstimates
from .row_salts import RowSalts, read_row_salts

_SURPLUS = "The line has more cells than the header: put quotation marks around a cell with a comma."


@dataclass(frozen=True)
class Rows:
    """`estimates` and `conditions` are those of the `good` rows alone."""

    table: pd.DataFrame
    columns: dict[str, str]  # her header for each role in use
    salts: list[Salt | InputError]
    problems: NDArray[np.object_]
    good: NDArray[np.intp]
    estimates: RowEstimates
    conditions: Conditions
    assumed: tuple[str, ...]  # sentences on blank conditions and on moved protons
    token: str = field(default_factory=lambda: uuid4().hex)  # stands for these rows in a cache's key

    @property
    def names(self) -> list[str]:
        """Each row's salt, as she wrote it."""
        roles = [role for role in STRUCTURE_ROLES if role in self.columns]
        parts = (cell_texts(self.table[self.columns[role]]) for role in roles)
        return [" ".join(texts) for texts in zip(*parts, strict=True)]

    def reading(self, answers: Answers) -> str:
        """How the table was understood."""
        parts = []
        for role, name in self.columns.items():
            unit = role not in STRUCTURE_ROLES and column_unit(name, role, answers)
            parts.append(f"{spoken(role)} from {quoted(name)}{f' in {unit}' if unit else ''}")
        about = self.table.attrs
        where = f" of sheet {quoted(about['sheet'])}" if len(about.get("sheets", ())) > 1 else ""
        below = f" below the header on row {about['header_row']}" if about.get("header_row", 1) > 1 else ""
        count = f"{len(self.table):,} {'row' if len(self.table) == 1 else 'rows'}"
        return " ".join([f"Read {count}{below}{where}: {', '.join(parts)}.", *self.assumed])

    def condition(self, column: str) -> NDArray[np.float64]:
        """For each of her rows."""
        values = np.full(len(self.table), np.nan)
        values[self.good] = self.conditions[column]
        return values.round(9)

    def spread(self, of_good: pd.DataFrame) -> pd.DataFrame:
        """A row for each of hers, empty where hers has a problem."""
        return of_good.set_axis(self.good).reindex(range(len(self.table)))


def read_rows(
    table: pd.DataFrame,
    needed: Iterable[str],
    defaults: Conditions,
    answers: Answers,
    found: RowSalts | None = None,
) -> Rows:
    """`needed` are the condition columns that matter; `defaults` serve where she has none, or a blank.

    `found` saves reading the salts again.
    """
    quantities = quantity_columns(table, (CONDITIONS[column].key for column in needed), answers)
    values, faults, assumed = {}, [], []
    for column, condition in CONDITIONS.items():  # before the salts, so that a question comes at once
        if defaults[column].shape not in ((), (len(table),)):
            raise InputError(f"Give one {condition.key}, or one for each of the {len(table)} salts.")
        values[column] = np.broadcast_to(defaults[column], len(table))
        if condition.key in quantities:
            read = read_quantity(table, quantities[condition.key], condition.key, answers)
            if (blank := np.isnan(read.low) & ~read.unreadable).any():
                assumed.append(
                    f"A blank {condition.key} counts as {values[column][blank][0]:g} {condition.unit}."
                )
            values[column] = np.where(np.isnan(read.low), values[column], read.low)
            faults.append(_faults(condition, values[column], read, table[quantities[condition.key]]))
    found = found or read_row_salts(table, answers)
    unread = {row: str(salt) for row, salt in enumerate(found.salts) if isinstance(salt, InputError)}
    spilt = {
        row: _SURPLUS for row, text in enumerate(cell_texts(table[SPILL]) if SPILL in table else ()) if text
    }
    problems = np.full(len(table), "", dtype=object)
    for fault in (spilt, unread, *faults):
        for row, reason in fault.items():
            problems[row] = f"{problems[row]} {reason}".strip()
    good = np.flatnonzero(problems == "")
    sound = [
        salt for salt, bad in zip(found.salts, problems, strict=True) if isinstance(salt, Salt) and not bad
    ]
    # One number for all rows keeps the laws and the look-up of measurements on their quick path.
    used = {c: v[0] if len(good) and (v == v[0]).all() else v[good] for c, v in values.items()}
    estimates = RowEstimates(Pairs.of_salts(sound))
    columns = found.columns | quantities
    return Rows(
        table, columns, found.salts, problems, good, estimates, Conditions(**used), (*assumed, *found.remarks)
    )


def _faults(
    condition: Condition, values: NDArray[np.float64], read: Values, cells: pd.Series
) -> dict[int, str]:
    faults = {int(row): condition.refusal(values[row]) for row in np.flatnonzero(~condition.accepts(values))}
    unclear = np.flatnonzero(read.unreadable | (read.low < read.high))
    for row, text in zip(unclear, cell_texts(cells.iloc[unclear]), strict=True):
        faults[int(row)] = f"The {condition.key} {quoted(text)} is not a single number in a known unit."
    return faults
