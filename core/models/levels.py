"""Models a law's slopes, and with them brings each training salt to the law's reference state."""

from dataclasses import dataclass, replace

import numpy as np

from ..learners.comparison import Array, Comparison
from ..learners.kernel_fit import Search, fit_kernel
from .curves import best_levels, fit_curves, typical_slopes
from .dataset import Dataset
from .laws import Law, Slope
from .model import SlopeModel

_FEWEST_SALTS = 5  # with fewer measured, a slope keeps the law's typical value


@dataclass(frozen=True)
class Levels:
    """Arrays have a column for each training salt."""

    values: Array
    variance: Array
    slope_models: tuple[SlopeModel, ...]
    left_out_slopes: Array  # what the models expect of each salt without that salt's own value
    measured_slopes: Array  # NaN where the salt's measurements do not fix the slope


def fit_levels(law: Law, data: Dataset, training: Comparison, search: Search) -> Levels:
    expected = typical_slopes(law, data.pairs.shape[0])
    coefficients, variances = fit_curves(law, data, expected)
    models, measured = [], np.empty_like(expected)
    for position, slope in enumerate(law.slopes):
        # Take the prior back out, to leave what the salt's own measurements say.
        typical, trust = slope.learned(slope.typical), 1 - variances[position + 1] / slope.spread**2
        trust = np.where(trust > 0.4, trust, np.nan)
        measured[position] = slope.limited(typical + (coefficients[position + 1] - typical) / trust)
        model, expected[position] = _fit_slope(
            slope, training, measured[position], variances[position + 1] / trust, search
        )
        models.append(model)
    coefficients, variances = fit_curves(law, data, expected)
    return Levels(best_levels(law, data, coefficients), variances[0], tuple(models), expected, measured)


def _fit_slope(
    slope: Slope, training: Comparison, target: Array, variance: Array, search: Search
) -> tuple[SlopeModel, Array]:
    measured = np.isfinite(target)
    regressor, constant, error = None, float(slope.learned(slope.typical)), slope.spread
    if measured.sum() >= _FEWEST_SALTS:
        constant = float(np.nanmedian(target))
        error = float(np.nanmean(np.abs(target - constant)))
    expected = np.full(len(target), constant)
    if measured.sum() >= 3 * _FEWEST_SALTS:
        steps = min(search.steps, int(measured.sum()) // 4)  # a long search overfits a few salts
        kernel = fit_kernel(training, target, variance, replace(search, steps=steps))
        errors = kernel.left_out_errors(np.arange(len(target)))
        if np.nanmean(np.abs(errors)) < 0.9 * error:
            regressor, error = kernel.regressor, float(np.nanmean(np.abs(errors)))
            expected = slope.limited(np.where(measured, target - errors, regressor.predict(training)))
    families = training.known.anions.families[training.known.positions[1, measured]]
    return SlopeModel(
        regressor, constant, error, max(2 * error, 1.5 * slope.spread), tuple(sorted(set(families)))
    ), expected
