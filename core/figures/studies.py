"""A study's scores as text, and its stored plots in the house style."""

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from ..analysis.studies import Plot, Series, Study
from .numbers import MISSING, number
from .style import GUIDE, colour, literal, log_axis, styled

_HEIGHT, _BAR_HEIGHT = 370, 22
_MOST_SVG_POINTS = 3000
COLUMNS = {
    "published": "Published",
    "ours": "Reproduced, paper's split",
    "product": "IL Screen, paper's split",
    "unseen": "Reproduced, unseen",
    "product_unseen": "IL Screen, unseen",
}


def figure_text(value: float | None) -> str:
    """Three digits, and a fourth for an R² that only it tells from one."""
    return MISSING if value is None else number(value, digits=4 if 0.99 < value < 1 else 3)


def score_table(study: Study) -> pd.DataFrame:
    """Without the columns that the study has no figure for."""
    table = pd.DataFrame(
        {"Method": score.method, "Measure": score.metric}
        | {title: figure_text(getattr(score, field)) for field, title in COLUMNS.items()}
        for score in study.scores
    )
    return table.loc[:, (table != MISSING).any()]


def plot_figure(plot: Plot) -> go.Figure:
    figure = go.Figure([_trace(series, colour(place)) for place, series in enumerate(plot.series)])
    titles, height = (literal(plot.x_title), literal(plot.y_title)), _HEIGHT
    if plot.series[0].kind == "bars":
        titles = (titles[1] or titles[0], "")
        bars = sum(len(list(series.x)) for series in plot.series)
        height = max(height, min(620, 110 + _BAR_HEIGHT * bars))
        figure.update_yaxes(autorange="reversed", type="category", dtick=1)
    if plot.diagonal:
        values = np.array([v for series in plot.series for v in (*series.x, *series.y)], float)
        ends = [np.nanmin(values), np.nanmax(values)]
        figure.add_scatter(x=ends, y=ends, mode="lines", line=GUIDE, showlegend=False, hoverinfo="skip")
    for mark in plot.x_marks:
        figure.add_vline(mark, line=GUIDE)
    for mark in plot.y_marks:
        figure.add_hline(mark, line=GUIDE)
    for axis, logarithmic in ((figure.layout.xaxis, plot.log_x), (figure.layout.yaxis, plot.log_y)):
        if logarithmic:
            axis.update(log_axis([value for trace in figure.data for value in trace[axis.plotly_name[0]]]))
    legend = len(plot.series) > 1
    title = {
        "text": literal(plot.title),
        "x": 0,
        "y": 1,
        "yanchor": "top",
        "pad": {"t": 6},
        "font": {"size": 17},
    }
    return styled(figure, *titles, height).update_layout(
        title=title, showlegend=legend, legend_itemsizing="constant", margin_t=34 + 28 * legend
    )


def plot_table(plot: Plot) -> pd.DataFrame:
    x, y = plot.x_title or "x", plot.y_title or "y"
    tables = (pd.DataFrame({"series": each.name, x: list(each.x), y: list(each.y)}) for each in plot.series)
    return pd.concat(tables, ignore_index=True)


def _trace(series: Series, shade: str) -> go.Bar | go.Scatter | go.Scattergl:
    x, y, name = list(series.x), list(series.y), literal(series.name)
    if series.kind == "bars":
        labels = [literal(str(label)) for label in x]
        return go.Bar(x=y, y=labels, name=name, orientation="h", marker_color=shade)
    if series.kind == "line":
        faint = {"line_width": 1, "opacity": 0.45} if None in y else {}  # many curves, with gaps between
        mode = "lines+markers" if len(x) <= 20 else "lines"
        return go.Scatter(x=x, y=y, name=name, mode=mode, line_color=shade, **faint)
    size, opacity = (5, 0.5) if len(x) > 300 else (7, 0.8) if len(x) > 3 else (13, 1)
    marker = {"color": shade, "size": size, "opacity": opacity}
    kind = go.Scatter if len(x) <= _MOST_SVG_POINTS else go.Scattergl
    return kind(x=x, y=y, name=name, mode="markers", marker=marker)
