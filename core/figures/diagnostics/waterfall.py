"""One prediction, taken apart."""

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from ...analysis.explain.shapley import Explanation
from ...features.pairs import SIDES
from ..numbers import Units, number
from ..style import GUIDE, HIGHLIGHT, LOWERS, NEUTRAL, RAISES, literal, styled
from .plot import HEIGHT, Plot, Scale, list_rows

_BARS = 9


def waterfall(explanation: Explanation, units: Units, typical: str = "typical compounds") -> Plot:
    scale = Scale(explanation.target, units)
    bars = _bars(explanation.parts, scale)
    scores = explanation.base + np.concatenate([[0], bars["contribution"].cumsum()])
    values = scale.target.unscored(scores)
    edges, rows = scale.shown(values), np.arange(1, len(bars) + 1)
    bar = go.Bar(
        y=rows,
        base=np.minimum(edges[:-1], edges[1:]),
        x=np.abs(np.diff(edges)),
        orientation="h",
        marker_color=np.where(bars["contribution"] > 0, RAISES, LOWERS),
        text=bars["contribution"].map(scale.step),
        textposition="outside",
        constraintext="none",
        cliponaxis=False,
        hovertext=bars["hover"],
        hoverinfo="text",
    )
    thread = go.Scatter(
        x=edges.repeat(2),
        y=np.arange(len(edges) + 1).repeat(2)[1:-1],
        mode="lines",
        line=GUIDE | {"dash": "dot", "width": 1},
        hoverinfo="skip",
    )
    ends = go.Scatter(
        x=edges[[0, -1]],
        y=[0, len(edges)],
        mode="markers+text",
        marker={"color": [NEUTRAL, HIGHLIGHT], "size": 13, "symbol": "diamond"},
        text=[f" <b>{literal(scale.quantity(value))}</b>" for value in values[[0, -1]]],
        textposition="middle right",
        cliponaxis=False,
        hoverinfo="skip",
    )
    figure = styled(go.Figure([thread, bar, ends]), scale.title(), height=HEIGHT + 30)
    list_rows(figure, [f"<b>{typical.capitalize()}</b>", *bars["label"], "<b>Prediction</b>"])
    along = scores if scale.target.logarithmic else edges
    span = np.ptp(along) or 1.0
    figure.update_xaxes(scale.axis(values), range=[along.min() - 0.05 * span, along.max() + 0.3 * span])
    figure.update_layout(showlegend=False, bargap=0.25, margin_t=5)
    action = "multiplies" if scale.target.logarithmic else "raises (red) or lowers (blue)"
    sentence = (
        f"Read downwards from the mean of {typical}: each bar is how much one input {action} the value."
    )
    table = explanation.parts.rename(columns={"contribution": scale.error_title("contribution")})
    return Plot("SHAP waterfall", figure, sentence, table)


def shares(explanation: Explanation, units: Units) -> Plot:
    scale, parts = Scale(explanation.target, units), explanation.parts
    sizes = parts["contribution"]
    bar = go.Bar(
        x=sizes,
        orientation="h",
        marker_color=np.where(sizes > 0, RAISES, LOWERS),
        hoverinfo="skip",
    )
    unit = "" if scale.target.logarithmic else f" {literal(scale.unit)}"
    labels = [
        f"{name.capitalize()}  <b>{scale.step(size)}{unit}</b>"
        for name, size in parts.loc[:, ["input", "contribution"]].to_numpy()
    ]
    figure = list_rows(styled(go.Figure(bar), height=110), labels).update_yaxes(tickfont_size=17)
    reach = 1.05 * sizes.abs().max() or 1.0
    figure.update_xaxes(range=[-reach, reach], visible=False).update_layout(margin={"t": 0, "b": 0})
    figure.add_vline(0, line=GUIDE | {"dash": "solid"})
    sentence = "What each ion does when swapped into typical salts; the pairing is the rest."
    table = parts.rename(columns={"input": "part", "contribution": scale.error_title("contribution")})
    return Plot("Cation, anion and pairing", figure, sentence, table)


def _bars(parts: pd.DataFrame, scale: Scale) -> pd.DataFrame:
    """The largest parts, then the others summed for each ion."""
    parts = parts[parts["contribution"] != 0]
    count = _BARS if len(parts) > _BARS + 2 else len(parts)
    bars = []
    for name, value, typical, size in parts[["input", "value", "typical", "contribution"]][:count].to_numpy():
        own, usual = (_reading(scale.input_values(name, v)) for v in (value, typical))
        label, hover = scale.input_label(name), literal(scale.input_title(name))
        if np.isfinite(value):
            label, hover = f"{label} = {own}", f"{hover}<br>{own} here, typically {usual}"
        bars.append((label, hover, size))
    rest = parts[count:]
    side = rest["input"].str.split(":").str[0]
    for name, own in rest.groupby(side.where(side.isin(SIDES), "")):
        label = " ".join(f"{len(own)} other {name} inputs".split())
        bars.append((f"<i>{label}</i>", label, own["contribution"].sum()))
    return pd.DataFrame(bars, columns=["label", "hover", "contribution"]).astype({"contribution": float})


def _reading(value: float) -> str:
    return number(value, 0 if float(value).is_integer() else None)
