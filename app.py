"""The Predict page, and the dashboard's entry point."""

import streamlit as st

from core.ui.messages import plain_errors
from core.ui.neighbours import COMPARE_TAB, compare_panel, opinions_panel, similar_panel, swaps_panel
from core.ui.profile import conditions_menu, report_button, salt_profile, show_profile
from core.ui.salt_input import require_salt, salt_box
from core.ui.shell import start_page

PANELS = {
    "Similar salts": similar_panel,
    "What if": swaps_panel,
    COMPARE_TAB: compare_panel,
    "Second opinions": opinions_panel,
}

units = start_page("Predict")
with plain_errors():
    with (toolbar := st.container(horizontal=True, vertical_alignment="center")):
        reading = salt_box()
        conditions = conditions_menu(units)
    profile = salt_profile(require_salt(reading), conditions)
    with toolbar:
        report_button(profile, units)
    show_profile(profile, units)

    tabs = st.tabs(list(PANELS), key="tab", on_change="rerun", bind="query-params")
    for tab, panel in zip(tabs, PANELS.values(), strict=True):
        if tab.open:
            with tab:
                panel(profile, units)
