"""Random search for a learner's settings, on inner folds of the training rows."""

from collections.abc import Mapping
from itertools import product
from typing import Any

import numpy as np

from .catalogue import Learner, resolve
from .contract import Indices, Training

_INNER_FOLDS = 3
_MOST_ROWS = 3000  # a larger table is tuned on a sample of its rows


def dealt(groups: Indices, folds: int, seed: int) -> Indices:
    """A fold for each row: the groups are shuffled and dealt like cards."""
    distinct, codes = np.unique(groups, return_inverse=True)
    return np.random.default_rng(seed).permutation(len(distinct))[codes] % folds


def tune(learner: Learner, data: Training, fixed: Mapping[str, Any], trials: int) -> dict[str, Any]:
    """The best of the defaults and `trials` points of the learner's grid, with `fixed` held."""
    search = {name: values for name, values in learner.search.items() if name not in fixed}
    random = np.random.default_rng(data.seed)
    if len(data.y) > _MOST_ROWS:
        data = data.rows(np.sort(random.choice(len(data.y), _MOST_ROWS, replace=False)))
    if not (trials and search) or len(np.unique(data.groups)) < 2 * _INNER_FOLDS:
        return dict(fixed)
    grid = [dict(zip(search, point, strict=True)) for point in product(*search.values())]
    candidates: list[dict[str, Any]] = [
        {},
        *(grid[position] for position in random.permutation(len(grid))[:trials]),
    ]
    fit, folds = resolve(learner.function), dealt(data.groups, _INNER_FOLDS, data.seed)
    errors = np.zeros(len(candidates))
    for fold in range(_INNER_FOLDS):
        training, test = data.rows(folds != fold), folds == fold
        if np.ptp(training.y) == 0:
            continue
        for position, candidate in enumerate(candidates):
            predicted = fit(training, **candidate, **fixed).predict(data.x[test])
            errors[position] += data.weights[test] @ (predicted - data.y[test]) ** 2
    return {**candidates[int(np.nanargmin(errors))], **fixed}
