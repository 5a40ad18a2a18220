"""Her measurements on the parity and Williams plots of the diagnostics, with the doubtful ones named."""

from dataclasses import replace

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from ..analysis.checking import verdicts
from ..analysis.checking.verdicts import SIGMAS_PER_HALF_WIDTH, Check
from ..analysis.explain.inputs import Diagnostics, Target
from ..analysis.explain.shipped import limits, place
from ..analysis.explain.trust import STATUSES, VALID
from ..analysis.rows import Rows
from ..chem.salt import Salt
from ..models.storage import shipped_model
from ..names.labels import salt_label
from .diagnostics.accuracy import parity
from .diagnostics.plot import Plot, dots
from .diagnostics.trust import williams
from .numbers import Units
from .style import ACCENT, BAD, GOOD, NEUTRAL, WARNING, colour, literal, translucent

COLOURS = {
    verdicts.ODD: BAD,
    verdicts.UNFAMILIAR: colour(2),
    verdicts.UNFAMILIAR_CONDITIONS: colour(6),
    verdicts.NEAR: WARNING,
    verdicts.CONFIRMED: GOOD,
    verdicts.AGREES: ACCENT,
}
MOST_POINTS = 2000
_MOST_LABELS, _MOST_BARS, _LABEL_LENGTH = 6, 150, 22
_FURTHEST_RESIDUAL = 8  # a thousandfold slip must not squeeze all other points into one


def check_plots(rows: Rows, check: Check, units: Units) -> list[Plot]:
    """No plots where no cell holds a plain number. Of very many rows, an even sample is drawn."""
    points = check.table.assign(name=rows.names, salt=rows.salts).dropna(subset=["yours", "deviation"])
    if points.empty:
        return []
    step = -(-len(points) // MOST_POINTS)
    points = points.iloc[::step].sort_values("deviation", key=np.abs, ascending=False)
    cells = rows.table[check.header].iloc[points.index].astype("str").to_numpy()
    points["label"] = [
        f"Row {n + 1}: {s[:60]}, {cell}"
        for n, s, cell in zip(points.index, points["name"], cells, strict=True)
    ]
    plots = [_parity(points, check, units), _williams(points, rows, check, units)]
    sample = f" One row in {step} is drawn." if step > 1 else ""
    return [replace(plot, sentence=plot.sentence + sample) for plot in plots]


def _parity(points: pd.DataFrame, check: Check, units: Units) -> Plot:
    entry, target = check.entry, Target.of(check.entry)
    low, high = target.scored([points["low"].min(), points["high"].max()])
    value = points["yours"].clip(*target.unscored([low - (high - low) / 2, high + (high - low) / 2]))
    plot = parity(Diagnostics(target, {"parity": points.assign(value=value)}), units)
    figure, x = plot.figure, units.shown(entry, value)
    figure.data = figure.data[1:]  # its one cloud gives way to one for each verdict
    shown = units.shown(entry, points[["predicted", "low", "high", "measured"]])
    if len(points) <= _MOST_BARS:
        gaps = np.full(len(points), np.nan)
        ends = (
            np.column_stack(parts).ravel() for parts in ((x, x, gaps), (shown["low"], shown["high"], gaps))
        )
        line = {"color": translucent(NEUTRAL, 0.6), "width": 1.5}
        figure.add_scatter(x=next(ends), y=next(ends), mode="lines", line=line, hoverinfo="skip")
    figure.update_traces(showlegend=False)
    _add_points(figure, points, x, shown["predicted"], value != points["yours"])
    if shown["measured"].notna().any():
        figure.add_trace(dots(points, shown["measured"], shown["predicted"], NEUTRAL, name="literature"))
        figure.data[-1].update(marker_symbol="diamond-open")
    figure.update_xaxes(title_text=literal(f"Yours ({units.unit(entry)})" if entry.unit else "Yours"))
    table = pd.concat([points[["name", "verdict"]], units.shown(entry, points["yours"]), shown], axis=1)
    sentence = "Agreeing 90% bars meet the diagonal; ▲ is off the scale."
    return replace(plot, sentence=sentence, table=table.sort_index().assign(unit=units.unit(entry)))


def _williams(points: pd.DataFrame, rows: Rows, check: Check, units: Units) -> Plot:
    model = shipped_model(check.entry.key)
    pairs = rows.estimates.pairs.take(np.searchsorted(rows.good, points.index))
    residual = SIGMAS_PER_HALF_WIDTH * points["deviation"]
    points = points.assign(leverage=place(model, pairs)["leverage"].to_numpy(), residual=residual)
    tables = {
        "williams": points.assign(status=VALID),
        "statuses": pd.DataFrame({"status": STATUSES, "points": 0}),
    }
    plot = williams(Diagnostics(Target.of(check.entry), tables, limits(model)), units)
    plot.figure.data = ()
    clipped = residual.clip(-_FURTHEST_RESIDUAL, _FURTHEST_RESIDUAL)
    reach = [min(clipped.min(), -3) - 1.5, max(clipped.max(), 3) + 1.5]
    _add_points(plot.figure, points, points["leverage"], clipped, clipped != residual)
    plot.figure.update_yaxes(title_text="Yours − predicted, in σ", range=reach, dtick=3)
    sentence = "Right of h*: an unusual salt. Beyond ±3: a far-off value."
    return replace(
        plot, sentence=sentence, table=points[["name", "verdict", "leverage", "residual"]].sort_index()
    )


def _add_points(
    figure: go.Figure, points: pd.DataFrame, x: pd.Series, y: pd.Series, pinned: pd.Series
) -> None:
    for verdict, shade in reversed(COLOURS.items()):
        if (own := points["verdict"] == verdict).any():
            size = 11 if len(points) <= _MOST_BARS else 6
            for chosen, symbol in ((own & ~pinned, "circle"), (own & pinned, "triangle-up")):
                cloud = dots(points[chosen], x[chosen], y[chosen], shade, name=verdict, legendgroup=verdict)
                cloud.showlegend = symbol == "circle" or bool(pinned[own].all())
                marker = {"symbol": symbol, "size": size, "opacity": 0.9}
                figure.add_trace(cloud.update(marker=marker, hovertemplate="%{text}<extra></extra>"))
    worst = points[points["deviation"].abs() > 1].head(_MOST_LABELS).index
    names = [_short(points["name"][row], points["salt"][row]) for row in worst]
    figure.add_scatter(
        x=x[worst],
        y=y[worst],
        text=list(map(literal, names)),
        mode="markers+text",
        marker={"size": 11, "opacity": 0},  # keeps the names clear of their points
        textposition=[
            f"{('top', 'bottom')[n % 2]} {'left' if right else 'right'}"
            for n, right in enumerate(x.rank(pct=True)[worst] > 0.6)
        ],
        textfont_size=13,
        cliponaxis=False,
        hoverinfo="skip",
        showlegend=False,
    )
    figure.update_layout(showlegend=True, legend_font_size=13, height=320)


def _short(name: str, salt: Salt) -> str:
    """As she wrote it, if that fits. Full names differ at their ends, so they give way to the label."""
    name = name if len(name) <= _LABEL_LENGTH else salt_label(salt)
    return name if len(name) <= _LABEL_LENGTH else name[: _LABEL_LENGTH - 1] + "…"
