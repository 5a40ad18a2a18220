"""Fits a property's law: its coefficients for each training salt, then learners for those coefficients."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from ..learners.comparison import Array, Comparison
from ..learners.kernel_fit import fit_kernel
from ..learners.trees import TreeRegressor, fit_trees
from ..properties import PROPERTIES
from .curves import best_levels, fit_curves, typical_slopes
from .dataset import Dataset
from .domain import Domain
from .laws import LAWS, Law, Slope
from .model import Estimate, Model, SlopeModel
from .uncertainty import LEFT_OUT, covering_multiple, fit_error_scale

_FEWEST_SALTS = 5  # with fewer measured, a slope keeps the law's typical value


@dataclass(frozen=True)
class LawRecipe:
    key: str
    steps: int = 80  # of the search for the kernel's settings
    trees: int = 600
    tree_share: float = 0.0  # of the level; the kernel gives the rest
    seed: int = 0

    def fit(self, rows: pd.DataFrame) -> Model:
        return fit_law(self, Dataset(rows)).model


@dataclass(frozen=True)
class Fit:
    model: Model
    left_out: Estimate  # of each training salt, as the kernels see it when it is left out


def fit_law(recipe: LawRecipe, data: Dataset) -> Fit:
    law, pairs = LAWS[PROPERTIES[recipe.key].law], data.pairs
    training = Comparison.of(pairs, pairs)
    slopes, left_out_slopes = _fit_slopes(recipe, law, data, training)
    coefficients, variances = fit_curves(law, data, left_out_slopes)
    levels = best_levels(law, data, coefficients)

    kernel = fit_kernel(training, levels, variances[0], recipe.steps, recipe.seed)
    errors = _left_out_errors(recipe, training, levels, variances[0])
    margin = 0.15 * np.ptp(levels)
    model = Model(
        key=recipe.key,
        known=pairs,
        kernel=kernel.regressor,
        trees=TreeRegressor.from_booster(fit_trees(pairs, levels, recipe.trees, recipe.seed))
        if recipe.tree_share
        else None,
        tree_share=recipe.tree_share,
        level_limits=(levels.min() - margin, levels.max() + margin),
        slopes=slopes,
        error_scale=fit_error_scale(training, levels, errors),
        interval_multiple=1.0,
        domain=Domain.fit(training, data),
    )
    left_out_levels = levels - errors["salt"]
    left_out = Estimate(
        model,
        pairs,
        np.vstack([left_out_levels, left_out_slopes]).astype(np.float32),
        model.error_scale.expected(training, left_out_levels, "salt").astype(np.float32),
        np.zeros(len(levels), np.uint8),
    )
    misses = np.abs(left_out.take(data.salt).at(data.conditions).deviation(data.values))
    model = replace(model, interval_multiple=covering_multiple(misses, data.weights))
    return Fit(model, replace(left_out, model=model))


def _left_out_errors(
    recipe: LawRecipe, training: Comparison, levels: Array, variance: Array
) -> dict[str, Array]:
    """Each half of the salts is judged under settings that the other half chose.

    Settings that a salt helped to choose flatter it, and the intervals would come out too narrow.
    """
    groups = dict(zip(LEFT_OUT, (np.arange(len(levels)), *training.known.positions), strict=True))
    halves = np.array_split(np.random.default_rng(recipe.seed).permutation(len(levels)), 2)
    errors = {kind: np.empty(len(levels)) for kind in LEFT_OUT}
    for judged, tuning in (halves, halves[::-1]):
        kernel = fit_kernel(
            training, levels, variance, recipe.steps * 3 // 4, recipe.seed, 1, np.sort(tuning)
        )
        for kind, group in groups.items():
            errors[kind][judged] = kernel.left_out_errors(group)[judged]
    return errors


def _fit_slopes(
    recipe: LawRecipe, law: Law, data: Dataset, training: Comparison
) -> tuple[tuple[SlopeModel, ...], Array]:
    """A model for each slope, and what it expects of each salt without that salt's own value."""
    expected = typical_slopes(law, data.pairs.shape[0])
    coefficients, variances = fit_curves(law, data, expected)
    models = []
    for position, slope in enumerate(law.slopes):
        own = coefficients[position + 1], variances[position + 1]
        model, expected[position] = _fit_slope(recipe, slope, training, *own)
        models.append(model)
    return tuple(models), expected


def _fit_slope(
    recipe: LawRecipe, slope: Slope, training: Comparison, fitted: Array, variance: Array
) -> tuple[SlopeModel, Array]:
    # Take the prior back out, to leave what the salt's own measurements say.
    typical, trust = slope.learned(slope.typical), 1 - variance / slope.spread**2
    measured = trust > 0.4
    trust = np.maximum(trust, 0.4)
    target = np.where(measured, slope.limited(typical + (fitted - typical) / trust), np.nan)
    regressor, constant, error = None, float(typical), slope.spread
    if measured.sum() >= _FEWEST_SALTS:
        constant = float(np.nanmedian(target))
        error = float(np.nanmean(np.abs(target - constant)))
    expected = np.full(len(target), constant)
    if measured.sum() >= 3 * _FEWEST_SALTS:
        steps = min(recipe.steps // 2, int(measured.sum()) // 4)  # a long search overfits a few salts
        kernel = fit_kernel(training, target, variance / trust, steps, recipe.seed)
        errors = kernel.left_out_errors(np.arange(len(target)))
        if np.nanmean(np.abs(errors)) < 0.9 * error:
            regressor, error = kernel.regressor, float(np.nanmean(np.abs(errors)))
            expected = slope.limited(np.where(measured, target - errors, regressor.predict(training)))
    families = training.known.anions.families[training.known.positions[1, measured]]
    return SlopeModel(
        regressor, constant, error, max(2 * error, 1.5 * slope.spread), tuple(sorted(set(families)))
    ), expected
