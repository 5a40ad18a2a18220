"""The CMC paper's figures, from our rows."""

from dataclasses import replace

import numpy as np
import pandas as pd

from ...analysis.studies import Plot, Series
from ...learners.tabular.forest import Forest
from ...models.tabular import TabularModel, TabularRecipe
from . import plots
from .linear_checks import fit_and_leave_one_out

_QUANTITY, _RMSD = "log₁₀(CMC / mM)", "RMSD of log₁₀ CMC"
_RATES = (0.01, 0.03, 0.06, 0.09, 0.15, 0.3, 0.5)


def error_by_trees(model: TabularModel, rows: pd.DataFrame) -> pd.Series:
    """Boosting's RMSD after each tree."""
    assert isinstance(model.predictor, Forest)
    held = model.matrix(rows).to_numpy().clip(model.columns.lowest, model.columns.highest)
    staged = model.predictor.offset + model.predictor.answers(held).cumsum(axis=1)
    errors = np.sqrt(((staged - rows[["value"]].to_numpy()) ** 2).mean(axis=0))
    return pd.Series(errors, 1 + np.arange(len(errors)))


def parities(everything: pd.DataFrame, tested: np.ndarray, unseen: pd.DataFrame) -> list[Plot]:
    def as_published(key: str, title: str) -> Plot:
        rows = everything.assign(predicted=everything[key])
        sets = {"Training rows": rows[~tested], "Test rows": rows[tested]}
        return plots.parity(title, "On the first random tenth.", _QUANTITY, sets)

    return [
        as_published("sgb", "Boosting, under the paper's protocol"),
        plots.parity(
            "Boosting, on unseen surfactants",
            "Each point comes from a model that saw no row of its surfactant.",
            _QUANTITY,
            {"Unseen": unseen.assign(predicted=unseen["sgb"])},
        ),
        as_published("linear", "The linear model"),
        as_published("genetic", "Genetic programming"),
    ]


def by_descriptor_count(recipe: TabularRecipe, training: pd.DataFrame) -> Plot:
    def scores(count: int) -> dict[str, float]:
        data = replace(recipe, selector_settings={"count": count}).selected(training)
        (rows, columns), r2 = data.x.shape, fit_and_leave_one_out(data.x, data.y)[0]
        return {
            "R²": r2,
            "Residual standard deviation": np.sqrt((1 - r2) * data.y.var() * rows / (rows - columns - 1)),
        }

    table = pd.DataFrame({count: scores(count) for count in range(1, 11)}).T
    caption = "ERM's best linear fit to the training rows. The paper stops at five descriptors."
    return Plot(
        "Score against descriptor count", caption, "Descriptors", "Score", plots.lines(table), x_marks=(5,)
    )


def boosting(
    recipe: TabularRecipe, model: TabularModel, training: pd.DataFrame, test: pd.DataFrame
) -> list[Plot]:
    curves = pd.DataFrame(
        {"Training rows": error_by_trees(model, training), "Test rows": error_by_trees(model, test)}
    )
    shown = np.unique(np.geomspace(1, len(curves), 120).round().astype(int))
    data = recipe.selected(training)
    variants = (replace(recipe, learner="sgb", settings={**model.settings, "rate": rate}) for rate in _RATES)
    lowest = [error_by_trees(variant.fit_selected(data), test).min() for variant in variants]
    return [
        Plot(
            "Boosting against tree count",
            f"The test error is lowest at {curves['Test rows'].idxmin():,} trees; the paper's was at 2,736.",
            "Trees",
            _RMSD,
            plots.lines(curves.loc[shown]),
            log_x=True,
        ),
        Plot(
            "Boosting against learning rate",
            "The lowest test error that each rate reaches. The paper chose 0.09.",
            "Learning rate",
            _RMSD,
            (Series("Test rows", "line", _RATES, lowest),),
            x_marks=(0.09,),
        ),
        plots.permutation(plots.reliance(model, training)),
    ]


def cumulative(misses: pd.DataFrame) -> Plot:
    percent = np.arange(1, 100)
    series = tuple(Series(name, "line", own.quantile(percent / 100), percent) for name, own in misses.items())
    caption = "Over all rows, as in the paper: nine in ten of them were trained on."
    return Plot("Cumulative error", caption, "Absolute error of log₁₀ CMC", "Rows within it (%)", series)
