"""Scores a recipe beside the baseline, on every split."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from ..analysis.evaluate import compound_errors, coverage, evaluate, scores
from ..analysis.splits import HEADLINE, SPLITS, Folds
from ..features.rdkit_descriptors import rdkit_descriptors
from ..models.curves import fit_curves, typical_slopes
from ..models.dataset import Dataset, with_compounds
from ..models.fit import LawRecipe
from ..models.laws import D_LINE, LAWS, Law
from ..properties import CONDITIONS, PROPERTIES, WAVELENGTH, Property, T
from .baseline import Baseline


def scorable(entry: Property, cleaned: pd.DataFrame) -> pd.DataFrame:
    """The kept rows, and those dropped as faulty that still have a salt, a value and possible conditions."""
    usable = (cleaned["cation"] != "") & (cleaned["anion"] != "") & (cleaned["value"] > 0)
    usable &= ~cleaned["dropped"].isin(("repeat", "copy"))
    for column, condition in CONDITIONS.items():
        usable &= condition.accepts(cleaned[column])
    rows = with_compounds(cleaned[usable])
    data = Dataset(rows)
    return rows[data.pairs.suits(entry)[data.salt]].reset_index(drop=True)


def split_folds(rows: pd.DataFrame) -> dict[str, Folds]:
    """The splits that these rows allow. Only the headline tests dropped rows too."""
    kept = (rows["dropped"] == "").to_numpy()
    folds = {name: np.full(len(rows), -1) for name in SPLITS}
    for name, split in SPLITS.items():
        chosen = kept | (name == HEADLINE)
        folds[name][chosen] = split(rows[chosen])
    return {name: fold for name, fold in folds.items() if (fold >= 0).any()}


def held_out_predictions(
    recipe: LawRecipe, rows: pd.DataFrame, folds: dict[str, Folds], advance: Callable[[], object]
) -> dict[str, pd.DataFrame]:
    baseline = Baseline(PROPERTIES[recipe.key], rdkit_descriptors([*rows["cation"], *rows["anion"]]))
    return {
        name: evaluate(recipe, rows, fold, advance).assign(
            baseline=evaluate(baseline, rows, fold, advance)["predicted"]
        )
        for name, fold in folds.items()
    }


def evaluation(entry: Property, held_out: dict[str, pd.DataFrame]) -> dict[str, Any]:
    headline = held_out[HEADLINE]
    kept, dropped = headline[headline["dropped"] == ""], headline[headline["dropped"] != ""]
    return {
        "splits": {name: _summary(entry, rows[rows["dropped"] == ""]) for name, rows in held_out.items()},
        "dropped_rows": _errors(entry, dropped) if len(dropped) else None,
        "by_verdict": {verdict: _errors(entry, rows) for verdict, rows in kept.groupby("domain")},
        "slopes": _slope_scores(LAWS[entry.law], kept),
        "dispersion": _dispersion_error(kept) if WAVELENGTH in entry.conditions else None,
    }


def _errors(entry: Property, rows: pd.DataFrame) -> dict[str, float]:
    errors = compound_errors(rows, entry.logarithmic)
    baseline = compound_errors(rows, entry.logarithmic, "baseline")
    return {"salts": len(errors), "rows": len(rows), "mae": errors.mean(), "baseline_mae": baseline.mean()}


def _summary(entry: Property, rows: pd.DataFrame) -> dict[str, Any]:
    data = Dataset(rows)
    ours, baseline = scores(rows, entry.logarithmic), scores(rows, entry.logarithmic, "baseline")
    widths = entry.scored(rows["high"]) - entry.scored(rows["low"])
    return {
        "salts": data.pairs.shape[0],
        "rows": len(rows),
        "model": ours,
        "baseline": baseline,
        "ratio": ours["mae"] / baseline["mae"],
        "coverage": coverage(rows),
        "half_width": float(data.salt_means(widths).mean() / 2),
    }


def _slope_scores(law: Law, rows: pd.DataFrame) -> dict[str, dict[str, float]]:
    """Predicted slopes against those fitted to each unseen salt, where its own measurements fix them well."""
    data = Dataset(rows)
    fitted, variances = fit_curves(law, data, typical_slopes(law, data.pairs.shape[0]))
    report = {}
    for slope, own, variance in zip(law.slopes, fitted[1:], variances[1:], strict=True):
        fixed = variance < 0.1 * slope.spread**2
        if fixed.sum() >= 5:
            measured, predicted = (
                slope.physical(own[fixed]),
                data.salt_means(rows[slope.name].to_numpy())[fixed],
            )
            report[slope.name] = {
                "salts": int(fixed.sum()),
                "median": float(np.median(measured)),
                "mae": float(np.abs(predicted - measured).mean()),
                "mae_of_median": float(np.abs(np.median(measured) - measured).mean()),
            }
    return report


def _dispersion_error(rows: pd.DataFrame) -> dict[str, float]:
    """The error in n(λ) - n(D) from 450 to 800 nm, within one series at one temperature."""
    state = ["cation", "anion", "series", T]
    rows = rows.assign(miss=rows["predicted"] - rows["value"])
    on_line = (rows[WAVELENGTH] - D_LINE).abs() < 1.5
    off_line = rows[~on_line & rows[WAVELENGTH].between(450, 800)]
    paired = off_line.join(
        rows[on_line].groupby(state)["miss"].mean().rename("at_d_line"), on=state, how="inner"
    )
    errors = (paired["miss"] - paired["at_d_line"]).abs().groupby([paired["cation"], paired["anion"]]).mean()
    return {"salts": len(errors), "mae": float(errors.mean()), "worst": float(errors.max())}
