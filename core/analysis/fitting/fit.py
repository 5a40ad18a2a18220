"""Train on a user's table: a contest of learners, validations of the winner, and its diagnostics."""

import threading
from collections.abc import Callable
from dataclasses import dataclass, replace
from importlib.metadata import version

import numpy as np
import pandas as pd

from ...chem.elements import elements
from ...learners.tabular.catalogue import LEARNERS
from ...models.tabular import TabularModel, TabularRecipe
from ...models.uncertainty import covering_multiple
from ..evaluate import compound_weights, residuals
from ..explain.diagnose import explain
from ..explain.inputs import Diagnostics, Explainable, HeldOut, Target
from ..explain.trust import InputSpace
from ..splits import FOLDS
from .checks import is_logarithmic, require_room, usable_rows
from .contest import Field, contest_fits, hold_contest
from .layout import Layout
from .model import UserModel, digests
from .plan import VALIDATIONS, Plan
from .rows import training_rows
from .validations import Validator, compound_folds, held_out_scores

EXTERNAL = "External set"
Progress = Callable[[float, str], object]  # the share done, and the step. It may raise, to end the fit.
_STRUCTURES_PER_FIT = 40  # describing this many takes about as long as one fit


@dataclass(frozen=True)
class Fit:
    model: UserModel
    plan: Plan
    leaderboard: pd.DataFrame  # q2, rmse and mae by learner, best first
    validations: dict[str, pd.DataFrame]  # by title, one line a run
    diagnostics: Diagnostics
    explainable: Explainable
    rows: pd.DataFrame  # one for each of the table's: label, value, predicted while held out, fold, problem


def fit_table(
    table: pd.DataFrame,
    layout: Layout,
    plan: Plan = Plan(),  # noqa: B008 (frozen)
    progress: Progress = lambda done, step: None,
    decimal: str | None = None,
) -> Fit:
    plan.check()
    progress(0, "Reading the table")
    everything, reading = training_rows(table, layout, decimal)
    rows, external = usable_rows(everything, layout)
    logarithmic = is_logarithmic(plan.scale, pd.concat([rows, external])["value"], layout.target)
    recipe = TabularRecipe(
        reading.inputs(tuple(dict.fromkeys(plan.features))),
        plan.learners[0],
        selector=plan.selector,
        selector_settings={"count": plan.count} if plan.count else {},
        trials=plan.trials,
        logarithmic=logarithmic,
        seed=plan.seed,
    )
    learners, compounds = tuple(dict.fromkeys(plan.learners)), rows["compound"].nunique()
    structures = {text for column in recipe.inputs.structures for text in rows[column]}
    require_room(recipe, rows)
    runs = _validation_runs(plan, compounds)
    describing = len(structures) * len(recipe.inputs.features) / _STRUCTURES_PER_FIT
    steps = _Steps(progress, describing + contest_fits(len(learners)) + sum(runs.values()) + 6)

    steps.start("Computing descriptors")
    for key in recipe.inputs.features:
        recipe.store.table(key, sorted(structures), lambda count: steps.advance(count / _STRUCTURES_PER_FIT))
    steps.start("Comparing learners on unseen compounds")
    contest = hold_contest(Field(recipe, learners, steps.advance), rows, compound_folds(rows, seed=plan.seed))
    recipe, held_out = replace(recipe, learner=contest.winner), contest.held_out
    validations = _validate(Validator(recipe, rows, logarithmic, steps.advance, plan.seed), runs, steps)

    steps.start(f"Fitting and explaining {LEARNERS[recipe.learner].label}")
    model = recipe.fit(rows)
    # Without marks of her own, the first fold serves: it had no say in its learner, selection or tuning.
    tested = external.join(model.predict_rows(external)) if len(external) else held_out[held_out["fold"] == 0]
    validations[EXTERNAL] = pd.DataFrame([held_out_scores(tested, logarithmic)])
    matrix = model.matrix(rows)
    space, misses = InputSpace.fit(matrix), residuals(held_out, logarithmic)
    fitted = UserModel(
        model=model,
        reading=reading,
        half_width=covering_multiple(misses.abs().to_numpy(), compound_weights(rows)),
        space=space,
        condition_ranges=np.array(
            [f(rows[list(recipe.inputs.conditions)].to_numpy(float), 0) for f in (np.min, np.max)]
        ).T,
        elements=tuple(sorted(elements(structures))),
        known=np.unique(digests(rows["identity"])),
        summary=held_out_scores(held_out, logarithmic) | {"compounds": compounds, "rows": len(rows)},
        versions={name: version(name) for name in ("rdkit", "numpy")},
    )
    steps.advance(2)
    explainable = _explainable(model, matrix, layout.target)
    points = held_out[["compound", "label", "value", "predicted"]].join(space.place(matrix))
    points["deviation"] = _deviations(misses, held_out)
    diagnostics = explain(
        explainable, rows["value"], HeldOut(explainable.target, points, space.limits), plan.seed
    )
    results = pd.concat([held_out, tested.assign(fold=-1)] if len(external) else [held_out])
    outcome = everything[["label", "value", "problem"]].join(results[["predicted", "fold"]])
    progress(1, "Done")
    return Fit(fitted, plan, contest.leaderboard, validations, diagnostics, explainable, outcome)


class _Steps:
    """Counts fits from several threads."""

    def __init__(self, progress: Progress, total: float) -> None:
        self._progress, self._total, self._done, self._step = progress, total, 0.0, ""
        self._lock = threading.Lock()

    def start(self, step: str) -> None:
        self._step = step
        self.advance(0)

    def advance(self, fits: float = 1) -> None:
        with self._lock:
            self._done += fits
            self._progress(min(self._done / self._total, 1.0), self._step)


def _validation_runs(plan: Plan, compounds: int) -> dict[str, int]:
    """The fits that each validation takes."""
    fits = {"leave-one-out": compounds, "leave-n-out": FOLDS * -(-plan.repeats // FOLDS)}
    return {name: fits.get(name, plan.repeats) for name in plan.validations_for(compounds)}


def _validate(validator: Validator, runs: dict[str, int], steps: _Steps) -> dict[str, pd.DataFrame]:
    ways: dict[str, Callable[[int], pd.DataFrame]] = {
        "leave-one-out": lambda fits: validator.leave_one_out(),
        "leave-n-out": lambda fits: validator.leave_n_out(fits // FOLDS),
        "shuffle": validator.shuffle_splits,
        "bootstrap": validator.bootstrap,
        "y-randomisation": validator.y_randomisation,
    }
    results = {}
    for name, fits in runs.items():
        steps.start(f"Validating: {VALIDATIONS[name]}")
        results[VALIDATIONS[name]] = ways[name](fits)
    return results


def _explainable(model: TabularModel, matrix: pd.DataFrame, target: str) -> Explainable:
    return Explainable(
        Target(target, logarithmic=model.logarithmic),
        lambda rows: model.in_units(model.predict_matrix(rows)),
        matrix.set_axis(model.labels, axis=1),
    )


def _deviations(misses: pd.Series, held_out: pd.DataFrame) -> pd.Series:
    """Each miss over the interval that the other folds would have set."""
    widths, weights = {}, compound_weights(held_out)
    for fold in range(FOLDS):
        others = (held_out["fold"] != fold).to_numpy()
        widths[fold] = covering_multiple(misses[others].abs().to_numpy(), weights[others]) or np.inf
    return -misses / held_out["fold"].map(widths)
