"""A salt in one line."""

from ..analysis.profile import LIQUID_FROM, Profile
from ..chem.traits import salt_traits
from ..properties import CONDITIONS, Conditions, T
from .numbers import Units

_STATES = {
    0.9: "Very likely liquid",
    0.65: "Probably liquid",
    LIQUID_FROM: "Borderline, perhaps liquid",
    0.35: "Borderline, perhaps solid",
    0.1: "Probably solid",
    0: "Very likely solid",
}


def verdict(profile: Profile, units: Units) -> str:
    """Such as "Very likely liquid at 25 °C, hydrophobic, contains PFAS"."""
    traits = salt_traits(profile.salt)
    remarks = {
        "hydrophobic" if traits.hydrophobic else "hydrophilic": True,
        "contains PFAS": traits.pfas,
        "protic": traits.protic,
        "may hydrolyse": traits.hydrolyses,
    }
    return ", ".join([_state(profile, units), *(remark for remark, holds in remarks.items() if holds)])


def conditions_text(conditions: Conditions, units: Units, columns: list[str]) -> str:
    return ", ".join(units.quantity(CONDITIONS[column], conditions[column].item()) for column in columns)


def _state(profile: Profile, units: Units) -> str:
    melting = profile.findings["melting_point"]
    kelvin, where = profile.conditions[T], conditions_text(profile.conditions, units, [T])
    if profile.decomposed:
        return f"Probably decomposes at {where}"
    state = next(words for least, words in _STATES.items() if profile.liquid_chance >= least)
    liquid = profile.liquid_chance >= LIQUID_FROM
    if melting.measured > kelvin if liquid else melting.measured < kelvin:
        return (
            f"{state} at {where} (but measured to melt at {units.quantity(melting.entry, melting.measured)})"
        )
    return f"{state} at {where}"
