"""Fits a law to each salt's own measurements, giving the coefficients that the learners then learn."""

import numpy as np
import pandas as pd

from ..properties import Conditions
from .dataset import Dataset
from .laws import Array, Law

# Laboratories differ by about this many times the scatter within one series.
_BETWEEN_SERIES = 4.0
_ITERATIONS = 12


def typical_slopes(law: Law, salts: int) -> Array:
    return np.array([np.full(salts, slope.learned(slope.typical)) for slope in law.slopes]).reshape(-1, salts)


def sensitivities(law: Law, at: Conditions, coefficients: Array) -> list[Array]:
    """The derivative of the curve by each coefficient."""
    base = law.linked(at, coefficients)
    steps = [1e-4 * law.scatter, *(1e-4 * slope.spread for slope in law.slopes)]
    return [
        (law.linked(at, [c + step * (i == which) for i, c in enumerate(coefficients)]) - base) / step
        for which, step in enumerate(steps)
    ]


def fit_curves(law: Law, data: Dataset, expected_slopes: Array) -> tuple[Array, Array]:
    """Each salt's coefficients and their variances, both as coefficients × salts.

    Gauss-Newton with Huber weights, for all salts at once. Slopes that the measurements do not fix
    stay near `expected_slopes`. Each series has its own offset, so that two laboratories that
    measured at different temperatures do not fake a slope.
    """
    linked = law.link(data.values, data.row_pairs)
    series = data.rows.groupby(["cation", "anion", "series"]).ngroup().to_numpy()
    members = np.bincount(series)
    shared = (1 - (1 + members * _BETWEEN_SERIES**2) ** -0.5) / members

    def whitened(per_row: Array) -> Array:
        return (per_row - (shared * np.bincount(series, per_row))[series]) / law.scatter

    prior = np.vstack([data.salt_means(linked), expected_slopes])
    precision = np.array([1e-9 / law.scatter**2, *(slope.spread**-2 for slope in law.slopes)])
    coefficients = prior.copy()
    for iteration in range(_ITERATIONS):
        per_row = coefficients[:, data.salt]
        misfit = whitened(linked - law.linked(data.conditions, per_row))
        jacobian = [whitened(column) for column in sensitivities(law, data.conditions, per_row)]
        weights = 1 / np.maximum(1, np.abs(misfit) / 1.5) if iteration else np.ones(len(misfit))
        curvature = np.array([[np.bincount(data.salt, weights * a * b) for a in jacobian] for b in jacobian])
        slope = np.array([np.bincount(data.salt, weights * a * misfit) for a in jacobian])
        covariance = np.linalg.inv(curvature.T + np.diag(precision))
        coefficients += np.einsum(
            "sij,js->is", covariance, slope - precision[:, None] * (coefficients - prior)
        )
        for position, entry in enumerate(law.slopes, start=1):
            coefficients[position] = entry.limited(coefficients[position])
    return coefficients, np.einsum("sii->is", covariance)


def best_levels(law: Law, data: Dataset, coefficients: Array) -> Array:
    """The level with the least absolute error, given the slopes: the median over the salt's rows."""
    coefficients = coefficients.copy()
    for _ in range(3):
        per_row = coefficients[:, data.salt]
        misfit = law.link(data.values, data.row_pairs) - law.linked(data.conditions, per_row)
        shift = pd.Series(misfit / sensitivities(law, data.conditions, per_row)[0])
        coefficients[0] += shift.groupby(data.salt).median().to_numpy()
    return coefficients[0]
