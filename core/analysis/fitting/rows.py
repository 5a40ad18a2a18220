"""A user's table as the rows that a tabular recipe reads. A row that cannot be used carries its reason."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from ...chem.salt import Salt
from ...errors import InputError
from ...features.tabular.sets import Inputs
from ...quoting import quoted
from ...tables.columns import cell_texts
from ...tables.numbers import has_decimal_commas, read_numbers, read_value
from .layout import Layout
from .structures import Structure, read_structures

MAX_ROWS, MAX_COMPOUNDS = 20_000, 5_000
_SALT_SHARE = 0.9  # with this share of salts, a column's ions are described apart and the rest is left out
_MARKS = ("external", "ext", "test", "yes", "y", "true", "x", "1", "1.0")
_LARGEST = 1e18
# Fitting and scoring add columns of these names, so hers get a space after theirs. Saved models rely on it.
_RESERVED = {"value", "compound", "identity", "problem", "external", "label", "fold", "draws", "dropped"}
_RESERVED |= {"predicted", "cation", "anion", "structure", "leverage", "distance", "deviation", "baseline"}


@dataclass(frozen=True)
class Reading:
    """How her columns become a model's inputs."""

    layout: Layout
    salts: tuple[bool, ...]  # for each column of structures, whether it is split into cation and anion

    def structure_names(self, position: int) -> tuple[str, ...]:
        header, alone = self.layout.structures[position], len(self.salts) == 1
        if self.salts[position]:
            return ("cation", "anion") if alone else (f"{header} cation", f"{header} anion")
        return ("structure" if alone else header if header in ("cation", "anion") else own_name(header),)

    def inputs(self, features: tuple[str, ...]) -> Inputs:
        structures = tuple(name for place in range(len(self.salts)) for name in self.structure_names(place))
        conditions, descriptors = (
            tuple(map(own_name, n)) for n in (self.layout.conditions, self.layout.descriptors)
        )
        return Inputs(features if structures else (), structures, conditions, descriptors)


def own_name(header: str) -> str:
    return f"{header} " if header in _RESERVED else header


def input_rows(
    table: pd.DataFrame, layout: Layout, salts: tuple[bool, ...] | None = None, decimal: str | None = None
) -> tuple[pd.DataFrame, Reading]:
    """The inputs, `identity` and `problem` of each row, indexed by position. `salts` is as in `Reading`."""
    if len(table) > MAX_ROWS:
        raise InputError(
            f"Your own models take at most {MAX_ROWS:,} rows, and this table has {len(table):,}."
        )
    texts = [[text.strip() for text in cell_texts(table[header])] for header in layout.structures]
    require_few(max((len(set(column)) for column in texts), default=0))
    read = read_structures(text for column in texts for text in column)
    if salts is None:
        salts = tuple(_mostly_salts([read[text] for text in set(column)]) for column in texts)
    reading, problems = Reading(layout, salts), np.full(len(table), "", dtype=object)
    columns: dict[str, Any] = {}
    identities = []
    for position, column in enumerate(texts):
        names = reading.structure_names(position)
        cells = {text: _cells(read[text], salts[position]) for text in set(column)}
        reasons, own, *smiles = zip(*map(cells.__getitem__, column), strict=True)
        columns |= dict(zip(names, smiles, strict=False))
        identities.append(own)
        problems = np.where(problems == "", np.array(reasons, dtype=object), problems)
    only_points = not decimal and not has_decimal_commas(table)
    for header in (*layout.conditions, *layout.descriptors):
        may_be_blank = header in layout.descriptors
        columns[own_name(header)], problem = _numbers(table, header, decimal, may_be_blank, only_points)
        problems = np.where(problems == "", problem, problems)
    rows = pd.DataFrame(columns, pd.RangeIndex(len(table)))
    if identities:
        identity = [" ".join(parts) for parts in zip(*identities, strict=True)]
    else:
        described = rows[[own_name(header) for header in layout.descriptors]]
        identity = pd.util.hash_pandas_object(described, index=False).astype(str).tolist()
        problems[described.isna().all(axis=1) & (problems == "")] = "Every descriptor is blank."
    return pd.concat([rows, pd.DataFrame({"identity": identity, "problem": problems})], axis=1), reading


