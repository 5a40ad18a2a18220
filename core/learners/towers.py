"""A network with one tower an ion, as one property sees it.

    level = own(c) + own(a) + s bulk(c) + (1-s) bulk(a) + Σ pairing · features(c) · features(a)

s is the cation's share of the salt's volume. The towers run once an ion, and a map is one matrix product.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..features.pairs import Pairs
from ..features.table import IonTable
from .comparison import Array

Matrix = Any  # NumPy's when serving and torch's when training, so that the layers are written once


@dataclass(frozen=True)
class Dense:
    weights: Matrix
    bias: Matrix

    def __call__(self, rows: Matrix) -> Matrix:
        return rows @ self.weights + self.bias


@dataclass(frozen=True)
class Reader:
    """An ion as a tower's input: its standardised descriptors and its common substructures."""

    bits: NDArray[np.intp]
    centre: Array
    spread: Array

    def __call__(self, ions: IonTable) -> Array:
        return (np.hstack([ions.compressed(), ions.substructures(self.bits)]) - self.centre) / self.spread


@dataclass(frozen=True)
class Tower:
    first: Dense
    second: Dense
    features: Dense
    effects: Dense  # each target's own effect, then each target's bulk effect

    def __call__(
        self, inputs: Matrix, tanh: Callable[[Matrix], Matrix] = np.tanh, dropout: Matrix = 1
    ) -> tuple[Matrix, Matrix]:
        """Each ion's features and effects."""

        def silu(values: Matrix) -> Matrix:
            half = values / 2
            return half + half * tanh(half)

        hidden = silu(self.first(inputs))
        hidden = (hidden + silu(self.second(hidden))) * dropout
        return self.features(hidden), self.effects(hidden)


@dataclass(frozen=True)
class TowerRegressor:
    readers: tuple[Reader, ...]  # cation, anion
    towers: tuple[Tower, ...]
    pairing: Array
    mean: float
    scale: float

    def predict(self, pairs: Pairs) -> Array:
        (cation, cation_effects), (anion, anion_effects) = (
            tower(read(ions))
            for tower, read, ions in zip(self.towers, self.readers, pairs.sides, strict=True)
        )
        own, bulk = (pairs.spread(cation_effects[:, role], anion_effects[:, role]) for role in range(2))
        level = pairs.dot(cation * self.pairing, anion) + own[0] + (own[1] + bulk[1])
        return self.mean + self.scale * (level + pairs.cation_share * (bulk[0] - bulk[1]))
