import numpy as np
import pytest
from scipy.stats import multivariate_normal

from core.features.library import library
from core.features.pairs import Pairs
from core.learners.comparison import Comparison
from core.learners.covariance import Covariance
from core.learners.kernel_fit import Search, _first_guess, fit_kernel, objective_gradient
from core.learners.trees import Boosting, TreeRegressor, fit_trees, side_by_side

GRID = Pairs(library("cation").take(slice(None, None, 130)), library("anion").take(slice(None, None, 70)))
SALTS = GRID.take(np.random.default_rng(0).choice(np.prod(GRID.shape), 120, replace=False))
TRAINING = Comparison.of(SALTS, SALTS)


def synthetic(pairs):
    cation, anion = pairs.column("heavy atoms")
    return np.log(cation) - 0.5 * np.log(anion)


@pytest.mark.parametrize("boosting", [Boosting(200), Boosting(200, random_cuts=False, substructures=0)])
def test_the_trees_map_equals_lightgbms_own_prediction(boosting):
    booster, bits = fit_trees(SALTS, synthetic(SALTS), boosting, seed=0)
    expected = booster.predict(side_by_side(GRID, bits)).reshape(GRID.shape)
    assert TreeRegressor.from_booster(booster, bits).predict(GRID) == pytest.approx(expected, abs=1e-4)


def test_the_kernel_learns_an_additive_rule_despite_a_wild_value():
    target = synthetic(SALTS) + np.random.default_rng(1).normal(0, 0.05, 120)
    target[7] += 2
    errors = [
        np.abs(fit.regressor.predict(Comparison.of(GRID, SALTS)) - synthetic(GRID)).mean()
        for fit in (
            fit_kernel(TRAINING, target, np.zeros(120), Search(40), reweightings) for reweightings in (0, 2)
        )
    ]
    assert errors[1] < errors[0] < 0.2 * synthetic(GRID).std()


def test_the_factorised_prediction_and_left_out_errors_equal_the_textbook_formulas():
    target = synthetic(SALTS)
    fit = fit_kernel(TRAINING, target, np.zeros(120), Search(steps=0), reweightings=0)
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


@pytest.mark.parametrize("share", [0, 0.5, 1])
def test_the_objectives_gradient_equals_that_of_refitting_without_each_salt(share):
    rng = np.random.default_rng(3)
    root, y, step = rng.normal(size=(12, 12)), rng.normal(size=12), 1e-6 * rng.normal(size=(12, 12))
    covariance, step = root @ root.T + np.eye(12), step + step.T

    def residuals(matrix):
        rests = ~np.eye(12, dtype=bool)
        return y - [matrix[i, r] @ np.linalg.solve(matrix[np.ix_(r, r)], y[r]) for i, r in enumerate(rests)]

    typical = np.abs(residuals(covariance)).mean()

    def objective(matrix):
        left_out = -np.hypot(residuals(matrix) / typical, 0.2).sum()
        return (1 - share) * multivariate_normal(cov=matrix).logpdf(y) + share * left_out

    expected = (objective(covariance + step) - objective(covariance - step)) / 2
    gradient = objective_gradient(np.linalg.inv(covariance), y, share)
    assert (gradient * step).sum() == pytest.approx(expected, rel=1e-4)


def test_the_network_carries_what_one_target_knows_to_another_that_has_few_salts():
    pytest.importorskip("torch")
    from core.learners.towers_fit import fit_towers

    salts = GRID.take(np.arange(np.prod(GRID.shape)))
    plenty = synthetic(salts) + np.prod(salts.column("share of heteroatoms"), axis=0)
    scarce = 300 - 40 * plenty
    given = np.arange(len(plenty)) % 17 == 0
    targets = np.column_stack([plenty, np.where(given, scarce, np.nan)])
    together, alone = (fit_towers(salts, targets, np.array([weight, 1]), 120, seed=0) for weight in (1, 0))
    assert np.abs(together[0].predict(GRID).ravel() - plenty).mean() < 0.1 * plenty.std()
    errors = [np.abs(fit[1].predict(salts) - scarce)[~given].mean() for fit in (together, alone)]
    assert errors[0] < errors[1]


def test_muon_steps_as_torchs_own_does():
    torch = pytest.importorskip("torch")
    from core.learners.muon import Muon

    start, *gradients = torch.from_numpy(np.random.default_rng(0).normal(size=(4, 12, 8)).astype("float32"))
    ours, theirs = start.clone(), start.clone()
    optimisers = (
        Muon([ours], 0.1, 0.5),
        torch.optim.Muon([theirs], 0.1, 0.5, momentum=0.9, adjust_lr_fn="match_rms_adamw"),
    )
    for gradient in gradients:
        ours.grad, theirs.grad = gradient.clone(), gradient.clone()
        for optimiser in optimisers:
            optimiser.step()
    assert ours.numpy() == pytest.approx(theirs.numpy(), abs=0.005)
