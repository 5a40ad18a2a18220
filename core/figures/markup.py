"""HTML that the pages and the report share. Every text is escaped here; assets/sheet.css styles it."""

import math
import re
from html import escape

from ..analysis.profile import Finding
from ..chem.drawing import data_address, drawing
from ..chem.ion import Ion
from ..chem.salt import Salt
from ..names.labels import ion_label, ion_name, salt_label
from .numbers import Units
from .style import VERDICT_COLOURS, translucent

VERDICT_MEANINGS = {
    "in training data": "The model learned from this salt.",
    "inside": "The model learned from salts like this one, at conditions like these.",
    "edge": "The salt or the conditions are at the edge of what the model learned from.",
    "outside": "The salt or the conditions are unlike those that the model learned from: a rough guide only.",
    "not applicable": "Not applicable: neither ion has a tail of six carbons, or a fluorinated one of four.",
}
SOLID = (
    '<span class="solid" title="Probably solid here: this is the supercooled liquid\'s value.">solid?</span>'
)


def image(svg: str, description: str) -> str:
    return f'<img src="{data_address(svg)}" alt="{escape(description)}">'


def salt_picture(salt: Salt, width: int, height: int) -> str:
    return image(drawing(salt, width, height), f"Structure of {salt_label(salt)}")


def formula(structure: Ion | Salt) -> str:
    """With its subscripts, and its charge as chemists write it: 2−."""
    atoms, sign, count = re.split(r"([+-]|$)", structure.formula, maxsplit=1)
    charge = f"<sup>{count}{sign.replace('-', '−')}</sup>" if sign else ""
    return re.sub(r"\d+", r"<sub>\g<0></sub>", atoms) + charge


def ion_cards(salt: Salt) -> str:
    cards = (
        f'<div class="ion">{image(drawing(ion, 210, 150), f"Structure of {ion_label(ion)}")}'
        f"<b>{f'{count} × ' if count > 1 else ''}{_breakable(ion_name(ion) or ion_label(ion))}</b>"
        f'<span class="quiet">{formula(ion)} · {ion.molar_mass:.2f} g/mol</span></div>'
        for ion, count in ((salt.cation, salt.n_cation), (salt.anion, salt.n_anion))
    )
    return f'<div class="ions">{"".join(cards)}</div>'


def value(finding: Finding, units: Units) -> str:
    if not finding.applies:
        return '<span class="quiet">not applicable</span>'
    entry = finding.entry
    return f'<b class="value">{units.number(entry, finding.value)}</b> <small>{units.unit(entry)}</small>'


def interval(finding: Finding, units: Units) -> str:
    return units.interval(finding.entry, finding.low, finding.high) if finding.applies else ""


def badges(finding: Finding) -> str:
    if not finding.applies:
        return ""
    colour = VERDICT_COLOURS[finding.verdict]
    return (
        f'<span class="badge" style="background:{translucent(colour, 0.25)}" '
        f'title="{VERDICT_MEANINGS[finding.verdict]}">{finding.verdict}</span>'
    ) + (SOLID if finding.solid else "")


def measurement(finding: Finding, units: Units, lead: str = "") -> str:
    if math.isnan(finding.measured):
        return ""
    reference, shown = escape(finding.reference), units.number(finding.entry, finding.measured)
    return (
        f'<span class="measured" title="{reference}">{lead}<b>{shown}</b>'
        f'<small class="quiet">{reference}</small></span>'
    )


def summary(finding: Finding, units: Units) -> str:
    """The value over its interval, verdict and measurement, for a card or a cell."""
    return (
        f'<div>{value(finding, units)}</div><div><span class="quiet">{interval(finding, units)}</span> '
        f"{badges(finding)}</div>{measurement(finding, units, 'measured ')}"
    )


def _breakable(name: str) -> str:
    return re.sub(r"(?<=[a-z]{3}yl)(?=[a-z]{3})|(?<=\))(?=[a-z])", "<wbr>", escape(name))
