"""Diagnostic panels for any model. `name` keeps a panel's widgets and downloads apart from others'."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import pandas as pd
import streamlit as st

from ..analysis.explain.inputs import Diagnostics, Target
from ..analysis.explain.shapley import Explanation
from ..features.pairs import SIDES
from ..figures.diagnostics import accuracy, reliance, trust
from ..figures.diagnostics.plot import Plot, Scale
from ..figures.diagnostics.waterfall import waterfall
from ..figures.numbers import Units
from ..properties import CONDITIONS
from .messages import plain
from .plots import show_plot

RELIANCE, TRUST, ACCURACY = "What it relies on", "Where it can be trusted", "How good it is"


def diagnostics_panel(
    diagnostics: Diagnostics, units: Units, name: str, why: Callable[[], Explanation] | None = None
) -> None:
    """Every panel that the tables allow, one at a time. `why` runs only when chosen, and may draw widgets."""
    panels: dict[str, Callable[[], None]] = {
        title: partial(panel, diagnostics, units, name)
        for title, table, panel in (
            (ACCURACY, "scores", accuracy_panel),
            (RELIANCE, "shap", reliance_panel),
            (TRUST, "williams", trust_panel),
        )
        if table in diagnostics.tables
    }
    if why:
        panels["Why this prediction"] = lambda: show(waterfall(why(), units), name, diagnostics.target)
    chosen = st.segmented_control(
        "Diagnostics",
        list(panels),
        default=ACCURACY,
        required=True,
        key=f"{name}_panel",
        label_visibility="collapsed",
    )
    panels[chosen]()


def reliance_panel(diagnostics: Diagnostics, units: Units, name: str) -> None:
    tables = diagnostics.tables
    first = [CONDITIONS[c].key if c in CONDITIONS else c for c in tables["shap"]["input"].unique()[:2]]
    headline(f"It relies most on “{'” and “'.join(first)}”")
    _in_pairs(
        [reliance.shap_bar(diagnostics, units), reliance.beeswarm(diagnostics, units)],
        name,
        diagnostics.target,
        (4, 5),
    )
    rankings = {"permutation": reliance.permutation, "correlations": reliance.relevancy}
    _in_pairs(
        [plot(diagnostics, units) for table, plot in rankings.items() if table in tables],
        name,
        diagnostics.target,
    )
    if "curves" in tables:
        _one_input(diagnostics, units, name)


@st.fragment
def _one_input(diagnostics: Diagnostics, units: Units, name: str) -> None:
    curved = set(diagnostics.tables["curves"]["input"])
    with st.container(horizontal=True, vertical_alignment="bottom"):
        column = st.selectbox(
            "Follow one input",
            [column for column in diagnostics.tables["shap"]["input"].unique() if column in curved],
            format_func=Scale(diagnostics.target, units).input_title,
            key=f"{name}_input",
            width=420,
        )
        centred = st.toggle("Centre the ICE curves", key=f"{name}_centred")
    plots = [
        reliance.dependence(diagnostics, units, column),
        reliance.ice(diagnostics, units, column, centred),
    ]
    _in_pairs(plots, name, diagnostics.target)


def trust_panel(diagnostics: Diagnostics, units: Units, name: str, place: pd.Series | None = None) -> None:
    """`place` marks her compound by its `leverage` and `distance`."""
    if place is None:
        counts = diagnostics.tables["statuses"]["points"]
        headline(f"{counts[0] / counts.sum():.0%} of the points are valid")
    _in_pairs(
        [plot(diagnostics, units, place) for plot in (trust.williams, trust.distances)],
        name,
        diagnostics.target,
    )
    st.table(trust.zone_table(diagnostics, units).map(plain), hide_index=True)


def accuracy_panel(diagnostics: Diagnostics, units: Units, name: str) -> None:
    scores, tables = accuracy.score_table(diagnostics, units), diagnostics.tables
    count, *places = st.columns([3, 3, 4, 4, 3])
    compounds, rows = (tables["scores"][column][0] for column in ("compounds", "rows"))
    quiet: dict[str, Any] = {"delta_color": "off", "delta_arrow": "off"}
    count.metric("Tested while unseen", f"{compounds:,}", f"compounds, {rows:,} values", **quiet)
    for place, (score, texts) in zip(places, scores.items(), strict=True):
        beside = plain(f"baseline {texts['baseline']}") if "baseline" in texts else None
        place.metric(score, plain(texts["model"]), beside, help=_MEANINGS[score], **quiet)
    plots: list[tuple[str, Callable[..., Plot]]] = [
        ("parity", accuracy.parity),
        ("errors", accuracy.error_distribution),
        ("cumulative", accuracy.cumulative_error),
        ("calibration", accuracy.calibration),
        *(("families", partial(accuracy.family_boxes, side=side)) for side in SIDES),
    ]
    _in_pairs(
        [plot(diagnostics, units) for table, plot in plots if table in tables], name, diagnostics.target
    )
    for table, wide in (
        ("family_pairs", accuracy.family_map),
        ("temperature", accuracy.error_by_temperature),
    ):
        if table in tables:
            show(wide(diagnostics, units), name, diagnostics.target)


_MEANINGS = {
    "R²": "The share of the measurements' variance that the predictions explain.",
    "RMSE": "Root-mean-square error. Each compound weighs the same.",
    "MAE": "Mean absolute error. Each compound weighs the same.",
    "AAPRE": "Average absolute percent relative error (in K for temperatures). Tiny values dominate it.",
}


def headline(text: str) -> None:
    st.subheader(plain(text), anchor=False)


def show(plot: Plot, name: str, target: Target) -> None:
    layout = plot.figure.layout
    legend = layout.showlegend or (
        layout.showlegend is None and sum(t.showlegend is not False for t in plot.figure.data) > 1
    )
    plot.figure.update_layout(
        title={"text": plot.title, "x": 0, "y": 1, "yanchor": "top", "pad": {"t": 6}, "font": {"size": 17}},
        margin_t=58 if legend else 32,
    )
    show_plot(plot.figure, plot.sentence, plot.table, f"{name} {plot.title}", f"{target.name} · {plot.title}")


def _in_pairs(plots: Sequence[Plot], name: str, target: Target, widths: Sequence[int] = (1, 1)) -> None:
    for start in range(0, len(plots), 2):
        for place, plot in zip(st.columns(widths, gap="medium"), plots[start : start + 2], strict=False):
            with place:
                show(plot, name, target)
