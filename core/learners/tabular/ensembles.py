"""scikit-learn's ensembles of trees, each handed back as a plain `Forest`."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from sklearn import ensemble
from sklearn.tree import DecisionTreeRegressor

from .contract import Training
from .forest import MAX_DEPTH, Forest, Tree

_MAX_LEAVES = 4096  # keeps a saved forest of 20,000 rows within tens of megabytes


def random_forest(data: Training, trees: int = 100, leaf_rows: int = 1, column_share: float = 0.3) -> Forest:
    return _averaged(ensemble.RandomForestRegressor, data, trees, leaf_rows, column_share)


def extra_trees(data: Training, trees: int = 100, leaf_rows: int = 1, column_share: float = 0.3) -> Forest:
    return _averaged(ensemble.ExtraTreesRegressor, data, trees, leaf_rows, column_share)


def stochastic_boosting(
    data: Training, trees: int = 300, rate: float = 0.09, depth: int = 3, row_share: float = 0.5
) -> Forest:
    """Friedman's (2002): each tree sees a share of the rows, drawn without replacement."""
    model = ensemble.GradientBoostingRegressor(
        n_estimators=trees,
        learning_rate=rate,
        max_depth=depth,
        subsample=row_share,
        max_features=min(data.x.shape[1], 50),
        random_state=data.seed,
    ).fit(data.x, _standard(data), data.weights)
    offset = np.average(data.y, weights=data.weights)
    return Forest.of(_trees(model.estimators_[:, 0], rate * data.y.std()), offset)


def adaboost_trees(data: Training, members: int = 60, rate: float = 0.5, depth: int = 10) -> Forest:
    member = DecisionTreeRegressor(max_depth=depth, max_features=min(data.x.shape[1], 60))
    model = ensemble.AdaBoostRegressor(
        member, n_estimators=members, learning_rate=rate, random_state=data.seed
    ).fit(data.x, _standard(data), data.weights)
    votes = model.estimator_weights_[: len(model.estimators_)]
    return Forest.of(_trees(model.estimators_, data.y.std()), data.y.mean(), votes)


def _averaged(kind: Any, data: Training, trees: int, leaf_rows: int, column_share: float) -> Forest:
    columns = data.x.shape[1]
    model = kind(
        trees,
        min_samples_leaf=leaf_rows,
        max_features=min(columns, max(8, round(column_share * columns))),
        max_depth=MAX_DEPTH,
        max_leaf_nodes=_MAX_LEAVES if len(data.y) > _MAX_LEAVES else None,
        random_state=data.seed,
    ).fit(data.x, _standard(data), data.weights)
    return Forest.of(_trees(model.estimators_, data.y.std() / trees), data.y.mean())


def _standard(data: Training) -> np.ndarray:
    """A tree stops splitting at an absolute variance, which a target in small units would fall below."""
    return (data.y - data.y.mean()) / (data.y.std() or 1.0)


def _trees(estimators: Iterable[Any], factor: float) -> list[Tree]:
    trees = (estimator.tree_ for estimator in estimators)
    return [
        (t.feature, t.threshold, t.children_left, t.children_right, factor * t.value[:, 0, 0]) for t in trees
    ]
