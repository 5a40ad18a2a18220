"""Multiple linear regression, plain and with a ridge penalty."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from .contract import Array, Training, require_array


@dataclass(frozen=True)
class Linear:
    coefficients: Array
    intercept: float

    def predict(self, x: Array) -> Array:
        return x @ self.coefficients + self.intercept

    def check(self, columns: int) -> None:
        require_array(self.coefficients, (columns,))

    def equation(self, names: Sequence[str]) -> str:
        return weighted_sum(self.intercept, self.coefficients, [f"{{{name}}}" for name in names])


def weighted_sum(intercept: float, weights: Array, terms: Sequence[str]) -> str:
    signed = (
        f" {'-' if w < 0 else '+'} {abs(w):.7g} * {term}" for w, term in zip(weights, terms, strict=True)
    )
    return f"{intercept:.7g}{''.join(signed)}"


def least_squares(data: Training) -> Linear:
    return solve(data.x, data.y, data.weights)


def solve(x: Array, y: Array, weights: Array) -> Linear:
    """Columns are scaled first, so that the cut-off for collinear ones does not depend on their units."""
    centre, mean, root = np.average(x, 0, weights), np.average(y, weights=weights), np.sqrt(weights)
    spread = np.where(np.ptp(x, axis=0) > 0, x.std(axis=0), np.inf)
    scaled = (x - centre) / spread * root[:, None]
    coefficients = np.linalg.lstsq(scaled, (y - mean) * root, rcond=1e-6)[0] / spread
    return Linear(coefficients, float(mean - centre @ coefficients))


def ridge(data: Training, penalty: float = 10.0) -> Linear:
    """The penalty is for each compound's worth of rows, and spares the conditions."""
    centre, mean = np.average(data.x, 0, data.weights), np.average(data.y, weights=data.weights)
    centred = data.x - centre
    weighted = centred.T * (data.weights * len(np.unique(data.groups)) / len(data.y))
    penalties = np.diag(np.where(data.conditions, min(penalty, 1.0), penalty))
    coefficients = np.linalg.solve(weighted @ centred + penalties, weighted @ (data.y - mean))
    return Linear(coefficients, float(mean - centre @ coefficients))
