"""A map as the bytes that assets/map.js draws: a header in JSON, then one byte a cell."""

import json
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from plotly.colors import colorbrewer, sample_colorscale, sequential

from ..analysis.screening.criteria import LIQUID, MELTING
from ..analysis.screening.grid import OWN, Axis
from ..analysis.screening.maps import Map
from ..properties import CONDITIONS, PROPERTIES, ZERO_CELSIUS, Property, T
from .numbers import Units, number

LEVELS, FADED = 127, 128  # a cell is 0 for empty, or a level from 1, plus FADED outside the domain
_SAMPLE = 50_000
_ROOM = CONDITIONS[T].default
# ColorBrewer's RdYlBu, which stays ordered under colour blindness. Blue is liquid.
_COLD_TO_HOT = colorbrewer.RdYlBu[::-1]


@dataclass(frozen=True)
class Scale:
    """`stops` are values at even steps along the colours."""

    stops: NDArray[np.float64]
    colours: list[str]
    ticks: dict[float, str]
    marked: tuple[float, ...] = ()
    logarithmic: bool = False

    def position(self, values: NDArray | float) -> NDArray:
        """From 0 to 1."""
        stops, at = (np.log(self.stops), np.log(values)) if self.logarithmic else (self.stops, values)
        # np.interp would make a whole map double precision.
        shares = (np.clip((at - a) / (b - a), 0, 1) for a, b in pairwise(stops.tolist()))
        return np.asarray(sum(shares) / (len(stops) - 1))


def map_bytes(shown: Map, title: str, units: Units) -> bytes:
    scale = colour_scale(shown, units)
    levels = np.nan_to_num(scale.position(shown.values) * (LEVELS - 1) + 1.5, copy=False).astype(np.uint8)
    levels += (shown.outside & (levels > 0)) * np.uint8(FADED)
    header = {
        "title": title,
        "colours": sample_colorscale(scale.colours, np.linspace(0, 1, LEVELS), colortype="tuple"),
        "ticks": [[float(scale.position(at)), text, at in scale.marked] for at, text in scale.ticks.items()],
        "axes": [_axis(axis) for axis in (shown.grid.cations, shown.grid.anions)],
        "measured": np.flatnonzero(shown.measured).tolist(),
        "own": OWN,
        "faded": bool(shown.outside.any()),
    }
    text = json.dumps(header, separators=(",", ":")).encode()
    return b"".join([len(text).to_bytes(4), text, levels.tobytes()])


def colour_scale(shown: Map, units: Units) -> Scale:
    if shown.key not in PROPERTIES:
        colours = _COLD_TO_HOT[::-1] if shown.key == LIQUID else sequential.Viridis
        return Scale(np.array([0.0, 1.0]), colours, {at: f"{at:.0%}" for at in (0.0, 0.5, 1.0)})
    entry = PROPERTIES[shown.key]
    if shown.key == MELTING:
        stops, boiling = ZERO_CELSIUS + np.array([-50, _ROOM - ZERO_CELSIUS, 175]), ZERO_CELSIUS + 100
        ticks = {at: units.number(entry, at) for at in (stops[0], _ROOM, boiling, stops[2])}
        return Scale(stops, _COLD_TO_HOT, ticks, marked=(_ROOM, boiling))
    stops = _span(shown, entry)
    spaced = np.geomspace if entry.logarithmic else np.linspace
    ticks = {
        at: number(at, digits=2) if entry.logarithmic else units.number(entry, at)
        for at in spaced(stops[0], stops[1], 4)
    }
    return Scale(stops, sequential.Viridis, ticks, logarithmic=entry.logarithmic)


def _span(shown: Map, entry: Property) -> NDArray[np.float64]:
    """The middle 96% of the trusted cells, so that a few wild ones do not flatten the rest."""
    every = 1 + 2 * (shown.values.size // _SAMPLE // 2)
    values, outside = shown.values.ravel()[::every], shown.outside.ravel()[::every]
    for sample in (values[~outside], values):
        if np.isfinite(sample).any():
            low, high = np.nanquantile(sample.astype(float), [0.02, 0.98])
            return np.array([low, high] if high > 1.001 * low else [0.98 * low, 1.02 * high])
    return np.array(entry.bounds, float)


def _axis(axis: Axis) -> dict[str, list]:
    bands = axis.notes["band"]
    return {"labels": axis.notes["short"].tolist(), "bands": list(bands[bands != bands.shift()].items())}
