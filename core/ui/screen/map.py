"""The map, with the chosen salt beside it."""

import numpy as np
import streamlit as st

from ...analysis.screening.criteria import LIQUID, MELTING, Criteria
from ...analysis.screening.grid import Grid, Progress
from ...analysis.screening.judging import judge
from ...analysis.screening.maps import CHANCE, Map, chance_map, predicted_map
from ...analysis.screening.tables import map_blocks
from ...figures.numbers import Units
from ...figures.screen_map import map_bytes
from ...properties import CONDITIONS, PROPERTIES, Conditions
from ...tables.write import table_bytes
from ...turns import in_turn
from ..address import bound
from ..choices import recalled_choice
from ..downloads import file_download
from ..salt_input import choose_salt, current_salt
from .component import component
from .criteria import liquid_label
from .hover import hover_card
from .progress import progress_bar
from .salt_panel import salt_panel

COLOURINGS = {MELTING: PROPERTIES[MELTING].name, LIQUID: "Chance of being liquid"}
COLOURINGS |= {key: entry.name for key, entry in PROPERTIES.items()} | {CHANCE: "Chance of passing"}
_MOST_LONG_ROWS = 100_000
_HTML = """<div class="map"><canvas role="img"></canvas><div class="tools">
    <button name="closer" aria-label="Zoom in">+</button>
    <button name="further" aria-label="Zoom out">−</button>
    <button name="whole">All</button><button name="picture">Picture</button></div></div>"""


def colouring_input() -> str:
    chosen = bound("colour", recalled_choice("colour", COLOURINGS))
    return st.selectbox("Colour by", COLOURINGS, format_func=COLOURINGS.__getitem__, width=220, **chosen)


def map_view(grid: Grid, key: str, criteria: Criteria, conditions: Conditions, units: Units) -> None:
    def mapped(progress: Progress | None = None) -> Map:
        if key == CHANCE:
            return chance_map(judge(grid, criteria, conditions, progress))
        return predicted_map(grid, key, conditions, progress)

    def table() -> bytes:
        long = key in PROPERTIES and np.prod(grid.shape) <= _MOST_LONG_ROWS
        return table_bytes(map_blocks(grid, [key], conditions) if long else mapped().blocks())

    def picked() -> None:
        if salt := grid.salt_at(st.session_state["map"].get("picked")):
            choose_salt(salt)

    left, right = st.columns([5, 2], gap="small")
    with left, st.container(gap=None):
        with progress_bar(grid) as progress:
            content = in_turn()(map_bytes)(mapped(progress), _title(key, conditions, units), units)
        component("map", _HTML)(key="map", data=content, on_picked_change=picked)
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            st.caption("Click a salt to open it. Scroll or click a family to zoom, and drag to move.")
            file_download("Table", table, "map.csv", type="tertiary")
        salt = current_salt()
        hover_card(grid, salt, key, criteria, conditions, units)
    if salt:
        with right:
            salt_panel(salt, conditions, units)


def _title(key: str, conditions: Conditions, units: Units) -> str:
    if key not in PROPERTIES:
        return (
            f"{liquid_label(conditions, units)}: the chance"
            if key == LIQUID
            else "Chance of meeting every criterion"
        )
    at = ", ".join(
        units.quantity(CONDITIONS[name], float(conditions[name])) for name in PROPERTIES[key].conditions
    )
    return units.title(PROPERTIES[key]) + f" at {at}" * bool(at)
