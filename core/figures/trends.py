"""Curves with their bands and measured points."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from ..analysis.trends import CHAIN
from ..properties import CONDITIONS, Property
from .numbers import Units
from .style import GUIDE, NEUTRAL, colour, literal, log_axis, styled, translucent

Curves = list[tuple[str, pd.DataFrame]]  # rows of `analysis.trends`, each under its name
_PALE = 0.4
_LONGEST_NAME = 36
_POINT = {"size": 9, "symbol": "diamond-open", "line": {"width": 1.8}}


@dataclass(frozen=True)
class Axes:
    """A property against CHAIN or a condition's column, in her units."""

    entry: Property
    x: str
    units: Units

    @property
    def x_title(self) -> str:
        return "Chain length (carbons)" if self.x == CHAIN else self.units.title(CONDITIONS[self.x])

    def across(self, values: pd.Series | float) -> np.ndarray:
        numbers = np.asarray(values)
        return numbers if self.x == CHAIN else self.units.shown(CONDITIONS[self.x], numbers)

    def up(self, values: pd.Series) -> np.ndarray:
        return self.units.shown(self.entry, values.to_numpy())


def trend_figure(curves: Curves, axes: Axes, cursor: float, height: int) -> go.Figure:
    """`cursor` is where the x axis's slider stands."""
    bands, lines = [], []
    keys: dict[str, dict] = {}
    for place, (name, rows) in enumerate(curves):
        short = literal(name if len(name) <= _LONGEST_NAME else f"{name[:_LONGEST_NAME]}…")
        group = {"legendgroup": str(place), "name": short, "showlegend": False, "mode": "lines"}
        curve, points = rows[rows["predicted"].notna()], rows[rows["measured"].notna()]
        bands.append(
            group | _band(curve, axes, translucent(colour(place), 0.2 if len(curves) == 1 else 0.11))
        )
        lines.append(group | _key(line={"color": colour(place), "width": 3}))
        for (solid, beyond), stretch in _stretches(curve, axes).items():
            style = {
                "color": translucent(colour(place), _PALE if solid else 1),
                "width": 3,
                "dash": "dot" if beyond else "solid",
            }
            lines.append(group | stretch | {"line": style, "hoverinfo": "skip"})
            keys |= (
                {"probably solid": {"line": {"color": translucent(NEUTRAL, _PALE), "width": 3}}}
                if solid
                else {}
            )
            keys |= (
                {"beyond the data": {"line": {"color": NEUTRAL, "width": 3, "dash": "dot"}}} if beyond else {}
            )
        lines.append(group | _predicted(curve, axes, colour(place)))
        if len(points):
            lines.append(group | _measured(points, axes, colour(place)))
            keys["measured"] = {"mode": "markers", "marker": _POINT | {"color": NEUTRAL}}
    legend = [{"name": name, "mode": "lines"} | _key(**style) for name, style in sorted(keys.items())]
    at, entry = axes.across(cursor).item(), axes.entry
    layout = {
        "shapes": [{"type": "line", "x0": at, "x1": at, "yref": "paper", "y0": 0, "y1": 1, "line": GUIDE}],
        "xaxis": {"dtick": 1, "range": [0.5, max(len(rows) for _, rows in curves) + 0.5]}
        if axes.x == CHAIN
        else {},
        "yaxis": log_axis(pd.concat(rows[["low", "high"]] for _, rows in curves))
        if entry.logarithmic
        else {"tickformat": f".{entry.decimals}f" if entry.decimals else ""},
    }
    figure = go.Figure(
        {"data": [{"type": "scatter"} | trace for trace in bands + lines + legend], "layout": layout}
    )
    return styled(figure, axes.x_title, axes.units.title(axes.entry), height)


