"""What a model relies on."""

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from ...analysis.explain.inputs import Diagnostics
from ..numbers import Units
from ..style import ACCENT, DIVERGING, GUIDE, HIGHLIGHT, NEUTRAL, colour, translucent
from .plot import Plot, Scale, dots, framed, list_rows

_ROWS = 12


def shap_bar(diagnostics: Diagnostics, units: Units) -> Plot:
    scale, shap = Scale(diagnostics.target, units), diagnostics.tables["shap"]
    means = shap["contribution"].abs().groupby(shap["input"], sort=False).mean().reset_index(name="mean_size")
    figure = _ranking(scale, means, [go.Bar(x=means["mean_size"])], scale.error_title("Mean |SHAP|"))
    return Plot(
        "SHAP importance", figure, "The longer the bar, the more that input moves a prediction.", means
    )


def beeswarm(diagnostics: Diagnostics, units: Units) -> Plot:
    scale, shap = Scale(diagnostics.target, units), diagnostics.tables["shap"]
    row, names = pd.factorize(shap["input"])
    # Points that would overlap fan out to either side of their row.
    cell = (60 * shap["contribution"] / (np.ptp(shap["contribution"]) or 1.0)).round()
    place = shap.groupby([row, cell]).cumcount()
    offset = (place + 1) // 2 * (-1) ** (place % 2)
    height = row + 0.38 * offset / offset.abs().groupby(row).transform("max").clip(lower=5)
    rank = shap.groupby("input")["value"].transform(_from_low_to_high)
    key = {
        "tickvals": [0, 1],
        "ticktext": ["low", "high"],
        "thickness": 10,
        "title": "Input",
        "len": 0.7,
        "xpad": 0,
    }
    shades = {"colorscale": DIVERGING, "cmin": 0, "cmax": 1, "colorbar": key}
    figure = go.Figure()
    for chosen, marker in (
        (rank.isna(), {"color": NEUTRAL}),
        (rank.notna(), {"color": rank.dropna(), **shades}),
    ):
        cloud = dots(shap[chosen], shap["contribution"][chosen], height[chosen], None, showlegend=False)
        figure.add_trace(
            cloud.update(
                marker=marker | {"size": 5, "opacity": 0.9}, hovertemplate="%{x:.3~g}<extra></extra>"
            )
        )
    framed(figure, scale.error_title("SHAP")).add_vline(0, line=GUIDE)
    list_rows(figure, [scale.input_label(name) for name in names])
    sentence = "One dot a compound: red on the right means more of it raises the value."
    return Plot("SHAP beeswarm", figure, sentence, shap)


def dependence(diagnostics: Diagnostics, units: Units, name: str) -> Plot:
    scale, shap = Scale(diagnostics.target, units), diagnostics.tables["shap"]
    own = shap[shap["input"] == name]
    figure = go.Figure(dots(own, scale.input_values(name, own["value"]), own["contribution"], ACCENT))
    framed(figure, scale.input_title(name), scale.error_title("SHAP")).add_hline(0, line=GUIDE)
    sentence = "One dot a compound; vertical scatter shows interactions."
    return Plot("SHAP dependence", figure, sentence, own)


def ice(diagnostics: Diagnostics, units: Units, name: str, centred: bool = False) -> Plot:
    scale, curves = Scale(diagnostics.target, units), diagnostics.tables["curves"]
    scores = curves[curves["input"] == name].pivot(index="value", columns="curve", values="score")
    scores = scores.add_prefix("curve ").assign(mean=scores.mean(axis=1))
    lines = scores - scores.iloc[0] if centred else scale.shown(scores.apply(scale.target.unscored))
    x, each = scale.input_values(name, lines.index.to_numpy()), lines.drop(columns="mean").to_numpy().T
    # One trace with gaps draws much faster than a trace a curve.
    thin = go.Scatter(
        x=np.tile([*x, np.nan], len(each)),
        y=np.pad(each, ((0, 0), (0, 1)), constant_values=np.nan).ravel(),
        line={"color": translucent(ACCENT, 0.45), "width": 1},
        name="one compound",
        hoverinfo="skip",
    )
    mean = go.Scatter(x=x, y=lines["mean"], line={"color": HIGHLIGHT, "width": 4}, name="partial dependence")
    title = scale.error_title("Change") if centred else scale.title("Predicted")
    figure = framed(go.Figure([thin, mean]), scale.input_title(name), title).update_traces(mode="lines")
    figure.update_layout(showlegend=False)
    if not centred:
        figure.update_yaxes(scale.axis(each))
    start = "The same curves from zero" if centred else "One compound a curve"
    sentence = f"{start}; the thick one is the mean."
    table = lines.set_axis(x).reset_index(names=scale.input_title(name))
    return Plot("Centred ICE" if centred else "ICE and partial dependence", figure, sentence, table)


def permutation(diagnostics: Diagnostics, units: Units) -> Plot:
    scale, table = Scale(diagnostics.target, units), diagnostics.tables["permutation"]
    top = table[:_ROWS]
    bar = go.Bar(x=top["rise"], error_x={"array": top["spread"], "color": NEUTRAL, "thickness": 1.5})
    figure = _ranking(scale, top, [bar], scale.error_title("Rise in MAE"))
    sentence = "How much worse the fit gets with one input shuffled."
    return Plot("Permutation importance", figure, sentence, table)


def relevancy(diagnostics: Diagnostics, units: Units) -> Plot:
    scale, table = Scale(diagnostics.target, units), diagnostics.tables["correlations"]
    top = table[:_ROWS]
    bars = [
        go.Bar(x=top["relevancy"], name="relevancy factor"),
        go.Bar(x=top["tau"], name="Kendall's τ", marker_color=colour(2)),
    ]
    figure = _ranking(scale, top, bars, "Correlation").update_xaxes(range=[-1, 1])
    figure.update_layout(legend={"x": 1, "xanchor": "right"})
    sentence = "Predictions rise (+) or fall (−) with the input, used or not."
    return Plot("Relevancy factor and Kendall's τ", figure, sentence, table)


def _ranking(scale: Scale, table: pd.DataFrame, bars: list[go.Bar], title: str) -> go.Figure:
    figure = framed(go.Figure(bars), title)
    figure.update_traces(orientation="h", hovertemplate="%{x:.3~g}<extra></extra>")
    figure.update_xaxes(exponentformat="none", nticks=5, tickangle=0)
    return list_rows(figure, [scale.input_label(name) for name in table["input"]])


def _from_low_to_high(values: pd.Series) -> pd.Series:
    ranks = values.rank() - values.rank().min()
    return ranks / (ranks.max() or 1.0)
