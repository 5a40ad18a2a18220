"""Where a model can be trusted: leverage, distance from the training set, and the range of conditions."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ..features.table import GROUP_COLUMNS
from ..learners.comparison import Array, Comparison
from ..properties import CONDITIONS, Conditions
from .dataset import Dataset

VERDICTS = ("in training data", "inside", "edge", "outside", "not applicable")
TRAINED, INSIDE, EDGE, OUTSIDE, NOT_APPLICABLE = (np.uint8(code) for code in range(len(VERDICTS)))
_FEW_SALTS = 5
# Tanimoto similarity of the less familiar ion to its nearest training ion.
_CLOSE_RELATIVE, _DISTANT_RELATIVE, _NO_RELATIVE = 0.7, 0.4, 0.2


def leading_axes(centred: Array) -> Array:
    """Columns × components, such that a row's leverage is 1/n + |row @ axes|².

    Only the components that hold 95% of the variance count, and at most one for ten rows: with
    hundreds of collinear descriptors the plain hat matrix gives every rare ion a leverage of one.
    """
    squares, axes = (part[..., ::-1] for part in np.linalg.eigh(centred.T @ centred))
    needed = int(np.searchsorted(squares.cumsum(), 0.95 * squares.sum())) + 1
    kept = max(1, min(needed, len(centred) // 10))
    return axes[:, :kept] / np.sqrt(np.maximum(squares[:kept], 1e-12))


@dataclass(frozen=True)
class DescriptorSpace:
    """Leverage and distance in the scaled descriptors of both ions."""

    centres: tuple[Array, ...]
    axes: tuple[Array, ...]  # the cation's and the anion's part of `leading_axes`
    variance: float
    salts: int

    @classmethod
    def fit(cls, training: Comparison) -> "DescriptorSpace":
        blocks = [
            side.scaled[rows] for side, rows in zip(training.sides, training.known.positions, strict=True)
        ]
        centres = tuple(block.mean(axis=0) for block in blocks)
        centred = np.hstack(blocks) - np.concatenate(centres)
        axes = tuple(np.split(leading_axes(centred), 2))
        return cls(centres, axes, float((centred**2).sum() / len(centred)), len(centred))

    @property
    def warning_leverage(self) -> float:
        """h* = 3 (p + 1) / n"""
        return 3 * (self.axes[0].shape[1] + 1) / self.salts

    def leverage(self, comparison: Comparison) -> Array:
        scores = [offset @ axes for offset, axes in zip(self._offsets(comparison), self.axes, strict=True)]
        cation, anion = comparison.pairs.spread(*((part**2).sum(axis=1) for part in scores))
        return (1 / self.salts + cation) + anion + comparison.pairs.dot(2 * scores[0], scores[1])

    def distance(self, comparison: Comparison) -> Array:
        """The root-mean-square distance to the training salts, which splits exactly over the ions."""
        cation, anion = comparison.pairs.spread(
            *((part**2).sum(axis=1) for part in self._offsets(comparison))
        )
        return np.sqrt((self.variance + cation) + anion)

    def _offsets(self, comparison: Comparison) -> list[Array]:
        return [side.scaled - centre for side, centre in zip(comparison.sides, self.centres, strict=True)]


@dataclass(frozen=True)
class Domain:
    space: DescriptorSpace
    distance_95: float
    distance_99: float
    # CONDITIONS × (lowest measured, lowest that a few salts reach, highest that a few reach, highest)
    ranges: Array

    @classmethod
    def fit(cls, training: Comparison, data: Dataset) -> "Domain":
        space = DescriptorSpace.fit(training)
        by_salt = data.rows[list(CONDITIONS)].groupby(data.salt)
        lowest, highest = np.sort(by_salt.min(), axis=0), np.sort(by_salt.max(), axis=0)
        few = min(_FEW_SALTS, len(lowest))
        ranges = np.column_stack([lowest[0], lowest[few - 1], highest[-few], highest[-1]])
        distance_95, distance_99 = np.quantile(space.distance(training), [0.95, 0.99]).tolist()
        return cls(space, distance_95, distance_99, ranges)

    def of_structures(self, comparison: Comparison) -> NDArray[np.uint8]:
        pairs, known = comparison.pairs, comparison.known
        distance = self.space.distance(comparison)
        far = distance > self.distance_95
        levered = self.space.leverage(comparison) > self.space.warning_leverage
        steps_out = (far | levered).astype(np.int8) + ((distance > self.distance_99) | (far & levered))
        # [P66614] lies far from the centre yet is well known, and a new ring may lie close to it.
        nearest = np.minimum(*pairs.spread(*(side.similarity.max(axis=1) for side in comparison.sides)))
        steps_out += (nearest < _DISTANT_RELATIVE).astype(np.int8) + (nearest < _NO_RELATIVE)
        steps_out -= nearest >= _CLOSE_RELATIVE
        verdicts = INSIDE + np.clip(steps_out, 0, 2).astype(np.uint8)

        unseen = ~(known.cations + known.anions).descriptors[:, GROUP_COLUMNS].any(axis=0)
        alien = pairs.spread(
            *(ions.descriptors[:, GROUP_COLUMNS][:, unseen].sum(axis=1) > 0 for ions in pairs.sides)
        )
        verdicts[alien[0] | alien[1]] = OUTSIDE
        # Position -1, for an ion that the model never saw, falls on the padding.
        trained = np.pad(comparison.known_matrix(np.ones(known.shape, bool)).toarray(), (0, 1))
        places = [own.positions(ions.smiles) for ions, own in zip(pairs.sides, known.sides, strict=True)]
        verdicts[trained[pairs.spread(*places)]] = TRAINED
        return verdicts

    def of_conditions(self, at: Conditions, columns: tuple[str, ...]) -> NDArray[np.uint8]:
        """The least verdict that these conditions allow."""
        verdicts = np.asarray(TRAINED)
        for column in columns:
            lowest, low, high, highest = self.ranges[list(CONDITIONS).index(column)]
            # The margin keeps 0.1 MPa inside data that were all taken at 0.101 MPa.
            margin = 0.002 * (highest - lowest) if column != "pressure_MPa" else 0.02 * at[column]
            beyond = [
                (at[column] < a - margin) | (at[column] > b + margin)
                for a, b in ((lowest, highest), (low, high))
            ]
            verdicts = np.maximum(verdicts, np.select(beyond, [OUTSIDE, EDGE], TRAINED))
        return verdicts
