"""Fits the Gaussian process: its settings by marginal likelihood, its weights robustly."""

import os
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import linalg, sparse

from .comparison import Array, Comparison
from .kernel import BASES, BULK, OWN, PAIRED, IonKernel, KernelRegressor

Settings = dict[str, Array]  # logarithms of positive numbers, for a target of unit variance
K = lambda n, d: float(os.environ.get(n, d))
_BATCH = int(K("BATCH", 600))
_TAIL = K("TAIL", 4.0)  # degrees of freedom of the Student-t noise
_PULL = K("PULL", 0.5)  # precision of the prior that holds each descriptor's weight near the others'


@dataclass(frozen=True)
class KernelFit:
    regressor: KernelRegressor
    inverse: Array  # of the training covariance
    fitted_on: NDArray[np.intp]

    def left_out_errors(self, groups: NDArray[np.intp]) -> Array:
        """Each salt's residual had its whole group been left out, in closed form; NaN if it was not fitted."""
        errors = np.full(len(groups), np.nan)
        labels, weights = groups[self.fitted_on], self.regressor.weights[self.fitted_on]
        for label in np.unique(labels):
            members = np.flatnonzero(labels == label)
            errors[self.fitted_on[members]] = np.linalg.solve(
                self.inverse[np.ix_(members, members)], weights[members]
            )
        return errors


def fit_kernel(
    training: Comparison, target: Array, variance: Array, steps: int, seed: int, robust: bool = True
) -> KernelFit:
    """`variance` is each target's own uncertainty. Salts whose target is NaN take no part."""
    used = np.flatnonzero(np.isfinite(target))
    mean, scale = float(np.mean(target[used])), float(np.std(target[used])) or 1.0
    y, variance = (target - mean) / scale, variance / scale**2
    tail = _TAIL if robust else 1e9
    settings, distrust = _optimise(training, used, y, variance, steps, tail, np.random.default_rng(seed))

    covariance = _Covariance(settings, training.among(used))
    noise, distrust = _noise(settings, variance[used]).sum(axis=0), distrust[used]
    inverse = _invert(covariance.matrix, noise * distrust)
    for _ in range(int(K("IRLS", 1))):
        distrust = _distrust(inverse, y[used], noise, distrust, tail)
        inverse = _invert(covariance.matrix, noise * distrust)
    weights = np.zeros(len(target))
    weights[used] = scale * inverse @ y[used]
    contributions = np.exp(settings["groups"]) * (weights[used] @ covariance.groups)
    return KernelFit(KernelRegressor(covariance.kernels, weights, contributions, mean), inverse, used)


class _Covariance:
    """The covariance of a set of salts without noise, and its gradient with respect to the settings."""

    def __init__(self, settings: Settings, salts: Comparison) -> None:
        self.settings, self.salts, self.rows = settings, salts, salts.known.positions
        self.shares = (salts.known.cation_share, 1 - salts.known.cation_share)
        self.kernels = tuple(
            IonKernel(
                np.exp(settings["mix"][side]),
                np.exp(settings["relevance"][side] + settings["reach"][side]),
                np.exp(settings["trend"][side]) / settings["trend"].shape[1],
            )
            for side in range(2)
        )
        self.bases = [kernel.bases(side) for kernel, side in zip(self.kernels, salts.sides, strict=True)]
        self.groups = sum(
            share[:, None] * side.group_densities[rows]
            for share, side, rows in zip(self.shares, salts.sides, self.rows, strict=True)
        )
        self.matrix = (self.groups * np.exp(settings["groups"])) @ self.groups.T
        self.paired = []
        for kernel, (bases, _), rows, share in zip(
            self.kernels, self.bases, self.rows, self.shares, strict=True
        ):
            roles = [role[rows][:, rows] for role in np.tensordot(kernel.mix, bases, axes=1)]
            self.matrix += roles[OWN]
            self.matrix += share[:, None] * roles[BULK] * share
            self.paired.append(roles[PAIRED])
        self.matrix += self.paired[0] * self.paired[1]

    def gradient(self, pull: Array) -> Settings:
        """Chain rule from `pull`, the gradient with respect to the matrix."""
        parts = [self._side_gradient(side, pull) for side in range(2)]
        mix, relevance, trend = (np.array(part) for part in zip(*parts, strict=True))
        groups = np.exp(self.settings["groups"]) * ((pull @ self.groups) * self.groups).sum(axis=0)
        reach = relevance.sum(axis=1, keepdims=True)
        return {"mix": mix, "relevance": relevance, "reach": reach, "trend": trend, "groups": groups}

    def _side_gradient(self, side: int, pull: Array) -> tuple[Array, Array, Array]:
        kernel, (bases, decay), rows = self.kernels[side], self.bases[side], self.rows[side]
        scaled = self.salts.sides[side].scaled

        def by_ion(matrix: Array, weights: Array) -> Array:
            gather = sparse.csr_array((weights, (rows, np.arange(len(rows)))))
            return gather @ (gather @ matrix).T

        ones = np.ones(len(rows))
        roles = np.array(
            [by_ion(pull, ones), by_ion(pull, self.shares[side]), by_ion(pull * self.paired[1 - side], ones)]
        )
        mix = kernel.mix * (roles.reshape(3, -1) @ bases.reshape(len(BASES), -1).T)
        matern, linear = np.tensordot(kernel.mix[:, 2:4].T, roles, axes=1)
        matern *= decay
        relevance = ((matern @ scaled) * scaled).sum(axis=0) - matern.sum(axis=1) @ scaled**2
        return mix, kernel.relevance * relevance, kernel.trend * ((linear @ scaled) * scaled).sum(axis=0)


