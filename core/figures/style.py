"""The one plot style. Its colours read on light and dark; text and grid take theirs from the page."""

import html
from typing import Any

import numpy as np
import plotly.graph_objects as go

from .numbers import number

COLOURS = ("#1a94a8", "#e8792b", "#8a6fdf", "#3fa45b", "#dd5588", "#b8960c", "#4f86e8", "#a1745c")
ACCENT, HIGHLIGHT = COLOURS[:2]  # the data; her salt among them
CATION, ANION = ACCENT, HIGHLIGHT
RAISES, LOWERS = "#e0564f", "#4f86e8"
GOOD, WARNING, BAD, NEUTRAL = "#3fa45b", "#d99a0b", "#e0564f", "#8794a1"
VERDICT_COLOURS = {
    "in training data": ACCENT,
    "inside": GOOD,
    "edge": WARNING,
    "outside": BAD,
    "not applicable": NEUTRAL,
}
DIVERGING = ((0.0, LOWERS), (0.5, "#d5dae0"), (1.0, RAISES))
GUIDE = {"color": NEUTRAL, "width": 1.5, "dash": "dash"}  # a line to compare against, such as y = x
FONT_SIZE = 15


def styled(figure: go.Figure, x: str | None = None, y: str | None = None, height: int = 420) -> go.Figure:
    """The figure in the house style, with these axis titles."""
    font, large = {"size": FONT_SIZE}, {"size": FONT_SIZE + 2}
    axis = {"tickfont": font, "title": {"font": large}, "automargin": True, "zeroline": False}
    figure.update_layout(
        height=height,
        font=font,
        colorway=COLOURS,
        margin={"l": 10, "r": 10, "t": 30, "b": 10},
        legend={"orientation": "h", "x": 0, "y": 1.01, "yanchor": "bottom", "font": font},
        hoverlabel={"font": font},
    )
    figure.update_xaxes(axis).update_yaxes(axis)
    return figure.update_layout(
        {f"{name}axis_title_text": text for name, text in (("x", x), ("y", y)) if text}
    )


def log_axis(span: Any) -> dict[str, Any]:
    """The settings of an axis for these values. Plotly would write 200 as a small 2."""
    values = np.asarray(span, float)
    drawn = values[np.isfinite(values) & (values > 0)]
    low, high = np.log10([drawn.min(), drawn.max()]) if drawn.size else (0, 0)
    if high - low < 0.7:
        return {"type": "log", "nticks": 6, "minorloglabels": "complete", "exponentformat": "none"}
    if high - low > 2.5:
        return {"type": "log", "dtick": 1 + (high - low) // 7, "exponentformat": "power"}
    ticks = np.outer(10 ** np.arange(np.floor(low) - 1, high + 1), [1, 2, 5]).ravel()
    return {"type": "log", "tickvals": ticks, "ticktext": [number(tick, digits=1) for tick in ticks]}


def colour(position: int) -> str:
    return COLOURS[position % len(COLOURS)]


def translucent(hex_colour: str, opacity: float = 0.18) -> str:
    red, green, blue = bytes.fromhex(hex_colour.removeprefix("#"))
    return f"rgba({red},{green},{blue},{opacity})"


def literal(text: str) -> str:
    """Plotly reads tags in names and labels; this keeps a user's text as text."""
    return html.escape(text, quote=False)
