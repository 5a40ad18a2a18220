"""A salt's one-page report: a single HTML file that needs nothing else, and prints on A4 or Letter."""

from datetime import date
from html import escape

from ..analysis.profile import Profile
from ..chem.traits import HYDROPHOBIC_RULE, PFAS_RULE
from ..models.storage import models_version
from ..names.labels import salt_label
from ..paths import ASSETS
from ..properties import CONDITIONS
from . import markup
from .liquid_range import liquid_range, range_sentence
from .numbers import Units
from .sheet import facts, headline, property_sheet
from .verdict import conditions_text

NOTES = (
    "Values are predictions; about nine in ten salts fall inside their 90% interval.",
    "Chance liquid also weighs which similar salts flow, so it can overrule a close melting point.",
    "Domain: how near the salt and the conditions are to the model's training data.",
    "“Solid?” marks a property of the liquid where the salt is probably solid.",
    "Among known: the mark shows where the value falls among the model's training salts.",
    f"Hydrophobic: {HYDROPHOBIC_RULE}",
    PFAS_RULE,
)


def report(profile: Profile, units: Units) -> str:
    style = "".join((ASSETS / name).read_text(encoding="utf-8") for name in ("sheet.css", "report.css"))
    sentence = range_sentence(profile, units)
    return f"""<!doctype html>
<html lang="en"><head><meta charset="utf-8"><title>{escape(salt_label(profile.salt))} · IL Screen</title>
<style>{style}</style></head><body>
<p class="quiet">IL Screen · {date.today().isoformat()} · models {models_version()}</p>
{headline(profile, units)}
<div class="top"><div>{markup.ion_cards(profile.salt)}</div>
<div class="range"><b>{sentence}</b>{markup.image(liquid_range(profile, units), sentence)}</div></div>
{facts(profile)}
<p><code>{escape(profile.salt.smiles)}</code></p>
<p><b>At {conditions_text(profile.conditions, units, list(CONDITIONS))} NaCl</b></p>
{property_sheet(profile, units)}
<p class="quiet notes">{escape(" ".join(NOTES))}</p>
</body></html>
"""