def training_rows(
    table: pd.DataFrame, layout: Layout, decimal: str | None = None
) -> tuple[pd.DataFrame, Reading]:
    """As `input_rows`, with `value`, `compound`, `label` and `external`."""
    layout.check(table)
    rows, reading = input_rows(table, layout, decimal=decimal)
    values, problems = _numbers(table, layout.target, decimal)
    rows = rows.assign(value=values, problem=rows["problem"].where(rows["problem"] != "", problems))
    usable, compound = (rows["problem"] == "").to_numpy(), rows["identity"]
    if layout.group:
        groups = pd.Series(cell_texts(table[layout.group])).str.strip()
        compound = _linked(compound.where(usable), groups.where(usable & (groups != "")))
    external = np.zeros(len(rows), bool)
    if layout.external:
        marked = pd.Series(cell_texts(table[layout.external])).str.strip().str.lower().isin(_MARKS)
        external = compound.isin(compound[marked & usable]).to_numpy()
    named = [*layout.structures, *filter(None, [layout.group])][:2]
    labels = [" ".join(parts)[:80] for parts in zip(*(cell_texts(table[n]) for n in named), strict=True)]
    return rows.assign(
        compound=compound, external=external, label=labels or [f"row {n + 1}" for n in rows.index]
    ), reading


def require_few(compounds: int) -> None:
    if compounds > MAX_COMPOUNDS:
        raise InputError(
            f"Your own models take at most {MAX_COMPOUNDS:,} compounds, and this table has {compounds:,}."
        )


def _numbers(
    table: pd.DataFrame,
    header: str,
    decimal: str | None,
    may_be_blank: bool = False,
    only_points: bool = False,
) -> tuple[np.ndarray, np.ndarray]:
    """The column's numbers, and a problem for each cell that is none."""
    cells = table[header]
    # Thousands of descriptor columns would take minutes by the careful route.
    values = pd.to_numeric(cells.replace("", None), errors="coerce").to_numpy(float, na_value=np.nan)
    if not (may_be_blank and only_points) or np.isnan(values).any():
        values = read_numbers(table, header, decimal)
    values = np.where(np.abs(values) < _LARGEST, values, np.nan)
    problems = np.full(len(values), "", dtype=object)
    for row in np.flatnonzero(np.isnan(values)):
        value = read_value(cells.iloc[row])
        if value.unreadable or not np.isnan(value.low):
            problems[row] = f"{quoted(header)} holds {quoted(cells.iloc[row])}, which is not a plain number."
        elif not may_be_blank:
            problems[row] = f"{quoted(header)} is blank."
    return values, problems


def _mostly_salts(read: list[Structure | InputError]) -> bool:
    salts = [isinstance(each.salt, Salt) for each in read if isinstance(each, Structure)]
    return bool(salts) and sum(salts) >= _SALT_SHARE * len(salts)


def _cells(read: Structure | InputError, split: bool) -> tuple[str, str, str, str]:
    """Problem, identity, and the SMILES of the whole or of the two ions."""
    if isinstance(read, InputError):
        return str(read), "", "", ""
    if not split:
        return "", read.identity, read.smiles, ""
    if isinstance(read.salt, InputError):
        return f"This model is for salts. {read.salt}", "", "", ""
    return "", read.identity, read.salt.cation.smiles, read.salt.anion.smiles


def _linked(identities: pd.Series, groups: pd.Series) -> pd.Series:
    """One number for all rows that a chain of equal identities or equal groups connects."""
    own, theirs = pd.factorize(identities, True, False)[0], pd.factorize(groups, True)[0]
    size, grouped = own.max() + theirs.max() + 2, theirs >= 0
    links = coo_array((np.ones(grouped.sum()), (own[grouped], own.max() + 1 + theirs[grouped])), (size, size))
    return pd.Series(connected_components(links, directed=False)[1][own])