def _optimise(
    training: Comparison,
    used: NDArray[np.intp],
    y: Array,
    variance: Array,
    steps: int,
    tail: float,
    rng: np.random.Generator,
) -> tuple[Settings, Array]:
    """Adam on the marginal likelihood of batches of related salts, which costs far less than that of all."""
    start = _first_guess(training)
    settings = {name: value.copy() for name, value in start.items()}
    moments = {name: np.zeros((2, *value.shape)) for name, value in start.items()}
    distrust = np.ones(len(y))
    whole = training.among(used) if len(used) <= _BATCH else None
    for step in range(1, steps + 1):
        batch = used if whole else _related_salts(training, used, rng)
        covariance = _Covariance(settings, whole or training.among(batch))
        noises = _noise(settings, variance[batch])
        inverse = _invert(covariance.matrix, noises.sum(axis=0) * distrust[batch])
        weights = inverse @ y[batch]
        pull = (np.outer(weights, weights) - inverse) * (len(used) / len(batch) / 2)
        gradient = covariance.gradient(pull) | {"noise": noises @ (np.diag(pull) * distrust[batch])}
        distrust[batch] = _distrust(inverse, y[batch], noises.sum(axis=0), distrust[batch], tail)
        for name, value in settings.items():
            offset = value - start[name]
            if name == "groups":
                offset = offset - offset.mean()
            slope = gradient[name] - offset * (_PULL if name in ("relevance", "trend", "groups") else 0.05)
            first, second = moments[name]
            first += 0.2 * (slope - first)
            second += 0.05 * (slope**2 - second)
            rate = K("LR", 0.25) * min(1, 2 * (1 - step / (steps + 1)))
            value += rate * first / (1 - 0.8**step) / (np.sqrt(second / (1 - 0.95**step)) + K("EPS", 0.1))
    return settings, distrust


def _first_guess(training: Comparison) -> Settings:
    descriptors, groups = (
        matrix.shape[1] for matrix in (training.sides[0].scaled, training.sides[0].group_densities)
    )
    mix = [[0.03, 0.01, 0.1, 0.05, 0.1], [0.03, 0.01, 0.1, 0.05, 0.1], [0.05, 0.03, 0.15, 0.02, 0.05]]
    return {
        "mix": np.log([mix, mix]),
        "relevance": np.zeros((2, descriptors)),
        "reach": np.full((2, 1), -np.log(descriptors)),
        "trend": np.zeros((2, descriptors)),
        "groups": np.full(groups, np.log(0.02)),
        "noise": np.log([0.03, 1.0]),
    }


def _related_salts(
    training: Comparison, used: NDArray[np.intp], rng: np.random.Generator
) -> NDArray[np.intp]:
    """Salts around a random one, so that a batch holds near neighbours as the whole set does, and some others."""
    cations = training.known.positions[0, used]
    closeness = training.sides[0].similarity[rng.choice(cations)]
    closeness = closeness + K("JIT", 0.25) * rng.gumbel(size=len(closeness))
    return np.sort(used[np.argsort(-closeness[cations] - 0.05 * rng.gumbel(size=len(used)))[:_BATCH]])


def _noise(settings: Settings, variance: Array) -> Array:
    """Its two parts: what all salts share, and what follows each target's own uncertainty."""
    return np.exp(settings["noise"])[:, None] * np.array([np.ones(len(variance)), variance]) + 1e-6


def _distrust(inverse: Array, y: Array, noise: Array, previous: Array, tail: float) -> Array:
    """The EM step of Student-t noise: a value far from what its relatives say counts for less."""
    total = noise * previous
    misfit = (total * (inverse @ y)) ** 2 + total - total**2 * np.diag(inverse)
    return (tail + misfit / noise) / (tail + 1)


def _invert(covariance: Array, noise: Array) -> Array:
    matrix = covariance.copy()
    matrix.flat[:: len(noise) + 1] += noise
    return linalg.inv(matrix, assume_a="pos", overwrite_a=True, check_finite=False)
