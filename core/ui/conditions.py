"""Widgets for the conditions, whose values follow her from page to page."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

import streamlit as st

from ..figures.numbers import Units
from ..properties import CONDITIONS, Conditions
from .address import bound, recall


def recalled_condition(column: str) -> float:
    """The default stands in for anything in the address that is not a possible value."""
    condition = CONDITIONS[column]
    with suppress(ValueError):
        if condition.accepts(value := float(recall(column, f"{condition.default:g}"))):
            return value
    return condition.default


def recalled_conditions() -> Conditions:
    return Conditions(**{column: recalled_condition(column) for column in CONDITIONS})


def condition_inputs(units: Units, columns: Iterable[str] = CONDITIONS) -> Conditions:
    """A number box for each of these conditions. Gives all the conditions, as she last set them."""
    for column in columns:
        condition = CONDITIONS[column]
        low, high = (_shown(units, column, limit) for limit in condition.limits)
        step = 5.0 if condition.default > 100 else 0.1
        st.number_input(
            units.title(condition), low, high, step=step, format="%g", **_bound(units, column, "box")
        )
    return recalled_conditions()


def condition_slider(units: Units, column: str, span: tuple[float, float], step: float) -> float:
    """`span` is in the product's units, and widens to hold her value."""
    value = recalled_condition(column)
    low, high = (_shown(units, column, end) for end in (min(span[0], value), max(span[1], value)))
    binding = _bound(units, column, f"slider_{low}_{high}")
    st.slider(units.title(CONDITIONS[column]), low, high, step=step, format="%g", **binding)
    return value


def _shown(units: Units, column: str, value: float) -> float:
    return round(float(units.shown(CONDITIONS[column], value)), 6)


def _bound(units: Units, column: str, widget: str) -> dict[str, Any]:
    condition = CONDITIONS[column]
    return bound(
        column,
        _shown(units, column, recalled_condition(column)),
        lambda value: f"{units.stored(condition, value):.8g}",
        f"_{widget}_{units.unit(condition)}",
    )
