"""The salt and the conditions in each row of her table, or the reason why the row has none."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..chem.ion import Ion
from ..chem.salt import Salt
from ..data.catalogue import catalogue
from ..errors import InputError
from ..features.library import library
from ..features.pairs import SIDES, Pairs
from ..names.reader import read_ions, read_salts
from ..names.structures import CHARGED_ATOM
from ..properties import CONDITIONS, Conditions
from ..tables.columns import (
    Answers,
    cell_texts,
    column_unit,
    quantity_columns,
    read_quantity,
    spoken,
    structure_columns,
)
from ..tables.headers import STRUCTURE_ROLES
from ..tables.limits import MAX_NEW_IONS, check_shape
from ..tables.questions import quoted
from ..tables.read import SPILL
from .results import RowEstimates

_IONS_AT_ONCE = 1000


@dataclass(frozen=True)
class Rows:
    """`estimates` and `conditions` are those of the `good` rows alone."""

    table: pd.DataFrame
    columns: dict[str, str]  # her header for each role in use
    problems: NDArray[np.object_]
    good: NDArray[np.intp]
    estimates: RowEstimates
    conditions: Conditions

    @property
    def names(self) -> list[str]:
        """Each row's salt, as she wrote it."""
        parts = (
            cell_texts(self.table[self.columns[role]]) for role in STRUCTURE_ROLES if role in self.columns
        )
        return [" ".join(texts) for texts in zip(*parts, strict=True)]

    def reading(self, answers: Answers) -> str:
        """How the table was understood, in a sentence."""
        parts = []
        for role, name in self.columns.items():
            unit = role not in STRUCTURE_ROLES and column_unit(name, role, answers)
            parts.append(f"{spoken(role)} from {quoted(name)}{f' in {unit}' if unit else ''}")
        header, sheet = self.table.attrs.get("header_row", 1), self.table.attrs.get("sheet")
        where = f" of sheet {quoted(sheet)}" if len(self.table.attrs.get("sheets", ())) > 1 else ""
        below = f" below the header on row {header}" if header > 1 else ""
        count = f"{len(self.table):,} {'row' if len(self.table) == 1 else 'rows'}"
        return f"Read {count}{below}{where}: {', '.join(parts)}."

    def spread(self, of_good: pd.DataFrame) -> pd.DataFrame:
        """A row for each of hers, empty where hers has a problem."""
        return of_good.set_axis(self.good).reindex(range(len(self.table)))


def salts_by_cas() -> dict[str, Salt]:
    on_sale = catalogue()
    return {row.cas: Salt(Ion(row.cation), Ion(row.anion)) for row in on_sale.itertuples() if row.cas}


def read_rows(table: pd.DataFrame, needed: Iterable[str], defaults: Conditions, answers: Answers) -> Rows:
    """`needed` are the condition columns that matter. `defaults` serve where she has no column, or a blank."""
    check_shape(*table.shape)
    if not table.columns.is_unique:
        raise InputError(
            f"The table has two columns named {quoted(table.columns[table.columns.duplicated()][0])}."
        )
    structures = structure_columns(table, answers, salts_by_cas)
    quantities = quantity_columns(table, (CONDITIONS[column].key for column in needed), answers)
    values, faults = {}, []
    for column, condition in CONDITIONS.items():  # before the salts, so that a question comes at once
        if defaults[column].shape not in ((), (len(table),)):
            raise InputError(f"Give one {condition.key}, or one for each of the {len(table)} salts.")
        values[column] = np.broadcast_to(defaults[column], len(table))
        if condition.key in quantities:
            values[column], fault = _condition(
                table, quantities[condition.key], column, values[column], answers
            )
            faults.append(fault)
    salts = _salts(table, structures)
    faults.insert(0, {row: str(salt) for row, salt in enumerate(salts) if isinstance(salt, InputError)})
    if SPILL in table:
        surplus = "The line has more cells than the header: put quotation marks around a cell with a comma."
        faults.insert(0, {row: surplus for row, text in enumerate(cell_texts(table[SPILL])) if text})
    problems = np.full(len(table), "", dtype=object)
    for fault in faults:
        for row, reason in fault.items():
            problems[row] = f"{problems[row]} {reason}".strip()
    good = np.flatnonzero(problems == "")
    sound = [
        salt for salt, problem in zip(salts, problems, strict=True) if isinstance(salt, Salt) and not problem
    ]
    _check_new_ions({ion.smiles for salt in sound for ion in (salt.cation, salt.anion)})
    # One number for all rows keeps the laws and the look-up of measurements on their quick path.
    used = {c: v[0] if len(v) and (v == v[0]).all() else v[good] for c, v in values.items()}
    conditions = Conditions(**used) if len(good) else Conditions()
    return Rows(
        table, structures | quantities, problems, good, RowEstimates(Pairs.of_salts(sound)), conditions
    )


def _condition(
    table: pd.DataFrame, name: str, column: str, defaults: NDArray[np.float64], answers: Answers
) -> tuple[NDArray[np.float64], dict[int, str]]:
    condition = CONDITIONS[column]
    read = read_quantity(table, name, condition.key, answers)
    values = np.where(np.isnan(read.low), defaults, read.low)
    faults = {int(row): condition.refusal(values[row]) for row in np.flatnonzero(~condition.accepts(values))}
    cells = table[name].to_numpy()
    for row in np.flatnonzero(read.unreadable | (read.low < read.high)):
        faults[int(row)] = f"The {condition.key} {quoted(cells[row])} is not a single number in a known unit."
    return values, faults


def _salts(table: pd.DataFrame, columns: Mapping[str, str]) -> list[Salt | InputError]:
    texts = {role: cell_texts(table[name]) for role, name in columns.items()}
    _refuse_early({text for column in texts.values() for text in column})
    if "salt" in texts:
        return read_salts(texts["salt"], salts_by_cas)
    pairs = list(zip(read_ions(texts["cation"], 1), read_ions(texts["anion"], -1), strict=True))
    return [_paired(*pair) for pair in pairs]


def _paired(cation: Ion | InputError, anion: Ion | InputError) -> Salt | InputError:
    if isinstance(cation, Ion) and isinstance(anion, Ion):
        try:
            return Salt(cation, anion)
        except InputError as error:
            return error
    sides = zip(("Cation", "Anion"), (cation, anion), strict=True)
    return InputError(" ".join(f"{side}: {ion}" for side, ion in sides if isinstance(ion, InputError)))


def _refuse_early(texts: set[str]) -> None:
    """Counts drawn ions as it reads them, so that a huge list is refused without being read to its end."""
    drawn = {part for text in texts for part in text.split(".")}
    if len(drawn) <= MAX_NEW_IONS:
        return
    parts = sorted(part for part in _unknown(drawn) if CHARGED_ATOM.search(part))
    ions: set[str] = set()
    for start in range(0, len(parts) if len(parts) > MAX_NEW_IONS else 0, _IONS_AT_ONCE):
        ions |= {
            ion.smiles for ion in read_ions(parts[start : start + _IONS_AT_ONCE]) if isinstance(ion, Ion)
        }
        _check_new_ions(ions)


def _check_new_ions(smiles: set[str]) -> None:
    if len(_unknown(smiles)) > MAX_NEW_IONS:
        raise InputError(
            f"The table has more than {MAX_NEW_IONS:,} ions that are not in the library. Split it."
        )


def _unknown(smiles: set[str]) -> set[str]:
    return smiles.difference(*(library(side).smiles for side in SIDES))
