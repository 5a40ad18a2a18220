"""One number for every pair of a grid, to colour a map by."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ...models.domain import NOT_APPLICABLE, OUTSIDE
from ...properties import PROPERTIES, Conditions
from ...turns import in_turn
from .criteria import LIQUID, MELTING
from .grid import Grid, Progress, Tile
from .judging import LEFT_OUT, STEPS, Outcome
from .predictions import liquid_chance, literature, predicted

CHANCE = "criteria"


@dataclass(frozen=True)
class Map:
    """Arrays are cations × anions."""

    grid: Grid
    key: str  # of a property, or LIQUID or CHANCE
    values: NDArray[np.float32]  # NaN for an empty cell
    outside: NDArray[np.bool_]
    measured: NDArray[np.bool_]

    def blocks(self) -> Iterator[pd.DataFrame]:
        """A row a cation and a column an anion. The corner cell names the quantity."""
        corner = PROPERTIES[self.key].column if self.key in PROPERTIES else f"{self.key}_chance"
        for _, rows in self.grid.cations.placed():
            table = pd.DataFrame(self.values[rows], columns=self.grid.anions.notes["label"])
            table.insert(0, corner, self.grid.cations.notes["label"].array[rows])
            yield table


def predicted_map(grid: Grid, key: str, conditions: Conditions, progress: Progress | None = None) -> Map:
    """Predictions only: a measured pair is marked, not replaced."""
    values = np.empty(grid.shape, np.float32)
    outside, measured = np.empty((2, *grid.shape), bool)
    known = literature(MELTING if key == LIQUID else key, conditions)
    for tile in grid.tiles(progress):
        values[tile.place], outside[tile.place] = _of_tile(tile, key, conditions)
        marks = np.zeros(tile.pairs.shape, bool)
        marks.put(tile.find(known)[0], True)
        measured[tile.place] = tile.chosen(marks)
    return Map(grid, key, values, outside, measured)


@in_turn()
def _of_tile(tile: Tile, key: str, conditions: Conditions) -> tuple[NDArray, NDArray]:
    """The values, and which are outside the domain."""
    if key == LIQUID:
        numbers, verdicts = liquid_chance(tile, conditions)
    else:
        prediction = predicted(tile, key, conditions)
        numbers, verdicts = prediction.value, prediction.domain
    numbers = np.where(verdicts == NOT_APPLICABLE, np.nan, numbers)
    return tile.chosen(numbers), tile.chosen(verdicts == OUTSIDE)


def chance_map(outcome: Outcome) -> Map:
    """A pair that a structure filter or the domain leaves out is an empty cell."""
    values = np.where(outcome.status == LEFT_OUT, np.float32("nan"), outcome.chance / np.float32(STEPS))
    unmarked = np.zeros(values.shape, bool)
    return Map(outcome.grid, CHANCE, values, unmarked, unmarked)
