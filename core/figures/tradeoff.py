"""Two properties against each other, with the Pareto front."""

import pandas as pd
import plotly.graph_objects as go

from ..properties import Property
from .numbers import Units
from .style import ACCENT, HIGHLIGHT, colour, literal, styled, translucent


def tradeoff_figure(points: pd.DataFrame, across: Property, up: Property, units: Units) -> go.Figure:
    """`points` has `cell`, `salt`, `on_front` and both properties' columns, with the front in its order."""
    figure = go.Figure()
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
    for name, entry in (("xaxis", across), ("yaxis", up)):
        if entry.logarithmic:
            wide = points[entry.column].max() > 300 * points[entry.column].min()
            figure.update_layout(
                {name: {"type": "log", "dtick": 1 if wide else "D2", "minorloglabels": "complete"}}
            )
    return styled(figure, units.title(across), units.title(up), height=360)
