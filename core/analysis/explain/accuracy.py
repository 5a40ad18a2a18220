"""How good a model is on unseen compounds. Each compound weighs the same, however often it was measured."""

import numpy as np
import pandas as pd

from ...properties import T
from ..evaluate import compound_errors, compound_weights, residuals, scores
from .inputs import HeldOut

FEWEST = 5  # a summary of fewer compounds says little, and would give their own errors away
_PREDICTORS = {"predicted": "model", "baseline": "baseline"}
_BINS, _TEMPERATURE_STEP = 41, 20
_QUANTILES = {"p5": 0.05, "p25": 0.25, "median": 0.5, "p75": 0.75, "p95": 0.95}


def accuracy_tables(held_out: HeldOut) -> dict[str, pd.DataFrame]:
    rows, logarithmic = held_out.rows, held_out.target.logarithmic
    predictors = {column: name for column, name in _PREDICTORS.items() if column in rows}
    errors = pd.DataFrame({name: residuals(rows, logarithmic, c) for c, name in predictors.items()})
    weights = compound_weights(rows)
    counts = {"compounds": rows["compound"].nunique(), "rows": len(rows)}
    with np.errstate(divide="ignore", invalid="ignore"):  # a user's target may be zero, and has no AAPRE then
        summary = [{"of": name, **scores(rows, logarithmic, c), **counts} for c, name in predictors.items()]
    tables = {
        "scores": pd.DataFrame(summary).replace([np.inf, -np.inf], np.nan),
        "errors": _histogram(errors, weights),
        "cumulative": _cumulative(errors.abs(), weights),
    }
    if "deviation" in rows:
        tables["calibration"] = _calibration(rows["deviation"].abs(), weights)
    if T in rows and rows[T].nunique() > 1:
        tables["temperature"] = _by_temperature(rows, errors)
    if "cation_family" in rows:
        tables |= _by_family(rows, compound_errors(rows, logarithmic))
    return {name: table for name, table in tables.items() if len(table)}


def _quantiles(values: pd.Series, shares: np.ndarray | float, weights: np.ndarray) -> np.ndarray:
    return np.quantile(values, shares, weights=weights, method="inverted_cdf")


def _histogram(errors: pd.DataFrame, weights: np.ndarray) -> pd.DataFrame:
    """The outermost bins also hold everything beyond them."""
    reach = float(_quantiles(errors["model"].abs(), 0.98, weights)) or 1.0
    bins = int(np.clip(2 * np.sqrt(weights.sum()), 9, _BINS)) | 1
    edges = np.linspace(-reach, reach, bins + 1)
    shares = {
        name: 100 * np.histogram(column.clip(-reach, reach), edges, weights=weights)[0] / weights.sum()
        for name, column in errors.items()
    }
    return pd.DataFrame({"error": (edges[1:] + edges[:-1]) / 2, **shares})


def _cumulative(sizes: pd.DataFrame, weights: np.ndarray) -> pd.DataFrame:
    percent = np.arange(1, 99)
    within = {name: _quantiles(column, percent / 100, weights) for name, column in sizes.items()}
    return pd.DataFrame({"percent": percent, **within})


def _calibration(deviations: pd.Series, weights: np.ndarray) -> pd.DataFrame:
    """Other intervals than the 90% one follow from it as they do in `Prediction.chance_below`."""
    promised = np.array([*range(10, 100, 10), 95, 99])
    multiples = np.arctanh(promised / 100) / np.arctanh(0.9)
    held = [100 * np.average(deviations <= multiple, weights=weights) for multiple in multiples]
    return pd.DataFrame({"promised": promised, "held": held})


def _by_temperature(rows: pd.DataFrame, errors: pd.DataFrame) -> pd.DataFrame:
    band = ((rows[T] - 293.15) / _TEMPERATURE_STEP).round() * _TEMPERATURE_STEP + 293.15
    each = errors.abs().assign(bias=errors["model"]).groupby([band, rows["compound"]]).mean().groupby(T)
    table = each.mean().assign(compounds=each.size())
    return table[table["compounds"] >= FEWEST].reset_index()


def _by_family(rows: pd.DataFrame, errors: pd.Series) -> dict[str, pd.DataFrame]:
    columns = ["cation_family", "anion_family"]
    salts = rows.groupby("compound")[columns].first().assign(error=errors)
    boxes = pd.DataFrame(
        {"side": column.removesuffix("_family"), "family": family, "compounds": len(own), "mean": own.mean()}
        | {name: own.quantile(share) for name, share in _QUANTILES.items()}
        for column in columns
        for family, own in salts.groupby(column)["error"]
        if len(own) >= FEWEST
    )
    cells = salts.groupby(columns)["error"].agg(mean="mean", compounds="size").reset_index()
    return {"families": boxes, "family_pairs": cells[cells["compounds"] >= FEWEST].reset_index(drop=True)}
