"""Two properties against each other, with the Pareto front."""

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from ..analysis.screening.tradeoff import Aim
from ..properties import PROPERTIES
from .numbers import Units
from .style import ACCENT, HIGHLIGHT, colour, literal, log_axis, styled, translucent

_LINE_HEIGHT, _NAME_WIDTH = 0.08, 0.2  # as shares of the points' spread


def tradeoff_figure(points: pd.DataFrame, aims: tuple[Aim, Aim], units: Units) -> go.Figure:
    """`points` has `cell`, `salt`, `on_front` and both properties' columns, with the front in its order."""
    figure, (across, up) = go.Figure(), (PROPERTIES[aim.key] for aim in aims)
    looks = {
        False: {
            "name": "Passes",
            "mode": "markers",
            "marker": {"color": translucent(ACCENT, 0.45), "size": 7},
        },
        True: {"name": "Pareto front", "mode": "lines+markers", "marker": {"color": HIGHLIGHT, "size": 11}},
    }
    for on_front, look in looks.items():
        rows = points[points["on_front"] == on_front]
        texts = [
            f"<b>{literal(salt)}</b><br>{units.quantity(across, x)}<br>{units.quantity(up, y)}"
            for salt, x, y in zip(rows["salt"], rows[across.column], rows[up.column], strict=True)
        ]
        figure.add_scatter(
            x=units.shown(across, rows[across.column]),
            y=units.shown(up, rows[up.column]),
            customdata=rows["cell"].tolist(),
            hovertext=texts,
            hoverinfo="text",
            selected={"marker": {"size": 16, "color": colour(2)}},
            unselected={"marker": {"opacity": 0.7}},
            **look,
        )
    _name_front(figure, points, aims)
    for name, entry in (("xaxis", across), ("yaxis", up)):
        if entry.logarithmic:
            figure.update_layout({name: log_axis(points[entry.column])})
    return styled(figure, units.title(across), units.title(up), height=360)


def _name_front(figure: go.Figure, points: pd.DataFrame, aims: tuple[Aim, Aim]) -> None:
    """Names go beyond the front, where there are no points. One that would cover the last is left out."""
    across, up = (PROPERTIES[aim.key] for aim in aims)
    heights = np.log10(points[up.column]) if up.logarithmic else points[up.column]
    names, last, line = [], np.inf, _LINE_HEIGHT * np.ptp(heights.to_numpy())
    for salt, height in zip(points["salt"][points["on_front"]], heights[points["on_front"]], strict=True):
        fits = abs(height - last) > line
        names.append(literal(salt) if fits else "")
        last = height if fits else last
    figure.data[-1].update(
        mode="lines+markers+text",
        text=names,
        textposition=f"{'top' if aims[1].high else 'bottom'} {'right' if aims[0].high else 'left'}",
        textfont_size=13,
        cliponaxis=False,
    )
    drawn = np.concatenate([trace.x for trace in figure.data]).astype(float)
    drawn = np.log10(drawn) if across.logarithmic else drawn
    room = (np.ptp(drawn) or 1.0) * np.where([not aims[0].high, aims[0].high], _NAME_WIDTH, 0.03)
    figure.update_xaxes(range=[drawn.min() - room[0], drawn.max() + room[1]])
