"""Results laid out for a person at a terminal."""

import io
import shutil
import sys
import textwrap
from collections.abc import Iterable, Sequence

import numpy as np
import pandas as pd

from ..analysis.checking.verdicts import Check
from ..analysis.results import conditions_for
from ..analysis.rows import Rows
from ..chem.ion import Ion
from ..chem.salt import Salt
from ..figures.numbers import Units, number, percent
from ..names.labels import salt_label, salt_name
from ..properties import CONDITIONS, PROPERTIES, T
from ..quoting import printable

_IN_FULL, _MOST_ROWS, _NAME_WIDTH = 4, 50, 22
_CELSIUS = Units("°C")
_MARKS = {"edge": "?", "outside": "!"}
_FOR_ALL = "For every row and column, add --output FILE or use a pipe."


def show(text: str) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a terminal may lack ° and ³
    print(text.replace("−", "-").replace("–", "-"))


def predicted(rows: Rows, added: pd.DataFrame, keys: list[str]) -> str:
    """A few salts in full, or else a line for each."""
    if len(added) > _IN_FULL:
        return _overview(rows, added, keys)
    return "\n\n".join(_in_full(rows, place, added.iloc[place], keys) for place in rows.good)


def checked(rows: Rows, checks: list[Check]) -> str:
    """The rows that deserve a second look."""
    lines, names = [], rows.names
    for each in checks:
        entry, table = each.entry, each.table
        for row in table[each.flagged & (rows.problems == "")].head(_MOST_ROWS).itertuples():
            yours = printable(rows.table[each.header].iloc[row.Index])
            expected = f"{_CELSIUS.interval(entry, row.low, row.high)} {_CELSIUS.unit(entry)}".strip()
            lines.append(f"Row {row.Index + 1}, {printable(names[row.Index])}, {entry.name.lower()} {yours}")
            against = f" (expected {expected})" if np.isfinite(row.low) else ""
            lines.append(f"  {row.verdict.capitalize()}{against}. {row.cause}".rstrip())
    return "\n".join([*lines, _FOR_ALL])


def candidates(blocks: Iterable[pd.DataFrame], keys: list[str]) -> str:
    """A screen's ranked rows, each with the value that decided: the measured one, where there is one."""
    table, entries = pd.concat(blocks), [PROPERTIES[key] for key in dict.fromkeys(keys)]
    if table.empty:
        return "No candidates. Loosen the criterion that removes most, or choose more ions."
    lines = [["Salt", "Chance", *map(_CELSIUS.title, entries), "Misses" * any(table["missed"])]]
    for row in table.to_dict("records"):
        cells = [
            salt_label(Salt(Ion(row["cation_smiles"]), Ion(row["anion_smiles"]))),
            percent(row["chance"]),
        ]
        for entry in entries:
            value, low, high, known = (row[entry.column + end] for end in ("", "_low", "_high", "_measured"))
            if np.isfinite(known):
                cells.append(f"{_CELSIUS.number(entry, known)} measured")
            elif np.isfinite(value):
                mark = _MARKS.get(row[f"{entry.column}_domain"], "")
                cells.append(f"{_CELSIUS.number(entry, value)}{mark} ({_CELSIUS.interval(entry, low, high)})")
            else:
                cells.append("–")
        lines.append([*cells, row["missed"]])
    legend = "In brackets, the 90% interval. ? at the edge of the domain, ! outside it."
    return "\n".join([*_aligned(lines, [1]), "", legend, _FOR_ALL])


def beside(names: pd.Series, added: pd.DataFrame) -> str:
    """Any few columns, after one of hers."""
    top = pd.concat([names, added], axis=1).head(_MOST_ROWS).itertuples(index=False)
    lines = [[number(cell, digits=4) if isinstance(cell, float) else cell for cell in row] for row in top]
    cells = [list(map(printable, line)) for line in [[names.name, *added.columns], *lines]]
    return "\n".join([*_aligned(cells), _FOR_ALL])


def _aligned(lines: Sequence[Sequence[str]], right: Sequence[int] = ()) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    return [
        "  ".join(
            c.rjust(widths[n]) if n in right else c.ljust(widths[n]) for n, c in enumerate(line)
        ).rstrip()
        for line in lines
    ]


