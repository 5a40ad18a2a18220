"""What a model relies on, over a sample of its training rows. No table here holds a measured value."""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from ...learners.comparison import Array
from .inputs import Explainable
from .shapley import contributions, differ, typical_rows

LEADING = 12  # inputs that get SHAP values and curves
_CANDIDATES = 24
_SCREENED_ROWS, _SHUFFLED_ROWS, _SHUFFLES = 96, 300, 3
_SHAP_ROWS, _SHAP_BACKGROUND = 120, 16
_CURVES, _CURVE_POINTS = 30, 12
_COLUMNS_PER_CALL = 32


def reliance_tables(model: Explainable, measured: ArrayLike, seed: int = 0) -> dict[str, pd.DataFrame]:
    """`measured` has the target's value for each row of `model.inputs`."""
    random = np.random.default_rng(seed)
    sample = random.permutation(len(model.inputs))[:_SHUFFLED_ROWS]
    rows, truth = model.inputs.iloc[sample].to_numpy(float), model.target.scored(measured)[sample]
    names, predicted = model.inputs.columns, model.scores(rows)

    few = slice(_SCREENED_ROWS)
    moves = _shuffled(model, rows[few], predicted[few], np.arange(len(names)), random) - predicted[few]
    candidates = np.argsort(-np.abs(moves).mean(axis=1), kind="stable")[:_CANDIDATES]
    shuffled = np.array([_shuffled(model, rows, predicted, candidates, random) for _ in range(_SHUFFLES)])
    rises = np.abs(shuffled - truth).mean(axis=2) - np.abs(predicted - truth).mean()
    leading = candidates[np.argsort(-np.abs(shuffled - predicted).mean(axis=(0, 2)), kind="stable")[:LEADING]]

    importance = pd.DataFrame(
        {"input": names[candidates], "rise": rises.mean(axis=0), "spread": rises.std(axis=0, ddof=1)}
    )
    return {
        "shap": _shap(model, rows[:_SHAP_ROWS], leading, seed),
        "permutation": importance.sort_values("rise", ascending=False, ignore_index=True, kind="stable"),
        "curves": _curves(model, rows[:_CURVES], leading),
        "correlations": correlations(model),
    }


def correlations(model: Explainable) -> pd.DataFrame:
    """Each input against the prediction: Pearson's r, which is the relevancy factor, and Kendall's τ-b."""
    from scipy.stats import kendalltau

    predicted = pd.Series(model.scores(model.inputs.to_numpy(float)), model.inputs.index)
    varying = model.inputs.drop(columns=list(model.codes)).loc[:, lambda table: table.nunique() > 1]
    if predicted.nunique() == 1:
        varying = varying.iloc[:, :0]
    table = pd.DataFrame(
        [
            (name, values.corr(predicted), kendalltau(values, predicted, nan_policy="omit").statistic)
            for name, values in varying.items()
        ],
        columns=["input", "relevancy", "tau"],
    )
    return table.sort_values("relevancy", key=np.abs, ascending=False, ignore_index=True, kind="stable")


def _shuffled(
    model: Explainable, rows: Array, predicted: Array, columns: np.ndarray, random: np.random.Generator
) -> Array:
    """columns × rows: the predictions with each column shuffled in turn."""
    results = []
    for block in np.array_split(columns, 1 + len(columns) // _COLUMNS_PER_CALL):
        values = random.permuted(rows[:, block].T, axis=1)
        column, row = np.nonzero(differ(values, rows[:, block].T))
        changed = rows[row]
        changed[np.arange(len(row)), block[column]] = values[column, row]
        results.append(np.tile(predicted, (len(block), 1)))
        if len(row):
            results[-1][column, row] = model.scores(changed)
    return np.vstack(results)


def _shap(model: Explainable, rows: Array, leading: np.ndarray, seed: int) -> pd.DataFrame:
    """All other inputs play as one, which makes a path ten times shorter."""
    names = model.inputs.columns[leading]
    player_of = np.full(rows.shape[1], len(leading))
    player_of[leading] = np.arange(len(leading))
    shares = contributions(model, rows, typical_rows(model, _SHAP_BACKGROUND), player_of, seed)
    ranked = np.argsort(-np.abs(shares[:, : len(leading)]).mean(axis=0), kind="stable")
    values = np.where(names.isin(model.codes), np.nan, rows[:, leading])
    return pd.DataFrame(
        {
            "input": names[ranked].repeat(len(rows)),
            "value": values[:, ranked].T.ravel(),
            "contribution": shares[:, ranked].T.ravel(),
        }
    )


def _curves(model: Explainable, rows: Array, leading: np.ndarray) -> pd.DataFrame:
    """Individual conditional expectation: each row's prediction as one input runs over its usual range."""
    tables = [pd.DataFrame({"input": "", "curve": 0, "value": 0.0, "score": 0.0}, index=[])]
    for column in leading:
        name, known = model.inputs.columns[column], model.inputs.iloc[:, column].dropna()
        if name in model.codes or known.nunique() < 2:
            continue
        grid = _grid(known.to_numpy(float))
        moved = rows.repeat(len(grid), axis=0)
        moved[:, column] = np.tile(grid, len(rows))
        curve = np.arange(len(rows)).repeat(len(grid))
        tables.append(
            pd.DataFrame(
                {"input": name, "curve": curve, "value": moved[:, column], "score": model.scores(moved)}
            )
        )
    return pd.concat(tables, ignore_index=True)


def _grid(known: Array) -> Array:
    """Values that occur, spread evenly over the middle 96%, so that a count stays a whole number."""
    distinct = np.unique(known)
    low, high = np.quantile(known, [0.02, 0.98], method="nearest")
    if low == high:
        low, high = distinct[[0, -1]]
    wanted = np.linspace(low, high, _CURVE_POINTS)
    return np.unique(distinct[np.abs(distinct - wanted[:, None]).argmin(axis=1)])
