"""The units in which each quantity is reported, and their conversion through pint.

Her spelling only picks one of the units listed here, so her text never reaches pint's parser or caches.
"""

import re
import unicodedata
from collections.abc import Mapping
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..properties import CONDITIONS, PROPERTIES

Array = NDArray[np.float64]
_MOLAR = ("mol/L", "mmol/L", "µmol/L")
_BY_MASS = ("g/L", "mg/L")
_TEMPERATURES = ("K", "°C", "°F")
# By role: a condition's or a property's key. The first is the product's own unit.
UNITS = {
    "temperature": _TEMPERATURES,
    "pressure": ("MPa", "bar", "kPa", "atm", "Pa", "hPa", "GPa", "mbar", "psi", "torr", "mmHg"),
    "wavelength": ("nm", "µm", "Å"),
    "salinity": _MOLAR[:2],
    **{key: _TEMPERATURES for key, entry in PROPERTIES.items() if entry.is_temperature},
    "density": ("kg/m³", "g/cm³", "g/L", "kg/L"),
    "viscosity": ("mPa·s", "Pa·s", "P", "mm²/s", "cm²/s", "m²/s"),
    "heat_capacity": ("J/(mol·K)", "J/(g·K)", "J/(kg·K)", "kJ/(kg·K)", "kJ/(mol·K)", "cal/(mol·K)"),
    "refractive_index": ("",),
    "conductivity": ("S/m", "mS/cm", "S/cm", "µS/cm", "mS/m"),
    "surface_tension": ("mN/m", "N/m"),
    "thermal_conductivity": ("W/(m·K)", "mW/(m·K)"),
    "co2_solubility": ("mole fraction", "mol %"),
    "water_affinity": ("",),
    "cytotoxicity": (*_MOLAR[::-1], *_BY_MASS),
    "cmc": ("mmol/L", "mol/L", "µmol/L", *_BY_MASS),
}
_SPELLINGS = {
    "K": "kelvin °K",
    "°C": "degC oC celsius degreesC degreeC degreesCelsius gradC",
    "°F": "degF oF fahrenheit",
    "bar": "bara",
    "µm": "micron microns",
    "Å": "angstrom",
    "mol/L": "M mol/dm molar",
    "mmol/L": "mM mmol/dm mol/m",
    "µmol/L": "µM µmol/dm",
    "g/cm³": "g/mL g/cc",
    "kg/L": "kg/dm",
    "mPa·s": "cP cps centipoise",
    "P": "poise",
    "mm²/s": "cSt",
    "cm²/s": "St",
    "J/(mol·K)": "J/K/mol",
    "J/(g·K)": "J/K/g J/g/C",
    "J/(kg·K)": "J/K/kg",
    "mN/m": "dyn/cm dynes/cm mJ/m",
    "W/(m·K)": "W/K/m",
    "mole fraction": "molfraction x",
    "mol %": "%",
}
_FOR_PINT = {"mole fraction": "", "mol %": "percent", "Å": "angstrom"}
QUANTITIES = {entry.key: entry.column for entry in (*CONDITIONS.values(), *PROPERTIES.values())}  # type: ignore[attr-defined]


def find_unit(text: str, role: str) -> str | None:
    """The listed unit that this text spells: g·cm⁻³, g/cm3 and g_cm3 are all g/cm³."""
    letters = _letters(text)
    for unit in UNITS[role]:
        if letters in map(_letters, [unit, *_SPELLINGS.get(unit, "").split()]):
            return unit
    return None


def converted(values: Array, unit: str, role: str, bridges: Mapping[str, Array] | None = None) -> Array:
    """In the product's unit. `bridges` are the salts' molar masses and densities, by their units.

    They take a kinematic viscosity to a dynamic one, and a value per gram to one per mole.
    """
    if unit == UNITS[role][0]:
        return values
    given, target = _quantity(values, unit), _quantity(1.0, UNITS[role][0]).units
    ways = [given]
    if not given.is_compatible_with(target):
        factors = [_quantity(sizes, name) for name, sizes in (bridges or {}).items()]
        ways = [given * factor**power for factor in factors for power in (1, -1)]
    return next(way.m_as(target) for way in ways if way.is_compatible_with(target))


def _letters(text: str) -> str:
    """Within one quantity the symbols settle the powers. A factor, such as 10³, matches nothing."""
    plain = unicodedata.normalize("NFKC", text).lower().replace("μ", "u")
    return re.sub(r"(?<=[a-z)])[\^*({]*[-−–]?[123](?!\d)|\bper\b|[^\w%]|_", "", plain)


def _quantity(values: Array | float, unit: str) -> Any:
    return _registry().Quantity(values, _FOR_PINT.get(unit, unit))


@cache
def _registry() -> Any:
    import pint

    return pint.UnitRegistry()
