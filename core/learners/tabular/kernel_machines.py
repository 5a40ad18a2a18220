"""Kernel ridge regression and AdaBoost on support-vector regression, both with a Gaussian kernel."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import linalg

from .contract import Array, Training, in_blocks, require, require_array, weighted_median

_MAX_CENTRES = 3500  # with more rows, a sample of them carries the kernel (Nyström's method)
_MAX_MEMBERS = 200


@dataclass(frozen=True)
class KernelMachine:
    """Each member answers offset + Σ weight × exp(−|stretch × row − centre|²)."""

    stretch: Array
    centres: NDArray[np.float32]
    weights: Array  # centres × members
    offsets: Array
    votes: Array  # for the members' weighted median

    def predict(self, x: Array) -> Array:
        centres = self.centres.astype(float)
        blocks = in_blocks(x, len(centres) // 8)
        answers = [gaussian(block * self.stretch, centres) @ self.weights + self.offsets for block in blocks]
        return weighted_median(np.vstack(answers), self.votes)

    def check(self, columns: int) -> None:
        centres, members = len(self.centres), self.votes.size
        require(0 < members <= _MAX_MEMBERS and centres <= 20_000, "the kernel model is too large")
        require_array(self.stretch, (columns,))
        require_array(self.centres, (centres, columns))
        require_array(self.weights, (centres, members))
        require_array(self.offsets, (members,))
        require_array(self.votes, (members,))


def squared_distances(a: Array, b: Array) -> Array:
    return np.maximum(np.einsum("ij,ij->i", a, a)[:, None] + np.einsum("ij,ij->i", b, b) - 2 * a @ b.T, 0)


def gaussian(a: Array, b: Array) -> Array:
    return np.exp(-squared_distances(a, b))


def stretched(data: Training, width: float, condition_weight: float) -> tuple[Array, NDArray[np.float32]]:
    """Factors that put typical rows 1/width apart, and the rows so stretched.

    The conditions together weigh `condition_weight` times as much as all descriptors: otherwise
    one temperature would drown among hundreds of them.
    """
    variance, conditions = data.x.var(axis=0), data.conditions
    shares = np.where(
        conditions,
        condition_weight / (variance[conditions].sum() or 1.0),
        1 / (variance[~conditions].sum() or 1.0),
    )
    stretch = np.sqrt(shares / (2 * shares @ variance or 1.0)) / width
    return stretch, (data.x * stretch).astype(np.float32)


def kernel_ridge(
    data: Training, penalty: float = 0.05, width: float = 2.0, condition_weight: float = 0.05
) -> KernelMachine:
    stretch, centres = stretched(data, width, condition_weight)
    x, mean = centres.astype(float), np.average(data.y, weights=data.weights)
    if len(x) <= _MAX_CENTRES:
        gram = gaussian(x, x)
        gram[np.diag_indices(len(x))] += penalty / data.weights
        target = data.y - mean
    else:
        random = np.random.default_rng(data.seed)
        centres = centres[random.choice(len(x), _MAX_CENTRES // 2, False, data.weights / data.weights.sum())]
        basis = centres.astype(float)
        gram, target = penalty * gaussian(basis, basis) + 1e-7 * np.eye(len(basis)), np.zeros(len(basis))
        for rows in np.array_split(np.arange(len(x)), len(x) // 1000):
            root = np.sqrt(data.weights[rows])
            block = gaussian(x[rows], basis) * root[:, None]
            gram += block.T @ block
            target += block.T @ (root * (data.y[rows] - mean))
    weights = linalg.cho_solve(linalg.cho_factor(gram, overwrite_a=True), target)
    return KernelMachine(stretch, centres, weights[:, None], np.array([mean]), np.ones(1))


def adaboost_svr(
    data: Training,
    members: int = 10,
    rate: float = 0.5,
    cost: float = 10.0,
    tolerance: float = 0.05,
    width: float = 1.0,
    condition_weight: float = 0.05,
) -> KernelMachine:
    from sklearn.ensemble import AdaBoostRegressor
    from sklearn.svm import SVR

    stretch, x = stretched(data, width, condition_weight)
    member = SVR(gamma=1.0, C=cost, epsilon=tolerance)
    model = AdaBoostRegressor(member, n_estimators=members, learning_rate=rate, random_state=data.seed)
    fitted = model.fit(x, data.y, data.weights).estimators_
    # Members share most of their support vectors.
    supports = np.vstack([each.support_vectors_ for each in fitted]).astype(np.float32)
    centres, position = np.unique(supports, axis=0, return_inverse=True)
    owner = np.repeat(np.arange(len(fitted)), [len(each.support_) for each in fitted])
    weights = np.zeros((len(centres), len(fitted)))
    np.add.at(weights, (position, owner), np.concatenate([each.dual_coef_[0] for each in fitted]))
    offsets = np.array([each.intercept_[0] for each in fitted])
    return KernelMachine(stretch, centres, weights, offsets, model.estimator_weights_[: len(fitted)])
