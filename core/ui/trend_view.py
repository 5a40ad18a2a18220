"""The answer of Trends: each salt's value where the sliders stand, over the curves."""

from html import escape

import streamlit as st

from ..analysis.profile import findings
from ..analysis.trends import CHAIN, Series, along_chain, along_condition, optics
from ..figures import markup
from ..figures.numbers import number
from ..figures.style import colour
from ..figures.trends import Axes, trend_figure, trend_table
from ..figures.verdict import conditions_text
from ..properties import CONDITIONS, WAVELENGTH, Conditions, Property
from .choices import choice
from .messages import plain
from .plots import show_plot


def axis_choice(entry: Property, has_chain: bool) -> str | None:
    """CHAIN or a condition's column; None where nothing can vary."""
    axes = {CHAIN: "Chain length"} if has_chain else {}
    axes |= {column: CONDITIONS[column].key.capitalize() for column in entry.conditions}
    return choice("Against", "x", axes) if axes else None


def show_trend(overlaid: list[Series], length: int, axes: Axes, conditions: Conditions) -> None:
    """The chain slider moves the salts that have her ion; along the chain, it moves them all."""
    entry, hers = axes.entry, overlaid[0].chain
    lengths = [each.nearest(length if axes.x == CHAIN or each.chain == hers else None) for each in overlaid]
    readouts = (
        _readout(each, n, colour(place), axes, conditions)
        for place, (each, n) in enumerate(zip(overlaid, lengths, strict=True))
    )
    st.html(f'<div class="readouts">{"".join(readouts)}</div>')

    if axes.x == CHAIN:
        curves = [(each.label, along_chain(each, entry, conditions)) for each in overlaid]
    else:
        curves = [
            (each.labels[n], along_condition(each, n, entry, axes.x, conditions))
            for each, n in zip(overlaid, lengths, strict=True)
        ]
    if all(rows["predicted"].isna().all() for _, rows in curves):
        st.info(plain(markup.VERDICT_MEANINGS["not applicable"]), icon=":material/info:")
        return
    held = [column for column in entry.conditions if column != axes.x]
    title = f"{entry.name} at {conditions_text(conditions, axes.units, held)}" if held else entry.name
    cursor = length if axes.x == CHAIN else conditions[axes.x].item()
    show_plot(
        trend_figure(curves, axes, cursor, height=375 if WAVELENGTH in entry.conditions else 395),
        f"{title}: lines are predictions, and bands their 90% intervals.",
        lambda: trend_table(curves, axes).assign(
            **{
                axes.units.title(CONDITIONS[column]): axes.units.shown(
                    CONDITIONS[column], conditions[column].item()
                )
                for column in held
            }
        ),
        "trend",
        title,
    )


def _readout(series: Series, length: int, ink: str, axes: Axes, conditions: Conditions) -> str:
    found = findings(series.estimates, axes.entry.key, conditions)[series.position(length)]
    lines = [
        f"<b>{escape(series.labels[length])}</b>",
        markup.value(found, axes.units),
        f'<span class="quiet">{markup.interval(found, axes.units)}</span> {markup.badges(found)}',
    ]
    if WAVELENGTH in axes.entry.conditions:
        abbe, slope = optics(series, length, axes.entry, conditions)
        lines.append(
            f'<span class="optics">Abbe number <b>{abbe:.0f}</b></span> '
            f'<span class="optics">dn/dT <b>{number(1e4 * slope, 1)}×10⁻⁴</b> K⁻¹</span>'
        )
    return f'<div style="border-color:{ink}">{"<br>".join(lines)}</div>'
