"""A plot with its words and its table, and the labels that all diagnostic plots share."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from ...analysis.explain.inputs import Target
from ...properties import CONDITIONS, Property
from ..numbers import Units, number
from ..style import literal, log_axis, styled

HEIGHT = 370
_MOST_SVG_POINTS = 5000
_LONGEST_LABEL = 54


@dataclass(frozen=True)
class Plot:
    title: str
    figure: go.Figure
    sentence: str  # how to read it
    table: pd.DataFrame


@dataclass(frozen=True)
class Scale:
    """A target and its inputs in her units. Labels are safe to give to Plotly; titles go through `framed`."""

    target: Target
    units: Units

    @cached_property
    def _entry(self) -> Property:
        target = self.target
        return Property("", target.name, "", target.unit, "", (-np.inf, np.inf), decimals=target.decimals)

    @property
    def unit(self) -> str:
        return self.units.unit(self._entry)

    @property
    def error_unit(self) -> str:
        return "log₁₀ units" if self.target.logarithmic else self.unit

    def shown(self, values: Any) -> Any:
        return self.units.shown(self._entry, values)

    def quantity(self, value: float) -> str:
        return self.units.quantity(self._entry, value)

    def title(self, name: str | None = None) -> str:
        return _titled(name or self.target.name, self.unit)

    def error_title(self, name: str) -> str:
        return _titled(name, self.error_unit)

    def error(self, size: float) -> str:
        return f"{number(size)} {self.error_unit}".strip()

    def step(self, contribution: float, with_unit: bool = False) -> str:
        """Such as +4.1, or ×1.35 where it is the logarithms that add up."""
        if self.target.logarithmic:
            return f"×{number(10**contribution)}"
        text = ("+" if contribution > 0 else "") + number(
            contribution, digits=2 + int(abs(contribution) >= 100)
        )
        return literal(f"{text} {self.unit}".strip()) if with_unit else text

    def axis(self, span: Any) -> dict[str, Any]:
        """The settings of an axis that shows these values of the target."""
        return log_axis(span) if self.target.logarithmic else {"exponentformat": "none"}

    def input_title(self, name: str) -> str:
        return self.units.title(CONDITIONS[name]) if name in CONDITIONS else name

    def input_label(self, name: str) -> str:
        title = self.input_title(name)
        return literal(title if len(title) <= _LONGEST_LABEL else title[: _LONGEST_LABEL - 1] + "…")

    def input_values(self, name: str, values: Any) -> Any:
        return self.units.shown(CONDITIONS[name], values) if name in CONDITIONS else values


def framed(figure: go.Figure, x: str = "", y: str = "", height: int = HEIGHT) -> go.Figure:
    return styled(figure, literal(x), literal(y), height)


def dots(points: pd.DataFrame, x: Any, y: Any, colour: Any, **trace: Any) -> go.Scatter | go.Scattergl:
    """A cloud whose points show their `label` on hover, if they have one."""
    labels = points["label"].astype(str).map(literal) + "<br>" if "label" in points else ""
    size, opacity = (5, 0.5) if len(points) > 600 else (7, 0.75)
    return (go.Scatter if len(points) <= _MOST_SVG_POINTS else go.Scattergl)(
        x=x,
        y=y,
        mode="markers",
        marker={"color": colour, "size": size, "opacity": opacity},
        text=labels,
        hovertemplate=("%{text}" if "label" in points else "") + "%{x:.4~g}, %{y:.4~g}<extra></extra>",
        **trace,
    )


def list_rows(figure: go.Figure, labels: list[str]) -> go.Figure:
    """Names the rows 0, 1, 2… from the top. Unlike categories, two rows may then read the same."""
    return figure.update_yaxes(
        tickvals=list(range(len(labels))),
        ticktext=labels,
        range=[len(labels) - 0.4, -0.6],
        showgrid=False,
        tickfont_size=14,
    )


def _titled(name: str, unit: str) -> str:
    return f"{name} ({unit})" if unit else name
