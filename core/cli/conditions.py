"""The options for temperature and the other conditions, each of which may carry a unit."""

import argparse

from ..errors import InputError
from ..properties import CONDITIONS, Condition
from ..quoting import quoted


def add_condition_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("conditions")
    for condition in CONDITIONS.values():
        unit = condition.column.rpartition("_")[2]
        group.add_argument(
            f"--{condition.key}",
            metavar=unit,
            help=f"in {unit}, or with a unit; default: {condition.default:g}",
        )


def given_conditions(options: argparse.Namespace) -> dict[str, float]:
    """By column, in the column's unit."""
    return {
        column: _value(condition, text)
        for column, condition in CONDITIONS.items()
        if (text := getattr(options, condition.key)) is not None
    }


def _value(condition: Condition, text: str) -> float:
    """From 313.15, or from 40C."""
    import numpy as np

    from ..tables.numbers import read_value
    from ..tables.units import converted, find_unit

    value = read_value(text)
    unit = find_unit(value.unit or condition.unit, condition.key)
    if value.low != value.high or unit is None or "," in text:
        raise InputError(f"--{condition.key} takes a number in {condition.unit}, not {quoted(text)}.")
    if unit == "K" and value.low < condition.limits[0] and not value.unit:
        raise InputError(f"{condition.refusal(value.low)} For °C, write --temperature={text}C.")
    return round(float(converted(np.array(value.low), unit, condition.key)), 9)
