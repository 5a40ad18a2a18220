from dataclasses import dataclass, field

import numpy as np
import pandas as pd
import pytest

from core.analysis.fitting.contest import Field, hold_contest
from core.analysis.fitting.validations import Validator, by_row, compound_folds
from core.features.tabular.sets import Inputs
from core.models.tabular import TabularRecipe
from core.training.studies.linear_checks import fit_and_leave_one_out


def synthetic(compounds=40, repeats=3, columns=3, seed=0):
    """Each compound has random descriptors and, unrelated to them, a random value."""
    random = np.random.default_rng(seed)
    table = pd.DataFrame(random.normal(size=(compounds, columns))).add_prefix("x")
    inputs = Inputs(descriptors=tuple(table))
    table = table.assign(compound=range(compounds), value=random.normal(size=compounds))
    return table.loc[table.index.repeat(repeats)].reset_index(drop=True), inputs


@dataclass
class Spy:
    """Notes each prediction for compounds that were partly, or not at all, in training."""

    tests: list = field(default_factory=list)
    seen: frozenset = frozenset()

    def fit(self, rows):
        return Spy(self.tests, frozenset(rows["compound"]))

    def predict_rows(self, rows):
        if set(rows["compound"]) != self.seen:
            self.tests.append((self.seen, set(rows["compound"])))
        return pd.DataFrame({"predicted": 0.0}, rows.index)


@pytest.mark.parametrize(
    ("name", "arguments", "fits"),
    [
        ("leave_one_out", (), 40),
        ("leave_n_out", (2,), 10),
        ("shuffle_splits", (3,), 3),
        ("bootstrap", (3,), 3),
        ("y_randomisation", (3,), 3),
    ],
)
def test_no_validation_tests_a_compound_that_it_trained_on(name, arguments, fits):
    spy = Spy()
    getattr(Validator(spy, synthetic()[0]), name)(*arguments)
    assert len({seen for seen, _ in spy.tests}) == len(spy.tests) == fits
    assert all(not seen & tested and len(seen | tested) == 40 for seen, tested in spy.tests)


def test_leave_one_out_agrees_with_the_hat_matrix():
    rows, inputs = synthetic(repeats=1)
    rows["value"] += 2 * rows["x0"]
    expected = fit_and_leave_one_out(rows[list(inputs.descriptors)].to_numpy(), rows["value"].to_numpy())[1]
    assert Validator(TabularRecipe(inputs, "linear"), rows).leave_one_out()["q2"][0] == pytest.approx(
        expected
    )


def test_a_split_by_row_rewards_memory_and_one_by_compound_does_not():
    rows, inputs = synthetic(repeats=5)
    recipe = TabularRecipe(inputs, "knn", {"count": 1})
    assert Validator(recipe, by_row(rows)).leave_n_out(1)["q2"][0] > 0.9
    assert Validator(recipe, rows).leave_n_out(1)["q2"][0] < 0


def test_selection_among_many_noise_columns_earns_nothing():
    rows, inputs = synthetic(columns=400)
    runs = Validator(TabularRecipe(inputs, "linear", selector="erm"), rows).shuffle_splits(4)
    assert runs["r2"].min() > 0.6
    assert runs["q2"].mean() < 0


def test_shuffling_destroys_a_real_signal():
    rows, inputs = synthetic()
    validator = Validator(TabularRecipe(inputs, "linear"), rows.assign(value=rows["x0"]))
    assert validator.bootstrap(3)["q2"].min() > 0.99
    assert validator.y_randomisation(10)["q2"].mean() < 0


def test_a_folds_own_values_have_no_say_in_its_prediction():
    rows, inputs = synthetic()
    rows["value"] += rows["x0"]
    field, folds = (
        Field(TabularRecipe(inputs, "linear", selector="erm"), ["knn", "linear", "ridge"]),
        compound_folds(rows),
    )
    before = hold_contest(field, rows, folds).held_out["predicted"]
    for fold in range(5):
        changed = rows.assign(value=np.where(folds == fold, -50 * rows["value"], rows["value"]))
        after = hold_contest(field, changed, folds).held_out["predicted"]
        assert after[folds == fold].equals(before[folds == fold])
        assert not after.equals(before)
