"""The physical laws whose coefficients the models predict.

A law has a level, its value at a reference state, and a few slopes. Slopes with a known sign are
learned as logarithms, so no prediction can run the wrong way. The level lives on a scale on which
contributions add up and errors are symmetric: `link` takes a value there and `unlink` back.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ..features.pairs import Pairs
from ..properties import CONDITIONS, SALINITY, WAVELENGTH, Conditions, P, T

Array = NDArray[np.float64]
ROOM, AMBIENT, D_LINE = (CONDITIONS[column].default for column in (T, P, WAVELENGTH))
WARM = 313.15  # transport and gas data centre here, so a level at this temperature leans least on the slope


@dataclass(frozen=True)
class Slope:
    name: str
    unit: str
    typical: float
    spread: float  # between salts; of the logarithm where the sign is fixed
    limits: tuple[float, float]

    def learned(self, value: Array | float) -> Array:
        return np.log(value) if self.limits[0] > 0 else np.asarray(value, dtype=float)

    def physical(self, learned: Array) -> Array:
        return np.exp(learned) if self.limits[0] > 0 else learned

    def limited(self, learned: Array) -> Array:
        return np.clip(learned, self.learned(self.limits[0]), self.learned(self.limits[1]))


def _same(values: Array, pairs: Pairs) -> Array:
    return values


def _log10(values: Array, pairs: Pairs) -> Array:
    return np.log10(values)


def _power10(linked: Array, pairs: Pairs) -> Array:
    return np.exp(np.log(10) * linked)


@dataclass(frozen=True)
class Law:
    formula: str
    level: str  # what the level is, for an axis label
    scatter: float  # within one laboratory's series, on the level's scale
    curve: Callable[..., Array] = lambda at, level: level  # (conditions, level, *slopes)
    slopes: tuple[Slope, ...] = ()
    link: Callable[[Array, Pairs], Array] = _same
    unlink: Callable[[Array, Pairs], Array] = _same
    reference_K: float = ROOM  # at this temperature and the other defaults, the curve equals the level
    falling_link: bool = False  # a higher level means a lower value

    def linked(self, at: Conditions, coefficients: list[Array] | Array) -> Array:
        """The curve, from the level and the slopes as they are learned."""
        level, *learned = coefficients
        slopes = (slope.physical(value) for slope, value in zip(self.slopes, learned, strict=True))
        return self.curve(at, level, *slopes)


def _swelling(values: Array, pairs: Pairs) -> Array:
    """Molar volume over summed atomic volume from a density in kg/m³, and the reverse."""
    return 1000 * pairs.molar_mass / pairs.volume / values


def _tait(at: Conditions, level: Array, expansivity: Array, compressibility: Array) -> Array:
    warming = at[T] - ROOM
    # A warm liquid is softer, but never so much that it would shrink on heating at 400 MPa.
    softening = np.minimum(1 / 300, expansivity / compressibility / 220)
    squeeze = 180 * np.log1p((at[P] - AMBIENT) / 180) * (1 + 0.5 * np.tanh(2 * softening * warming))
    return level * np.exp(expansivity * warming - compressibility * squeeze)


def _vft(at: Conditions, steepness: Array, gap: Array) -> Array:
    """B/(T - T0) less its value at WARM, with T0 = WARM - gap. Near T0 it continues as a straight line."""
    warming = at[T] - WARM
    return -steepness * warming / np.maximum(1 + warming / gap, 0.3)


def _sellmeier(at: Conditions, level: Array, cooling: Array, resonance: Array) -> Array:
    at_d_line = 1 + (level - 1) * np.exp(-cooling * (at[T] - ROOM))
    dispersion = (1 - (resonance / D_LINE) ** 2) / (1 - (resonance / at[WAVELENGTH]) ** 2)
    return np.sqrt(1 + (at_d_line**2 - 1) * dispersion)


def _henry(at: Conditions, level: Array, enthalpy: Array, order: Array) -> Array:
    """Henry's law for the mole ratio, levelling off as CO2 condenses. Reactive salts have a low order."""
    effective = at[P] / np.hypot(1, at[P] / 9) / (1 / np.hypot(1, 1 / 9))
    return level + enthalpy * (1 / at[T] - 1 / WARM) + order * np.log(effective)


def _corrin_harkins(at: Conditions, level: Array, curvature: Array, minimum: Array, binding: Array) -> Array:
    """ln(c/c0) = -β ln((c + salt)/c0), solved for c by Newton's method."""
    unsalted = level + curvature * ((at[T] - minimum) ** 2 - (ROOM - minimum) ** 2) / (
        1 + (at[T] - ROOM) ** 2 / 150**2
    )
    salt = 1000 * at[SALINITY] / 10**unsalted
    drop = -binding * np.log1p(salt)
    for _ in range(3 if salt.any() else 0):
        free = np.exp(drop)
        drop = drop - (drop + binding * np.log(free + salt)) / (1 + binding * free / (free + salt))
    return unsalted + drop / np.log(10)


