"""IL-Net: furcated networks for heat capacity, density and viscosity, on the paper's own table."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from ...analysis.evaluate import evaluate, scores
from ...analysis.splits import Folds, hashed
from ...analysis.studies import Score, Study
from ...features.tabular.sets import Inputs
from ...models.protocols import Recipe
from ...models.tabular import TabularRecipe
from ...properties import P, T
from ..recipes import RECIPES
from .ilnet_plots import comparison, gains_over, metric, parity
from .ilnet_rows import REDRAWN, ilnet_rows
from .multitask import MultiTask
from .salt_rows import explained_misses, fitted_on, row_scores, ship, with_product_scores

_TASK_WEIGHTS = {"heat_capacity": 5, "density": 30, "viscosity": 1}
_OVERWEIGHT = 100
_BEST, _MULTI, _BASELINE = "Extended, overweighted", "Extended, multi-task", "Baseline"
_DROPOUT = "Extended, overweighted, dropout 0.5"
# The paper's test RMSE, for each task in the order above.
_PUBLISHED = {
    _BEST: (0.042, 0.0128, 0.127),
    _MULTI: (0.048, 0.0135, 0.147),
    "Extended, single-task": (0.048, 0.0152, 0.134),
    "Extended, sized for the task": (0.045, 0.0130, 0.133),
    "Simple furcated": (0.061, 0.0189, 0.218),
    _BASELINE: (0.062, 0.0130, 0.160),
    _DROPOUT: (0.042, 0.0128, 0.127),
}
# The single-task networks: the learner, and the layers that the paper's search chose for each task.
_SINGLE: dict[str, tuple[str, tuple[dict[str, Any], ...]]] = {
    "Extended, single-task": ("ilnet", ({}, {}, {})),
    "Extended, sized for the task": (
        "ilnet",
        ({"head": (64,) * 3}, {"tower": (128,) * 2, "head": (32,) * 3}, {}),
    ),
    "Simple furcated": ("ilnet_simple", ({}, {"tower": (128,) * 2}, {})),
    _BASELINE: ("ilnet_baseline", ({}, {}, {"head": (128,) * 2})),
}


def run(folder: Path) -> Study:
    table, split = _split_table()
    inputs = Inputs(("ilnet",), ("cation", "anion"), (T, P))
    base = TabularRecipe(inputs, "ilnet", logarithmic=True, by_compound=False)
    shared = MultiTask(base, _TASK_WEIGHTS).fit_tasks(table[split < 0].assign(value=table["heat_capacity"]))
    lines, plots = {}, []
    for task, key in enumerate(_TASK_WEIGHTS):
        rows = table.assign(value=table[key])
        ours, unseen = {_MULTI: _rmse(rows[split == 0].join(shared[key].predict_rows(rows[split == 0])))}, {}
        for method, recipe in _recipes(base, task, key).items():
            model, predicted = fitted_on(recipe, rows, split)
            ours[method] = _rmse(predicted[split == 0])
            if method in (_BEST, _BASELINE):
                held_out = evaluate(recipe, rows, hashed(rows["compound"]))
                unseen[method] = _rmse_by_salt(held_out)
            if method == _BEST:
                ship(folder / f"{key}.npz", model, rows[split < 0], scores(held_out, True)["mae"])
                plots.append(parity(key, predicted[split == 0], held_out))
        for method, published in _PUBLISHED.items():
            lines[method, key] = Score(method, metric(key), published[task], ours[method], unseen.get(method))
    ordered = [lines[method, key] for method in _PUBLISHED for key in _TASK_WEIGHTS]
    gains = gains_over(_BASELINE, list(_TASK_WEIGHTS), [line for line in ordered if line.method != _DROPOUT])
    comparisons = [comparison(key, ordered) for key in _TASK_WEIGHTS]
    return with_product(replace(_notes(table, ordered), plots=(*comparisons, gains, *plots)))


def with_product(study: Study) -> Study:
    table, split = _split_table()
    ours, unseen = {}, {}
    for key in _TASK_WEIGHTS:
        rows = table.assign(value=table[key])
        ours[metric(key)] = _rmse(evaluate(RECIPES[key], rows, split))
        unseen[metric(key)] = _rmse_by_salt(evaluate(RECIPES[key], rows, hashed(rows["compound"])))
    return with_product_scores(study, ours, unseen)


def _split_table() -> tuple[pd.DataFrame, Folds]:
    table = ilnet_rows()
    return table, np.where(np.random.default_rng(0).permutation(len(table)) < len(table) / 4, 0, -1)


def _recipes(base: TabularRecipe, task: int, key: str) -> dict[str, Recipe]:
    weights = {key: _OVERWEIGHT * _TASK_WEIGHTS[key]} | {k: w for k, w in _TASK_WEIGHTS.items() if k != key}
    return {
        _BEST: MultiTask(base, weights),
        _DROPOUT: MultiTask(replace(base, settings={"dropout": 0.5}), weights),
        **{
            name: replace(base, learner=learner, settings=sizes[task])
            for name, (learner, sizes) in _SINGLE.items()
        },
    }


def _rmse(rows: pd.DataFrame) -> float:
    return float(np.log(10) * row_scores(rows, logarithmic=True)["rmse"])


def _rmse_by_salt(rows: pd.DataFrame) -> float:
    return float(np.log(10) * scores(rows, logarithmic=True)["rmse"])


def _notes(table: pd.DataFrame, lines: list[Score]) -> Study:
    def listed(values: Iterable[Any]) -> str:
        return "{:.3g}, {:.3g} and {:.3g}".format(*values)

    best, logs = pd.DataFrame(lines[:3]), np.log(table[list(_TASK_WEIGHTS)])
    states = logs.groupby([table["compound"], table[T], table[P]])
    baseline = pd.DataFrame([line for line in lines if line.method == _BASELINE])
    gains = {c: listed(round(100 * (1 - best[c] / baseline[c]), 1)) for c in ("published", "ours", "unseen")}
    others = [line for line in lines if line.method != _DROPOUT]
    with_dropout = [line for line in lines if line.method == _DROPOUT]
    return Study(
        title="IL-Net",
        paper="IL-Net: Using Expert Knowledge to Guide the Design of Furcated Neural Networks",
        finding=f"For heat capacity, density and viscosity the overweighted network's test RMSE is "
        f"{listed(best['ours'])} (published: {listed(best['published'])}), with a tenth of the paper's "
        "dropout; a plain network does about as well. Most test rows repeat a training "
        f"state: on a salt that it never saw, the RMSE is {listed(best['unseen'])}.",
        data=f"The paper's own table: the {len(table):,} rows that have a structure and all three properties "
        f"(the paper counts 23,982). They cross the replicates of {states.ngroups} states of "
        f"{table['compound'].nunique()} salts. Replicates alone scatter by "
        f"{listed((logs - states.transform('mean')).std())}, which no model can get below.",
        protocol="A random quarter of the rows is tested, and each row weighs the same. A fifth of the rest "
        "stops the training early.",
        unseen="Five folds of whole salts, each salt weighing the same; for the overweighted network and the "
        "baseline.",
        scores=tuple(lines),
        choices=(
            "The paper does not name the base of its logarithms. We take e: its errors then lie just above "
            "the scatter of the replicates.",
            "The paper does not list its 94 descriptors. Ours are RDKit's connectivity, shape, charge, count "
            "and surface descriptors.",
            f"The file draws {len(REDRAWN)} cations wrongly, such as an ammonium as a phosphonium. We follow "
            "their names.",
            "Layer sizes are those that the paper's grid search chose; we did not repeat the search.",
            "We train for at most 4,000 steps of 128 rows, with dropout 0.05 and a running mean of the "
            "weights, where the paper takes up to 240,000 steps of 30 rows with dropout 0.5. We train on one "
            "of its five validation folds. The last three lines have its dropout.",
            "Inputs are standardised, and compressed by asinh far from their mean.",
            "The three overweighted networks that ship are those scored here.",
        ),
        misses=(
            f"The paper's overweighted network cuts the baseline's RMSE by {gains['published']}%; ours by "
            f"{gains['ours']}%, and on unseen salts by {gains['unseen']}% (negative is worse). Our baseline "
            "is already near the scatter of the replicates, which leaves a furcated network little to gain.",
            *explained_misses(
                (others, "Each figure is one run on one split, with our descriptors and shorter training."),
                (with_dropout, "With half of every layer dropped, our short training underfits."),
            ),
        ),
    )
