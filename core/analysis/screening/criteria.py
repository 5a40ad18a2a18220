"""Criteria, and the one way to write them: in the address, on the command line and in Python."""

from collections.abc import Iterable
from dataclasses import dataclass

from ...errors import InputError
from ...properties import Conditions
from .limits import EXAMPLES, Limit, UnreadableLimit

LIQUID, COMMERCIAL, MELTING = "liquid", "commercial", "melting_point"


@dataclass(frozen=True)
class Filter:
    label: str
    trait: str  # a field of SaltTraits, or COMMERCIAL
    wanted: bool


FILTERS = {
    "hydrophobic": Filter("Hydrophobic", "hydrophobic", True),
    "hydrophilic": Filter("Hydrophilic", "hydrophobic", False),
    "pfas-free": Filter("PFAS-free", "pfas", False),
    "fluorine-free": Filter("Fluorine-free", "fluorine", False),
    "halogen-free": Filter("Halogen-free", "halogen", False),
    "no-hydrolysis": Filter("No PF₆, BF₄ or the like", "hydrolyses", False),
    "protic": Filter("Protic", "protic", True),
    "aprotic": Filter("Aprotic", "protic", False),
    COMMERCIAL: Filter("Sold commercially", COMMERCIAL, True),
}


@dataclass(frozen=True)
class Criteria:
    liquid: bool = False
    filters: tuple[str, ...] = ()
    limits: tuple[Limit, ...] = ()
    include_outside: bool = False

    @classmethod
    def parse(cls, terms: Iterable[str], include_outside: bool = False) -> "Criteria":
        """A term is "liquid", a key of FILTERS, or a limit; one text may hold several, between commas."""
        parts = [part.strip() for term in terms for part in str(term).split(",") if part.strip()]
        words = {part: part.lower().replace("_", "-") for part in parts}
        limits: dict[str, Limit] = {}
        for limit in (_limit(part) for part, word in words.items() if word not in (LIQUID, *FILTERS)):
            limits[limit.key] = _both(limits[limit.key], limit) if limit.key in limits else limit
        filters = tuple(name for name in FILTERS if name in words.values())
        return cls(LIQUID in words.values(), filters, tuple(limits.values()), include_outside)

    @property
    def terms(self) -> list[str]:
        return [*[LIQUID] * self.liquid, *self.filters, *map(str, self.limits)]

    @property
    def uncertain(self) -> list[Limit | None]:
        """Those that a model judges. None stands for being liquid."""
        return [*[None] * self.liquid, *(limit for limit in self.limits if not limit.is_open)]

    @property
    def keys(self) -> list[str]:
        """The properties that a candidate's row shows."""
        return list(dict.fromkeys([*[MELTING] * self.liquid, *(limit.key for limit in self.limits)]))


@dataclass(frozen=True)
class Preset:
    label: str
    terms: str
    conditions: Conditions = Conditions()  # noqa: RUF009  (frozen)


PRESETS = {
    "extraction": Preset(
        "Hydrophobic extraction solvent", "liquid, hydrophobic, pfas-free, no-hydrolysis, viscosity<200"
    ),
    "electrolyte": Preset(
        "Electrolyte", "liquid, aprotic, conductivity>0.5, viscosity<60, decomposition>200C"
    ),
    "co2-capture": Preset(
        "CO₂ capture",
        "liquid, no-hydrolysis, co2_solubility>0.2, viscosity<100, decomposition>200C",
        Conditions(temperature_K=313.15, pressure_MPa=1.0),
    ),
    "heat-transfer": Preset(
        "Heat-transfer fluid",
        "liquid, no-hydrolysis, decomposition>300C, viscosity<100, thermal_conductivity>0.13",
    ),
    "index-matching": Preset("Index matching", "liquid, refractive_index=1.517+-0.005, viscosity<500"),
}


def _both(first: Limit, second: Limit) -> Limit:
    """Two limits on one property are one range, and not two independent chances."""
    lows, highs = (
        [e for e in ends if e is not None] for ends in ((first.low, second.low), (first.high, second.high))
    )
    return Limit(first.key, max(lows, default=None), min(highs, default=None))


def _limit(text: str) -> Limit:
    try:
        return Limit.parse(text)
    except UnreadableLimit:
        words = ", ".join([LIQUID, *FILTERS])
        advice = f"Write a limit such as {EXAMPLES}, or one of: {words}."
        raise InputError(f"{text[:80]!r} is not a criterion. {advice}") from None
