"""The criteria's widgets. The address holds the criteria as text, and every widget edits that."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import streamlit as st

from ...analysis.screening.criteria import COMMERCIAL, FILTERS, LIQUID, PRESETS, Criteria
from ...analysis.screening.limits import Limit
from ...chem.traits import HYDROPHOBIC_RULE, PFAS_RULE
from ...data.measurements import installed
from ...errors import InputError
from ...figures.numbers import Units
from ...properties import CONDITIONS, PROPERTIES, Conditions, T
from ..address import bound, keep, recall
from ..messages import plain, show_error
from .ions import switch

_PROBLEM = "criteria_problem"


def recalled_criteria() -> Criteria:
    try:
        criteria = Criteria.parse([recall("where", LIQUID)], recall("outside", "0") == "1")
    except InputError as error:
        show_error(f"The criteria in the address were not used. {error}")
        return Criteria(liquid=True)
    if COMMERCIAL in criteria.filters and not installed():
        show_error("Sold commercially was not applied: it needs the measurements.")
        return replace(criteria, filters=tuple(name for name in criteria.filters if name != COMMERCIAL))
    return criteria


def criteria_panel(criteria: Criteria, conditions: Conditions, units: Units) -> None:
    st.session_state["criteria"] = criteria
    st.selectbox(
        "Preset",
        PRESETS,
        None,
        lambda name: PRESETS[name].label,
        key="preset",
        on_change=_apply_preset,
        placeholder="Start from a preset",
        label_visibility="collapsed",
    )
    st.checkbox(
        liquid_label(conditions, units),
        **_editing(LIQUID, criteria.liquid, lambda now, on: replace(now, liquid=on)),
    )
    st.pills(
        "Structure",
        [name for name in FILTERS if name != COMMERCIAL or installed()],
        selection_mode="multi",
        format_func=lambda name: FILTERS[name].label,
        label_visibility="collapsed",
        **_editing("filters", list(criteria.filters), _with_filters),
    )
    for limit in criteria.limits:
        _limit_input(limit, units)
    if problem := st.session_state.pop(_PROBLEM, None):
        show_error(problem)
    st.selectbox(
        "Add a property",
        [key for key in PROPERTIES if key not in {limit.key for limit in criteria.limits}],
        index=None,
        format_func=lambda key: PROPERTIES[key].name,
        placeholder="Add a property",
        label_visibility="collapsed",
        **_editing(
            "added", None, lambda now, key: replace(now, limits=(*now.limits, Limit(key))) if key else now
        ),
    )
    switch("Include pairs outside the domain", "outside", "Salts unlike any that a model learned from.")
    st.caption(plain(f"{PFAS_RULE} Hydrophobic is a rule of thumb."), help=HYDROPHOBIC_RULE)


def liquid_label(conditions: Conditions, units: Units) -> str:
    return f"Liquid at {units.quantity(CONDITIONS[T], float(conditions[T]))}"


def _limit_input(limit: Limit, units: Units) -> None:
    entry, key = PROPERTIES[limit.key], limit.key

    def editing(part: str, value: Any, change: Callable[[Any], Limit | None]) -> dict[str, Any]:
        def edit(now: Criteria, new: Any) -> Criteria:
            limits = (change(new) if each.key == key else each for each in now.limits)
            return replace(now, limits=tuple(filter(None, limits)))

        return _editing(f"{key}_{part}_{units.temperature}", value, edit)

    def box(label: str, value: float | None, change: Callable[[Any], Limit], shifts: bool = True) -> None:
        scale = units if shifts else Units("K")
        st.number_input(
            f"{entry.name}, {label}",
            value=None,
            step=10.0 ** -(entry.decimals or 0),
            format="%g",
            placeholder=label,
            icon=None if shifts else ":material/exposure:",
            label_visibility="collapsed",
            **editing(
                label,
                None if value is None else round(float(scale.shown(entry, value)), 8),
                lambda new: change(None if new is None else round(scale.stored(entry, new), 8)),
            ),
        )

    with st.container(gap=None):
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", wrap=False):
            st.markdown(f"**{units.title(entry)}**", width="stretch")
            st.toggle("Target", **editing("mode", limit.is_target, limit.as_target))
            remove = editing("remove", None, lambda _: None)["on_change"]
            st.button("✕", f"remove_{key}", f"Remove {entry.name.lower()}", remove, type="tertiary")
        with st.container(horizontal=True, gap="xsmall", wrap=False):
            if limit.is_target:
                target, tolerance = limit.target
                box(
                    "target", target, lambda new: Limit.around(key, target if new is None else new, tolerance)
                )
                box("tolerance", tolerance, lambda new: Limit.around(key, target, new or 0), shifts=False)
            else:
                box("from", limit.low, limit.with_low)
                box("to", limit.high, limit.with_high)


def _editing(name: str, value: Any, edit: Callable[[Criteria, Any], Criteria]) -> dict[str, Any]:
    """Arguments for a widget that shows `value`. A change that cannot stand is explained and undone."""

    def written(new: Any) -> str:
        now = st.session_state["criteria"]
        try:
            now = st.session_state["criteria"] = edit(now, new)
        except InputError as error:
            st.session_state[_PROBLEM] = error
        return ",".join(now.terms)

    return bound("where", value, written, f"_{name}")


def _with_filters(now: Criteria, names: list[str]) -> Criteria:
    """Choosing protic lets go of aprotic, and so on."""
    added = {FILTERS[name].trait for name in names if name not in now.filters}
    kept = [name for name in names if name not in now.filters or FILTERS[name].trait not in added]
    return replace(now, filters=tuple(kept))


def _apply_preset() -> None:
    if name := st.session_state["preset"]:
        keep("where", ",".join(Criteria.parse([PRESETS[name].terms]).terms))
        for column in CONDITIONS:
            keep(column, f"{float(PRESETS[name].conditions[column]):g}")
        st.session_state["preset"] = None
