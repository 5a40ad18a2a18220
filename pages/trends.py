"""How a property changes with chain length, temperature, wavelength, pressure or salinity."""

import streamlit as st

from core.chem.salt import Salt
from core.figures.numbers import Units
from core.figures.trends import Axes
from core.ui.choices import property_select
from core.ui.messages import plain_errors
from core.ui.salt_input import require_salt, salt_box
from core.ui.shell import start_page
from core.ui.trend_controls import (
    chain_controls,
    condition_sliders,
    overlaid_series,
    overlay_select,
    paper_views,
)
from core.ui.trend_view import axis_choice, show_trend


@st.fragment
@plain_errors()
def trends(salt: Salt, units: Units) -> None:
    controls, view = st.columns([0.26, 0.74], gap="medium")
    toolbar = view.container(horizontal=True, vertical_alignment="center")
    with toolbar:
        entry = property_select("y", "refractive_index", width=270)
    with controls:
        chain, length = chain_controls(salt)
        conditions = condition_sliders(entry, units)
        overlaid = overlaid_series(salt, chain, overlay_select())
    with toolbar:
        st.text("against")
        x = axis_choice(entry, has_chain=chain is not None)
    with view:
        if x:
            show_trend(overlaid, length, Axes(entry, x, units), conditions)
        else:
            st.info("This property varies only with the structure, and this salt has no chain to vary.")


units = start_page("Trends")
with plain_errors():
    with st.container(horizontal=True, vertical_alignment="center"):
        reading = salt_box()
        paper_views()
    trends(require_salt(reading), units)
