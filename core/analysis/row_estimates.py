"""Estimates for a long list of pairs, in which salts and ions repeat."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..features.pairs import Pairs
from ..learners.comparison import Array
from ..models.liquid import LiquidOdds
from ..models.model import Estimate
from ..models.storage import shipped_liquid_model
from ..turns import in_turn
from .estimates import Estimates

# The most ions that a model sees at once. It holds each against every training ion, at about 200 kB an ion.
TILE_IONS = {"cation": 300, "anion": 1200}
_LONG_LIST = 30_000  # its results outweigh a tile twice the size, which is a quarter quicker
_MAP_CELLS_PER_PAIR = 8  # a cell of a map costs about this much less than a pair in a list


@dataclass(frozen=True)
class _Block:
    estimates: Estimates  # of its distinct salts, or of the map of its ions where that is cheaper
    cells: NDArray[np.intp]  # each row's flat position among those

    @classmethod
    def of(cls, rows: Pairs) -> "_Block":
        grid = Pairs(rows.cations, rows.anions)
        cells = rows.positions[0] * len(rows.anions) + rows.positions[1]
        distinct, at_distinct = np.unique(cells, return_inverse=True)
        if len(rows.cations) * len(rows.anions) < _MAP_CELLS_PER_PAIR * len(distinct):
            return cls(Estimates(grid), cells)
        return cls(Estimates(grid.take(distinct)), at_distinct)

    def by_row(self, values: NDArray) -> NDArray:
        leading = values.shape[: -len(self.estimates.pairs.shape)]
        return values.reshape(*leading, np.prod(self.estimates.pairs.shape))[..., self.cells]


class RowEstimates(Estimates):
    """Each model runs once a salt, on a tile of ions at a time, which bounds the memory."""

    def __init__(self, rows: Pairs) -> None:
        super().__init__(rows)
        cations, anions = rows.positions
        height = TILE_IONS["cation"] * (2 if len(cations) > _LONG_LIST else 1)
        tiles = cations // height * len(rows.anions) + anions // TILE_IONS["anion"]
        order = np.argsort(tiles, kind="stable")
        groups = np.split(order, np.flatnonzero(np.diff(tiles[order])) + 1)
        self._blocks, self._back = [_Block.of(rows.take(group)) for group in groups], np.argsort(order)

    def of(self, key: str) -> Estimate:
        return self._gathered(lambda estimates: estimates.of(key), pairs=self.pairs)

    def liquid_chance(self, temperature_K: ArrayLike) -> Array:
        return self._liquid_odds.chance(temperature_K)

    @cached_property
    def _liquid_odds(self) -> LiquidOdds:
        return self._gathered(
            in_turn()(lambda each: shipped_liquid_model().odds_line(each.of("melting_point")))
        )

    def _gathered(self, make: Callable[[Estimates], Any], **others: object) -> Any:
        """One record from those of the blocks, with its arrays in the order of the rows."""
        records = [make(block.estimates) for block in self._blocks]
        for name, part in vars(records[0]).items():
            if isinstance(part, np.ndarray):
                parts = [
                    block.by_row(getattr(r, name)) for block, r in zip(self._blocks, records, strict=True)
                ]
                others[name] = np.concatenate(parts, axis=-1)[..., self._back]
        return replace(records[0], **others)
