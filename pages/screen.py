"""Screen: from a map of cations × anions to a shortlist."""

import streamlit as st

from core.analysis.results import conditions_for
from core.analysis.screening.judging import judge
from core.analysis.screening.maps import CHANCE
from core.paths import ASSETS
from core.properties import PROPERTIES
from core.ui.choices import choice
from core.ui.conditions import condition_inputs
from core.ui.messages import plain_errors
from core.ui.screen.candidates import candidates_view, show_counts
from core.ui.screen.criteria import criteria_panel, recalled_criteria
from core.ui.screen.ions import grid_input, show_problems
from core.ui.screen.map import colouring_input, map_view
from core.ui.screen.progress import progress_bar
from core.ui.screen.shortlist import shortlist_view
from core.ui.screen.tradeoff import aimed_keys, tradeoff_view
from core.ui.shell import start_page

VIEWS = {"map": "Map", "candidates": "Candidates", "tradeoff": "Trade-off", "shortlist": "Shortlist"}

units = start_page("Screen")
st.html(ASSETS / "screen.css")
toolbar = st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall", key="toolbar")

with plain_errors():
    criteria = recalled_criteria()
    with toolbar:
        view = choice("View", "show", VIEWS)
        keys = criteria.keys
        if view == "shortlist":
            keys = list(PROPERTIES)
        else:
            grid, problems = grid_input()
        if view == "map":
            colouring = colouring_input()
            keys = keys if colouring == CHANCE else [key for key in [colouring] if key in PROPERTIES]
        elif view == "tradeoff":
            keys = keys + aimed_keys()
        conditions = condition_inputs(units, conditions_for(keys))

    if view == "shortlist":
        shortlist_view(criteria, conditions, units)
    elif view == "map":
        show_problems(problems)
        map_view(grid, colouring, criteria, conditions, units)
    else:
        show_problems(problems)
        left, right = st.columns([2, 5], gap="medium")
        with left, st.container(gap="xsmall", key="criteria_panel"):
            criteria_panel(criteria, conditions, units)
        with right, st.container(gap="xsmall"):
            with progress_bar(grid) as progress:
                outcome = judge(grid, criteria, conditions, progress)
            show_counts(outcome, units)
            (candidates_view if view == "candidates" else tradeoff_view)(outcome, units)
