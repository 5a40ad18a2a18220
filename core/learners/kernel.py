"""A Gaussian process over salts whose covariance is built from similarities between ions.

    k(salt, salt') = own(c, c') + own(a, a')                      each ion's own effect
                   + s s' bulk(c, c') + (1-s)(1-s') bulk(a, a')   effects in proportion to volume
                   + paired(c, c') paired(a, a')                  the pairing
                   + x · x'                                       group contributions

s is the cation's share of the salt's volume, and x the salt's groups per volume. Each of own, bulk
and paired is a weighted sum of the same BASES. A whole map takes one matrix product.
"""

from dataclasses import dataclass

import numpy as np

from .comparison import Array, Comparison, Side

BASES = ("substructures", "close relatives", "descriptors", "linear trend", "constant")
OWN, BULK, PAIRED = range(3)


@dataclass(frozen=True)
class IonKernel:
    mix: Array  # (own, bulk, paired) × BASES
    relevance: Array  # each descriptor's inverse squared length scale
    trend: Array  # each descriptor's variance in the linear trend

    def bases(self, side: Side) -> tuple[Array, Array]:
        """The BASES as bases × ions × training ions, and exp(-distance), which their gradient needs."""
        first, second = (values * np.sqrt(self.relevance) for values in (side.scaled, side.known_scaled))
        distance = first @ (-2 * second.T)
        distance += (first**2).sum(axis=1)[:, None]
        distance += (second**2).sum(axis=1)
        np.sqrt(np.maximum(distance, 0, out=distance), out=distance)
        decay = np.exp(-distance)
        bases = np.empty((len(BASES), *distance.shape))
        bases[0] = side.similarity
        np.square(np.square(side.similarity), out=bases[1])
        np.multiply(1 + distance, decay, out=bases[2])  # Matérn 3/2
        np.matmul(side.scaled * self.trend, side.known_scaled.T, out=bases[3])
        bases[4] = 1
        return bases, decay


@dataclass(frozen=True)
class KernelRegressor:
    kernels: tuple[IonKernel, ...]  # cation, anion
    weights: Array  # one a training salt
    group_contributions: Array
    mean: float

    def predict(self, comparison: Comparison) -> Array:
        known, pairs = comparison.known, comparison.pairs
        shares = (known.cation_share, 1 - known.cation_share)
        own, bulk, paired = [], [], []
        for kernel, side, rows, share in zip(
            self.kernels, comparison.sides, known.positions, shares, strict=True
        ):
            bases, _ = kernel.bases(side)
            own.append(kernel.mix[OWN] @ (bases @ np.bincount(rows, self.weights)))
            by_volume = kernel.mix[BULK] @ (bases @ np.bincount(rows, self.weights * share))
            bulk.append(by_volume + side.group_densities @ self.group_contributions)
            paired.append(np.tensordot(kernel.mix[PAIRED], bases, axes=1))
        own_cation, own_anion = pairs.spread(*own)
        bulk_cation, bulk_anion = pairs.spread(*bulk)
        pairing = pairs.dot(paired[0] @ comparison.known_matrix(self.weights), paired[1])
        by_volume = bulk_anion + pairs.cation_share * (bulk_cation - bulk_anion)
        return (self.mean + own_cation) + own_anion + by_volume + pairing
