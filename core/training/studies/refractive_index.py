"""Refractive index from Valderrama's substructures, temperature and wavelength, by seven learners."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.model_selection import ParameterGrid

from ...analysis.evaluate import evaluate, scores
from ...analysis.splits import hashed
from ...analysis.studies import Score, Study
from ...chem.ion import Ion
from ...chem.salt import Salt
from ...features.tabular.sets import Inputs
from ...learners.tabular.catalogue import LEARNERS
from ...models.tabular import TabularModel, TabularRecipe
from ...properties import WAVELENGTH, T
from ..recipes import RECIPES
from .refractive_index_plots import explained
from .salt_rows import (
    explained_misses,
    fitted_on,
    one_fifth,
    published_rows,
    row_scores,
    ship,
    with_product_scores,
)

KEY = "refractive_index"
_LAST_YEAR, _HEAVIEST = 2019, 867  # g/mol
# Learner: the values that tuning tries. The first of each is the untuned setting.
_GRIDS: dict[str, dict[str, list[float]]] = {
    "catboost": {"trees": [2500], "rate": [0.1, 0.05, 0.2], "depth": [6, 8], "penalty": [1, 0.1], "rsm": [1]},
    "xgboost": {"trees": [1500], "rate": [0.1, 0.2], "depth": [6, 4, 9]},
    "lightgbm": {"trees": [1500], "rate": [0.1, 0.2], "depth": [8, 12], "leaf_rows": [3, 1]},
    "ada_trees": {"members": [60], "rate": [0.5, 0.1], "depth": [16, 24]},
    "cnn": {"rate": [0.002, 0.005]},
    "ada_svr": {"members": [4], "width": [1, 0.5], "tolerance": [0.05, 0.1]},
    "mlp_4_2": {"rate": [0.01, 0.03]},
}
_SHIPPED = ("catboost", "xgboost", "lightgbm")
_METRICS = {
    "R², all rows": ("r2", False),
    "AAPRE, all rows (%)": ("aapre", False),
    "MAE, all rows": ("mae", False),
    "RMSE, all rows": ("rmse", False),
    "R², test rows": ("r2", True),
    "AAPRE, test rows (%)": ("aapre", True),
}
_FOR_EVERY_LEARNER = ("R², all rows", "AAPRE, all rows (%)", "AAPRE, test rows (%)")
_PUBLISHED = {
    "catboost": dict(zip(_METRICS, (0.9973, 0.0545, 0.0008, 0.0021), strict=False)),
    "ada_svr": dict(zip(_METRICS, (0.9227, 0.6618, 0.0097, 0.0115), strict=False)),
}


def study_rows() -> pd.DataFrame:
    rows = published_rows(KEY)
    salts = pd.Series(map(Salt, map(Ion, rows["cation"]), map(Ion, rows["anion"]))).astype("category")
    year = rows["reference"].str.extract(r"\((\d{4})")[0].astype(int)
    light = salts.map(lambda salt: salt.molar_mass).astype(float) < _HEAVIEST
    chosen = light & (year <= _LAST_YEAR) & ~rows["reference"].str.startswith("Chiappe et al. (2017)")
    return rows.assign(salt=salts.map(lambda salt: salt.smiles).astype(str))[chosen].reset_index(drop=True)


def run(folder: Path) -> Study:
    rows = study_rows()
    split = one_fifth(rows["row"])
    base = TabularRecipe(Inputs(("valderrama",), ("salt",), (T, WAVELENGTH)), "catboost", by_compound=False)
    lines: list[Score] = []
    models: dict[str, TabularModel] = {}
    predictions = {}
    for learner, grid in _GRIDS.items():
        settings = {name: values[0] for name, values in grid.items()}
        recipe, label = replace(base, learner=learner, settings=settings), LEARNERS[learner].label
        models[learner], predictions[label] = fitted_on(_tuned(recipe, rows[split < 0]), rows, split)
        unseen = evaluate(recipe, rows, hashed(rows["compound"]))
        ours, new, published = _by_row(predictions[label]), _by_salt(unseen), _PUBLISHED.get(learner, {})
        shown = _METRICS if published else _FOR_EVERY_LEARNER
        lines += [Score(label, metric, published.get(metric), ours[metric], new[metric]) for metric in shown]
        if learner in _SHIPPED:
            ship(folder / f"{learner}.npz", models[learner], rows[split < 0], scores(unseen, False)["mae"])
    more_lines, plots = explained(models["catboost"], predictions)
    return with_product(replace(_notes(rows, lines, more_lines, models), plots=plots))


def with_product(study: Study) -> Study:
    rows = study_rows()
    ours = _by_row(fitted_on(RECIPES[KEY], rows, one_fifth(rows["row"]))[1])
    return with_product_scores(study, ours, _by_salt(evaluate(RECIPES[KEY], rows, hashed(rows["compound"]))))


def _tuned(recipe: TabularRecipe, training: pd.DataFrame) -> TabularRecipe:
    """On all training rows: the sample that `tune` takes has fewer repeats, and favours smaller trees."""
    inner = np.where(hashed(training["row"]) == 1, 0, -1)
    candidates = (replace(recipe, settings=settings) for settings in ParameterGrid(_GRIDS[recipe.learner]))
    return min(candidates, key=lambda each: row_scores(evaluate(each, training, inner))["aapre"])


def _by_row(rows: pd.DataFrame) -> dict[str, float]:
    both = {False: row_scores(rows), True: row_scores(rows[rows["tested"]])}
    return {metric: both[tested][score] for metric, (score, tested) in _METRICS.items()}


def _by_salt(rows: pd.DataFrame) -> dict[str, float]:
    return {metric: scores(rows, False)[score] for metric, (score, _) in _METRICS.items()}


def _notes(
    rows: pd.DataFrame, lines: list[Score], more: list[Score], models: dict[str, TabularModel]
) -> Study:
    r2, aapre = lines[:2]
    alike = rows.groupby(list(models["catboost"].matrix(rows).to_numpy().T))["value"]
    floor = row_scores(rows.assign(predicted=alike.transform("mean")))
    tuned = "; ".join(
        f"{LEARNERS[key].label}: {', '.join(f'{name} {value:g}' for name, value in model.settings.items())}"
        for key, model in models.items()
        if model.settings
    )
    return Study(
        title="Refractive index",
        paper="Insights into modeling refractive index of ionic liquids using chemical structure-based "
        "machine learning methods",
        finding=f"Over all rows, training rows included, CatBoost reaches R² {r2.ours:.4f} and AAPRE "
        f"{aapre.ours:.4f}% (published: {r2.published} and {aapre.published}%). On a salt that it never saw, "
        f"expect R² {r2.unseen:.2f} and AAPRE {aapre.unseen:.2f}%.",
        data=f"The paper has 6,098 ILThermo rows of 483 salts. Ours are {len(rows):,} rows of "
        f"{rows['compound'].nunique()} salts: ILThermo up to {_LAST_YEAR}, under {_HEAVIEST} g/mol and "
        "without Chiappe et al. (2017), which brings them near the paper's. No outlier is removed.",
        protocol="A random fifth of the rows is tested, so most salts are on both sides. Each row weighs the "
        "same, and the paper's headline counts the training rows too.",
        unseen="Five folds of whole salts, each salt weighing the same. Only held-out rows count, whatever "
        "the line says. Learners keep their untuned settings, since the tuning saw these salts.",
        scores=(*lines, *more),
        choices=(
            "Our copy lacks the paper's table of 36 groups. We use Valderrama's full set, with -NH3 for "
            "protonated amines, and two more for other sulfur and other elements. A charged atom counts as "
            "the group with its bonds.",
            "Our copy does not give the test share, so we take a fifth.",
            "Our copy lacks the tuning ranges. We search a small grid for each learner, for the lowest AAPRE "
            "on a quarter of the training rows. The grid replaced a search whose scores we had already seen. "
            f"The result: {tuned}.",
            "The CNN has two convolutions (16 and 32 channels, stride 2) and 64 dense units. It and the 4-2 "
            "perceptron (tanh, logistic, linear) are trained with Adam and stop early on a fifth of the "
            "training rows.",
            "Leverage is taken on the principal components that hold 95% of the variance, and residuals "
            "are divided by the RMSE, as on the Diagnostics page. The paper's plain hat matrix flags other "
            "rows, so the shares of valid rows differ a little.",
            "Our copy gives figures for CatBoost and AdaBoost on SVR only.",
            "The three boosters that ship are those scored here, fitted to the training rows.",
        ),
        misses=explained_misses(
            (
                lines,
                "Laboratories disagree, and isomers have the same counts: even the mean of all rows with the "
                f"same inputs scores only R² {floor['r2']:.4f} and AAPRE {floor['aapre']:.4f}%. What is left "
                "depends on which rows are tested, and neither the paper's rows nor its split are ours.",
            ),
            (
                [line for line in more if line.metric.startswith("Error")],
                "This follows the AAPRE.",
            ),
        ),
    )
