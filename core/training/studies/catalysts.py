"""The nickel paper's method, on hydroformylation catalysts: its own table is not available."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
from rdkit import Chem

from ...analysis.evaluate import evaluate
from ...analysis.fitting.contest import BY, Field
from ...analysis.fitting.layout import Layout
from ...analysis.fitting.rows import training_rows
from ...analysis.fitting.validations import Validator, by_row, compound_folds, held_out_scores, held_out_share
from ...analysis.studies import Plot, Score, Series, Study
from ...data.sources import checked_path
from ...learners.tabular.catalogue import LEARNERS
from ...models.tabular import TabularRecipe
from . import plots

# The paper's R² on its test set, and its Q².
_PUBLISHED = {
    "xgboost": (0.921, 0.561),
    "catboost": (0.896, 0.537),
    "extra_trees": (0.841, 0.542),
    "random_forest": (0.824, 0.560),
    "knn": (0.801, 0.474),
    "lightgbm": (0.761, 0.437),
}
_CONDITIONS = ("T(K)", "p(bar)", "CO/H2", "t(h)", "L/M", "S/M", "[M](mM)")
_LOGARITHMIC = ("t(h)", "L/M", "S/M", "[M](mM)")  # each spans over two decades
_SPLITS, _SHUFFLE_SPLITS, _CURVE_SPLITS, _DESCRIPTORS = 10, 4, 2, 25
_COUNTS, _TRAINING_SHARES = (5, 10, 15, 25, 50, 100), (50, 60, 70, 80, 90)
_FEATURES = ("autocorrelations", "rdkit", "counts", "3d")
_QUANTITY = "log₁₀(linear / branched)"


def reactions() -> tuple[pd.DataFrame, TabularRecipe]:
    """Read as a user's table would be. `compound` is the ligand, whatever its metal and olefin."""
    table = pd.read_csv(checked_path("catalysts_hydroformylation.csv"), encoding="latin-1")
    flat = {
        name: [Chem.CanonSmiles(text, useChiral=0) for text in table[name]]
        for name in ("Ligand-M", "ligand", "olefin")
    }
    logs = {f"log {name}": np.log10(table[name]) for name in _LOGARITHMIC}
    conditions = tuple(f"log {name}" if name in _LOGARITHMIC else name for name in _CONDITIONS)
    table = table.assign(**flat, **logs).rename(columns={"Ligand-M": "complex"})
    rows, reading = training_rows(table, Layout("L/B", ("complex", "olefin"), conditions, group="ligand"))
    selection = {"selector": "from_model", "selector_settings": {"count": _DESCRIPTORS}}
    return rows, TabularRecipe(reading.inputs(_FEATURES), "xgboost", by_compound=False, **selection)  # type: ignore[arg-type]


