"""The 90% interval: wide where the training set has few relatives of a salt, or erred on them.

It is calibrated on training salts as they look when the salt, its cation or its anion is left out.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ..learners.comparison import Array, Comparison

COVERAGE = 0.9
LEFT_OUT = ("salt", "cation", "anion")
_SHRINKAGE = 4.0  # a local error rests on this many imaginary salts of typical error besides the real ones


@dataclass(frozen=True)
class ErrorScale:
    """The expected absolute error of a level, as a log-linear function of a salt's surroundings."""

    typical: float
    relative_errors: Array  # of each training salt, in coarse classes from which no measurement follows
    level_centre: float
    level_spread: float
    coefficients: Array

    def expected(self, comparison: Comparison, level: Array, left_out: str | None = None) -> Array:
        terms = zip(self.coefficients, self.signs_of_risk(comparison, level, left_out), strict=True)
        # No prediction is expected to err by much more than a blind guess would.
        ceiling = max(0.5, np.log(self.level_spread / self.typical))
        return self.typical * np.exp(np.clip(sum(weight * sign for weight, sign in terms), -2.5, ceiling))

    def signs_of_risk(self, comparison: Comparison, level: Array, left_out: str | None) -> list[Array]:
        pairs = comparison.pairs
        closeness = [np.square(np.square(side.similarity)) for side in comparison.sides]
        own = [float(left_out is not None)] * 3
        if left_out in ("cation", "anion"):
            side = LEFT_OUT.index(left_out) - 1
            np.fill_diagonal(closeness[side], 0)
            own[side] = own[2] = 0

        def around(per_salt: Array) -> list[Array]:
            """Sums over the salts with a similar cation, with a similar anion, and with both."""
            matrix = comparison.known_matrix(per_salt)
            by_ion = pairs.spread(closeness[0] @ matrix.sum(axis=1), closeness[1] @ matrix.sum(axis=0))
            sums = [*by_ion, pairs.dot(closeness[0] @ matrix, closeness[1])]
            return [np.maximum(s - per_salt, 0) if drop else s for s, drop in zip(sums, own, strict=True)]

        counts, errors = around(np.ones(len(self.relative_errors))), around(self.relative_errors)
        # Zero for an ion that the model learned from, and rising steeply as its nearest relative differs.
        nearest = (
            _nearest(close, known if left_out else None)
            for close, known in zip(closeness, comparison.known.positions, strict=True)
        )
        novelty = pairs.spread(*(np.sqrt(1 - np.sqrt(each)) for each in nearest))
        oddness = pairs.spread(*(np.log((side.scaled**2).mean(axis=1) + 0.1) for side in comparison.sides))
        support = [np.log(count + 0.02) / 3 for count in counts]
        record = [np.log((e + _SHRINKAGE) / (n + _SHRINKAGE)) for e, n in zip(errors, counts, strict=True)]
        height = np.clip((level - self.level_centre) / self.level_spread, -3, 3) / 2
        # Those of one ion come first, so that a map adds them up before they broadcast.
        return [
            np.ones(1),
            *oddness,
            *novelty,
            *support[:2],
            *record[:2],
            support[2],
            record[2],
            height,
            np.abs(height),
        ]


def _nearest(closeness: Array, ion_of_salt: NDArray[np.intp] | None) -> Array:
    """Given each training salt's ion, one that only a single salt has is left out along with that salt."""
    if ion_of_salt is not None:
        closeness = closeness - np.diag(np.bincount(ion_of_salt) == 1)
    return np.maximum(closeness.max(axis=1), 0)


def fit_error_scale(training: Comparison, levels: Array, errors: dict[str, Array]) -> ErrorScale:
    """`errors` holds each training salt's residual for each kind of LEFT_OUT."""
    typical = float(np.abs(errors["salt"]).mean())
    classes = 2 ** np.round(np.log2(np.clip(np.abs(errors["salt"]) / typical, 0.25, 4)))
    blank = ErrorScale(
        typical, classes / classes.mean(), float(levels.mean()), float(levels.std()), np.empty(0)
    )
    signs = np.vstack(
        [
            np.column_stack(np.broadcast_arrays(*blank.signs_of_risk(training, levels - errors[k], k)))
            for k in LEFT_OUT
        ]
    )
    sizes = np.concatenate([np.abs(errors[kind]) for kind in LEFT_OUT]) / typical
    weights = np.repeat([1, 0.5, 0.5], len(levels))
    ridge = np.diag([0.0] + [5.0] * (signs.shape[1] - 1))
    inverse_curvature = np.linalg.inv((signs.T * weights) @ signs + ridge)
    coefficients = np.zeros(signs.shape[1])
    for _ in range(
        60
    ):  # Fisher scoring of a Laplace likelihood; the cap keeps one wild salt from steering it
        surprise = np.minimum(sizes / np.exp(signs @ coefficients), 6) - 1
        coefficients += 0.7 * inverse_curvature @ (signs.T @ (weights * surprise) - ridge @ coefficients)
    return ErrorScale(typical, blank.relative_errors, blank.level_centre, blank.level_spread, coefficients)


def covering_multiple(ratios: Array, weights: NDArray[np.float64]) -> float:
    """The multiple of the expected error that covers COVERAGE of salts, with the conformal correction."""
    share = min(1.0, COVERAGE * (1 + 1 / weights.sum()))
    return float(np.quantile(ratios, share, weights=weights, method="inverted_cdf"))