def trend_table(curves: Curves, axes: Axes) -> pd.DataFrame:
    rows = pd.concat([rows for _, rows in curves], ignore_index=True)
    unit = axes.units.title(axes.entry)
    names = {"predicted": "predicted", "low": "low (90%)", "high": "high (90%)", "measured": "measured"}
    numbers = {f"{unit}, {name}": axes.up(rows[column]) for column, name in names.items()}
    words = {
        "Reference": rows["reference"],
        "Domain": rows["domain"],
        "Probably solid": rows["probably_solid"].astype("boolean"),
    }
    return pd.DataFrame({"Salt": rows["salt"], axes.x_title: axes.across(rows["x"])} | numbers | words)


def _key(**style: object) -> dict:
    """A trace that is only an entry in the legend."""
    return {"x": [None], "y": [None], "showlegend": True, **style}


def _band(curve: pd.DataFrame, axes: Axes, fill: str) -> dict:
    x = axes.across(curve["x"])
    outline = {"x": np.r_[x, x[::-1]], "y": np.r_[axes.up(curve["high"]), axes.up(curve["low"])[::-1]]}
    return outline | {"fill": "toself", "fillcolor": fill, "line": {"width": 0}, "hoverinfo": "skip"}


def _stretches(curve: pd.DataFrame, axes: Axes) -> dict[tuple[bool, bool], dict]:
    """The line, by (probably solid, beyond the data). Each point owns it halfway to its neighbours."""
    if curve.empty:
        return {}
    kinds = np.column_stack(
        [curve["probably_solid"].to_numpy(bool), (curve["domain"] == "outside").to_numpy()]
    )
    points, halves = np.arange(len(curve)), np.arange(2 * len(curve) - 1) / 2
    x, y = np.interp(halves, points, axes.across(curve["x"])), axes.up(curve["predicted"])
    y = (
        np.exp(np.interp(halves, points, np.log(y)))
        if axes.entry.logarithmic
        else np.interp(halves, points, y)
    )
    owned = {
        (solid, beyond): np.interp(halves, points, (kinds == (solid, beyond)).all(axis=1)) > 0
        for solid, beyond in np.unique(kinds, axis=0).tolist()
    }
    return {kind: {"x": x, "y": np.where(mask, y, np.nan)} for kind, mask in owned.items()}


def _predicted(curve: pd.DataFrame, axes: Axes, ink: str) -> dict:
    entry, units = axes.entry, axes.units
    columns = (
        curve[name].tolist() for name in ("salt", "predicted", "low", "high", "domain", "probably_solid")
    )
    texts = [
        f"{literal(salt)}<br><b>{units.quantity(entry, value)}</b> ({units.interval(entry, low, high)})"
        f"<br>{domain}{', probably solid' if solid else ''}"
        for salt, value, low, high, domain, solid in zip(*columns, strict=True)
    ]
    marker = {"color": ink, "size": 6, "opacity": 1 if axes.x == CHAIN else 0}
    return _hoverable(curve, "predicted", texts, axes) | {"marker": marker}


def _measured(points: pd.DataFrame, axes: Axes, ink: str) -> dict:
    columns = (points[name].tolist() for name in ("salt", "measured", "reference"))
    texts = [
        f"{literal(salt)}<br><b>{axes.units.quantity(axes.entry, value)}</b> measured"
        f"<br>{literal(reference[:80])}"
        for salt, value, reference in zip(*columns, strict=True)
    ]
    # Hundreds of laboratories' points must not bury the curve.
    crowded = {"size": 6, "opacity": 0.55, "line": {"width": 1}} if len(points) > 40 else {}
    return _hoverable(points, "measured", texts, axes) | {"marker": _POINT | {"color": ink} | crowded}


def _hoverable(rows: pd.DataFrame, column: str, texts: list[str], axes: Axes) -> dict:
    template = f"%{{text}}<br>{axes.x_title}: %{{x:.4~g}}<extra></extra>"
    return {
        "mode": "markers",
        "x": axes.across(rows["x"]),
        "y": axes.up(rows[column]),
        "text": texts,
        "hovertemplate": template,
    }
