"""The Diagnostics page's views of a shipped model and her salt."""

from collections.abc import Callable
from functools import partial

import pandas as pd
import streamlit as st

from ..analysis.estimates import Estimates
from ..analysis.explain.inputs import Diagnostics
from ..analysis.explain.shipped import named, place
from ..analysis.explain.store import DIAGNOSTICS, load_diagnostics
from ..analysis.explain.themes import by_theme
from ..analysis.explain.why import explain_salt
from ..chem.salt import Salt
from ..data.measurements import installed
from ..features.pairs import Pairs
from ..figures.diagnostics.plot import Scale
from ..figures.diagnostics.trust import standing
from ..figures.diagnostics.waterfall import painted_groups, shares, waterfall
from ..figures.numbers import Units, number
from ..models.domain import VERDICTS
from ..models.storage import EVALUATION, read_json, shipped_model
from ..names.labels import salt_label
from ..paths import TRAINED_MODELS
from ..properties import CONDITIONS, PROPERTIES, Conditions, Property
from ..turns import shared
from .choices import choice
from .diagnostics import (
    ACCURACY,
    RELIANCE,
    TRUST,
    accuracy_panel,
    headline,
    reliance_panel,
    show,
    trust_panel,
)
from .memory import remembered
from .messages import plain

_PARTS = {"theme": "Themes", "descriptor": "Descriptors"}
_STANDINGS = {
    "in training data": "is in the training data",
    "inside": "is inside the domain",
    "edge": "is at the edge of the domain",
    "outside": "is outside the domain",
    "not applicable": "does not have this property",
}


def why_view(entry: Property, salt: Salt, at: Conditions, units: Units) -> None:
    asked = (entry.key, salt, *(float(at[column]) for column in entry.conditions))
    with st.spinner("Taking the prediction apart…"):
        found = remembered("explanations", asked, partial(explain_salt, entry.key, salt, at))
    scale, whole = Scale(found.by_input.target, units), found.by_input
    state = " and ".join(units.quantity(CONDITIONS[column], float(at[column])) for column in entry.conditions)
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        headline(
            f"{entry.name}: {scale.quantity(whole.prediction)}{state and ' at '}{state}, against "
            f"{scale.quantity(float(whole.target.unscored(whole.base)))} for typical salts"
        )
        part = choice("Bars of the waterfall", "bars", _PARTS)
    left, right = st.columns([3, 2], gap="medium")
    with left:
        parts = by_theme(whole) if part == "theme" else whole
        show(waterfall(parts, units, "typical salts", part), entry.key, whole.target)
    with right:
        show(shares(found.by_ion, units), entry.key, whole.target)
        show(painted_groups(found, salt, units), entry.key, whole.target)


def reliance_view(entry: Property, salt: Salt, at: Conditions, units: Units) -> None:
    reliance_panel(_saved(entry.key), units, entry.key)


def trust_view(entry: Property, salt: Salt, at: Conditions, units: Units) -> None:
    diagnostics, pair = _with_names(entry.key), Pairs.of_salts([salt])
    hers, estimates = place(shipped_model(entry.key), pair).iloc[0], Estimates(pair)
    verdict = VERDICTS[estimates.at(entry.key, at).domain[0]]
    by_structure = VERDICTS[estimates.of(entry.key).verdicts[0]]
    cause = "" if verdict == by_structure else ", because few or no salts were measured at these conditions"
    headline(f"{salt_label(salt)} {_STANDINGS[verdict]}{cause}")
    st.text(f"Its {standing(diagnostics, hers)}.")
    trust_panel(diagnostics, units, entry.key, hers)
    _note_on_points(diagnostics)


def accuracy_view(entry: Property, salt: Salt, at: Conditions, units: Units) -> None:
    diagnostics = _with_names(entry.key)
    accuracy_panel(diagnostics, units, entry.key)
    scale, splits = (
        Scale(diagnostics.target, units),
        read_json(TRAINED_MODELS / entry.key / EVALUATION)["splits"],
    )
    table = pd.DataFrame(
        {
            "Tested on": name,
            "Salts": f"{split['salts']:,}",
            "MAE": scale.error(split["model"]["mae"]),
            "Baseline's MAE": scale.error(split["baseline"]["mae"]),
            "Inside the 90% interval": f"{number(100 * split['coverage'], 0)}%",
        }
        for name, split in splits.items()
    )
    st.table(table.map(plain), hide_index=True)
    st.caption(
        "The baseline is LightGBM on both ions' RDKit descriptors and the conditions, on the same folds."
    )
    _note_on_points(diagnostics)


VIEWS: dict[str, tuple[str, Callable[[Property, Salt, Conditions, Units], None]]] = {
    "why": ("Why this salt", why_view),
    "reliance": (RELIANCE, reliance_view),
    "trust": (TRUST, trust_view),
    "accuracy": (ACCURACY, accuracy_view),
}


def _note_on_points(diagnostics: Diagnostics) -> None:
    if "label" in diagnostics.tables["parity"]:
        st.caption("Each point is a salt's median measurement. Hover over it for the salt's name.")
    else:
        st.caption(
            "Each point is a salt's median measurement. Until the model's measurements are installed, points "
            "have no names, leverage comes in bands of ten salts, and fewer than ten past h* are not drawn."
        )


def _with_names(key: str) -> Diagnostics:
    return _named(key) if installed() else _saved(key)


@shared(len(PROPERTIES))
def _saved(key: str) -> Diagnostics:
    return load_diagnostics(TRAINED_MODELS / key / DIAGNOSTICS)


@shared(len(PROPERTIES))
def _named(key: str) -> Diagnostics:
    return named(_saved(key), shipped_model(key))
