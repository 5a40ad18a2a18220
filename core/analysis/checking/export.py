"""The check of her measurements, as columns to add to her table and as an annotated workbook."""

import pandas as pd

from ...models.storage import models_version
from ...tables.read import with_numbers
from ..predict import joined
from ..rows import Rows
from . import verdicts
from .verdicts import Check

_PARTS = ("verdict", "cause", "yours", "predicted", "low", "high", "domain", "measured", "reference", "at_K")
_MEANINGS = {
    verdicts.AGREES: "Your value, range or bound meets the 90% interval.",
    verdicts.CONFIRMED: "Outside the interval, but near the literature value: the model is likely off.",
    verdicts.NEAR: "Outside the interval, but within 3 σ. About one good value in ten lies here.",
    verdicts.UNFAMILIAR: "Outside the interval, for a salt unlike those that the model learned from.",
    verdicts.UNFAMILIAR_CONDITIONS: "Outside the interval, at conditions that the model seldom saw.",
    verdicts.ODD: "Beyond 3 σ, though the salt is familiar or has a literature value; or impossible.",
    verdicts.UNCHECKED: "The salt, a condition or the value is unreadable, or the property does not apply.",
    verdicts.NO_VALUE: "The cell is blank, or says so.",
}


def check_columns(rows: Rows, checks: list[Check]) -> pd.DataFrame:
    """Each verdict, then what it rests on, under the names that `predict` uses."""
    cations, anions = rows.estimates.pairs.smiles
    columns = rows.spread(pd.DataFrame({"cation_smiles": cations, "anion_smiles": anions}, dtype="str"))
    columns["problem"] = pd.array(rows.problems, dtype="str")
    named = {
        f"{each.entry.column}_{part}".removesuffix("_predicted"): each.table[part]
        for each in checks
        for part in _PARTS
        if part != "at_K" or each.entry.conditions
    }
    return pd.concat([columns, pd.DataFrame(named)], axis=1)


def annotated_sheets(rows: Rows, checks: list[Check]) -> dict[str, pd.DataFrame]:
    added = check_columns(rows, checks)
    leading = [name for name in added if name.endswith(("_verdict", "_cause"))]
    about = {each.entry.name: " ".join([each.summary, *each.remarks]) for each in checks}
    about |= _MEANINGS | {"Models": f"IL Screen {models_version()}"}
    return {
        "Checked": joined(with_numbers(rows.table), added[[*leading, *added.columns.drop(leading)]]),
        "About": pd.DataFrame(about.items(), columns=["Entry", "Meaning"]),
    }
