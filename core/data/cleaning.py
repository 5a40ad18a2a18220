"""One property's files as one table: repair what has a plain reading, then apply the rules."""

import pandas as pd

from ..properties import CONDITIONS, PROPERTIES, SALINITY, P, Property, T
from .conditions import AMBIENT_MPA, salinity
from .corrections import corrected
from .literature import ASSUMED_TEMPERATURE
from .readers import raw_rows
from .recounting import recounted
from .rules import RULES
from .structures import read_salts

COLUMNS = ["cation", "anion", "value", *CONDITIONS, "source", "reference", "series", "dropped", "repaired"]


def consulted(key: str, asking: tuple[str, ...] = ()) -> list[str]:
    """The property, and every other whose rows bear on its rules."""
    return [key, *(each for other in _witnesses(key, asking) for each in consulted(other, (*asking, key)))]


def clean(key: str) -> pd.DataFrame:
    rows = _judged_with_witnesses(key, ())
    rows["series"] = rows["source"] + ":" + rows["series"].astype("str")
    return rows[COLUMNS]


def _witnesses(key: str, asking: tuple[str, ...]) -> list[str]:
    """A property is no witness in its own case, so that no rule is circular."""
    return [
        rule.witness for rule in RULES if key in rule.keys and rule.witness and rule.witness not in asking
    ]


def _judged_with_witnesses(key: str, asking: tuple[str, ...]) -> pd.DataFrame:
    evidence = {
        other: kept(_judged_with_witnesses(other, (*asking, key))) for other in _witnesses(key, asking)
    }
    return judged(raw_rows(key), PROPERTIES[key], evidence)


def kept(rows: pd.DataFrame) -> pd.DataFrame:
    return rows[rows["dropped"] == ""]


def judged(raw: pd.DataFrame, entry: Property, evidence: dict[str, pd.DataFrame]) -> pd.DataFrame:
    """A rule that needs another property is applied only when `evidence` has it."""
    rows = raw.join(read_salts(raw["smiles"]))
    _repair_ions(rows, "another ion drawn", corrected(rows))
    if "stated_mass" in rows:
        _repair_ions(rows, "chain or halide miswritten", recounted(rows))
    rows["file"] = rows.groupby("source", sort=False).ngroup()
    rows["salt"] = rows.groupby(["cation", "anion"], sort=False).ngroup()
    rows["series"] = rows.groupby(["source", "set", "salt"], sort=False).ngroup()
    _repair_numbers(rows, entry)
    for rule in RULES:
        if entry.key in rule.keys and (rule.witness is None or rule.witness in evidence):
            seen = rows if rule.sees_dropped else kept(rows)
            faulty = rule.faulty(seen, evidence[rule.witness] if rule.witness else entry)
            rows.loc[faulty.index[faulty], "dropped"] = rule.name
    return rows.fillna({SALINITY: CONDITIONS[SALINITY].default})


def _note_repair(rows: pd.DataFrame, rule: str, where: pd.Series) -> None:
    rows["repaired"] = rows["repaired"].mask(where, (rows["repaired"] + ", " + rule).str.strip(", "))


def _repair_ions(rows: pd.DataFrame, rule: str, ions: pd.DataFrame) -> None:
    _note_repair(rows, rule, (ions != rows[ions.columns]).any(axis=1))
    rows[ions.columns] = ions


def _repair_numbers(rows: pd.DataFrame, entry: Property) -> None:
    def repair(rule: str, where: pd.Series, column: str, values: pd.Series | float) -> None:
        rows[column] = rows[column].mask(where, values)
        _note_repair(rows, rule, where)

    repair(ASSUMED_TEMPERATURE, rows[T].isna(), T, CONDITIONS[T].default)
    if entry.key == "density":
        repair("unit slip", rows["value"].between(0.7, 3.5), "value", rows["value"] * 1000)
    if entry.key == "refractive_index":
        repair("unit slip", rows[P].between(100, 102), P, rows[P] / 1000)
    if entry.key != "co2_solubility":
        rows[P] = rows[P].mask(rows[P] <= AMBIENT_MPA, CONDITIONS[P].default)
    if SALINITY in entry.conditions:
        rows[SALINITY] = salinity(rows)
