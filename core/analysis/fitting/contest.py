"""Several learners on the same folds, and an honest score for picking the best of them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from ...models.tabular import TabularModel, TabularRecipe
from ..evaluate import evaluate
from ..splits import FOLDS, Folds
from .validations import held_out_scores

BY = "predicted by "  # and a learner's key: the name of its column
MEMBER = " in the blend"  # after the key of a learner that is scored at no cost, but cannot win


@dataclass(frozen=True)
class Field:
    """One recipe with each of several learners. They share a fold's selection, and predict a column each."""

    recipe: TabularRecipe
    learners: Sequence[str]
    advance: Callable[[], object] = lambda: None  # called after each learner's fit

    def fit(self, rows: pd.DataFrame) -> "FittedField":
        data, models = self.recipe.selected(rows), {}
        for learner in self.learners:
            models[learner] = replace(self.recipe, learner=learner).fit_selected(data)
            for key, member in getattr(models[learner].predictor, "members", {}).items():
                models[key + MEMBER] = replace(models[learner], predictor=member)
            self.advance()
        return FittedField(models)


@dataclass(frozen=True)
class FittedField:
    models: dict[str, TabularModel]

    def predict_rows(self, rows: pd.DataFrame) -> pd.DataFrame:
        matrix = next(iter(self.models.values())).matrix(rows)
        columns = {key: model.in_units(model.predict_matrix(matrix)) for key, model in self.models.items()}
        return pd.DataFrame(columns, rows.index).add_prefix(BY)


@dataclass(frozen=True)
class Contest:
    winner: str
    leaderboard: pd.DataFrame  # q2, rmse and mae by learner, best first
    # Each fold as predicted by the learner that won without it: the winner's own score flatters it.
    held_out: pd.DataFrame


def contest_fits(learners: int) -> int:
    return FOLDS * learners * (2 if learners > 1 else 1)


def hold_contest(field: Field, rows: pd.DataFrame, folds: Folds) -> Contest:
    """Every row has a fold, and the rows are in the order of their index."""
    logarithmic = field.recipe.logarithmic

    def ranked(tested: pd.DataFrame, scored: Sequence[str] = field.learners) -> pd.DataFrame:
        table = {learner: held_out_scores(tested, logarithmic, BY + learner) for learner in scored}
        return pd.DataFrame(table).T.dropna(subset="rmse").sort_values("rmse", kind="stable")

    outer = evaluate(field, rows, folds)
    winners = [field.learners[0]] * FOLDS
    if len(field.learners) > 1:
        # A fit without folds k and k + 1 judges the learners for k on k + 1, and for k + 1 on k.
        pairs = (np.where((folds - fold) % FOLDS < 2, 0, -1) for fold in range(FOLDS))
        inner = [evaluate(field, rows, pair).assign(fold=folds[pair == 0]) for pair in pairs]
        for fold in range(FOLDS):
            around = pd.concat([inner[fold - 1], inner[fold]])
            winners[fold] = ranked(around[around["fold"] != fold]).index[0]
    chosen = np.select(
        [outer["fold"] == fold for fold in range(FOLDS)], [outer[BY + name] for name in winners]
    )
    everyone = [name.removeprefix(BY) for name in outer.columns[rows.shape[1] :] if name.startswith(BY)]
    return Contest(
        ranked(outer).index[0], ranked(outer, everyone), rows.assign(fold=folds).assign(predicted=chosen)
    )
