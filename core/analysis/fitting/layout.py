"""Which columns of a user's table a model reads: as she says, or as their headers and cells suggest."""

import re
from dataclasses import dataclass

import pandas as pd

from ...errors import InputError
from ...properties import CONDITIONS, PROPERTIES
from ...quoting import quoted
from ...tables.columns import cell_texts
from ...tables.headers import STRUCTURE_ROLES, meaning
from ...tables.numbers import read_value
from .structures import Structure, read_structures

MAX_STRUCTURE_COLUMNS = 4
_SAMPLE_ROWS, _SAMPLE_COLUMNS, _LISTED = 12, 12, 15
_CONDITION_ROLES = {condition.key for condition in CONDITIONS.values()}
_COUNTER = re.compile(r"(row|index|id|no\.?|nr\.?|number|entry|#|unnamed: ?0|column 1|year)", re.IGNORECASE)
_IDENTIFIER = re.compile(r"(\w+[ _])?(id|code|label)|catalyst|complex|ligand", re.IGNORECASE)


@dataclass(frozen=True)
class Layout:
    """Headers of her table. Numbers are used in her own units."""

    target: str
    structures: tuple[str, ...] = ()
    conditions: tuple[str, ...] = ()
    descriptors: tuple[str, ...] = ()  # ready-made numbers that describe the compound
    # Rows that agree in this column stay on one side of every split, as rows of one structure always do.
    group: str | None = None
    external: str | None = None  # marks the rows of an external set

    @property
    def inputs(self) -> tuple[str, ...]:
        return (*self.structures, *self.conditions, *self.descriptors)

    def check(self, table: pd.DataFrame) -> None:
        require_columns(table, [self.target, *self.inputs, *filter(None, (self.group, self.external))])
        roles = pd.Index([self.target, *self.inputs])
        if roles.has_duplicates:
            raise InputError(
                f"The column {quoted(roles[roles.duplicated()][0])} is used twice. Give it one role."
            )
        if not (self.structures or self.descriptors):
            raise InputError("Name a column of structures, or columns of numeric descriptors.")
        if len(self.structures) > MAX_STRUCTURE_COLUMNS:
            raise InputError(f"A model reads at most {MAX_STRUCTURE_COLUMNS} columns of structures.")


def require_columns(table: pd.DataFrame, names: list[str]) -> None:
    if missing := [name for name in names if name not in table.columns]:
        raise InputError(f"The table has no column {listed(missing)}. It has {listed(list(table.columns))}.")


def listed(names: list[str] | tuple[str, ...]) -> str:
    more = f" and {len(names) - _LISTED:,} more" if len(names) > _LISTED else ""
    return ", ".join(map(quoted, names[:_LISTED])) + more


def numeric_columns(table: pd.DataFrame) -> list[str]:
    """Those in which most filled cells are numbers, judged by a sample."""

    def numeric(cells: pd.Series) -> bool:
        values = [read_value(cell) for cell in _sample(cells[cells.notna() & (cells != "")])]
        plain = sum(not (value.unit or pd.isna(value.low)) for value in values)
        return plain > sum(bool(value.unreadable or value.unit) for value in values)

    return [name for name, cells in table.items() if numeric(cells)]


def guess_structures(table: pd.DataFrame, numeric: list[str]) -> tuple[str, ...]:
    """The column whose cells read best, or a cation's and an anion's."""
    roles = {name: found.role for name in table.columns if (found := meaning(name))}
    texts = [name for name in table.columns if name not in numeric]
    texts = sorted(texts, key=lambda name: roles.get(name) not in STRUCTURE_ROLES)[:_SAMPLE_COLUMNS]
    samples = {name: cell_texts(_sample(table[name])) for name in texts}
    read = read_structures(text for sample in samples.values() for text in sample)
    shares = {name: sum(isinstance(read[t], Structure) for t in s) / len(s) for name, s in samples.items()}
    # Of columns that read equally well, such as a complex and its solvent, the most varied is the subject.
    ranked = sorted(
        (name for name in texts if shares[name] > 0.5),
        key=lambda name: (-shares[name], -table[name].nunique(), "smiles" not in name.lower()),
    )
    ions = [next((name for name in ranked if roles.get(name) == role), "") for role in ("cation", "anion")]
    whole = [name for name in ranked if roles.get(name) not in ("cation", "anion")]
    if all(ions) and not (whole and roles.get(whole[0]) == "salt" and shares[whole[0]] >= shares[ions[0]]):
        return tuple(ions)
    return tuple((whole or ranked)[:1])


def guess_target(numeric: list[str]) -> str | None:
    """A column headed like a property, or else the last that is no condition or counter."""
    free = [name for name in numeric if not (_is_condition(name) or _COUNTER.fullmatch(name))]
    named = [name for name in free if (found := meaning(name)) and found.role in PROPERTIES]
    return named[0] if len(named) == 1 else free[-1] if free else None


def guess_layout(table: pd.DataFrame, numeric: list[str], target: str, structures: tuple[str, ...]) -> Layout:
    """Beside structures, other numbers are not used unasked: one may be the target in another unit."""
    others = [name for name in numeric if name != target and name not in structures]
    conditions = tuple(filter(_is_condition, others))
    if structures:
        return Layout(target, structures, conditions)
    names = (
        name
        for name in table.columns
        if name != target
        and (((found := meaning(name)) and found.role == "salt") or _IDENTIFIER.fullmatch(name))
    )
    group = next(names, None)
    descriptors = [n for n in others if n not in (*conditions, group) and not _COUNTER.fullmatch(n)]
    return Layout(target, (), conditions, tuple(descriptors), group)


def _is_condition(name: str) -> bool:
    found = meaning(name)
    return bool(found and found.role in _CONDITION_ROLES) or bool(re.match(r"(?i)ph(?![a-z])", name))


def _sample(cells: pd.Series) -> pd.Series:
    return cells.iloc[:: max(1, len(cells) // _SAMPLE_ROWS)]
