"""What every page starts with. A page reads:

units = start_page("Trends")
with plain_errors():
    salt = salt_input()
"""

from contextlib import suppress

import streamlit as st
from streamlit.errors import StreamlitPageNotFoundError

from ..chem.drawing import data_address
from ..data.apart import clean_apart, needs_cleaning
from ..data.download import download_all
from ..data.measurements import installed
from ..figures.numbers import Units
from ..paths import ASSETS
from .address import arrive, bound, kept, recall
from .allocator import collect_soon, return_freed_memory
from .messages import plain, plain_errors

PAGES = {
    "Predict": "app.py",
    "Screen": "pages/screen.py",
    "Trends": "pages/trends.py",
    "Diagnostics": "pages/diagnostics.py",
    "Your data": "pages/your_data.py",
    "Studies": "pages/studies.py",
}
_SCALES = {"°C": "C", "K": "K"}  # as shown, and in the address


def start_page(title: str) -> Units:
    """Draws the header, and gives the units that she chose. `title` is a key of PAGES."""
    return_freed_memory()
    collect_soon()
    arrive(title)
    logo = (ASSETS / "logo.svg").read_text(encoding="utf-8")
    st.set_page_config(page_title=f"{title} · IL Screen", page_icon=logo, layout="wide")
    st.html(ASSETS / "shell.css")
    st.html(ASSETS / "sheet.css")
    units = current_units()
    with st.container(key="header", horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.html(f'<div class="brand"><img src="{data_address(logo)}" alt="">IL Screen</div>', width="content")
        _links(title)
        st.space("stretch")
        asked = not installed() and st.button(
            "Get measurements",
            icon=":material/cloud_download:",
            help="Downloads the public measurements, once. They then show beside the predictions.",
        )
        st.segmented_control(
            "Temperature unit",
            list(_SCALES),
            required=True,
            label_visibility="collapsed",
            **bound("unit", units.temperature, _SCALES.__getitem__),
        )
    if asked:
        _download()
    if needs_cleaning():
        _clean()
    return units


def current_units() -> Units:
    return Units("K" if recall("unit", "C") == "K" else "°C")


def _links(title: str) -> None:
    following = kept("salt", "unit")
    for name, script in PAGES.items():
        place = st.container(key="this_page" if name == title else None, width="content")
        with suppress(StreamlitPageNotFoundError):
            place.page_link(script, label=name, query_params=following)


def _download() -> None:
    place = st.empty()
    with place, plain_errors():
        download_all(lambda done, step: place.progress(done, plain(step)))
        st.rerun()


def _clean() -> None:
    place = st.progress(0.0, "Cleaning the measurements, once")
    clean_apart(lambda done, step: place.progress(done, plain(step)))
    place.empty()
