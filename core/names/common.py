"""The tables of named ions and salts in assets/."""

import csv
from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING

from ..chem.ion import Ion
from ..paths import ASSETS
from .text import abbreviation_key, loose_name_key, tidy

if TYPE_CHECKING:
    from pandas import DataFrame


@cache
def asset_rows(file_name: str) -> tuple[dict[str, str], ...]:
    with (ASSETS / file_name).open(encoding="utf-8", newline="") as file:
        return tuple(csv.DictReader(file))


@cache
def common_rows() -> dict[str, dict[str, str]]:
    """By `Ion.smiles`. An abbreviation or name that stands in several rows is ambiguous."""
    return {row["smiles"]: row for row in asset_rows("ion_names.csv")}


def common_ions() -> "DataFrame":
    """A few hundred named ions; `on_map` marks those of the opening map."""
    import pandas as pd

    table = pd.DataFrame(list(common_rows().values()))
    table = table.assign(charge=table["charge"].astype(int), on_map=table["on_map"] == "1")
    return table[["smiles", "label", "name", "charge", "family", "on_map"]]


@cache
def abbreviations() -> dict[str, list[Ion]]:
    return _index("label", "abbreviations", abbreviation_key)


@cache
def common_names() -> dict[str, list[Ion]]:
    return _index("name", "other_names", loose_name_key)


def _index(main: str, others: str, key: Callable[[str], str]) -> dict[str, list[Ion]]:
    index: dict[str, list[Ion]] = {}
    for smiles, row in common_rows().items():
        for text in dict.fromkeys(key(tidy(text)) for text in (row[main], *row[others].split("|")) if text):
            index.setdefault(text, []).append(Ion(smiles))
    return index


@cache
def ilthermo_ions() -> dict[str, str]:
    """`Ion.smiles` by `name_key`, for the names in ILThermo that OPSIN reads as the structure given there."""
    return {row["key"]: row["smiles"] for row in asset_rows("ilthermo_ions.csv")}


@cache
def ilthermo_names() -> dict[str, str]:
    """The shortest of each ion's names."""
    rows = sorted(asset_rows("ilthermo_ions.csv"), key=lambda row: -len(row["name"]))
    return {row["smiles"]: row["name"] for row in rows}


@cache
def salt_nicknames() -> dict[str, list[tuple[str, str]]]:
    """Acronyms and trade names of whole salts, each with the labels of its ions."""
    nicknames: dict[str, list[tuple[str, str]]] = {}
    for row in asset_rows("salt_names.csv"):
        nicknames.setdefault(abbreviation_key(row["name"]), []).append((row["cation"], row["anion"]))
    return nicknames
