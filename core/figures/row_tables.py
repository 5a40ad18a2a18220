"""Her rows as the page lists them: in her units, with sensible digits."""

import numpy as np
import pandas as pd

from ..analysis.checking.verdicts import Check
from ..analysis.rows import Rows
from ..chem.salt import Salt
from ..names.labels import salt_label
from ..properties import CONDITIONS, PROPERTIES, Property
from ..tables.columns import cell_texts
from .numbers import Units, percent

MOST_ROWS = 1000
INTERVAL = "90% interval"
_DOUBTS = {"edge": "edge of domain", "outside": "outside domain"}


def prediction_table(rows: Rows, added: pd.DataFrame, keys: list[str], units: Units) -> pd.DataFrame:
    """`added` is some of the rows of `added_columns`. An interval's column ends in its property's key."""
    table = _start(rows, added.index)
    salts = [rows.salts[row] for row in added.index]
    labels = {salt: salt_label(salt) for salt in set(salts) if isinstance(salt, Salt)}
    table["Read as"] = [labels.get(salt, "") for salt in salts]
    for column, condition in CONDITIONS.items():
        if condition.key in rows.columns:
            title = units.title(condition).replace("Temperature", "T")
            table[title] = units.shown(condition, rows.condition(column)[added.index]).round(6)
    table["Liquid"] = [percent(chance) if np.isfinite(chance) else "" for chance in added["liquid_chance"]]
    solid = added["probably_solid"].fillna(False)
    for entry in map(PROPERTIES.__getitem__, keys):
        value, low, high, domain, known = (
            added[entry.column + end] for end in ("", "_low", "_high", "_domain", "_measured")
        )
        notes = (
            _intervals(entry, low, high, units).mask(domain == "not applicable", "not applicable"),
            domain.map(_DOUBTS).fillna(""),
            np.where(solid & entry.of_liquid, "if liquid", ""),
        )
        table[units.title(entry)] = _shown(entry, value, units)
        table[f"{INTERVAL} {entry.key}"] = [
            " · ".join(filter(None, parts)) for parts in zip(*notes, strict=True)
        ]
        if known.notna().any():
            table[f"Literature {entry.key}"] = _shown(entry, known, units)
    return table


def verdict_table(rows: Rows, check: Check, units: Units) -> pd.DataFrame:
    """The rows that deserve a second look come first, the furthest at the top."""
    entry, size = check.entry, check.table["deviation"].abs().fillna(0)
    chosen = check.table.iloc[np.lexsort([-size.where(check.flagged, 0), ~check.flagged])[:MOST_ROWS]]
    unit = f" ({units.unit(entry)})" if entry.unit else ""
    table = _start(rows, chosen.index)
    table["As written"] = cell_texts(rows.table[check.header].iloc[chosen.index])
    table["Verdict"] = chosen["verdict"]
    table[f"Yours{unit}"] = _shown(entry, chosen["yours"], units)
    table["Predicted"] = _shown(entry, chosen["predicted"], units)
    table[INTERVAL] = _intervals(entry, chosen["low"], chosen["high"], units)
    table["Literature"] = _shown(entry, chosen["measured"], units)
    table = table.assign(Why=chosen["cause"], Reference=chosen["reference"])
    return table if chosen["measured"].notna().any() else table.drop(columns=["Literature", "Reference"])


def _start(rows: Rows, chosen: pd.Index) -> pd.DataFrame:
    names = rows.names
    return pd.DataFrame({"Row": chosen + 1, "Your salt": [names[row] for row in chosen]}, chosen)


def _shown(entry: Property, values: pd.Series, units: Units) -> pd.Series:
    """Numbers rather than text, so that the column sorts."""
    shown = units.shown(entry, values)
    return 0.0 + (
        shown.map("{:.3g}".format).astype(float) if entry.decimals is None else shown.round(entry.decimals)
    )


def _intervals(entry: Property, low: pd.Series, high: pd.Series, units: Units) -> pd.Series:
    ends = zip(low, high, strict=True)
    return pd.Series(
        [units.interval(entry, a, b) if np.isfinite(a) else "" for a, b in ends], low.index, "str"
    )
