"""A salt drawn back."""

from html import escape

import streamlit as st

from ..chem.salt import Salt
from ..figures.markup import formula, salt_picture
from ..names.labels import salt_label, salt_name


def show_salt(salt: Salt) -> None:
    """A small drawing with the salt's label and name beside it."""
    name = escape(salt_name(salt) or "") or formula(salt)
    st.html(
        f'<div class="understood">{salt_picture(salt, 300, 90)}'
        f'<div><b>{escape(salt_label(salt))}</b><br><span class="quiet">{name}</span></div></div>'
    )
