"""Settings that live in the address and follow her from page to page.

Streamlit's own binding serves a widget of one page. These outlive their widgets, and keep one
form whatever the widget shows: a temperature is in K in the address, also while she reads °C.
"""

from collections.abc import Callable
from typing import Any

import streamlit as st

_WIDGET = "_widget"


def recall(name: str, default: str) -> str:
    """From the address, or else from her last page."""
    text = st.query_params.get(name, _kept().get(name, default))
    if text != default or name in _kept():
        keep(name, text)
    return text


def keep(name: str, text: str) -> None:
    _kept()[name] = text
    if st.query_params.get(name) != text:
        st.query_params[name] = text


def forget(*names: str) -> None:
    """Back to their defaults."""
    for name in names:
        _kept().pop(name, None)
        st.query_params.pop(name, None)


def kept(*names: str) -> dict[str, str]:
    """Those of these settings that she has made, for a link."""
    return {name: text for name in names if (text := recall(name, ""))}


def bound(name: str, value: Any, written: Callable[[Any], str] = str, variant: str = "") -> dict[str, Any]:
    """The arguments that make a widget show `value`, and keep her changes under `name`.

    `variant` must change with whatever makes it a new widget to Streamlit, such as a slider's ends.
    """
    key = f"{name}{_WIDGET}{variant}"
    if key not in st.session_state or st.session_state[key] != value:
        st.session_state[key] = value
    return {"key": key, "on_change": lambda: keep(name, written(st.session_state[key]))}


def arrive(page: str) -> None:
    """A new page's widgets start blank in the browser, so each must be told its value afresh."""
    if st.session_state.setdefault("page", page) != page:
        st.session_state["page"] = page
        for key in [key for key in st.session_state if _WIDGET in str(key)]:
            del st.session_state[key]


def _kept() -> dict[str, str]:
    return st.session_state.setdefault("kept_settings", {})