_GAP = Slope("distance to the Vogel temperature", "K", 140, 0.2, (80, 300))
LAWS = {
    "transition": Law("one temperature", "temperature, K", 3),
    "potency": Law("one concentration", "log₁₀ of EC50 in µM", 0.1, link=_log10, unlink=_power10),
    "tait": Law(
        "V = V₀ exp(α ΔT − κ B ln(1 + ΔP/B)), with V₀ a multiple of the summed atomic volumes",
        "molar volume over summed atomic volumes, at 25 °C",
        0.0006,
        _tait,
        (
            Slope("expansivity", "1/K", 6.2e-4, 0.2, (3e-4, 1.5e-3)),
            Slope("compressibility", "1/MPa", 4.4e-4, 0.25, (2e-4, 9e-4)),
        ),
        _swelling,
        _swelling,
        falling_link=True,
    ),
    "vft_viscosity": Law(
        "log η = A + B/(T − T₀) + β ΔP (Vogel-Fulcher-Tammann)",
        "log₁₀ of viscosity in mPa·s, at 40 °C",
        0.008,
        lambda at, level, steepness, gap, stiffening: (
            level + _vft(at, steepness, gap) + stiffening * (at[P] - AMBIENT)
        ),
        (
            Slope("steepness", "decades/K", 0.02, 0.35, (0.003, 0.07)),
            _GAP,
            Slope("pressure coefficient", "decades/MPa", 0.0045, 0.3, (0.001, 0.012)),
        ),
        _log10,
        _power10,
        WARM,
    ),
    "vft_conductivity": Law(
        "log σ = A − B/(T − T₀) (Vogel-Fulcher-Tammann)",
        "log₁₀ of conductivity in S/m, at 40 °C",
        0.01,
        lambda at, level, steepness, gap: level - _vft(at, steepness, gap),
        (Slope("steepness", "decades/K", 0.016, 0.4, (0.002, 0.07)), _GAP),
        _log10,
        _power10,
        WARM,
    ),
    "additive_heat_capacity": Law(
        "Cp = Cp₀ (1 + b ΔT), with Cp₀ a multiple of the summed atomic volumes",
        "heat capacity per summed atomic volume, J/(cm³ K), at 25 °C",
        0.01,
        lambda at, level, rise: level * (1 + rise * (at[T] - ROOM)),
        (Slope("relative rise", "1/K", 1.3e-3, 0.45, (2e-4, 5e-3)),),
        lambda values, pairs: values / pairs.volume,
        lambda linked, pairs: linked * pairs.volume,
    ),
    "sellmeier": Law(
        "n² − 1 = S λ²/(λ² − λ₀²) (Sellmeier), with n − 1 falling as the density does",
        "refractive index at 589 nm and 25 °C",
        0.0002,
        _sellmeier,
        (
            Slope("thermal coefficient", "1/K", 6.3e-4, 0.25, (2e-4, 1.5e-3)),
            Slope("resonance", "nm", 108, 0.15, (70, 180)),
        ),
    ),
    "falling_tension": Law(
        "γ = γ₀ exp(−b ΔT)",
        "log₁₀ of surface tension in mN/m, at 25 °C",
        0.002,
        lambda at, level, fall: level - fall * (at[T] - ROOM),
        (Slope("fall", "decades/K", 7.5e-4, 0.4, (1e-4, 3e-3)),),
        _log10,
        _power10,
    ),
    "thermal_drift": Law(
        "λ = λ₀ exp(b ΔT)",
        "log₁₀ of thermal conductivity in W/(m K), at 25 °C",
        0.003,
        lambda at, level, drift: level + drift * (at[T] - ROOM),
        (Slope("drift", "decades/K", -1.5e-4, 3e-4, (-1e-3, 5e-4)),),
        _log10,
        _power10,
    ),
    "saturating_henry": Law(
        "x/(1 − x) = K exp(H/T) pⁿ, with p levelling off near 9 MPa",
        "ln of mol CO₂ per mol of salt, at 40 °C and 1 MPa",
        0.06,
        _henry,
        (
            Slope("enthalpy over R", "K", 1700, 0.3, (400, 5000)),
            Slope("order in pressure", "", 1.0, 0.3, (0.1, 1.4)),
        ),
        lambda values, pairs: np.log(values / (1 - values)),
        lambda linked, pairs: 1 / (1 + np.exp(-linked)),
        WARM,
    ),
    "van_t_hoff": Law(
        "log γ∞ = A + H/T (van 't Hoff)",
        "log₁₀ of water's activity coefficient, at 60 °C",
        0.015,
        lambda at, level, enthalpy: level + enthalpy * (1 / at[T] - 1 / 333.15),
        (Slope("excess enthalpy over R ln 10", "K", 200, 500, (-1500, 1500)),),
        _log10,
        _power10,
        333.15,
    ),
    "corrin_harkins": Law(
        "log c = A + b (T − Tₘᵢₙ)² − β log(c + salt) (Corrin-Harkins)",
        "log₁₀ of the CMC in mM, at 25 °C without added salt",
        0.03,
        _corrin_harkins,
        (
            Slope("curvature", "decades/K²", 7e-5, 0.6, (1e-5, 3e-4)),
            Slope("temperature of the minimum", "K", 292, 0.04, (260, 335)),
            Slope("counter-ion binding", "", 0.62, 0.25, (0.2, 0.95)),
        ),
        _log10,
        _power10,
    ),
}
