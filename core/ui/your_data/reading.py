"""How her table was read: the questions that it leaves open, and the means to correct the rest."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

import streamlit as st

from ...errors import InputError
from ...properties import CONDITIONS, PROPERTIES
from ...tables.columns import NONE, column_unit, quantity_columns, spoken
from ...tables.headers import STRUCTURE_ROLES
from ...tables.limits import ROWS_ABOVE_HEADER
from ...tables.numbers import DECIMAL_MARKS
from ...tables.questions import Question
from ...tables.units import UNITS
from ..messages import plain
from .source import Source

_MOST_BUTTONS, _PREVIEW_ROWS = 12, 8


@contextmanager
def questions(source: Source) -> Iterator[None]:
    """Ends the block with the question that stopped it, above the top of her table."""
    try:
        yield
    except Question as question:
        with st.container(border=True):
            st.subheader(plain(str(question)), anchor=False)
            if len(question.choices) > _MOST_BUTTONS:
                _select(source, "Column", question.topic, question.role, question.choices, None)
            else:
                with st.container(horizontal=True):
                    for place, choice in enumerate(question.choices):
                        answer = question.topic, question.role, choice
                        st.button(plain(choice), f"answer_{place}", on_click=source.answer, args=answer)
        if question.topic != "sheet":
            st.dataframe(source.table.head(_PREVIEW_ROWS).astype("str"), hide_index=True, placeholder="")


def corrections(source: Source) -> None:
    """Stays on the page when reading fails, since a wrong answer may be the cause."""
    panel = st.popover("Columns and units", icon=":material/tune:", key="corrections", on_change="rerun")
    if not panel.open:
        return
    with panel, st.container(width=620):
        try:
            about, names = source.table.attrs, list(source.table.columns)
        except InputError:
            about, names = {"header_row": source.header_row}, []
        with st.container(horizontal=True):
            if len(about.get("sheets", ())) > 1:
                _select(source, "Sheet", "sheet", "", about["sheets"], about["sheet"])
            rows = range(ROWS_ABOVE_HEADER + 1)
            _select(source, "Header row (0 for none)", "header_row", "", rows, about.get("header_row"))
            _select(source, "Decimal mark", "decimal", "", list(DECIMAL_MARKS), source.decimal, "as written")
        if names:
            _roles(source, names)
        if source.sheet is not None:
            st.button("Forget my answers", on_click=source.answer, args=("sheet", "", None), type="tertiary")


def _roles(source: Source, names: list[str]) -> None:
    found = dict(source.columns)
    with suppress(InputError):
        found |= source.salts.columns
    for role in UNITS:
        with suppress(InputError):
            found |= quantity_columns(source.table, [role], source.answers)
    with st.container(horizontal=True):
        for role in STRUCTURE_ROLES:
            _select(source, role.capitalize(), "column", role, names, found.get(role))
    usual = [condition.key for condition in CONDITIONS.values()][:2]
    absent = [role for role in UNITS if role not in found and role not in usual]
    for role in [role for role in UNITS if role not in absent]:
        with st.container(horizontal=True):
            name = found.get(role, NONE)
            _select(source, _title(role), "column", role, [NONE, *names], name)
            if name != NONE and len(UNITS[role]) > 1:
                _select(source, "Unit", "unit", role, UNITS[role], column_unit(name, role, source.answers))
    with st.container(horizontal=True):
        if other := st.selectbox("Another quantity", absent, None, _title, placeholder="Choose"):
            _select(source, "Its column", "column", other, names, None)


def _title(role: str) -> str:
    return f"Your {spoken(role)}" if role in PROPERTIES else role.capitalize()


def _select(
    source: Source, label: str, topic: str, role: str, options: Sequence[Any], now: Any, blank: str = "Choose"
) -> None:
    key = f"reading_{label}_{topic}_{role}"
    now = st.session_state[key] = now if now in options else None

    def changed() -> None:
        choice = st.session_state[key]
        if choice is not None or topic == "decimal":
            source.answer(topic, role, choice)

    st.selectbox(
        label,
        options,
        None if now is None or topic == "decimal" else 0,
        key=key,
        on_change=changed,
        placeholder=blank,
    )
