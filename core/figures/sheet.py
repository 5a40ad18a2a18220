"""The table of a salt's properties, alone or beside other salts, as HTML and for download."""

from html import escape

import numpy as np
import pandas as pd

from ..analysis.profile import Finding, Profile, known_values
from ..chem.traits import HYDROPHOBIC_RULE
from ..names.labels import salt_label
from ..properties import CONDITIONS, PROPERTIES, Conditions
from . import markup
from .numbers import Units, percent
from .style import HIGHLIGHT, NEUTRAL
from .verdict import verdict

_BARS, _BAR_WIDTH, _STRIP_HEIGHT = 20, 4, 22


def headline(profile: Profile, units: Units) -> str:
    label = escape(salt_label(profile.salt))
    return (
        f'<div class="headline"><b>{label}</b><span>{verdict(profile, units)}</span>'
        f'<small class="quiet" title="{escape(HYDROPHOBIC_RULE)}">'
        "mixing with water: a rule of thumb</small></div>"
    )


def facts(profile: Profile) -> str:
    salt, chance = profile.salt, f"Chance liquid <b>{escape(percent(profile.liquid_chance))}</b>"
    return (
        f'<div class="facts"><span>{markup.formula(salt)} · {salt.molar_mass:.2f} g/mol</span>'
        f"<span>{'Past decomposition' if profile.decomposed else chance}</span></div>"
    )


def property_sheet(profile: Profile, units: Units) -> str:
    any_measured = any(np.isfinite(found.measured) for found in profile.findings.values())
    heads = ["", "Predicted", "90% interval", "Domain", "Among known", *["Measured"] * any_measured]
    rows = [
        [
            found.entry.name,
            markup.value(found, units),
            markup.interval(found, units),
            markup.badges(found),
            _among_known(found, profile.conditions),
            *[markup.measurement(found, units)] * any_measured,
        ]
        for found in profile.findings.values()
    ]
    return _table("sheet", heads, rows)


def side_by_side(profiles: list[Profile], units: Units) -> str:
    heads = [
        f"{markup.salt_picture(each.salt, 250, 100)}<b>{escape(salt_label(each.salt))}</b>"
        for each in profiles
    ]
    rows = [["Verdict", *(verdict(each, units) for each in profiles)]] + [
        [entry.name, *(markup.summary(each.findings[key], units) for each in profiles)]
        for key, entry in PROPERTIES.items()
    ]
    return _table("side-by-side", ["", *heads], rows)


def findings_table(found: list[tuple[str, Finding]], conditions: Conditions, units: Units) -> pd.DataFrame:
    """A row for each salt's label and finding, in her units."""
    at = {
        units.title(entry): units.shown(entry, conditions[column].item())
        for column, entry in CONDITIONS.items()
    }
    rows = []
    for label, each in found:
        numbers = {
            "Predicted": each.value,
            "Low (90%)": each.low,
            "High (90%)": each.high,
            "Measured": each.measured,
        }
        rows.append(
            {"Salt": label, "Property": each.entry.name, "Unit": units.unit(each.entry)}
            | {name: units.shown(each.entry, number) for name, number in numbers.items()}
            | {"Reference": each.reference, "Domain": each.verdict, "Probably solid": each.solid}
            | at
        )
    return pd.DataFrame(rows)


def profiles_table(profiles: list[Profile], units: Units) -> pd.DataFrame:
    found = [(salt_label(each.salt), finding) for each in profiles for finding in each.findings.values()]
    return findings_table(found, profiles[0].conditions, units)


def _table(kind: str, heads: list[str], rows: list[list[str]]) -> str:
    body = "".join(f"<tr><th>{name}</th><td>{'</td><td>'.join(cells)}</td></tr>" for name, *cells in rows)
    head = f"<tr><th>{'</th><th>'.join(heads)}</th></tr>"
    return (
        f'<div class="scrolls"><table class="{kind}"><thead>{head}</thead><tbody>{body}</tbody></table></div>'
    )


def _among_known(found: Finding, conditions: Conditions) -> str:
    """A histogram of the known salts with a mark at her value, and its percentile."""
    if not found.applies:
        return ""
    known, hers = (
        found.entry.scored(known_values(found.entry.key, conditions)),
        found.entry.scored(found.value),
    )
    low, high = np.quantile(known, [0.01, 0.99])
    counts, _ = np.histogram(known, _BARS, (low, high))
    heights = np.ceil(counts / counts.max() * (_STRIP_HEIGHT - 3))
    width = _BARS * _BAR_WIDTH
    bars = "".join(
        f"M{_BAR_WIDTH * n} {_STRIP_HEIGHT}v-{height:.0f}h{_BAR_WIDTH}v{height:.0f}z"
        for n, height in enumerate(heights)
    )
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{_STRIP_HEIGHT}">'
        f'<path d="{bars}" fill="{NEUTRAL}" opacity=".5"/><path stroke="{HIGHLIGHT}" stroke-width="3" '
        f'd="M{np.interp(hers, (low, high), (1.5, width - 1.5)):.1f} 0v{_STRIP_HEIGHT}"/></svg>'
    )
    words = f"Higher than {percent(float(np.mean(known < hers)))} of the salts that this model learned from"
    return f'<span title="{escape(words)}">{markup.image(svg, words)}</span>'
