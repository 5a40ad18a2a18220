"""Structures and their names as HTML."""

from html import escape

import streamlit as st

from ..chem.drawing import data_address, drawing
from ..chem.salt import Salt
from ..names.labels import salt_label, salt_name


def show_salt(salt: Salt) -> None:
    """A small drawing with the salt's label and name beside it."""
    label, name = escape(salt_label(salt)), escape(salt_name(salt) or salt.formula)
    picture = data_address(drawing(salt, 300, 90))
    st.html(
        f'<div class="understood"><img src="{picture}" alt="Structure of {label}">'
        f'<div><b>{label}</b><br><span class="quiet">{name}</span></div></div>'
    )
