"""What might explain a measurement that lies outside its interval. These are suggestions, not findings."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from ...chem.families import HALIDES
from ...models.model import Prediction
from ...properties import CONDITIONS, ZERO_CELSIUS, Conditions, Property, T
from ...tables.numbers import Values
from ...tables.units import UNITS, Array, converted
from ..estimates import Estimates
from ..profile import LIQUID_FROM

_MISTAKEN_FOR = {
    "melting_point": {
        "glass_transition": "It fits the glass transition, which may have been taken for melting.",
        "decomposition": "It fits the decomposition temperature: the salt may decompose before it melts.",
    },
    "glass_transition": {"melting_point": "It fits the melting point, which may have been taken for it."},
}
_LEFTOVER_HALIDE = "Leftover halide raises it."
# What in a sample or a method commonly gives a low value, and a high one.
_USUAL = {
    "melting_point": (
        "Water, solvent or supercooling lower it.",
        "Look for another crystal form or leftover halide.",
    ),
    "glass_transition": ("Water or solvent lower it.", ""),
    "decomposition": (
        "Halide, air and slow heating lower it.",
        "Fast heating, or a peak read as the onset, raises it.",
    ),
    "density": ("Water, solvent or a bubble lower it.", ""),
    "viscosity": ("Water or solvent lower it.", _LEFTOVER_HALIDE),
    "refractive_index": ("Water or solvent lower it.", _LEFTOVER_HALIDE),
    "conductivity": ("Check the cell constant.", "Water or solvent raise it."),
    "surface_tension": ("A surface-active impurity lowers it.", "Water raises it."),
    "heat_capacity": ("", "Water raises it."),
    "cmc": ("Added salt or a longer-chain impurity lower it.", ""),
}
_SELDOM_CONFUSED = ("°F", "cal/(mol·K)")  # they would fit by accident more often than by cause


def misfit(prediction: Prediction, low: Array, high: Array) -> Array:
    """In half-widths, from the end of her range that is nearest. An impossible value is infinitely far."""
    nearest = np.clip(prediction.value, low, high)
    deviation = prediction.deviation(nearest)
    impossible = ~np.isnan(nearest) & (np.isnan(deviation) | (nearest <= 0))
    return np.where(impossible, np.copysign(np.inf, nearest - prediction.value), deviation)


def likely_causes(
    estimates: Estimates,
    entry: Property,
    conditions: Conditions,
    hers: Values,
    bridges: Mapping[str, Array],
    doubted: NDArray[np.bool_],
    near: NDArray[np.bool_],
) -> NDArray[np.object_]:
    """A sentence for each `doubted` row. A `near` miss is too small to be put down to a slip."""
    prediction = estimates.at(entry.key, conditions)
    lower, higher = _USUAL.get(entry.key, ("", ""))
    causes = np.where(hers.high < prediction.value, lower, higher).astype(object)
    halides = np.isin(estimates.pairs.smiles[1], HALIDES)
    causes[halides & (causes == _LEFTOVER_HALIDE)] = ""  # there it is the anion, not an impurity
    if entry.of_liquid:
        solid = estimates.liquid_chance(conditions[T]) < LIQUID_FROM
        causes[solid] = "The salt is probably solid here, and the prediction is for its liquid."
    best = np.where(near, 0, 1.0)
    if T in entry.conditions and (hot := CONDITIONS[T].accepts(conditions[T] - ZERO_CELSIUS)).any():
        cooler = estimates.at(
            entry.key, replace(conditions, temperature_K=conditions[T] - ZERO_CELSIUS * hot)
        )
        size = np.abs(misfit(cooler, hers.low, hers.high))
        better = hot & (size < best)
        causes[better], best[better] = (
            "It would fit 273 K cooler: is a temperature in K taken for °C?",
            size[better],
        )
    for sentence, chosen, low, high in _slips(entry, hers, bridges):
        size = np.abs(misfit(prediction, low, high))
        better = chosen & (size < 0.99 * best)  # of two that fit alike, the earlier is the likelier
        causes[better], best[better] = sentence, size[better]
    causes[~doubted] = ""
    own = np.abs(misfit(prediction, hers.low, hers.high))
    for key, sentence in _MISTAKEN_FOR.get(entry.key, {}).items():
        # An interval can be wide enough to hold the other transition, so this is also said within it.
        size = np.abs(misfit(estimates.at(key, conditions), hers.low, hers.high))
        causes[(size <= 1) & np.isfinite(hers.high - hers.low) & (doubted | ((own > 0.5) & (size < own)))] = (
            sentence
        )
    return causes


def _slips(
    entry: Property, hers: Values, bridges: Mapping[str, Array]
) -> Iterator[tuple[str, NDArray[np.bool_], Array, Array]]:
    """Each slip, the rows that could have it, and her values with it undone."""
    exact = np.isfinite(hers.low) & np.isfinite(hers.high)
    for unit in sorted({unit for unit in hers.units if isinstance(unit, str)}):
        chosen = exact & (hers.units == unit)
        zero, one = (converted(np.full(len(exact), end), unit, entry.key, bridges) for end in (0.0, 1.0))
        written = (np.array([hers.low, hers.high]) - zero) / (one - zero)
        for other in UNITS[entry.key]:
            if other != unit and other not in _SELDOM_CONFUSED:
                low, high = converted(written, other, entry.key, bridges)
                yield f"A unit slip? It would fit in {other}, not {unit}.", chosen, low, high
        if unit == "°C":
            yield (
                "It would fit with the opposite sign.",
                chosen,
                2 * ZERO_CELSIUS - hers.high,
                2 * ZERO_CELSIUS - hers.low,
            )
    if not entry.is_temperature:
        for factor in (10, 0.1, 100, 0.01):
            yield "It would fit with the decimal mark moved.", exact, factor * hers.low, factor * hers.high
