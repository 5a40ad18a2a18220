"""Scores a recipe beside the baseline, on every split."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from ..analysis.evaluate import compound_errors, coverage, evaluate, evaluate_by_fold, scores
from ..analysis.splits import HEADLINE
from ..features.rdkit_descriptors import rdkit_descriptors
from ..models.curves import fit_curves, typical_slopes
from ..models.dataset import Dataset, with_compounds
from ..models.fit import LawRecipe
from ..models.laws import D_LINE, LAWS, Law
from ..models.model import Model
from ..properties import CONDITIONS, PROPERTIES, WAVELENGTH, Property, T
from .baseline import Baseline
from .folds import in_fold, row_folds
from .network import Trainer


def scorable(entry: Property, cleaned: pd.DataFrame) -> pd.DataFrame:
    """The kept rows, and those dropped as faulty that still have a salt, a value and possible conditions."""
    usable = (cleaned["cation"] != "") & (cleaned["anion"] != "") & (cleaned["value"] > 0)
    usable &= ~cleaned["dropped"].isin(("repeat", "copy"))
    for column, condition in CONDITIONS.items():
        usable &= condition.accepts(cleaned[column])
    rows = with_compounds(cleaned[usable])
    data = Dataset(rows)
    return rows[data.pairs.suits(entry)[data.salt]].reset_index(drop=True)


def held_out_predictions(
    trainer: Trainer,
    recipe: LawRecipe,
    rows: pd.DataFrame,
    splits: dict[str, pd.Series],
    advance: Callable[[], object],
) -> dict[str, pd.DataFrame]:
    baseline = Baseline(PROPERTIES[recipe.key], rdkit_descriptors([*rows["cation"], *rows["anion"]]))

    def predictions(split: str, of_salt: pd.Series) -> pd.DataFrame:
        def fit(training: pd.DataFrame, fold: int) -> Model:
            return trainer.fit(recipe, training, in_fold(of_salt, fold)).model

        folds = row_folds(rows, split, of_salt)
        return evaluate_by_fold(fit, rows, folds, advance).assign(
            baseline=evaluate(baseline, rows, folds, advance)["predicted"]
        )

    return {split: predictions(split, of_salt) for split, of_salt in splits.items()}


def evaluation(entry: Property, held_out: dict[str, pd.DataFrame]) -> dict[str, Any]:
    headline = held_out[HEADLINE]
    kept, dropped = headline[headline["dropped"] == ""], headline[headline["dropped"] != ""]
    # The harder splits count too, since the headline alone puts very few salts outside the domain.
    every = pd.concat(held_out.values(), ignore_index=True).query("dropped == ''")
    return {
        "splits": {name: _summary(entry, rows[rows["dropped"] == ""]) for name, rows in held_out.items()},
        "dropped_rows": _errors(entry, dropped) if len(dropped) else None,
        "by_verdict": {verdict: _errors(entry, rows) for verdict, rows in every.groupby("domain")},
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