def run(folder: Path) -> Study:
    rows, recipe = reactions()
    field, single = Field(recipe, list(_PUBLISHED)), by_row(rows)

    def scored(tested: pd.DataFrame) -> dict[str, float]:
        return {key: held_out_scores(tested, False, BY + key)["q2"] for key in _PUBLISHED}

    def splits(share: float, seeds: range) -> pd.DataFrame:
        return pd.DataFrame(
            scored(evaluate(field, single, held_out_share(single, share, seed))) for seed in seeds
        )

    repeated, shuffled = splits(0.2, range(_SPLITS)), splits(0.1, range(_SPLITS, _SPLITS + _SHUFFLE_SPLITS))
    unseen = evaluate(replace(field, recipe=replace(recipe, by_compound=True)), rows, compound_folds(rows))
    new, tested = scored(unseen), held_out_share(single, 0.2) == 0
    blind = replace(recipe, inputs=replace(recipe.inputs, structures=("olefin",)), by_compound=True)
    olefin_only = held_out_scores(evaluate(blind, rows, compound_folds(rows)), False)["q2"]
    model = recipe.fit(single[~tested])
    fitted = single.join(model.predict_rows(single))
    label = {key: LEARNERS[key].label for key in _PUBLISHED}
    ours, best, ligands = repeated["xgboost"].mean(), repeated["xgboost"].max(), rows["compound"].nunique()
    shapeless = recipe.store.table("3d", rows["complex"]).loc[rows["complex"].unique()].isna().all(axis=1)
    reliance = plots.reliance(model, single[~tested])
    return Study(
        title="Catalysts",
        paper="Predicts the activity of 165 α-diimino nickel complexes in ethylene polymerisation.",
        finding="The paper's table is not available, so we ran its method on hydroformylation catalysts: "
        f"these figures say nothing about nickel. XGBoost reaches R² {ours:.2f} on random rows and "
        f"{new['xgboost']:.2f} on unseen ligands, where the olefin and conditions alone give "
        f"{olefin_only:.2f}.",
        data=f"The paper has one activity for each of 165 complexes. We have {_QUANTITY} of {len(rows):,} "
        f"hydroformylations, mostly on rhodium, with {ligands} ligands and {rows['olefin'].nunique()} "
        "olefins.",
        protocol=f"R² is the mean over {_SPLITS} random 80:20 splits of the rows; Q² is the mean over "
        f"{_SHUFFLE_SPLITS} shuffle splits. Our table repeats a complex under other conditions, so one "
        "complex can fall on both sides.",
        unseen="Five folds by ligand, in which each ligand weighs the same. The paper has one row a "
        "complex, so this is the nearer match to its test.",
        scores=(
            *(
                Score(label[k], "R² on the test set", _PUBLISHED[k][0], repeated[k].mean(), new[k])
                for k in label
            ),
            Score(label["xgboost"], f"R² on the best of the {_SPLITS} test sets", ours=best),
            Score(
                label["xgboost"],
                "R² on the training set",
                0.999,
                held_out_scores(fitted[~tested], False)["q2"],
            ),
            Score(label["xgboost"], "R² from the olefin and conditions alone", unseen=olefin_only),
            *(Score(label[k], "Q², shuffle split", _PUBLISHED[k][1], shuffled[k].mean()) for k in label),
        ),
        choices=(
            "Mordred's autocorrelations and RDKit's 2D and 3D descriptors of the complex and of the olefin "
            "stand in for Codessa's and PaDEL's. They include AATS7p, AATS8p, the moments of inertia and "
            "RDF65m, but nothing quantum-chemical. Seven reaction conditions always stay in.",
            f"Conformers come from distance geometry, with no force field for the metal. {shapeless.sum()} "
            f"of {len(shapeless)} complexes are too large or cannot be embedded, and take the median of "
            "each 3D descriptor.",
            f"The pre-screen and SelectFromModel choose {_DESCRIPTORS} descriptors inside each split. Where "
            "fewer than 100 pass the pre-screen's r² of 0.1 with the target, the best 100 go on.",
            "The paper tuned by hand, and our copy lacks its settings. Each learner here has its defaults, "
            "except that k-NN chooses k on inner folds.",
            "A shuffle split tests a tenth of the rows, which is scikit-learn's default.",
            "IL Screen has no model of its own for catalysts.",
        ),
        misses=(
            "The published figures are for another reaction and another property, so ours neither meet nor "
            "miss them.",
            "The paper's R² of 0.921 rests on 33 complexes, and its own Q² of 0.561 is far lower. Even "
            f"with {tested.sum()} test rows, our {_SPLITS} splits run from {repeated['xgboost'].min():.2f} "
            f"to {best:.2f}.",
        ),
        plots=(
            plots.parity(
                "XGBoost, under the paper's protocol",
                "On the first of the random splits.",
                _QUANTITY,
                {"Training rows": fitted[~tested], "Test rows": fitted[tested]},
            ),
            plots.parity(
                "XGBoost, on unseen ligands",
                "Each point comes from a model that saw no reaction with its ligand.",
                _QUANTITY,
                {"Unseen": unseen.assign(predicted=unseen[BY + "xgboost"])},
            ),
            *_curves(recipe, single),
            *_explanations(reliance),
            plots.permutation(reliance),
        ),
    )


def _curves(recipe: TabularRecipe, rows: pd.DataFrame) -> list[Plot]:
    def scores(count: int, share: int) -> pd.Series:
        validator = Validator(replace(recipe, selector_settings={"count": count}), rows)
        runs = validator.shuffle_splits(_CURVE_SPLITS, 1 - share / 100)
        return runs[["r2", "q2"]].mean().set_axis(["Training rows", "Test rows"])

    counts = pd.DataFrame({count: scores(count, 80) for count in _COUNTS}).T
    shares = pd.DataFrame({share: scores(_DESCRIPTORS, share) for share in _TRAINING_SHARES}).T
    caption = f"XGBoost, as the mean of {_CURVE_SPLITS} random splits. The dashed line is the paper's choice."
    return [
        Plot(
            "Score against descriptor count", caption, "Descriptors", "R²", plots.lines(counts), x_marks=(25,)
        ),
        Plot(
            "Score against training share",
            caption,
            "Training rows (%)",
            "R²",
            plots.lines(shares),
            x_marks=(80,),
        ),
    ]


def _explanations(tables: dict[str, pd.DataFrame]) -> list[Plot]:
    shap = tables["shap"]
    sizes = shap["contribution"].abs().groupby(shap["input"], sort=False).mean()
    leader = next(name for name in sizes.index if name in set(tables["curves"]["input"]))
    own, curves = (
        shap[shap["input"] == leader].sort_values("value"),
        tables["curves"].query("input == @leader"),
    )
    each = curves.pivot(index="value", columns="curve", values="score")
    each -= each.iloc[0]
    broken = each.reindex([*each.index, np.nan])  # a gap ends each curve
    every = Series("Each reaction", "line", np.tile(broken.index, each.shape[1]), broken.T.to_numpy().ravel())
    return [
        Plot(
            "SHAP importance",
            "How far each input moves XGBoost's prediction, on average.",
            "Input",
            "Mean |SHAP value| (log₁₀)",
            (Series("SHAP", "bars", sizes.index, sizes),),
        ),
        Plot(
            "SHAP dependence",
            "What the leading input adds to each prediction.",
            leader,
            "SHAP value (log₁₀)",
            (Series("Reactions", "points", own["value"], own["contribution"]),),
        ),
        Plot(
            "Centred ICE curves",
            "Each curve is one reaction's prediction as the leading input alone changes.",
            leader,
            "Change in the prediction (log₁₀)",
            (every, Series("Mean", "line", each.index, each.mean(axis=1))),
        ),
    ]
