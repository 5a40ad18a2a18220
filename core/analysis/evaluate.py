"""Predictions for compounds that a model never saw, and their scores."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..models.protocols import Fitted, Recipe
from .splits import Folds

_FOLDS_AT_ONCE = 2  # each may hold several salts × salts matrices


def evaluate(
    recipe: Recipe, rows: pd.DataFrame, folds: Folds, advance: Callable[[], object] = lambda: None
) -> pd.DataFrame:
    """The tested rows with their fold and predictions. Rows marked `dropped` are tested, never trained on."""
    return evaluate_by_fold(lambda training, _: recipe.fit(training), rows, folds, advance)


def evaluate_by_fold(
    fit: Callable[[pd.DataFrame, int], Fitted],
    rows: pd.DataFrame,
    folds: Folds,
    advance: Callable[[], object],
) -> pd.DataFrame:
    """The same, for a fit that must know the tested fold in order to keep it out of further data."""
    kept = (rows["dropped"] == "").to_numpy() if "dropped" in rows else True

    def predicted(fold: int) -> pd.DataFrame:
        test = rows[folds == fold]
        predictions = fit(rows[kept & (folds != fold)], fold).predict_rows(test)
        advance()
        return test.join(predictions).assign(fold=fold)

    with ThreadPoolExecutor(_FOLDS_AT_ONCE) as pool:
        return pd.concat(pool.map(predicted, np.unique(folds[folds >= 0]))).sort_index()


def compound_weights(rows: pd.DataFrame) -> NDArray[np.float64]:
    """Row weights that give each compound a total of one."""
    return 1 / rows.groupby("compound")["value"].transform("size").to_numpy()


def residuals(rows: pd.DataFrame, logarithmic: bool, column: str = "predicted") -> pd.Series:
    return np.log10(rows[column] / rows["value"]) if logarithmic else rows[column] - rows["value"]


def compound_errors(rows: pd.DataFrame, logarithmic: bool, column: str = "predicted") -> pd.Series:
    """The mean absolute error within each compound."""
    return residuals(rows, logarithmic, column).abs().groupby(rows["compound"]).mean(skipna=False)


def scores(rows: pd.DataFrame, logarithmic: bool, column: str = "predicted") -> dict[str, float]:
    """Each compound weighs the same. With `logarithmic`, all but AAPRE are scores of log10."""
    weights, errors = compound_weights(rows), compound_errors(rows, logarithmic, column)
    squared = np.average(residuals(rows, logarithmic, column) ** 2, weights=weights)
    truth = np.log10(rows["value"]) if logarithmic else rows["value"]
    return {
        "mae": float(errors.mean(skipna=False)),
        "median": float(errors.median()),
        "rmse": float(np.sqrt(squared)),
        "r2": float(1 - squared / np.cov(truth, aweights=weights, ddof=0)),
        "aapre": float(100 * np.average(np.abs(rows[column] / rows["value"] - 1), weights=weights)),
    }


def coverage(rows: pd.DataFrame) -> float:
    return float(np.average(rows["deviation"].abs() <= 1, weights=compound_weights(rows)))
