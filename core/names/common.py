"""The common ions, with their labels, abbreviations and names, from assets/ion_names.csv."""

import csv
from functools import cache
from typing import TYPE_CHECKING

from ..paths import ASSETS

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
