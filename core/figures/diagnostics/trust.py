"""Where a model can be trusted. `place` is her compound's `leverage` and `distance`."""

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from ...analysis.explain.inputs import Diagnostics, Limits
from ...analysis.explain.trust import RESIDUAL_LIMIT, STATUSES, ZONES
from ..numbers import Units
from ..style import ACCENT, BAD, GUIDE, HIGHLIGHT, WARNING, colour, log_axis
from .plot import Plot, Scale, dots, framed

_HERS = {"color": HIGHLIGHT, "width": 3}


def williams(diagnostics: Diagnostics, units: Units, place: pd.Series | None = None) -> Plot:
    points, warning = diagnostics.tables["williams"], _limits(diagnostics).leverage
    counts = diagnostics.tables["statuses"].set_index("status")["points"]
    figure = go.Figure()
    for status, shade in zip(STATUSES, (ACCENT, colour(2), BAD), strict=True):
        own = points[points["status"] == status]
        cloud = dots(own, own["leverage"], own["residual"], shade, name=f"{counts[status]:,} {status}")
        # Plotly leaves an empty trace, and so its count, out of the legend.
        figure.add_trace(cloud if len(own) else cloud.update(x=[None], y=[None]))
    framed(figure, "Leverage", "Standardised residual")
    for side in (-1, 1):
        figure.add_hline(side * RESIDUAL_LIMIT, line=GUIDE)
    marks = [_mark(figure, warning, f"h* = {warning:.2g}", GUIDE, top=False, logarithmic=True)]
    if place is not None:
        marks.append(_mark(figure, place["leverage"], "<b>yours</b>", _HERS, top=True, logarithmic=True))
    span = np.array([*points["leverage"], *marks])
    figure.update_xaxes(log_axis(span), range=np.log10([0.8 * span.min(), 2 * span.max()]))
    figure.update_layout(showlegend=True, legend_itemsizing="constant")
    sentence = "Right of h*: unusual inputs. Outside ±3: a suspect value."
    return Plot("Williams plot", figure, sentence, points.drop(columns="compound", errors="ignore"))


def distances(diagnostics: Diagnostics, units: Units, place: pd.Series | None = None) -> Plot:
    table, limits = diagnostics.tables["distances"], _limits(diagnostics)
    bounds = limits.distance_95, limits.distance_99
    shades = np.array([ACCENT, WARNING, BAD])[np.searchsorted(bounds, table["distance"])]
    bar = go.Bar(x=table["distance"], y=table["compounds"], marker_color=shades, name="")
    figure = framed(go.Figure(bar), "Distance from the training set (scaled inputs)", "Compounds")
    for bound, name, side in zip(bounds, ("95%", "99%"), ("left", "right"), strict=True):
        figure.add_vline(bound, line=GUIDE, annotation_text=name, annotation_position=side)
    if place is not None:
        _mark(figure, place["distance"], "<b>yours</b>", _HERS, top=True)
    sentence = "Beyond the dashed lines, few training compounds are as unusual."
    return Plot(
        "Distance plot",
        figure.update_layout(bargap=0.05, yaxis_range=[0, 1.15 * table["compounds"].max()]),
        sentence,
        table,
    )


def zone_table(diagnostics: Diagnostics, units: Units) -> pd.DataFrame:
    scale, zones = Scale(diagnostics.target, units), diagnostics.tables["zones"]
    return pd.DataFrame(
        {
            "Distance": zones["zone"],
            "Compounds": zones["compounds"].map("{:,}".format),
            "Mean error when unseen": [
                scale.error(e) if np.isfinite(e) else "too few" for e in zones["mean"]
            ],
        }
    )


def standing(diagnostics: Diagnostics, place: pd.Series) -> str:
    limits = _limits(diagnostics)
    side = "above" if place["leverage"] > limits.leverage else "below"
    zone = ZONES[np.searchsorted([limits.distance_95, limits.distance_99], place["distance"])]
    return f"leverage {place['leverage']:.2g} is {side} h*, and distance {place['distance']:.1f} is {zone}"


def _limits(diagnostics: Diagnostics) -> Limits:
    assert diagnostics.limits, "these tables are only made where there are limits"
    return diagnostics.limits


def _mark(figure: go.Figure, x: float, text: str, line: dict, top: bool, logarithmic: bool = False) -> float:
    """On a logarithmic axis Plotly places a line by its value, and a label by its logarithm."""
    figure.add_vline(x, line=line)
    figure.add_annotation(
        x=np.log10(x) if logarithmic else x,
        y=int(top),
        yref="paper",
        text=text,
        showarrow=False,
        xanchor="left",
        xshift=3,
        font_color=line["color"] if top else None,
    )
    return x