def _in_full(rows: Rows, place: int, row: pd.Series, keys: list[str]) -> str:
    salt = Salt(Ion(row["cation_smiles"]), Ion(row["anion_smiles"]))
    at = {c: rows.condition(c)[place] for c in conditions_for(keys)}
    stated = ", ".join(
        _CELSIUS.quantity(CONDITIONS[c], v) + (" NaCl" if CONDITIONS[c].key == "salinity" else "")
        for c, v in at.items()
        if v
    )
    lines = [["", "Predicted", "", "90% interval", "Measured", "Domain"]]
    for entry in map(PROPERTIES.__getitem__, keys):
        value, low, high, known = (row[entry.column + end] for end in ("", "_low", "_high", "_measured"))
        applies = np.isfinite(value)
        lines.append(
            [
                entry.name.replace("Critical micelle concentration", "CMC").replace("coefficient", "coeff.")
                + (" *" if entry.of_liquid and row["probably_solid"] else ""),
                _CELSIUS.number(entry, value),
                _CELSIUS.unit(entry).replace("mole fraction", "mol/mol") if applies else "",
                _CELSIUS.interval(entry, low, high) if applies else "",
                _CELSIUS.number(entry, known) if np.isfinite(known) else "",
                row[f"{entry.column}_domain"].replace("training data", "training"),
            ]
        )
    if not any(line[4] for line in lines[1:]):
        lines = [line[:4] + line[5:] for line in lines]
    heading = [f"{salt_label(salt)}  {salt_name(salt) or ''}".strip(), salt.smiles]
    heading.append(f"At {stated}. Chance of being liquid: {percent(row['liquid_chance'])}.")
    solid = (
        f"* Of the liquid, though the salt is probably solid at {_CELSIUS.quantity(CONDITIONS[T], at[T])}."
    )
    return "\n".join(
        [*heading, "", *_aligned(lines, [1]), *([solid] if any("*" in n[0] for n in lines) else [])]
    )


def _overview(rows: Rows, added: pd.DataFrame, keys: list[str]) -> str:
    top, width = added.head(_MOST_ROWS), shutil.get_terminal_size().columns
    names = [printable(name) for name in rows.names[:_MOST_ROWS]]
    columns = [["", "", "Salt", *(n if len(n) <= _NAME_WIDTH else n[: _NAME_WIDTH - 1] + "…" for n in names)]]
    for column, condition in CONDITIONS.items():
        if condition.key in rows.columns:
            values = rows.condition(column)
            cells = [_CELSIUS.number(condition, v) if np.isfinite(v) else "–" for v in values[:_MOST_ROWS]]
            columns.append(
                ["", condition.key.capitalize().replace("Temperature", "T"), _CELSIUS.unit(condition), *cells]
            )
    columns.append(["", "Liquid", "chance", *map(percent, top["liquid_chance"])])
    left_out = 0
    # Where not all fit, the melting point and the liquid's properties come first.
    for entry in sorted(
        map(PROPERTIES.__getitem__, keys), key=lambda e: e.key != keys[0] and not e.of_liquid
    ):
        title = textwrap.wrap(entry.name, max(10, len(entry.name) // 2 + 2), break_long_words=False)
        solid = top["probably_solid"].fillna(False) & entry.of_liquid
        marks = top[f"{entry.column}_domain"].map(_MARKS).fillna(solid.map({True: "*", False: " "}))
        cells = [
            _CELSIUS.number(entry, value) + mark for value, mark in zip(top[entry.column], marks, strict=True)
        ]
        cells = [f"{text} " for text in [*["", *title][-2:], _CELSIUS.unit(entry)]] + cells
        if not left_out and sum(max(map(len, each)) + 2 for each in [*columns, cells]) <= width + 2:
            columns.append(cells)
        else:
            left_out += 1
    lines = _aligned(list(zip(*columns, strict=True)), range(1, len(columns)))
    shown = f"Shown: {len(top)} of {len(added):,} rows, {len(keys) - left_out} of {len(keys)} properties."
    return "\n".join(
        [*lines, "", "? at the edge of the domain, ! outside it, * probably solid.", shown, _FOR_ALL]
    )
