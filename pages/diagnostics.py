"""Diagnostics: why this salt, what the model relies on, where it can be trusted and how good it is."""

import streamlit as st

from core.properties import PROPERTIES
from core.ui.address import bound, recall
from core.ui.conditions import condition_inputs
from core.ui.diagnostics_shipped import VIEWS
from core.ui.salt_input import salt_input
from core.ui.shell import plain_errors, start_page


def recalled(name: str, options: list[str]) -> str:
    choice = recall(name, options[0])
    return choice if choice in options else options[0]


units = start_page("Diagnostics")
with plain_errors():
    salt = salt_input()
    entry, view = PROPERTIES[recalled("property", list(PROPERTIES))], recalled("view", list(VIEWS))
    with st.container(horizontal=True, vertical_alignment="center"):
        st.selectbox(
            "Property",
            list(PROPERTIES),
            format_func=lambda key: PROPERTIES[key].name,
            label_visibility="collapsed",
            width=290,
            **bound("property", entry.key),
        )
        st.segmented_control(
            "Question",
            list(VIEWS),
            format_func=lambda name: VIEWS[name][0],
            required=True,
            label_visibility="collapsed",
            **bound("view", view),
        )
        with st.popover("Conditions", disabled=not entry.conditions):
            conditions = condition_inputs(units, entry.conditions)
    VIEWS[view][1](entry, salt, conditions, units)
