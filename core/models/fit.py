"""Fits a property's model: learners for the level of its law, and the interval around them."""

from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd

from ..learners.comparison import Array, Comparison
from ..learners.kernel_fit import Search, fit_kernel
from ..learners.towers import TowerRegressor
from ..learners.trees import Boosting, TreeRegressor, fit_trees
from ..properties import PROPERTIES
from .dataset import Dataset
from .domain import Domain
from .laws import LAWS
from .levels import Levels, fit_levels
from .model import Estimate, Model
from .uncertainty import LEFT_OUT, covering_multiple, fit_error_scale


@dataclass(frozen=True)
class LawRecipe:
    key: str
    # Shares of the level; the kernel gives the rest.
    tree_share: float = 0.0
    network_share: float = 0.0
    search: Search = field(default_factory=Search)
    boosting: Boosting = field(default_factory=Boosting)

    def fit(self, rows: pd.DataFrame) -> Model:
        """From these rows alone: the network needs the other properties, so the kernel takes its share."""
        return fit_law(self, Dataset(rows)).model


@dataclass(frozen=True)
class Fit:
    model: Model
    left_out: Estimate  # of each training salt, as the kernels see it when it is left out


def fit_law(recipe: LawRecipe, data: Dataset, network: TowerRegressor | None = None) -> Fit:
    """`network` learns from all properties at once, so it comes already fitted."""
    law, pairs, seed = LAWS[PROPERTIES[recipe.key].law], data.pairs, recipe.search.seed
    training = Comparison.of(pairs, pairs)
    fitted = fit_levels(law, data, training, Search(recipe.search.steps // 2, seed=seed))
    levels = fitted.values
    kernel = fit_kernel(training, levels, fitted.variance, recipe.search)
    errors = _left_out_errors(training, fitted, recipe.search)
    margin = 0.15 * np.ptp(levels)
    model = Model(
        key=recipe.key,
        known=pairs,
        known_coefficients=np.empty(0, np.float32),
        kernel=kernel.regressor,
        trees=TreeRegressor.from_booster(*fit_trees(pairs, levels, recipe.boosting, seed))
        if recipe.tree_share
        else None,
        tree_share=recipe.tree_share,
        network=network,
        network_share=recipe.network_share if network else 0.0,
        level_limits=(levels.min() - margin, levels.max() + margin),
        slopes=fitted.slope_models,
        error_scale=fit_error_scale(training, levels, errors),
        interval_multiple=1.0,
        domain=Domain.fit(training, data),
    )
    left_out, multiples = {}, []
    for kind in LEFT_OUT:
        seen = levels - errors[kind]
        left_out[kind] = Estimate(
            model,
            pairs,
            np.vstack([seen, fitted.left_out_slopes]).astype(np.float32),
            model.error_scale.expected(training, seen, kind).astype(np.float32),
            np.zeros(len(levels), np.uint8),
        )
        misses = np.abs(left_out[kind].take(data.salt).at(data.conditions).deviation(data.values))
        multiples.append(covering_multiple(misses, data.weights))
    predicted = np.array(model.coefficients(training), np.float32)
    model = replace(model, interval_multiple=max(multiples), known_coefficients=predicted)
    return Fit(model, replace(left_out["salt"], model=model))


def _left_out_errors(training: Comparison, levels: Levels, search: Search) -> dict[str, Array]:
    """Each half of the salts is judged under settings that the other half chose.

    Settings that a salt helped to choose flatter it, and the intervals would come out too narrow.
    """
    salts = len(levels.values)
    groups = dict(zip(LEFT_OUT, (np.arange(salts), *training.known.positions), strict=True))
    halves = np.array_split(np.random.default_rng(search.seed).permutation(salts), 2)
    errors = {kind: np.empty(salts) for kind in LEFT_OUT}
    brief = Search(search.steps * 3 // 4, seed=search.seed)
    for judged, tuning in (halves, halves[::-1]):
        kernel = fit_kernel(training, levels.values, levels.variance, brief, 1, np.sort(tuning))
        for kind, group in groups.items():
            errors[kind][judged] = kernel.left_out_errors(group)[judged]
    return errors
