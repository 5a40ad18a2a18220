"""Two properties of the pairs that pass, and those that no other beats in both."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ...models.domain import NOT_APPLICABLE, OUTSIDE
from ...properties import PROPERTIES
from ...turns import in_turn
from .grid import Progress, Tile
from .judging import PASSES, Outcome
from .predictions import best_known, literature
from .ranking import Cells

MOST_POINTS = 1500


@dataclass(frozen=True)
class Aim:
    key: str
    high: bool


def tradeoff(
    outcome: Outcome, aims: tuple[Aim, Aim], progress: Progress | None = None
) -> tuple[pd.DataFrame, int]:
    """The front of all the pairs, in order, then a sample of the rest; and how many pairs there are."""
    cells, values = _values(outcome, [aim.key for aim in aims], progress)
    front = pareto_front(*(-row if aim.high else row for aim, row in zip(aims, values, strict=True)))
    sample = np.random.default_rng(0).choice(len(cells), min(len(cells), MOST_POINTS), replace=False)
    shown = np.concatenate([front, np.setdiff1d(sample, front)])
    cations, anions = outcome.grid.ions_at(cells[shown])
    columns = {
        "cell": cells[shown],
        "salt": "[" + cations["label"].array + "][" + anions["label"].array + "]",
        "cation_smiles": cations["smiles"].array,
        "anion_smiles": anions["smiles"].array,
        **{PROPERTIES[aim.key].column: row[shown] for aim, row in zip(aims, values, strict=True)},
        "on_front": np.arange(len(shown)) < len(front),
    }
    return pd.DataFrame(columns), len(cells)


def pareto_front(first: NDArray, second: NDArray) -> Cells:
    """The points that no other beats in both, where lower is better, in rising order of `first`."""
    if not len(first):
        return np.empty(0, np.intp)
    # Any one point rules out all that it beats; a good one leaves few to sort.
    pivot = np.argmin(first / (first.std() or 1) + second / (second.std() or 1))
    left = np.flatnonzero((first <= first[pivot]) | (second <= second[pivot]))
    order = left[np.lexsort([second[left], first[left]])]
    lowest = np.minimum.accumulate(second[order])
    return order[np.r_[True, lowest[1:] < lowest[:-1]]]


def _values(outcome: Outcome, keys: list[str], progress: Progress | None) -> tuple[NDArray, NDArray]:
    """The passing pairs for which both properties can be trusted, and their values: 2 × pairs."""
    cells, values = [np.empty(0, np.int32)], [np.empty((2, 0), np.float32)]
    for tile in outcome.grid.tiles(progress):
        if (outcome.status[tile.place] == PASSES).any():
            flat, numbers = _of_tile(outcome, tile, keys)
            cells.append(flat)
            values.append(numbers)
    return np.concatenate(cells), np.hstack(values)


@in_turn()
def _of_tile(outcome: Outcome, tile: Tile, keys: list[str]) -> tuple[NDArray, NDArray]:
    known = [best_known(tile, key, outcome.conditions, literature(key, outcome.conditions)) for key in keys]
    worst = NOT_APPLICABLE if outcome.criteria.include_outside else OUTSIDE
    trusted = tile.chosen(np.maximum(known[0].domain, known[1].domain) < worst)
    rows, columns = np.nonzero((outcome.status[tile.place] == PASSES) & trusted)
    flat = (rows + tile.place[0].start) * len(outcome.grid.anions) + columns + tile.place[1].start
    values = [tile.chosen(each.value)[rows, columns] for each in known]
    return flat.astype(np.int32), np.array(values, np.float32)
