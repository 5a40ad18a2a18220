"""The card that follows the pointer over the map."""

import pandas as pd
import streamlit as st

from ...analysis.screening.criteria import LIQUID, MELTING, Criteria
from ...analysis.screening.grid import Axis, Grid
from ...analysis.screening.judging import LEFT_OUT, STEPS, judge
from ...analysis.screening.maps import CHANCE
from ...chem.drawing import data_address, drawing
from ...chem.salt import Salt
from ...figures.numbers import Units, percent
from ...names.labels import salt_label
from ...properties import PROPERTIES, Conditions
from .candidates import step_label
from .cells import is_solid, parts
from .component import component
from .salt_panel import salt_row

_HTML = """<div class="card" role="tooltip" hidden><div class="label"></div>
    <img alt=""><div class="value"></div><div class="notes"></div></div>"""


@st.fragment
def hover_card(
    grid: Grid, selected: Salt | None, key: str, criteria: Criteria, conditions: Conditions, units: Units
) -> None:
    """A fragment, so that hovering neither runs the page nor sends the map again."""
    cell = st.session_state.get("map_card", {}).get("hovered")
    answer = None if cell is None else {"cell": cell, "notes": "No organic ion, so no prediction."}
    if answer and (salt := grid.salt_at(cell)):
        value, notes = (
            _chance(salt, criteria, conditions, units)
            if key == CHANCE
            else _value(salt, key, conditions, units)
        )
        picture = data_address(drawing(salt, 290, 100))
        answer |= {"label": salt_label(salt), "picture": picture, "value": value, "notes": "\n".join(notes)}
    data = {"answer": answer, "selected": selected and grid.position(selected)}
    component("map_card", _HTML)(key="map_card", data=data, on_hovered_change=lambda: None)


def _chance(salt: Salt, criteria: Criteria, conditions: Conditions, units: Units) -> tuple[str, list[str]]:
    alone = Grid(Axis.of("cation", None, own=[salt.cation]), Axis.of("anion", None, own=[salt.anion]))
    outcome = judge(alone, criteria, conditions)
    chance = "Left out" if outcome.status.item() == LEFT_OUT else percent(outcome.chance.item() / STEPS)
    failed = [step_label(step, conditions, units) for step, count in outcome.removed.items() if count]
    return chance, [f"Fails: {label}" for label in failed] or ["Passes"]


def _value(salt: Salt, key: str, conditions: Conditions, units: Units) -> tuple[str, list[str]]:
    entry = PROPERTIES[MELTING if key == LIQUID else key]
    row = salt_row(salt, list({entry.key, MELTING}), conditions)
    value, low, high, domain, measured = parts(row, entry)
    if pd.isna(value):
        return "", [f"{entry.name} does not apply to this salt."]
    notes = [f"90% interval {units.interval(entry, low, high)}", f"Domain: {domain}"]
    if pd.notna(measured):
        notes.append(f"Measured: {units.quantity(entry, measured)}")
    if entry.of_liquid and is_solid(row):
        notes.append("Probably solid at this temperature")
    if key == LIQUID:
        return percent(row["liquid_chance"]), [f"{entry.name} {units.quantity(entry, value)}", *notes]
    return units.quantity(entry, value), notes
