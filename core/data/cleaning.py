"""The rules, in the order in which they are applied."""

import pandas as pd

from ..properties import CONDITIONS, PROPERTIES, P
from .readers import raw_rows
from .structures import read_salt

COLUMNS = ["cation", "anion", "value", *CONDITIONS, "source", "reference", "series", "dropped", "repaired"]


def clean(key: str) -> pd.DataFrame:
    entry, rows = PROPERTIES[key], raw_rows(key)
    read = {smiles: read_salt(smiles) for smiles in rows["smiles"].unique()}
    rows[["cation", "anion", "dropped", "repaired"]] = [read[smiles] for smiles in rows["smiles"]]
    rows["series"] = (
        rows["source"] + ":" + rows.groupby(["source", "set", "cation", "anion"]).ngroup().astype("str")
    )

    def drop(rule: str, faulty: pd.Series) -> None:
        rows.loc[faulty & (rows["dropped"] == ""), "dropped"] = rule

    drop("impossible value", ~rows["value"].between(*entry.bounds, inclusive="neither"))
    if key == "conductivity" or key == "thermal_conductivity":
        drop("conditions out of range", rows[P] > 1)
    for column, condition in CONDITIONS.items():
        if column not in entry.conditions:
            rows[column] = condition.default
        drop("conditions out of range", ~rows[column].between(*condition.limits))
    drop("repeat", rows.duplicated(["cation", "anion", "value", *CONDITIONS, "dropped"]))
    return rows[COLUMNS]
