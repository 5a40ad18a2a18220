"""How good a model is, on compounds that it never saw."""

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from ...analysis.explain.inputs import Diagnostics
from ...properties import T
from ..numbers import Units, number
from ..style import ACCENT, ANION, CATION, GUIDE, NEUTRAL, colour, literal
from .plot import HEIGHT, Plot, Scale, dots, framed, list_rows

_LINES = {"model": {"color": ACCENT, "width": 3}, "baseline": {"color": NEUTRAL, "width": 2}}


def score_table(diagnostics: Diagnostics, units: Units) -> pd.DataFrame:
    """As text: a row for the model, and one for the baseline if there is one."""
    scale, scores = Scale(diagnostics.target, units), diagnostics.tables["scores"].set_index("of")
    return pd.DataFrame(
        {
            "R²": [number(value, 4 if value > 0.99 else 3) for value in scores["r2"]],
            "RMSE": scores["rmse"].map(scale.error),
            "MAE": scores["mae"].map(scale.error),
            "AAPRE": [number(value) + "%" * bool(np.isfinite(value)) for value in scores["aapre"]],
        },
        scores.index,
    )


def parity(diagnostics: Diagnostics, units: Units) -> Plot:
    scale, points = Scale(diagnostics.target, units), diagnostics.tables["parity"]
    measured, predicted = scale.shown(points["value"]), scale.shown(points["predicted"])
    ends = [min(measured.min(), predicted.min()), max(measured.max(), predicted.max())]
    diagonal = go.Scatter(x=ends, y=ends, mode="lines", line=GUIDE, hoverinfo="skip")
    figure = go.Figure([dots(points, measured, predicted, ACCENT), diagonal], {"showlegend": False})
    titles = scale.title("Measured"), scale.title("Predicted")
    framed(figure, *titles).update_xaxes(scale.axis(ends)).update_yaxes(scale.axis(ends))
    table = points.filter(["label"]).assign(**dict(zip(titles, (measured, predicted), strict=True)))
    return Plot("Parity", figure, "The nearer to the diagonal, the better the prediction.", table)


def error_distribution(diagnostics: Diagnostics, units: Units) -> Plot:
    scale, table = Scale(diagnostics.target, units), diagnostics.tables["errors"]
    figure = go.Figure(go.Bar(x=table["error"], y=table["model"], name="model"), {"bargap": 0.05})
    if "baseline" in table:
        line = _LINES["baseline"] | {"shape": "hvh"}
        figure.add_scatter(x=table["error"], y=table["baseline"], name="baseline", mode="lines", line=line)
    framed(figure, scale.error_title("Predicted − measured"), "Compounds (%)")
    sentence = "A narrow peak at zero is best; the end bars hold all beyond."
    return Plot("Error distribution", figure, sentence, table)


def cumulative_error(diagnostics: Diagnostics, units: Units) -> Plot:
    scale, table = Scale(diagnostics.target, units), diagnostics.tables["cumulative"]
    lines = [
        go.Scatter(x=table[name], y=table["percent"], name=name, mode="lines", line=line)
        for name, line in _LINES.items()
        if name in table
    ]
    figure = framed(go.Figure(lines), scale.error_title("Absolute error"), "Compounds within it (%)")
    sentence = "Pick an error, and read off the share that stays within it."
    return Plot("Cumulative error", figure.update_yaxes(range=[0, 100]), sentence, table)


def calibration(diagnostics: Diagnostics, units: Units) -> Plot:
    table = diagnostics.tables["calibration"]
    diagonal = go.Scatter(x=[0, 100], y=[0, 100], mode="lines", line=GUIDE, hoverinfo="skip")
    held = go.Scatter(x=table["promised"], y=table["held"], line=_LINES["model"], name="")
    figure = go.Figure([diagonal, held], {"showlegend": False})
    framed(figure, "Interval (%)", "Measurements inside it (%)")
    at_90 = table.set_index("promised")["held"][90]
    figure.add_annotation(x=90, y=at_90, text=f"the 90% interval holds {at_90:.0f}%", ax=-130, ay=-10)
    sentence = "On the diagonal intervals are honest; below it, too narrow."
    return Plot("Interval calibration", figure, sentence, table)


def error_by_temperature(diagnostics: Diagnostics, units: Units) -> Plot:
    scale, table = Scale(diagnostics.target, units), diagnostics.tables["temperature"]
    lines = _LINES | {"bias": {"color": colour(2), "width": 2, "dash": "dot"}}
    x, counts = scale.input_values(T, table[T]), table["compounds"].map("{:,} compounds".format)
    traces = [
        go.Scatter(x=x, y=table[name], name=name, line=line, hovertext=counts, mode="lines+markers")
        for name, line in lines.items()
        if name in table
    ]
    figure = framed(go.Figure(traces), scale.input_title(T), scale.error_title("Mean error"))
    sentence = "The mean absolute error in 20-degree bands; a bias above zero means predictions run high."
    return Plot("Error against temperature", figure.add_hline(0, line=GUIDE), sentence, table)


def family_boxes(diagnostics: Diagnostics, units: Units, side: str) -> Plot:
    scale, families = Scale(diagnostics.target, units), diagnostics.tables["families"]
    table = families[families["side"] == side].sort_values("median")
    boxes = go.Box(
        y=np.arange(len(table)),
        lowerfence=table["p5"],
        q1=table["p25"],
        median=table["median"],
        q3=table["p75"],
        upperfence=table["p95"],
        orientation="h",
        marker_color=CATION if side == "cation" else ANION,
        hoverinfo="x",
    )
    figure = framed(go.Figure(boxes), scale.error_title("Absolute error"), height=HEIGHT + 40)
    list_rows(
        figure, [f"{literal(name)} ({count:,})" for name, count in table[["family", "compounds"]].to_numpy()]
    )
    sentence = "Boxes hold half of a family's salts (counted), whiskers 90%."
    return Plot(f"Error by {side} family", figure, sentence, table)


def family_map(diagnostics: Diagnostics, units: Units) -> Plot:
    scale, table = Scale(diagnostics.target, units), diagnostics.tables["family_pairs"]
    errors, counts = (
        table.pivot(index="cation_family", columns="anion_family", values=name)
        for name in ("mean", "compounds")
    )
    cells = go.Heatmap(
        z=errors,
        x=errors.columns,
        y=errors.index,
        customdata=counts,
        text=errors.map(lambda error: number(error, digits=2) if np.isfinite(error) else ""),
        texttemplate="%{text}",
        textfont_size=13,
        colorscale="YlOrRd",
        zmin=0,
        xgap=2,
        ygap=2,
        colorbar={"title": {"text": scale.error_title("MAE"), "side": "right"}, "thickness": 12},
        hoverongaps=False,
        hovertemplate="%{y} with %{x}: %{z:.3~g}, over %{customdata} salts<extra></extra>",
    )
    figure = framed(go.Figure(cells), "Anion family", "Cation family", 170 + 28 * max(len(errors), 4))
    figure.update_xaxes(showgrid=False).update_yaxes(showgrid=False, autorange="reversed")
    sentence = "Darker pairs of families are predicted worse; pairs with fewer than five salts are blank."
    return Plot("Error by pair of families", figure, sentence, table)
