"""The choices for training on her table, each filled in with a guess."""

from dataclasses import dataclass, replace

import pandas as pd
import streamlit as st

from ..analysis.fitting.layout import Layout, guess_layout, guess_structures, guess_target, numeric_columns
from ..analysis.fitting.plan import MAX_DESCRIPTORS, SCALES, VALIDATIONS, Plan, missing
from ..errors import InputError
from ..features.tabular.sets import FEATURES
from ..learners.tabular.catalogue import LEARNERS, SELECTORS
from ..tables.numbers import DECIMAL_MARKS
from .messages import plain

_SCALE_LABELS = dict(zip(SCALES, ("Automatic", "As it is", "Logarithm"), strict=True))


@dataclass(frozen=True)
class Guess:
    """Worked out once for a table, because reading names takes time."""

    numeric: list[str]
    structures: tuple[str, ...]

    @classmethod
    def of(cls, table: pd.DataFrame) -> "Guess":
        numeric = numeric_columns(table)
        return cls(numeric, guess_structures(table, numeric))


def train_form(table: pd.DataFrame, guess: Guess, table_key: str) -> tuple[Layout, Plan, str | None]:
    """Her columns, her plan and the decimal mark."""
    numeric = guess.numeric
    if not numeric:
        raise InputError("To train a model, the table needs a column of numbers to predict.")
    first, second, third = st.columns(3)
    usual = guess_target(numeric)
    target = first.selectbox(
        "Predict", numeric, numeric.index(usual) if usual else 0, key=f"{table_key}_target"
    )
    structures = second.multiselect(
        "From the structures in",
        [name for name in table.columns if name not in numeric],
        guess.structures,
        key=f"{table_key}_structures",
        placeholder="None: use numeric descriptors",
        help="Salts in any notation, or SMILES of surfactants, neutral molecules or metal complexes.",
    )
    layout = guess_layout(table, numeric, target, tuple(structures))
    others = [name for name in numeric if name != target]
    key = f"{table_key}_{numeric.index(target)}_{bool(structures)}"
    conditions = third.multiselect(
        "And the conditions",
        others,
        layout.conditions,
        key=f"{key}_conditions",
        placeholder="None",
        help="Numbers that vary for one compound, such as temperature, salinity or pH, in any unit.",
    )
    with st.expander("Learners, descriptors and validation"):
        plan = _plan(bool(structures))
        layout = _further_columns(table, layout, others, key)
        decimal = decimal_select(f"{table_key}_decimal")
    descriptors = tuple(
        name for name in layout.descriptors if name not in (*conditions, layout.group, layout.external)
    )
    return replace(layout, conditions=tuple(conditions), descriptors=descriptors), plan, decimal


def decimal_select(key: str) -> str | None:
    return st.selectbox(
        "Decimal mark", list(DECIMAL_MARKS), None, placeholder="Automatic", width=220, key=key
    )


def _plan(structures: bool) -> Plan:
    usual, (left, right) = Plan(), st.columns(2)
    offered = [key for key, learner in LEARNERS.items() if not missing(learner)]
    learners = left.multiselect("Learners", offered, usual.learners, lambda key: LEARNERS[key].label)
    for advice in sorted({missing(learner) for learner in LEARNERS.values()} - {""}):
        left.caption(plain(advice))
    features = right.multiselect(
        "Descriptors to compute",
        list(FEATURES),
        usual.features,
        lambda key: FEATURES[key].label,
        disabled=not structures,
    )
    places = st.columns([3, 1, 1, 1])
    selectors = [*SELECTORS, None]
    selector = places[0].selectbox(
        "Selector",
        selectors,
        selectors.index(usual.selector),
        lambda key: SELECTORS[key].label if key else "None: keep every descriptor",
    )
    counted = bool(selector and SELECTORS[selector].counted)
    count = places[1].number_input(
        "Descriptors to keep", 1, MAX_DESCRIPTORS, None, placeholder="Usual", disabled=not counted
    )
    trials = places[2].number_input(
        "Tuning trials",
        1,
        50,
        None,
        placeholder="Usual",
        help="Settings to try for each learner, inside each fold.",
    )
    scale = places[3].selectbox("Target's scale", SCALES, format_func=_SCALE_LABELS.__getitem__)
    wide, narrow = st.columns([5, 1])
    validations = wide.multiselect(
        "Validations",
        list(VALIDATIONS),
        format_func=VALIDATIONS.__getitem__,
        placeholder="All, but leave-one-out only up to 50 compounds",
    )
    repeats = narrow.number_input("Repeats", 1, 1000, usual.repeats)
    return Plan(
        features=tuple(features),
        learners=tuple(learners),
        selector=selector,
        count=count if counted else None,
        trials=trials,
        scale=scale,
        validations=tuple(validations) or None,
        repeats=repeats,
    )


def _further_columns(table: pd.DataFrame, layout: Layout, numeric: list[str], key: str) -> Layout:
    places, headers = st.columns([2, 1, 1]), list(table.columns)
    descriptors = places[0].multiselect(
        "Your own descriptors", numeric, layout.descriptors, key=f"{key}_descriptors", placeholder="None"
    )
    group = places[1].selectbox(
        "Keep together",
        headers,
        headers.index(layout.group) if layout.group else None,
        key=f"{key}_group",
        placeholder="Each compound",
        help="Rows that agree in this column, such as a ligand or a paper, stay on one side of every split.",
    )
    external = places[2].selectbox(
        "External set",
        headers,
        None,
        key=f"{key}_external",
        placeholder="A random fifth",
        help="A compound with “test”, “yes” or 1 in this column is kept out of all training.",
    )
    return replace(layout, descriptors=tuple(descriptors), group=group, external=external)
