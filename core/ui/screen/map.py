"""The map, and the card that follows the pointer over it."""

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

from ...analysis.screening.criteria import LIQUID, MELTING, Criteria
from ...analysis.screening.grid import Axis, Grid, Progress
from ...analysis.screening.judging import judge
from ...analysis.screening.maps import CHANCE, Map, chance_map, predicted_map
from ...analysis.screening.memory import STEPS
from ...analysis.screening.tables import map_blocks
from ...chem.drawing import data_address, drawing
from ...chem.ion import Ion
from ...chem.salt import Salt
from ...errors import InputError
from ...figures.numbers import Units, percent
from ...figures.screen_map import map_bytes
from ...paths import ASSETS
from ...properties import CONDITIONS, PROPERTIES, Conditions
from ..address import bound
from ..choices import recalled_choice
from ..plots import table_download
from ..salt_input import choose_salt, current_salt
from .candidates import step_label
from .criteria import liquid_label
from .progress import progress_bar
from .salt_panel import salt_panel, salt_row

COLOURINGS = {MELTING: PROPERTIES[MELTING].name, LIQUID: "Chance of being liquid"}
COLOURINGS |= {key: entry.name for key, entry in PROPERTIES.items()} | {
    CHANCE: "Chance of meeting my criteria"
}
_MOST_LONG_ROWS = 100_000
_HTML = {
    "map": """<div class="map"><canvas role="img"></canvas><div class="tools">
        <button name="closer" aria-label="Zoom in">+</button>
        <button name="further" aria-label="Zoom out">−</button>
        <button name="whole">All</button><button name="picture">Picture</button></div></div>""",
    "map_card": """<div class="card" role="tooltip" hidden><div class="label"></div>
        <img alt=""><div class="value"></div><div class="notes"></div></div>""",
}


def colouring_input() -> str:
    chosen = bound("colour", recalled_choice("colour", COLOURINGS))
    return st.selectbox("Colour by", COLOURINGS, format_func=COLOURINGS.__getitem__, width=220, **chosen)


def map_view(grid: Grid, key: str, criteria: Criteria, conditions: Conditions, units: Units) -> None:
    def mapped(progress: Progress | None = None) -> Map:
        if key == CHANCE:
            return chance_map(judge(grid, criteria, conditions, progress))
        return predicted_map(grid, key, conditions, progress)

    def table() -> pd.DataFrame:
        if key in PROPERTIES and np.prod(grid.shape) <= _MOST_LONG_ROWS:
            return pd.concat(map_blocks(grid, [key], conditions))
        return mapped().table()

    def picked() -> None:
        if isinstance(salt := _salt_at(grid, st.session_state["map"].get("picked")), Salt):
            choose_salt(salt)

    left, right = st.columns([5, 2], gap="small")
    with left, st.container(gap=None):
        with progress_bar(grid) as progress:
            content = map_bytes(mapped(progress), _title(key, conditions, units), units)
        _component("map")(key="map", data=content, on_picked_change=picked)
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            st.caption("Click a salt to open it. Scroll or click a family to zoom, and drag to move.")
            table_download(table, "map")
        salt = current_salt()
        _card(grid, salt, lambda hovered: _described(hovered, key, criteria, conditions, units))
    if salt:
        with right:
            salt_panel(salt, conditions, units)


@st.fragment
def _card(grid: Grid, selected: Salt | None, describe: Callable[[Salt], tuple[str, list[str]]]) -> None:
    """A fragment, so that hovering neither runs the page nor sends the map again."""
    cell = st.session_state.get("map_card", {}).get("hovered")
    answer: dict[str, Any] | None = None if cell is None else {"cell": cell}
    if answer and isinstance(salt := _salt_at(grid, cell), Salt):
        value, notes = describe(salt)
        answer |= {
            "picture": data_address(drawing(salt, 290, 100)),
            "value": value,
            "notes": "\n".join(notes),
        }
    elif answer:
        answer["notes"] = "No organic ion, so no prediction."
    data = {"answer": answer, "selected": selected and grid.position(selected)}
    _component("map_card")(key="map_card", data=data, on_hovered_change=lambda: None)


def _described(
    salt: Salt, key: str, criteria: Criteria, conditions: Conditions, units: Units
) -> tuple[str, list[str]]:
    if key == CHANCE:
        alone = Grid(Axis.of("cation", None, own=[salt.cation]), Axis.of("anion", None, own=[salt.anion]))
        outcome = judge(alone, criteria, conditions)
        failed = [step for step, count in outcome.removed.items() if count]
        chance = (
            "Left out" if failed and isinstance(failed[0], str) else percent(outcome.chance.item() / STEPS)
        )
        return chance, [f"Fails: {step_label(step, conditions, units)}" for step in failed] or ["Passes"]
    entry = PROPERTIES.get(key, PROPERTIES[MELTING])
    row = salt_row(salt, [entry.key], conditions)
    value, low, high, domain, measured = (
        row[entry.column + end] for end in ("", "_low", "_high", "_domain", "_measured")
    )
    if pd.isna(value):
        return "", [f"{entry.name} does not apply to this salt."]
    notes = [f"90% interval {units.interval(entry, low, high)}", f"Domain: {domain}"]
    notes += [f"Measured: {units.quantity(entry, measured)}"] * pd.notna(measured)
    if key == LIQUID:
        return percent(row["liquid_chance"]), [f"{entry.name} {units.quantity(entry, value)}", *notes]
    return units.quantity(entry, value), notes + ["Probably solid here"] * (
        entry.of_liquid and row["probably_solid"]
    )


def _salt_at(grid: Grid, cell: object) -> Salt | None:
    """None for a pair that is no organic salt, or a cell of a map that has since been replaced."""
    if not isinstance(cell, int) or not 0 <= cell < np.prod(grid.shape):
        return None
    try:
        return Salt(*(Ion(notes["smiles"].item()) for notes in grid.ions_at(np.array([cell]))))
    except InputError:
        return None


def _title(key: str, conditions: Conditions, units: Units) -> str:
    if key not in PROPERTIES:
        return f"{liquid_label(conditions, units)}: the chance" if key == LIQUID else COLOURINGS[key]
    at = ", ".join(
        units.quantity(CONDITIONS[name], float(conditions[name])) for name in PROPERTIES[key].conditions
    )
    return units.title(PROPERTIES[key]) + f" at {at}" * bool(at)


def _component(name: str) -> Callable[..., Any]:
    return st.components.v2.component(
        f"ilscreen_{name}", html=_HTML[name], css=_asset("map.css"), js=_asset(f"{name}.js")
    )


@cache
def _asset(name: str) -> str:
    return (ASSETS / name).read_text(encoding="utf-8")
