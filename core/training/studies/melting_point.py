"""Melting point by pSCNN, an ANN and kernel ridge, on Mordred descriptors and on ECFP4."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from ...analysis.evaluate import evaluate
from ...analysis.splits import hashed
from ...analysis.studies import Score, Study
from ...features.tabular.sets import Inputs
from ...models.protocols import Fitted
from ...models.tabular import TabularModel, TabularRecipe
from ..recipes import RECIPES
from .melting_point_plots import explained
from .salt_rows import (
    explained_misses,
    fitted_on,
    one_fifth,
    published_rows,
    row_scores,
    ship,
    with_product_scores,
)

KEY = "melting_point"
# The ILThermo data sets that hold the paper's 39 external measurements, in the order of its table.
EXTERNAL_SETS = """
    sqrYE jPVqF jragW bsppF SBCGi vhJFT PINgC mNMpf xufrs HcFbW HikSH OsmZl dZWhy jdoPW qGypx AIgLA oYJRq
    YTKpI hjKQL jwypp oXasZ vIfCi jOwcZ uIiAU ZgLGM nXEWV pvCIF SMkVs chOpU vyqcz JWHUh kPtmq aZPRV UKUQL
    leTct peGSQ IpZJm sNqur nzPtk
""".split()  # noqa: SIM905
_BEST = "pSCNN, Mordred"
_METRICS = {"mae": "Test MAE (K)", "rmse": "Test RMSE (K)", "r2": "Test R²"}
# Method: features, learner, and the published value of each metric.
_METHODS = {
    _BEST: ("mordred", "pscnn", (24.36, 31.56, 0.82)),
    "ANN, Mordred": ("mordred", "ann", (26.25, 34.11, 0.79)),
    "Kernel ridge, Mordred": ("mordred", "kernel_ridge", (None, None, None)),
    "pSCNN, ECFP4": ("ecfp4", "pscnn", (29.85, 38.33, 0.74)),
    "ANN, ECFP4": ("ecfp4", "ann", (29.34, 37.94, 0.74)),
    "Kernel ridge, ECFP4": ("ecfp4", "kernel_ridge", (29.78, 39.8, 0.74)),
}
_SELECTORS = {"mordred": ("relevant", {}), "ecfp4": ("filter", {"variance": 0.002})}
_EXTERNAL = {
    "MAE on the 39 external salts (K)": 13.4,
    "RMSE on the 39 external salts (K)": 20.6,
    "MAE on the 26 of them new to the paper (K)": 17.6,
    "MAE on the 13 in the paper's training data (K)": 5.1,
}


def study_rows() -> tuple[pd.DataFrame, pd.DataFrame]:
    """A row for each salt of Makarov's compilation but the external ones, and the external rows."""
    rows = published_rows(KEY)
    compiled, external = rows[rows["source"] == "melting_makarov.csv"], rows[rows["set"].isin(EXTERNAL_SETS)]
    compiled = compiled.assign(value=compiled.groupby("compound")["value"].transform("median"))
    salts = compiled[~compiled["compound"].isin(external["compound"])].drop_duplicates("compound")
    return salts.reset_index(drop=True), external.assign(
        known=external["compound"].isin(compiled["compound"])
    )


def run(folder: Path) -> Study:
    rows, external = study_rows()
    split, base = one_fifth(rows["compound"]), TabularRecipe(Inputs(), "pscnn")
    lines, fits = [], {}
    for method, (features, learner, published) in _METHODS.items():
        selector, settings = _SELECTORS[features]
        inputs = Inputs((features,), ("cation", "anion"))
        recipe = replace(base, inputs=inputs, learner=learner, selector=selector, selector_settings=settings)
        fits[method] = fitted_on(recipe, rows, split)
        ours = _scored(fits[method][1][split == 0])
        unseen = _scored(evaluate(recipe, rows, one_fifth(rows["cation"])))
        lines += [Score(method, m, p, ours[m], unseen[m]) for m, p in zip(ours, published, strict=True)]
    model, predicted = fits[_BEST]
    ship(folder / "pscnn.npz", model, rows[split < 0], row_scores(predicted[split == 0])["mae"])
    outside = [Score(_BEST, m, _EXTERNAL[m], ours) for m, ours in _external(model, external).items()]
    domain, plots = explained(model, predicted, external.join(model.predict_rows(external)))
    study = _notes(model, predicted, lines, outside)
    return with_product(replace(study, scores=(*lines[:3], *outside, *lines[3:], *domain), plots=plots))


def with_product(study: Study) -> Study:
    rows, external = study_rows()
    model, predicted = fitted_on(RECIPES[KEY], rows, one_fifth(rows["compound"]))
    ours = _scored(predicted[predicted["tested"]]) | _external(model, external)
    return with_product_scores(study, ours, _scored(evaluate(RECIPES[KEY], rows, one_fifth(rows["cation"]))))


