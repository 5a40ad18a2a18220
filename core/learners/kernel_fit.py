"""Fits the Gaussian process: its settings by gradient, then its weights robustly."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from .comparison import Array, Comparison
from .covariance import Covariance, Settings
from .kernel import KernelRegressor

_RATE = 0.25
_HUBER = 1.5  # a salt more standard deviations than this from what its relatives say counts for less
# Precision of each setting's prior. Those with one number a descriptor are held more firmly.
_PRIOR = {"mix": 0.05, "reach": 0.05, "noise": 0.05, "relevance": 0.5, "trend": 0.5, "groups": 0.5}


@dataclass(frozen=True)
class Search:
    """How the kernel's settings are looked for."""

    steps: int = 80
    batch: int = 600  # salts a step
    # The objective is the marginal likelihood, and for this share the absolute error of salts left out.
    # The latter heeds wild values less, but overfits a few hundred salts.
    left_out_share: float = 0.0
    seed: int = 0


@dataclass(frozen=True)
class KernelFit:
    regressor: KernelRegressor
    inverse: Array  # of the training covariance
    fitted_on: NDArray[np.intp]

    def left_out_errors(self, groups: NDArray[np.intp]) -> Array:
        """Each salt's residual with its whole group left out, in closed form; NaN if it was not fitted."""
        errors = np.full(len(groups), np.nan)
        labels, weights = groups[self.fitted_on], self.regressor.weights[self.fitted_on]
        for label in np.unique(labels):
            members = np.flatnonzero(labels == label)
            errors[self.fitted_on[members]] = np.linalg.solve(
                self.inverse[np.ix_(members, members)], weights[members]
            )
        return errors


def fit_kernel(
    training: Comparison,
    target: Array,
    variance: Array,
    search: Search,
    reweightings: int = 2,
    tuned_on: NDArray[np.intp] | None = None,
) -> KernelFit:
    """`variance` is each target's own uncertainty. Salts whose target is NaN take no part.

    `tuned_on` limits the salts that choose the settings. `reweightings` is the rounds of Huber weights.
    """
    used = np.flatnonzero(np.isfinite(target))
    mean, scale = float(np.mean(target[used])), float(np.std(target[used])) or 1.0
    y, variance = (target - mean) / scale, variance / scale**2
    tuning = used if tuned_on is None else tuned_on
    settings = _optimise(training, tuning, y, variance, search)

    covariance = Covariance(settings, training.among(used))
    noise, extra = _noise(settings, variance[used]).sum(axis=0), np.zeros(len(used))
    inverse = covariance.inverse(noise)
    for _ in range(reweightings):
        extra = _outlier_noise(inverse, y[used], extra)
        inverse = covariance.inverse(noise + extra)
    weights = np.zeros(len(target))
    weights[used] = scale * inverse @ y[used]
    contributions = np.exp(settings["groups"]) * (weights[used] @ covariance.groups)
    return KernelFit(KernelRegressor(covariance.kernels, weights, contributions, mean), inverse, used)


def _optimise(
    training: Comparison, used: NDArray[np.intp], y: Array, variance: Array, search: Search
) -> Settings:
    """Adam on batches of related salts, which cost far less than all the salts at once."""
    steps, rng = search.steps, np.random.default_rng(search.seed)
    start = _first_guess(training)
    settings = {name: value.copy() for name, value in start.items()}
    moments = {name: np.zeros((2, *value.shape)) for name, value in start.items()}
    whole = training.among(used) if len(used) <= search.batch else None
    for step in range(1, steps + 1):
        batch = used if whole else _related_salts(training, used, search.batch, rng)
        covariance = Covariance(settings, whole or training.among(batch))
        noises = _noise(settings, variance[batch])
        inverse = covariance.inverse(noises.sum(axis=0))
        pull = objective_gradient(inverse, y[batch], search.left_out_share) * (len(used) / len(batch))
        gradient = covariance.gradient(pull) | {"noise": noises @ np.diag(pull)}
        rate = _RATE * min(1, 2 * (1 - step / (steps + 1)))
        for name, value in settings.items():
            anchor = value.mean() if name == "groups" else start[name]
            slope = gradient[name] - _PRIOR[name] * (value - anchor)
            first, second = moments[name]
            first += 0.2 * (slope - first)
            second += 0.05 * (slope**2 - second)
            value += rate * first / (1 - 0.8**step) / (np.sqrt(second / (1 - 0.95**step)) + 0.1)
    return settings


def objective_gradient(inverse: Array, y: Array, left_out_share: float) -> Array:
    """With respect to the covariance matrix, of which `inverse` is the inverse.

    The objective blends the log marginal likelihood with the Laplace log likelihood of the left-out
    residuals, weights / diag(inverse), whose absolute value is rounded off near zero.
    """
    weights = inverse @ y
    pull = (1 - left_out_share) / 2 * (np.outer(weights, weights) - inverse)
    if left_out_share:
        precision = np.diag(inverse)
        residuals = weights / precision
        typical = np.abs(residuals).mean() + 1e-9
        push = left_out_share * residuals / np.hypot(residuals, 0.2 * typical) / typical / precision
        through_weights = np.outer(inverse @ push, weights / 2)
        root = inverse * np.sqrt(push * residuals)
        pull += through_weights + through_weights.T - root @ root.T
    return pull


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
    training: Comparison, used: NDArray[np.intp], count: int, rng: np.random.Generator
) -> NDArray[np.intp]:
    """Mostly salts near a random one, so that a batch holds close relatives as the whole set does."""
    cations = training.known.positions[0, used]
    closeness = training.sides[0].similarity[rng.choice(cations)]
    closeness = closeness + 0.25 * rng.gumbel(size=len(closeness))
    return np.sort(used[np.argsort(-closeness[cations] - 0.05 * rng.gumbel(size=len(used)))[:count]])


def _noise(settings: Settings, variance: Array) -> Array:
    """Its two parts: what all salts share, and what follows each target's own uncertainty."""
    return np.exp(settings["noise"])[:, None] * np.array([np.ones(len(variance)), variance]) + 1e-6


def _outlier_noise(inverse: Array, y: Array, extra: Array) -> Array:
    """The added noise that gives each salt Huber's weight, judged by its error when it is left out."""
    precision = np.diag(inverse)
    expected = 1 / precision - extra
    return np.maximum(np.abs(inverse @ y / precision) * np.sqrt(expected) / _HUBER - expected, 0)
