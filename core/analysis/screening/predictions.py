"""A tile's predictions, from estimates that are made once and kept packed."""

from dataclasses import replace

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ...data.measurements import installed, measured_pairs
from ...models.domain import TRAINED
from ...models.liquid import LiquidOdds
from ...models.model import Estimate, Prediction
from ...models.storage import shipped_liquid_model, shipped_model
from ...properties import PROPERTIES, Conditions, T
from ...turns import shared
from ..estimates import Estimates
from .criteria import LIQUID, MELTING
from .grid import Tile
from .packing import PackedFields

# Laboratories disagree, so a measured value gets a 90% interval too: this many times one series' scatter.
MEASURED_SCATTERS = 3
Setting = tuple[bool, tuple[tuple[str, float], ...]]


def setting(key: str, conditions: Conditions) -> Setting:
    """What a property's values depend on: whether there are measurements, and its own conditions."""
    return installed(), tuple((column, float(conditions[column])) for column in PROPERTIES[key].conditions)


def literature(key: str, conditions: Conditions) -> pd.DataFrame:
    """`cation`, `anion` and `value` of the salts measured at these conditions. Shared: do not change it."""
    return _literature(key, setting(key, conditions))


def predicted(tile: Tile, key: str, conditions: Conditions) -> Prediction:
    """Ignore the values where the domain is "not applicable"."""
    return _estimate(tile, key).at(conditions)


def best_known(tile: Tile, key: str, conditions: Conditions, measured: pd.DataFrame) -> Prediction:
    """The prediction, with the `measured` value in its place where there is one."""
    prediction = predicted(tile, key, conditions)
    cells, found = _measurements(tile, key, measured)
    centre, half_width, domain = map(np.array, (prediction.centre, prediction.half_width, prediction.domain))
    centre.put(cells, found.centre)
    half_width.put(cells, found.half_width)
    domain.put(cells, found.domain)
    return replace(prediction, centre=centre, half_width=half_width, domain=domain)


def liquid_chance(
    tile: Tile, conditions: Conditions, measured: pd.DataFrame | None = None
) -> tuple[NDArray, NDArray[np.uint8]]:
    """The chance, and the melting model's verdicts. `measured` melting points overrule the models."""
    odds = tile.estimated(
        LIQUID, lambda: PackedFields.of(shipped_liquid_model().odds_line(_estimate(tile, MELTING)))
    )
    chance = LiquidOdds(**odds.unpacked()).chance(np.float32(conditions[T]))
    verdicts = _packed(tile, MELTING).arrays["verdicts"].unpacked().astype(np.uint8, copy=False)
    if measured is not None:
        cells, found = _measurements(tile, MELTING, measured)
        chance.put(cells, found.chance_below(conditions[T]))
        verdicts.put(cells, found.domain)
    return chance, verdicts


def _packed(tile: Tile, key: str) -> PackedFields:
    return tile.estimated(key, lambda: PackedFields.of(Estimates(tile.pairs).of(key)))


def _estimate(tile: Tile, key: str) -> Estimate:
    return Estimate(shipped_model(key), tile.pairs, **_packed(tile, key).unpacked())


def _measurements(tile: Tile, key: str, measured: pd.DataFrame) -> tuple[NDArray[np.intp], Prediction]:
    cells, here = tile.find(measured)
    law, pairs = shipped_model(key).law, tile.pairs
    salts = replace(pairs, rows=np.array(np.unravel_index(cells, pairs.shape)))
    centre = law.link(measured["value"].to_numpy()[here], salts)
    half_width = np.full(len(cells), MEASURED_SCATTERS * law.scatter)
    return cells, Prediction(law, salts, centre, half_width, np.full(len(cells), TRAINED))


@shared(32)
def _literature(key: str, at: Setting) -> pd.DataFrame:
    rows = measured_pairs(key, Conditions(**dict(at[1])))[["cation", "anion", "value"]]
    return rows.astype({"cation": object, "anion": object})  # every tile looks them up as Python strings