def _scored(rows: pd.DataFrame) -> dict[str, float]:
    return {metric: row_scores(rows)[score] for score, metric in _METRICS.items()}


def _external(model: Fitted, external: pd.DataFrame) -> dict[str, float]:
    rows = external.assign(predicted=model.predict_rows(external)["predicted"])
    whole, new, known = map(row_scores, (rows, rows[~rows["known"]], rows[rows["known"]]))
    return dict(zip(_EXTERNAL, (whole["mae"], whole["rmse"], new["mae"], known["mae"]), strict=True))


def _errors_by_fifth(model: TabularModel, rows: pd.DataFrame) -> np.ndarray:
    """How much the choice of test salts matters, by a learner that is quick to fit five times."""
    recipe = TabularRecipe(model.inputs, "kernel_ridge", selector="relevant", trials=0, store=model.store)
    held_out = evaluate(recipe, rows, hashed(rows["compound"]))
    return (held_out["predicted"] - held_out["value"]).abs().groupby(held_out["fold"]).mean().to_numpy()


def _notes(model: TabularModel, rows: pd.DataFrame, lines: list[Any], outside: list[Score]) -> Study:
    (mae, rmse, _, ann, *_), (whole, _, new, _) = lines, outside
    fifths = _errors_by_fifth(model, rows.drop(columns="predicted"))
    errors = (rows["predicted"] - rows["value"])[rows["tested"]].abs()
    cations = sum(name.startswith("cation") for name in model.columns.names)
    return Study(
        title="Melting point",
        paper="Advancing Ionic Liquid Research with pSCNN (Liang et al. 2024, doi:10.1021/acsomega.4c02393)",
        finding=f"pSCNN errs by {mae.ours:.1f} K on average (RMSE {rmse.ours:.1f} K; published: "
        f"{mae.published} and {rmse.published} K), and by {mae.unseen:.1f} K where the cation is new. On the "
        f"26 external salts that were new to the paper it errs by {new.ours:.1f} K, and the paper's model by "
        f"{new.published} K.",
        data=f"The paper has 3,098 salts. Ours are {len(rows):,} from Makarov et al. (2022), which holds "
        "nearly all of them, less the external salts. No outlier is removed.",
        protocol=f"A random fifth of the salts ({len(errors)}) is tested. Each salt has one row, so these "
        "are unseen salts, though mostly of known ions. Descriptors are filtered on the training salts only.",
        unseen="A fifth of the cations is tested, with all their salts, and each model is fitted again. "
        "These are other test salts, so a difference of a kelvin or so means nothing.",
        scores=(),
        choices=(
            "A salt with several values takes their median: our file has no dates to pick the latest by.",
            f"Mordred descriptors pass a variance filter, |r| ≤ 0.95 with each other and |r| ≥ 0.05 with the "
            f"melting point. Gaps in under a fifth of the salts are filled with the median. That leaves "
            f"{cations} for the cation and {len(model.columns.names) - cations} for the anion (the paper: "
            "178 and 47), and each tower reads its own ion's.",
            "ECFP4 bits set in fewer than 0.2% of the salts are dropped, and so are near copies.",
            "Our copy gives no layer sizes. Each tower has three convolutions (8, 16 and 16 channels, stride "
            "2), followed by dense layers of 192 and 64 units; the ANN has 256 and 64. Both use dropout, a "
            "Huber loss and a mean over five folds, each of which stops its network early. Sizes were chosen "
            "on the training salts of the random split.",
            "The kernel-ridge figure is that of Low et al. on 2,212 salts, as the paper quotes it. Ours has "
            "a Gaussian kernel, tuned on the training salts.",
            "The published errors on 26 and 13 external salts are worked out from the paper's table. One "
            "salt is in that table twice, and counts twice here too.",
            "The distance from the training set is the root of the mean square over standardised "
            "descriptors.",
            "The pSCNN that ships is the one scored here.",
        ),
        misses=explained_misses(
            (
                lines,
                f"The split is part of it: the MAE of {len(errors)} salts has a standard error of "
                f"{errors.std() / np.sqrt(len(errors)):.1f} K, and untuned kernel ridge errs by "
                f"{fifths[0]:.1f} K on our fifth and by {fifths[1:].min():.1f} to {fifths[1:].max():.1f} K "
                f"on the other four. The rest we cannot explain. The paper's pSCNN gains "
                f"{ann.published - mae.published:.1f} K over its ANN, and ours {ann.ours - mae.ours:z.1f} K; "
                "our layer sizes are our own, and the paper describes its filter on the whole table, test "
                "salts included.",
            ),
            (
                outside,
                "13 of the paper's 39 external salts are in its training data under another resonance "
                f"form, which lowers its {whole.published} K. We train on none of the 39, so only the "
                "other 26 compare like with like.",
            ),
        ),
    )
