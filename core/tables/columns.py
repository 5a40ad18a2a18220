"""Which of her columns holds what, and its numbers in the product's units."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from ..errors import InputError
from ..names.reader import Catalogue, read_ions, read_salts
from ..properties import PROPERTIES
from ..quoting import quoted
from .headers import ROLES, STRUCTURE_ROLES, meaning
from .numbers import DECIMAL_MARKS, Values, is_number, read_values
from .questions import Question
from .units import QUANTITIES, UNITS, Array, converted, find_unit

NONE = "none"  # the answer that no column has a role
_SAMPLE_ROWS, _SAMPLE_COLUMNS = 12, 12


@dataclass(frozen=True)
class Answers:
    """What she has said about a table; the rest is read off it. Both mappings are by role."""

    columns: Mapping[str, str] = field(default_factory=dict)
    units: Mapping[str, str] = field(default_factory=dict)
    decimal: str | None = None

    def __post_init__(self) -> None:
        for roles, known in ((self.columns, ROLES), (self.units, UNITS)):
            if unknown := [role for role in roles if role not in known]:
                raise InputError(f"{quoted(unknown[0])} is not one of: {', '.join(known)}.")
        for role, unit in self.units.items():
            if find_unit(unit, role) is None:
                raise InputError(f"{quoted(unit)} is not a unit of {spoken(role)}: {', '.join(UNITS[role])}.")
        if self.decimal not in (None, *DECIMAL_MARKS):
            raise InputError(f"The decimal mark is {' or '.join(DECIMAL_MARKS)}, not {quoted(self.decimal)}.")


def spoken(role: str) -> str:
    return {"cmc": "CMC", "co2_solubility": "CO₂ solubility"}.get(role, role.replace("_", " "))


def structure_columns(table: pd.DataFrame, answers: Answers, catalogue: Catalogue | None) -> dict[str, str]:
    """By role: one column of salts, or one of cations and one of anions."""
    said = {role for role in STRUCTURE_ROLES if answers.columns.get(role, NONE) != NONE}
    salts, *ions = (_candidates(table, role, answers) for role in STRUCTURE_ROLES)
    if "salt" in said or (salts == ["salt"] and not said):
        return {"salt": salts[0]}
    if said or (all(ions) and (not salts or all(_are_ions(table, names) for names in ions))):
        found = {}
        for role, names in zip(STRUCTURE_ROLES[1:], ions, strict=True):
            drawn = [name for name in names if "smiles" in str(name).lower()]
            if len(drawn or names) != 1:
                raise _which(role, names or table.columns)
            found[role] = (drawn or names)[0]
        return found
    return {"salt": _salt_column(table, salts, catalogue)}


def quantity_columns(table: pd.DataFrame, roles: Iterable[str], answers: Answers) -> dict[str, str]:
    """The column for each of these roles that has one."""
    found = {}
    for role in roles:
        names = _candidates(table, role, answers)
        if len(names) > 1:
            raise _which(role, [*names, NONE])
        if not names and role not in answers.columns and (vague := _vaguely_named(table, role)):
            raise _which(role, [*vague, NONE])
        if names:
            found[role] = names[0]
    return found


def column_unit(name: str, role: str, answers: Answers) -> str | None:
    """As she said, or as the header says."""
    if role in answers.units or len(UNITS[role]) == 1:
        return find_unit(answers.units.get(role, ""), role)
    found = meaning(name, role)
    return found.unit if found else None


def read_quantity(
    table: pd.DataFrame, name: str, role: str, answers: Answers, bridges: Mapping[str, Array] | None = None
) -> Values:
    """In the product's unit. A cell's own unit, as in "25 °C", goes before its column's."""
    values = read_values(table, name, answers.decimal)
    units = {
        text: find_unit(text, role) if text else column_unit(name, role, answers)
        for text in set(values.units)
    }
    if units.get("") is None and (~np.isnan(values.low[values.units == ""])).any():
        raise Question(
            f"In which unit is the {spoken(role)} in the column {quoted(name)}?", "unit", UNITS[role], role
        )
    used = pd.Series(values.units).map(units).to_numpy(object)
    ends = np.full((2, len(table)), np.nan)
    for unit in set(units.values()) - {None}:
        ends = np.where(
            used == unit, converted(np.array([values.low, values.high]), str(unit), role, bridges), ends
        )
    return Values(*ends, used, values.unreadable | (pd.isna(used) & (values.units != "")))  # type: ignore[call-arg]


def cell_texts(cells: pd.Series) -> list[str]:
    return list(cells.astype("str").fillna("").tolist())


def _candidates(table: pd.DataFrame, role: str, answers: Answers) -> list[str]:
    if role in answers.columns:
        said = answers.columns[role]
        if said not in table.columns and said != NONE:
            raise _which(role, table.columns, f"The table has no column {quoted(said)}. ")
        return [said] if said in table.columns else []
    free = [name for name in table.columns if name not in answers.columns.values()]
    names = [name for name in free if (found := meaning(name)) and found.role == role]
    plain = [name for name in names if name == QUANTITIES.get(role, role)]
    return plain if plain and not any(f"{plain[0]} (2)" == name for name in table.columns) else names


def _vaguely_named(table: pd.DataFrame, role: str) -> list[str]:
    """Such as "Bath temperature": it may be the one to predict at, and then a default would mislead."""
    if role in PROPERTIES:
        return []
    word = rf"(?<![a-z])({role}|{role[:4]})(?![a-z])"
    return [name for name in table.columns if re.search(word, str(name).lower()) and not meaning(name)]


def _are_ions(table: pd.DataFrame, names: list[str]) -> bool:
    """A column headed "Cation" may hold only a family, such as imidazolium."""
    texts = [text for name in names for text in cell_texts(table[name].head(_SAMPLE_ROWS))]
    return not all(isinstance(ion, InputError) for ion in read_ions(texts))


def _salt_column(table: pd.DataFrame, named: list[str], catalogue: Catalogue | None) -> str:
    """By a sample of the cells. Columns that agree, such as a name and its SMILES, need no question."""
    if table.shape[1] == 1:
        return table.columns[0]
    if len(named) == 1 and not re.fullmatch(r"(sample|compound|name|il)s?", str(named[0]).lower()):
        return named[0]
    sample = table.iloc[:: max(1, len(table) // _SAMPLE_ROWS)]
    others = [n for n in table.columns if not meaning(n) and not all(map(is_number, sample[n].dropna()))]
    for names in (named[:_SAMPLE_COLUMNS], others[:_SAMPLE_COLUMNS]):
        results = read_salts([text for name in names for text in cell_texts(sample[name])], catalogue)
        salts = [None if isinstance(result, InputError) else result.smiles for result in results]
        read = pd.DataFrame(np.array(salts, object).reshape(len(names), len(sample)).T, columns=names).dropna(
            axis=1, how="all"
        )
        if read.shape[1] and read.nunique(axis=1).max() > 1:
            raise _which("salt", read.columns)
        if read.shape[1]:  # a SMILES is the surest, where it is there as often
            return max(read.columns, key=lambda name: (read[name].count(), "smiles" in str(name).lower()))
    if len(named) == 1:
        return named[0]
    raise _which("salt", table.columns)


def _which(role: str, names: Iterable[str], preface: str = "") -> Question:
    return Question(f"{preface}Which column holds the {spoken(role)}?", "column", names, role)
