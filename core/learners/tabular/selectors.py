"""Selectors that filter descriptors by variance, correlation and a model's importances."""

import numpy as np

from .contract import Array, Indices, Training


def standardised(x: Array, weights: Array) -> Array:
    """Columns whose dot products are weighted correlations; a constant column becomes zero."""
    centred = (x - np.average(x, 0, weights)) * np.sqrt(weights)[:, None]
    return centred / np.where(np.ptp(x, axis=0) > 0, np.linalg.norm(centred, axis=0), np.inf)


def variance_and_correlation(data: Training, variance: float = 0.0, correlation: float = 0.95) -> Indices:
    """Drops columns with at most this variance, then each that correlates more with an earlier one."""
    varied = np.flatnonzero((data.x.var(axis=0) > variance) & (np.ptp(data.x, axis=0) > 0) & ~data.conditions)
    return _uncorrelated(data, varied, correlation)


def filter_and_relevance(data: Training, variance: float = 0.0, with_target: float = 0.05) -> Indices:
    """Of the columns that pass the variance and correlation filter, those with this |r| to the target."""
    kept = variance_and_correlation(data, variance)
    target = standardised(data.y[:, None], data.weights)[:, 0]
    relevant = np.abs(target @ standardised(data.x[:, kept], data.weights)) >= with_target
    return kept[relevant] if relevant.any() else kept


def screen_then_model(
    data: Training, count: int = 25, between: float = 0.99, with_target: float = 0.1, step: float = 0.7
) -> Indices:
    """Drops descriptors whose r² exceeds `between` with a better one, or is under `with_target` with the
    target. SelectFromModel on XGBoost then keeps the share `step` of them at a time, down to `count`.

    Where fewer than 4 × `count` pass the bar on the target, that many of the best go on instead.
    """
    from sklearn.feature_selection import SelectFromModel
    from xgboost import XGBRegressor

    target = standardised(data.y[:, None], data.weights)[:, 0]
    relevance = (target @ standardised(data.x, data.weights)) ** 2
    ranked = np.argsort(-relevance.round(10), kind="stable")
    kept = _uncorrelated(data, ranked[~data.conditions[ranked]], np.sqrt(between))
    kept = kept[: max(4 * count, int((relevance[kept] >= with_target).sum()))]
    conditions = np.flatnonzero(data.conditions)
    model = XGBRegressor(n_estimators=40, max_depth=4, max_bin=32, n_jobs=1, random_state=data.seed)
    while len(kept) > count:
        # The model sees the conditions, so that no descriptor is kept for standing in for one.
        x = data.x[:, np.append(kept, conditions)]
        model.fit(x, target / np.sqrt(data.weights / len(target)), sample_weight=data.weights)
        chooser = SelectFromModel(
            model,
            prefit=True,
            threshold=-np.inf,
            max_features=max(count, int(step * len(kept))),
            importance_getter=lambda fitted: fitted.feature_importances_[: -len(conditions) or None],
        )
        kept = kept[chooser.get_support()]
    return kept


def _uncorrelated(data: Training, order: Indices, limit: float) -> Indices:
    """Goes through the columns in order, and keeps each that correlates with none kept so far.

    A descriptor of one ion is compared with that ion's only.
    """
    columns = standardised(data.x[:, order], data.weights).astype(np.float32)
    parts = data.parts[order]
    alike = (np.abs(columns.T @ columns) > limit) & (parts[:, None] == parts)
    kept = np.ones(len(order), bool)
    for position in range(len(order)):
        if kept[position]:
            kept[position + 1 :] &= ~alike[position, position + 1 :]
    return order[kept]
