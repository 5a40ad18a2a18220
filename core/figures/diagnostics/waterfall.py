"""One prediction, taken apart."""

import numpy as np
import pandas as pd
import plotly.graph_objects as go
from plotly.colors import hex_to_rgb

from ...analysis.explain.shapley import Explanation
from ...analysis.explain.why import SaltExplanation
from ...chem.drawing import data_address, drawing
from ...chem.salt import Salt
from ...features.pairs import SIDES
from ..numbers import Units, number
from ..style import GUIDE, HIGHLIGHT, LOWERS, NEUTRAL, RAISES, literal
from .plot import HEIGHT, Plot, Scale, framed, list_rows

_BARS = 11


def waterfall(
    explanation: Explanation, units: Units, typical: str = "typical compounds", part: str = "input"
) -> Plot:
    scale = Scale(explanation.target, units)
    bars = _bars(explanation.parts, scale, part)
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
        x=edges.repeat(3),
        y=(np.arange(len(edges))[:, None] + [0.3, 0.7, np.nan]).ravel(),
        mode="lines",
        line=GUIDE | {"dash": "solid", "width": 1},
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
    figure = framed(go.Figure([thread, bar, ends]), scale.title(), height=HEIGHT + 30)
    list_rows(figure, [f"<b>{typical.capitalize()}</b>", *bars["label"], "<b>Prediction</b>"])
    along = scores if scale.target.logarithmic else edges
    span = np.ptp(along) or 1.0
    figure.update_xaxes(scale.axis(values), range=[along.min() - 0.05 * span, along.max() + 0.3 * span])
    figure.update_layout(showlegend=False, bargap=0.25, margin_t=5)
    action = "multiplies the value by" if scale.target.logarithmic else "adds (red) or takes away (blue)"
    sentence = f"Read downwards: each bar is what one {part} {action}."
    start = pd.DataFrame({"input": [f"mean of {typical}"], "contribution": scale.target.scored(edges[:1])})
    table = _table(pd.concat([start, explanation.parts])[explanation.parts.columns], scale)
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
    labels = [
        f"{name.capitalize()}  <b>{scale.step(size, True)}</b>"
        for name, size in parts.loc[:, ["input", "contribution"]].to_numpy()
    ]
    figure = list_rows(framed(go.Figure(bar), height=110), labels).update_yaxes(tickfont_size=17)
    reach = 1.05 * sizes.abs().max() or 1.0
    figure.update_xaxes(range=[-reach, reach], visible=False).update_layout(margin={"t": 0, "b": 0})
    figure.add_vline(0, line=GUIDE | {"dash": "solid"})
    sentence = "Pairing is what neither ion explains alone."
    return Plot("Cation, anion and pairing", figure, sentence, _table(parts, scale))


def painted_groups(explanation: SaltExplanation, salt: Salt, units: Units) -> Plot:
    scale, atoms = Scale(explanation.by_input.target, units), np.concatenate(explanation.atoms)
    # The root keeps the lesser groups visible beside the strongest.
    depths = 0.8 * np.sqrt(np.abs(atoms) / (np.abs(atoms).max() or 1.0))
    paint = {
        atom: (*(part / 255 for part in hex_to_rgb(RAISES if size > 0 else LOWERS)), float(depth))
        for atom, (size, depth) in enumerate(zip(atoms, depths, strict=True))
    }
    picture = {"x": 0.5, "y": 0.5, "sizex": 1, "sizey": 1, "xanchor": "center", "yanchor": "middle"}
    figure = framed(go.Figure(go.Scatter(showlegend=False)), height=215).update_layout(
        margin_b=36, dragmode=False
    )
    # Dark ink on a white card in either theme, since the downloaded picture is always on white.
    svg = drawing(salt, 460, 160, paint).replace("currentColor", "black")
    figure.add_layout_image(source=data_address(svg), **picture).update_layout(plot_bgcolor="white")
    present = explanation.groups.query("atoms > 0").sort_values("contribution", key=np.abs, ascending=False)
    largest = f"Largest: {present['group'].iloc[0]}, {scale.step(present['contribution'].iloc[0], True)}"
    figure.add_annotation(
        text=largest, x=0.5, y=0, xref="paper", yref="paper", yanchor="top", yshift=-10, showarrow=False
    )
    figure.update_xaxes(visible=False).update_yaxes(visible=False)
    sentence = "Red group counts raise it, blue ones lower it."
    return Plot("Groups", figure, sentence, _table(present, scale))


def _table(parts: pd.DataFrame, scale: Scale) -> pd.DataFrame:
    return parts.rename(columns={"contribution": scale.error_title("contribution")})


def _bars(parts: pd.DataFrame, scale: Scale, part: str) -> pd.DataFrame:
    """The largest parts, then the others summed for each ion."""
    parts = parts[parts["contribution"] != 0]
    count = _BARS if len(parts) > _BARS + 2 else len(parts)
    bars = []
    columns = ["input", "value", "typical", "contribution", "largest"]
    for name, value, typical, size, largest in parts.reindex(columns=columns)[:count].to_numpy():
        own, usual = (_reading(scale.input_values(name, v)) for v in (value, typical))
        label, hover = scale.input_label(name), literal(scale.input_title(name))
        if np.isfinite(value):
            label, hover = f"{label} = {own}", f"{hover}<br>{own} here, typically {usual}"
        if pd.notna(largest):
            hover = f"{hover}<br>largest part: {literal(largest)}"
        bars.append((label, hover, size))
    rest = parts[count:]
    side = rest["input"].str.split(":").str[0]
    for name, own in rest.groupby(side.where(side.isin(SIDES), "")):
        label = " ".join(f"{len(own)} other {name} {part}{'s' * (len(own) > 1)}".split())
        bars.append((f"<i>{label}</i>", label, own["contribution"].sum()))
    return pd.DataFrame(bars, columns=["label", "hover", "contribution"]).astype({"contribution": float})


def _reading(value: float) -> str:
    return number(value, 0 if float(value).is_integer() else None)
