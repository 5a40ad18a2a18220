import numpy as np
import pytest

from core.features.library import library
from core.features.pairs import Pairs
from core.learners.comparison import Comparison
from core.learners.covariance import Covariance
from core.learners.kernel_fit import _first_guess, fit_kernel
from core.learners.trees import TreeRegressor, fit_trees, side_by_side

GRID = Pairs(library("cation").take(slice(None, None, 130)), library("anion").take(slice(None, None, 70)))
SALTS = GRID.take(np.random.default_rng(0).choice(np.prod(GRID.shape), 120, replace=False))
TRAINING = Comparison.of(SALTS, SALTS)


def synthetic(pairs):
    cation, anion = pairs.column("heavy atoms")
    return np.log(cation) - 0.5 * np.log(anion)


def test_the_trees_map_equals_lightgbms_own_prediction():
    booster = fit_trees(SALTS, synthetic(SALTS), trees=200, seed=0)
    expected = booster.predict(side_by_side(GRID)).reshape(GRID.shape)
    assert TreeRegressor.from_booster(booster).predict(GRID) == pytest.approx(expected, abs=1e-4)


def test_the_kernel_learns_an_additive_rule_despite_a_wild_value():
    target = synthetic(SALTS) + np.random.default_rng(1).normal(0, 0.05, 120)
    target[7] += 2
    errors = [
        np.abs(fit.regressor.predict(Comparison.of(GRID, SALTS)) - synthetic(GRID)).mean()
        for fit in (
            fit_kernel(TRAINING, target, np.zeros(120), 40, 0, reweightings) for reweightings in (0, 2)
        )
    ]
    assert errors[1] < errors[0] < 0.2 * synthetic(GRID).std()


def test_the_factorised_prediction_and_left_out_errors_equal_the_textbook_formulas():
    target = synthetic(SALTS)
    fit = fit_kernel(TRAINING, target, np.zeros(120), steps=0, seed=0, reweightings=0)
    covariance = Covariance(_first_guess(TRAINING), TRAINING).matrix
    noisy, centred = np.linalg.inv(fit.inverse), target - target.mean()
    assert fit.regressor.predict(TRAINING) - target.mean() == pytest.approx(
        covariance @ np.linalg.solve(noisy, centred)
    )

    cations = SALTS.positions[0]
    out, rest = cations == cations[0], cations != cations[0]
    refitted = covariance[np.ix_(out, rest)] @ np.linalg.solve(noisy[np.ix_(rest, rest)], centred[rest])
    assert fit.left_out_errors(cations)[out] == pytest.approx(centred[out] - refitted)


@pytest.mark.parametrize("name", ["mix", "relevance", "reach", "trend", "groups"])
def test_the_gradient_equals_finite_differences(name):
    rng, settings = np.random.default_rng(2), _first_guess(TRAINING)
    pull = rng.normal(size=(120, 120))
    pull += pull.T
    step = 1e-5 * rng.normal(size=settings[name].shape)
    up, down = (Covariance(settings | {name: settings[name] + s}, TRAINING).matrix for s in (step, -step))
    gradient = Covariance(settings, TRAINING).gradient(pull)[name]
    assert (gradient * step).sum() == pytest.approx((pull * (up - down)).sum() / 2, rel=1e-4)
