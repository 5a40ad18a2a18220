"""The first screenful of Predict."""

import re

import streamlit as st

from ..analysis.estimates import Estimates
from ..analysis.profile import Profile, profile
from ..chem.drawing import on_paper
from ..chem.salt import Salt
from ..features.pairs import Pairs
from ..figures import markup
from ..figures.liquid_range import liquid_range, range_sentence
from ..figures.numbers import Units
from ..figures.report import NOTES, report
from ..figures.sheet import facts, headline, profiles_table, property_sheet
from ..figures.verdict import conditions_text
from ..names.labels import salt_label
from ..properties import CONDITIONS, Conditions, T
from .conditions import condition_inputs, recalled_conditions
from .downloads import file_download, table_download
from .memory import remembered
from .messages import plain


def salt_estimates(salt: Salt) -> Estimates:
    return remembered("estimates", salt, lambda: Estimates(Pairs.of_salts([salt])))


def salt_profile(salt: Salt, conditions: Conditions) -> Profile:
    return profile(salt, salt_estimates(salt), conditions)


def conditions_menu(units: Units) -> Conditions:
    """Its label names the temperature, and any other condition that is not the usual one."""
    conditions = recalled_conditions()
    named = [
        column for column, entry in CONDITIONS.items() if column == T or conditions[column] != entry.default
    ]
    with st.popover(
        conditions_text(conditions, units, named), icon=":material/thermostat:", key="conditions"
    ):
        return condition_inputs(units)


def report_button(found: Profile, units: Units) -> None:
    stem = re.sub(r"[^A-Za-z0-9]+", "_", salt_label(found.salt)).strip("_")[:60]
    file_download(
        "Report", lambda: report(found, units), f"{stem}_report.html", icon=":material/description:"
    )


def show_profile(found: Profile, units: Units) -> None:
    st.html(headline(found, units))
    left, right = st.columns([0.335, 0.665], gap="medium")
    bar, sentence = liquid_range(found, units), range_sentence(found, units)
    with left:
        st.html(markup.ion_cards(found.salt) + facts(found))
        st.html(f'<div class="range"><b>{sentence}</b>{markup.image(bar, sentence)}</div>')
        with st.container(horizontal=True, vertical_alignment="center"):
            with st.popover("How to read this", type="tertiary"):
                st.markdown("\n".join(f"- {plain(note)}" for note in NOTES))
            st.space("stretch")
            file_download(
                "Picture", lambda: on_paper(bar), "liquid_range.svg", type="tertiary", icon=":material/image:"
            )
            table_download(lambda: profiles_table([found], units), "properties")
    right.html(property_sheet(found, units))
