"""The one table of properties, and of the conditions that they depend on."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .errors import InputError

ZERO_CELSIUS = 273.15


@dataclass(frozen=True)
class Condition:
    key: str
    column: str
    unit: str
    default: float
    limits: tuple[float, float]  # input outside these is refused

    def accepts(self, values: ArrayLike) -> NDArray[np.bool_]:
        numbers = np.asarray(values, dtype=float)
        return (numbers >= self.limits[0]) & (numbers <= self.limits[1])

    def refusal(self, value: float) -> str:
        low, high = self.limits
        return f"The {self.key} must be between {low:g} and {high:g} {self.unit}, not {value:g} {self.unit}."


CONDITIONS = {
    condition.column: condition
    for condition in (
        Condition("temperature", "temperature_K", "K", 298.15, (170, 700)),
        Condition("pressure", "pressure_MPa", "MPa", 0.1, (1e-6, 400)),
        Condition("wavelength", "wavelength_nm", "nm", 589.3, (300, 2500)),
        Condition("salinity", "salinity_M", "mol/L", 0.0, (0, 6)),
    )
}
T, P, WAVELENGTH, SALINITY = CONDITIONS


@dataclass(frozen=True)
class Conditions:
    """Each is one number, or an array that broadcasts against the salts."""

    temperature_K: ArrayLike = CONDITIONS[T].default
    pressure_MPa: ArrayLike = CONDITIONS[P].default
    wavelength_nm: ArrayLike = CONDITIONS[WAVELENGTH].default
    salinity_M: ArrayLike = CONDITIONS[SALINITY].default

    def __post_init__(self) -> None:
        for column, condition in CONDITIONS.items():
            try:
                values = self[column]
            except (TypeError, ValueError):
                raise InputError(f"The {condition.key} must be a number, in {condition.unit}.") from None
            refused = values[~condition.accepts(values)]
            if refused.size:
                raise InputError(condition.refusal(refused[0]))

    def __getitem__(self, column: str) -> NDArray[np.float64]:
        return np.asarray(getattr(self, column), dtype=float)


@dataclass(frozen=True)
class Property:
    key: str
    name: str
    column: str
    unit: str
    law: str  # a key of models.laws.LAWS
    bounds: tuple[float, float]  # no real salt lies outside these
    conditions: tuple[str, ...] = ()
    logarithmic: bool = False  # scored and plotted as log10
    of_liquid: bool = False  # describes the neat liquid, so it is marked where the salt is probably solid
    amphiphiles_only: bool = False
    below: str | None = None  # the key of a property that this one cannot exceed
    decimals: int | None = None  # shown with this many decimals; otherwise three significant digits

    @property
    def is_temperature(self) -> bool:
        return self.unit == "K"

    def scored(self, values: ArrayLike) -> NDArray[np.float64]:
        """The values on the scale on which errors are measured."""
        numbers = np.asarray(values, dtype=float)
        return np.log10(numbers) if self.logarithmic else numbers


# fmt: off
PROPERTIES = {
    entry.key: entry
    for entry in (
        Property("melting_point", "Melting point", "melting_point_K", "K",
                 "transition", (150, 700), decimals=0),
        Property("glass_transition", "Glass transition", "glass_transition_K", "K",
                 "transition", (120, 450), below="melting_point", decimals=0),
        Property("decomposition", "Decomposition", "decomposition_K", "K",
                 "transition", (280, 850), decimals=0),
        Property("density", "Density", "density_kg_m3", "kg/m³",
                 "tait", (700, 3500), (T, P), of_liquid=True, decimals=0),
        Property("viscosity", "Viscosity", "viscosity_mPa_s", "mPa·s",
                 "vft_viscosity", (0.3, 1e7), (T, P), logarithmic=True, of_liquid=True),
        Property("heat_capacity", "Heat capacity", "heat_capacity_J_mol_K", "J/(mol K)",
                 "additive_heat_capacity", (80, 4000), (T,), of_liquid=True, decimals=0),
        Property("refractive_index", "Refractive index", "refractive_index", "",
                 "sellmeier", (1.25, 2.2), (T, WAVELENGTH), of_liquid=True, decimals=3),
        Property("conductivity", "Conductivity", "conductivity_S_m", "S/m",
                 "vft_conductivity", (1e-7, 60), (T,), logarithmic=True, of_liquid=True),
        Property("surface_tension", "Surface tension", "surface_tension_mN_m", "mN/m",
                 "falling_tension", (10, 110), (T,), of_liquid=True, decimals=1),
        Property("thermal_conductivity", "Thermal conductivity", "thermal_conductivity_W_m_K", "W/(m K)",
                 "thermal_drift", (0.05, 0.5), (T,), of_liquid=True, decimals=3),
        Property("co2_solubility", "CO₂ solubility", "co2_mole_fraction", "mole fraction",
                 "saturating_henry", (0, 1), (T, P), of_liquid=True),
        Property("water_affinity", "Water activity coefficient", "water_activity_coefficient", "",
                 "van_t_hoff", (1e-4, 100), (T,), logarithmic=True, of_liquid=True),
        Property("cytotoxicity", "Cytotoxicity EC50", "cytotoxicity_ec50_uM", "µM",
                 "potency", (1e-3, 1e6), logarithmic=True),
        Property("cmc", "Critical micelle concentration", "cmc_mM", "mM",
                 "corrin_harkins", (1e-5, 5000), (T, SALINITY), logarithmic=True, amphiphiles_only=True),
    )
}
# fmt: on


def find_property(key: str) -> Property:
    if key not in PROPERTIES:
        raise InputError(f"There is no property {key!r}. Choose from: {', '.join(PROPERTIES)}.")
    return PROPERTIES[key]
