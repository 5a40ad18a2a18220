"""Mounts one of the map's scripts."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from ...paths import ASSETS


def component(name: str, html: str) -> Callable[..., Any]:
    css, js = ((ASSETS / file).read_text(encoding="utf-8") for file in ("map.css", f"{name}.js"))
    return st.components.v2.component(f"ilscreen_{name}", html=html, css=css, js=js)
