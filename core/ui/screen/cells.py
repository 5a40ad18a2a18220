"""A salt's result row as pieces of HTML."""

from html import escape
from typing import Any
from urllib.parse import urlencode

import pandas as pd

from ...analysis.screening.criteria import MELTING
from ...chem.drawing import data_address, drawing
from ...chem.ion import Ion
from ...chem.salt import Salt
from ...figures.numbers import MISSING, Units, percent
from ...models.domain import OUTSIDE, VERDICTS
from ...names.labels import salt_label
from ...properties import CONDITIONS, PROPERTIES, Property, T
from ..address import kept

Row = dict[str, Any]  # of `salt_rows`


def salt_of(row: Row) -> Salt:
    return Salt(Ion(row["cation_smiles"]), Ion(row["anion_smiles"]))


def picture(salt: Salt, width: int, height: int) -> str:
    return (
        f'<img src="{data_address(drawing(salt, width, height))}" alt="Structure of {escape(salt.formula)}">'
    )


def predict_link(salt: Salt) -> str:
    """In a new tab, since a plain link would start her session afresh."""
    label = salt_label(salt)
    address = escape("./?" + urlencode({"salt": label} | kept("unit", *CONDITIONS)))
    return f'<a href="{address}" target="_blank" title="Open in Predict">{escape(label)}</a>'


def parts(row: Row, entry: Property) -> list[Any]:
    return [row[entry.column + part] for part in ("", "_low", "_high", "_domain", "_measured")]


def is_solid(row: Row) -> bool:
    """By the measured melting point, where there is one. The row must have the melting point's columns."""
    melts = parts(row, PROPERTIES[MELTING])[-1]
    return bool(row["probably_solid"] if pd.isna(melts) else melts > row[T])


def liquid_answer(row: Row) -> str:
    if pd.isna(parts(row, PROPERTIES[MELTING])[-1]):
        return f"<b>{percent(row['liquid_chance'])}</b>"
    return (
        f'<b class="measured" title="From the measured melting point">{"no" if is_solid(row) else "yes"}</b>'
    )


def value_and_note(row: Row, entry: Property, units: Units, missed: bool = False) -> tuple[str, str]:
    """The measured value where there is one, and otherwise the prediction with its 90% interval."""
    value, low, high, domain, measured = parts(row, entry)
    look, note = "", units.interval(entry, low, high)
    hint = f"90% interval: {note}"
    if pd.notna(measured):
        hint = f"Predicted: {units.number(entry, value)}"
        value, look, note = measured, "measured", "measured"
    elif pd.isna(value):
        return MISSING, ""
    elif domain == VERDICTS[OUTSIDE]:
        look, note = "outside", "outside domain"
    number = f'<b class="{"missed" if missed else look}">{units.number(entry, value)}</b>'
    return number, f'<small class="{look}" title="{hint}">{note}</small>'
