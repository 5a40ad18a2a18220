"""The rules that drop rows, in the order in which they are applied, each with its cause."""

from collections.abc import Callable
from dataclasses import dataclass

import pandas as pd

from ..properties import PROPERTIES, SALINITY, Property
from . import agreement, conditions, labels, phases, physics
from .literature import Literature

ALL = tuple(PROPERTIES)
LIQUIDS = tuple(key for key, entry in PROPERTIES.items() if entry.of_liquid)
SLOPED = ("density", "viscosity", "heat_capacity", "refractive_index", "conductivity", "surface_tension")
UNATTRIBUTED = ("co2_solubility", "cmc")  # their files do not tell laboratories apart


@dataclass(frozen=True)
class Rule:
    """`faulty` takes the rows still kept, and then the property, or else the rows of its `witness`."""

    name: str
    keys: tuple[str, ...]
    faulty: Callable[..., pd.Series]
    cause: str
    witness: str | None = None
    refutes: bool = False  # the measurement itself is wrong, which counts against its paper
    sees_dropped: bool = False  # `faulty` is given the dropped rows too


# Faults that no rule can see, by file and set.
KNOWN_FAULTS = {
    ("co2_solubility.xlsx", "88"): "nonyl is drawn as decyl",
    ("thermal_conductivity_ilbert.csv", "21"): "threoninate is drawn as threonate",
    ("viscosity_ilthermo.xlsx", "XmjuV"): "thinner than water, so probably in Pa·s",
    ("viscosity_ilthermo.xlsx", "HVnZt"): "from the same paper as XmjuV, and as thin",
    ("viscosity_ilthermo.xlsx", "yKCyH"): "from the same paper as XmjuV, and as thin",
    ("viscosity_ilthermo.xlsx", "poNRE"): "ten times the other compilation's copy",
}


def _known_fault(rows: pd.DataFrame, entry: Property) -> pd.Series:
    return pd.Series(pd.MultiIndex.from_frame(rows[["source", "set"]]).isin(KNOWN_FAULTS), rows.index)


def _impossible_value(rows: pd.DataFrame, entry: Property) -> pd.Series:
    return ~rows["value"].between(*entry.bounds, inclusive="neither")


def _beyond_walden(rows: pd.DataFrame, viscosities: pd.DataFrame) -> pd.Series:
    found = Literature(viscosities, PROPERTIES["viscosity"]).at(rows["cation"], rows["anion"], rows)
    return physics.beyond_walden(rows, found["value"].to_numpy())


def _discredited(rows: pd.DataFrame, entry: Property) -> pd.Series:
    refuted = rows["dropped"].isin([rule.name for rule in RULES if rule.refutes])
    return agreement.discredited(rows[rows["dropped"] == ""], rows[refuted], entry)


def _alone(rule: Callable[[pd.DataFrame], pd.Series]) -> Callable[[pd.DataFrame, Property], pd.Series]:
    return lambda rows, entry: rule(rows)


# fmt: off
RULES = (
    Rule("name contradicts structure", ALL, _alone(labels.name_contradicts),
         "The name has a ring, halide, nitrile or chain length that the structure lacks."),
    Rule("mass contradicts structure", ("cmc",), _alone(labels.mass_contradicts),
         "The stated molar mass is off by a carbon atom or more."),
    Rule("known fault", ALL, _known_fault,
         "One of the few sets listed below."),
    Rule("other additive", ("cmc",), lambda rows, entry: rows[SALINITY].isna(),
         "A dye, solvent or acid, a counter-ion of higher charge than the salt's own, or no amount."),
    Rule("conditions out of range", ALL, conditions.out_of_range,
         "Outside the conditions that the product accepts, or compressed where pressure is not modelled."),
    Rule("impossible value", ALL, _impossible_value,
         "Zero, or outside the property's bounds, as is the viscosity of a glass."),
    Rule("repeat", ALL, agreement.repeated,
         "The same salt, conditions and value as an earlier row."),
    Rule("copy", ALL, agreement.copied,
         "The other compilation has the same number, but for rounding."),
    Rule("filed under two salts", SLOPED, agreement.filed_under_two_salts,
         "Five or more identical points under two salts that share an ion. ILThermo's entry, which names "
         "its compound and paper, is kept against another file's, rounded or not; within one file both go."),
    Rule("aqueous hydroxide", LIQUIDS, _alone(phases.dissolved),
         "Organic hydroxides exist only with water, so the value is a solution's."),
    Rule("metastable crystal", ("melting_point",), _alone(phases.metastable),
         "The file says that it is not the stable crystal that melts."),
    Rule("glass filed as melting", ("melting_point",), phases.glass_as_melting,
         "Under 200 K, or less than 20 K above the salt's glass transition, when that is below 0 °C.",
         "glass_transition"),
    Rule("melting filed as glass", ("glass_transition",), phases.melting_as_glass,
         "Above 0 °C, and not even 20 K below the salt's melting point.", "melting_point"),
    Rule("liquid far below it", ("melting_point",), phases.liquid_far_below,
         "A lone melting point 40 K above where three series give the salt a viscosity.", "viscosity"),
    Rule("too cold to be liquid", (*SLOPED, "thermal_conductivity"), phases.solid,
         "Above 0 °C, yet over 80 K below the salt's lowest melting point: a crystal, or a wet sample.",
         "melting_point"),
    Rule("impossible packing", ("density",), _alone(physics.impossible_packing),
         "The atoms would fill under 50% of the liquid (as in pentane) or over 80% (the densest crystals).",
         refutes=True),
    Rule("impossible heat capacity", ("heat_capacity",), _alone(physics.impossible_heat_capacity),
         "Over 3R for each heavy atom plus 1.5R for each hydrogen."),
    Rule("beyond the Walden line", ("conductivity",), _beyond_walden,
         "Four times what freely moving ions could carry at the salt's measured viscosity.", "viscosity",
         refutes=True),
    Rule("stray point", ("density", "viscosity", "refractive_index", "conductivity"), agreement.stray_points,
         "A spike, out of order with both neighbours in its series by half the laboratories' limit."),
    Rule("impossible slope", SLOPED, agreement.impossible_slope,
         "Over three points and 10 K, the series runs the wrong way, or impossibly flat or steep.",
         refutes=True),
    Rule("outvoted", ALL, agreement.outvoted,
         "Beyond the laboratories' limit from the median of three or more series on that salt.",
         refutes=True),
    Rule("contradicted", ALL, agreement.contradicted,
         "Two series differ by twice the limit and no third decides. "
         "Each goes, unless it overlaps two others elsewhere."),
    Rule("discredited paper", ALL, _discredited,
         "The paper is outvoted, or has an impossible packing, slope or Walden product, on two or more "
         "salts, and no other series bears out any of the rest.", sees_dropped=True),
    Rule("stray replicate", UNATTRIBUTED, agreement.stray_replicates,
         "Beyond the limit from the median of the rows at nearly the same conditions."),
)
# fmt: on
