"""Choices that live in the address under their keys. An unknown key there gives the default."""

from collections.abc import Mapping
from typing import Any

import streamlit as st

from ..properties import PROPERTIES, Property
from .address import bound, recall


def recalled_choice(name: str, options: Mapping[str, object], default: str | None = None) -> str:
    default = default or next(iter(options))
    return key if (key := recall(name, default)) in options else default


def choice(label: str, name: str, options: Mapping[str, str], default: str | None = None) -> str:
    """A row of buttons. `options` gives each key's words."""
    key = recalled_choice(name, options, default)
    st.segmented_control(
        label,
        list(options),
        format_func=options.__getitem__,
        required=True,
        label_visibility="collapsed",
        size="medium",
        **bound(name, key),
    )
    return key


def property_select(name: str, default: str, **select: Any) -> Property:
    key = recalled_choice(name, PROPERTIES, default)
    st.selectbox(
        "Property",
        list(PROPERTIES),
        format_func=lambda each: PROPERTIES[each].name,
        label_visibility="collapsed",
        **select,
        **bound(name, key),
    )
    return PROPERTIES[key]
