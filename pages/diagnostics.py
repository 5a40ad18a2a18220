"""Diagnostics: why this salt, what the model relies on, where it can be trusted and how good it is."""

import streamlit as st

from core.properties import PROPERTIES
from core.ui.choices import choice, property_select
from core.ui.conditions import condition_inputs
from core.ui.diagnostics_shipped import VIEWS
from core.ui.messages import plain_errors
from core.ui.salt_input import salt_input
from core.ui.shell import start_page

units = start_page("Diagnostics")
with plain_errors():
    salt = salt_input()
    with st.container(horizontal=True, vertical_alignment="center"):
        entry = property_select("property", next(iter(PROPERTIES)), width=290)
        question = choice("Question", "question", {key: words for key, (words, _) in VIEWS.items()})
        with st.popover("Conditions", disabled=not entry.conditions):
            conditions = condition_inputs(units, entry.conditions)
    VIEWS[question][1](entry, salt, conditions, units)
