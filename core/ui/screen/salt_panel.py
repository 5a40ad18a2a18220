"""The chosen salt's properties, beside the map."""

from html import escape

import pandas as pd
import streamlit as st

from ...analysis.screening.tables import salt_rows
from ...chem.salt import Salt
from ...data.measurements import installed
from ...figures.numbers import Units
from ...names.labels import salt_label
from ...properties import CONDITIONS, PROPERTIES, Conditions
from ..address import kept
from ..memory import remembered
from ..shell import PAGES
from .cells import Row, liquid_answer, picture, value_and_note
from .criteria import liquid_label
from .shortlist import shortlist_button, traits_text


def salt_row(salt: Salt, keys: list[str], conditions: Conditions) -> Row:
    return salt_rows([salt], keys, conditions).to_dict("records")[0]


def salt_panel(salt: Salt, conditions: Conditions, units: Units) -> None:
    asked = (salt, conditions, installed())
    row = remembered("salt_panel", asked, lambda: salt_row(salt, list(PROPERTIES), conditions))
    lines = "".join(
        f"<tr><td>{entry.name} <small>{units.unit(entry)}</small></td>"
        f"<td>{'</td><td>'.join(value_and_note(row, entry, units))}</td></tr>"
        for entry in PROPERTIES.values()
        if pd.notna(row[entry.column])
    )
    with st.container(gap="xsmall", key="salt_panel"):
        st.html(
            f'<div class="salt-name">{escape(salt_label(salt))}</div>{picture(salt, 330, 90)}'
            f"<div>{liquid_label(conditions, units)}: {liquid_answer(row)}"
            f'<span class="quiet"> · {traits_text(salt)}</span></div>'
        )
        with st.container(horizontal=True, vertical_alignment="center"):
            shortlist_button(salt, "star", labelled=True)
            following = kept("unit", *CONDITIONS) | {"salt": salt_label(salt)}
            st.page_link(
                PAGES["Predict"],
                label="Open in Predict",
                icon=":material/arrow_forward:",
                query_params=following,
            )
        st.html(f'<table class="properties">{lines}</table>')
