"""Every pair against the criteria: what passes, its chance, and what each criterion removes."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from itertools import cycle

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ...chem.traits import combined_traits
from ...data.catalogue import catalogue
from ...data.measurements import installed
from ...data.sources import remedy
from ...errors import InputError
from ...models.domain import NOT_APPLICABLE, OUTSIDE
from ...properties import PROPERTIES, Conditions, T
from .criteria import COMMERCIAL, FILTERS, MELTING, Criteria
from .grid import Grid, Progress, Tile
from .limits import Limit
from .predictions import best_known, liquid_chance, literature, setting

PASSES, FAILS, LEFT_OUT = -1, -2, -3
STEPS = 2**16 - 1  # of a chance
NEAR_MISS_CHANCE = 0.05
DOMAIN = "domain"
# To and fro, so that a screen too large for the memory starts on the tiles that are still in it.
_BACKWARDS = cycle((False, True))
Step = str | Limit | None  # a filter's name or DOMAIN, or one of `Criteria.uncertain`


@dataclass(frozen=True)
class Judgement:
    """One criterion on one tile, in two bytes a pair: the chance, with two flags in its lowest bits."""

    codes: NDArray[np.uint16]

    @classmethod
    def of(cls, chance: NDArray, met: NDArray[np.bool_], verdicts: NDArray[np.uint8]) -> "Judgement":
        applies = verdicts != NOT_APPLICABLE
        steps = (chance * STEPS).astype(np.uint16) * applies
        return cls(steps >> 2 << 2 | (verdicts == OUTSIDE) * np.uint16(2) | (met & applies))

    @property
    def nbytes(self) -> int:
        return self.codes.nbytes


@dataclass(frozen=True)
class Outcome:
    grid: Grid
    criteria: Criteria
    conditions: Conditions
    chance: NDArray[np.uint16]  # of meeting all the criteria, in STEPS
    # PASSES, FAILS, LEFT_OUT by structure or domain, or a near miss's position in `criteria.uncertain`
    status: NDArray[np.int8]
    salts: int  # pairs with an organic ion
    removed: dict[Step, int]  # by each step, from what the steps before it left

    @property
    def passing(self) -> int:
        return self.salts - sum(self.removed.values())


def judge(
    grid: Grid, criteria: Criteria, conditions: Conditions, progress: Progress | None = None
) -> Outcome:
    """A pair passes if its best estimates do. Its chance takes the models' errors as independent."""
    if COMMERCIAL in criteria.filters and not installed():
        raise InputError(f"The list of salts on sale comes with the measurements. {remedy()}")
    on_sale = catalogue() if COMMERCIAL in criteria.filters else None
    chances, statuses = np.empty(grid.shape, np.uint16), np.empty(grid.shape, np.int8)
    removed: Counter[Step] = Counter()
    salts, judgements = 0, [_judging(limit, conditions) for limit in criteria.uncertain]
    for tile in grid.tiles(progress, next(_BACKWARDS)):
        codes = [tile.chosen(judgement(tile).codes) for judgement in judgements]
        gates: dict[Step, NDArray] = dict(_filters(tile, criteria.filters, on_sale))
        if codes and not criteria.include_outside:
            gates[DOMAIN] = np.bitwise_or.reduce(codes) & 2 == 0
        eligible = tile.chosen(tile.pairs.organic)
        salts += int(np.count_nonzero(eligible))
        eligible = _narrowed(eligible, gates, removed)
        met = [(code & 1).astype(bool) for code in codes]
        passing = _narrowed(eligible, dict(zip(criteria.uncertain, met, strict=True)), removed)

        chance = np.full(eligible.shape, STEPS, np.float32)
        misses, missed = np.zeros((2, *eligible.shape), np.int8)
        for position, (code, meets) in enumerate(zip(codes, met, strict=True)):
            chance *= (code | 3) * np.float32(1 / STEPS)
            misses += ~meets
            missed += ~meets * np.int8(position)
        near = eligible & (misses == 1) & (chance >= NEAR_MISS_CHANCE * STEPS)
        chances[tile.place] = chance
        # Arithmetic on the masks is several times quicker than choosing by them.
        statuses[tile.place] = np.int8(LEFT_OUT) + eligible + passing + near * (missed - np.int8(FAILS))
    return Outcome(grid, criteria, conditions, chances, statuses, salts, dict(removed))


def _narrowed(left: NDArray, gates: dict[Step, NDArray], removed: Counter[Step]) -> NDArray[np.bool_]:
    for step, allowed in gates.items():
        before, left = np.count_nonzero(left), left & allowed
        removed[step] += int(before - np.count_nonzero(left))
    return left


def _filters(tile: Tile, names: tuple[str, ...], on_sale: pd.DataFrame | None) -> list[tuple[Step, NDArray]]:
    if not names:
        return []
    cations = {name: values[:, None] for name, values in tile.cations.ions.traits.items()}
    traits = combined_traits(cations, tile.anions.ions.traits)
    if on_sale is not None:
        traits[COMMERCIAL] = np.zeros(tile.pairs.shape, bool)
        traits[COMMERCIAL].put(tile.find(on_sale)[0], True)
    return [(name, tile.chosen(traits[FILTERS[name].trait] == FILTERS[name].wanted)) for name in names]


def _judging(limit: Limit | None, conditions: Conditions) -> Callable[[Tile], Judgement]:
    key = limit.key if limit else MELTING
    question, measured = (
        (limit or float(conditions[T]), setting(key, conditions)),
        literature(key, conditions),
    )

    def judgement(tile: Tile) -> Judgement:
        return _within(tile, limit, conditions, measured) if limit else _liquid(tile, conditions, measured)

    return lambda tile: tile.judged(question, lambda: judgement(tile))


def _liquid(tile: Tile, conditions: Conditions, measured: pd.DataFrame) -> Judgement:
    chance, verdicts = liquid_chance(tile, conditions, measured)
    return Judgement.of(chance, chance >= 0.5, verdicts)


def _within(tile: Tile, limit: Limit, conditions: Conditions, measured: pd.DataFrame) -> Judgement:
    prediction = best_known(tile, limit.key, conditions, measured)
    # A tolerance may reach past what is possible, such as below zero, where the laws have no scale.
    least, most = PROPERTIES[limit.key].bounds
    below_low = 0.0 if limit.low is None or limit.low <= 0 else prediction.chance_below(max(limit.low, least))
    below_high = 1.0 if limit.high is None else prediction.chance_below(min(limit.high, most))
    chance = np.broadcast_to(below_high - below_low, prediction.domain.shape)
    return Judgement.of(chance, np.asarray((below_low <= 0.5) & (below_high >= 0.5)), prediction.domain)
