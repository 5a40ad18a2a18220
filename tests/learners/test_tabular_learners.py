import itertools
import re
from importlib.util import find_spec

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.features.tabular.sets import CONDITION, READY_MADE, Inputs
from core.learners.tabular import boosters, ensembles, kernel_machines, neighbours
from core.learners.tabular.catalogue import LEARNERS
from core.learners.tabular.contract import Training
from core.learners.tabular.forest import Forest
from core.learners.tabular.replacement import enhanced_replacement
from core.learners.tabular.selectors import screen_then_model, variance_and_correlation
from core.learners.tabular.tuning import dealt, tune
from core.models.tabular import TabularRecipe
from core.models.tabular_file import pack, unpack

INPUTS = Inputs(conditions=("T",), descriptors=("a", "b", "c"))
QUICK = {"genetic": {"population": 40, "generations": 15}, "catboost": {"trees": 100, "rate": 0.2}}
CLASSICAL = [key for key, learner in LEARNERS.items() if learner.needs != "torch"]


def synthetic(count=240, seed=0):
    random = np.random.default_rng(seed)
    rows = pd.DataFrame(random.uniform(1, 3, (count, 3)), columns=list("abc"))
    rows["T"] = random.uniform(280, 360, count)
    return rows.assign(value=2 * rows["a"] - rows["b"] ** 2 + 0.02 * rows["T"], compound=range(count))


def training(x, y, conditions=0):
    parts = np.array([READY_MADE] * (x.shape[1] - conditions) + [CONDITION] * conditions)
    names = np.array([f"x{n}" for n in range(x.shape[1])], dtype=object)
    return Training(x, y, np.ones(len(y)), np.arange(len(y)), names, parts)


@pytest.mark.parametrize("key", CLASSICAL)
def test_every_learner_learns_in_any_unit_and_survives_its_file(key):
    rows, new = synthetic(), synthetic(60, seed=1)
    model = TabularRecipe(INPUTS, key, QUICK.get(key, {})).fit(rows.assign(value=1e-9 * rows["value"]))
    predicted = model.predict_rows(new)["predicted"]
    assert np.mean((1e9 * predicted - new["value"]) ** 2) < 0.1 * new["value"].var()
    assert unpack(pack(model))[0].predict_rows(new)["predicted"].equals(predicted)


@pytest.mark.parametrize("key", CLASSICAL)
@pytest.mark.parametrize("odd_one", [7.0, 8.0])
def test_every_learner_takes_a_few_rows_with_hardly_any_variation(key, odd_one):
    rows = synthetic(7).assign(value=[7.0] * 6 + [odd_one], T=300.0)
    predicted = TabularRecipe(INPUTS, key, QUICK.get(key, {})).fit(rows).predict_rows(rows)["predicted"]
    assert list(predicted) == pytest.approx([7] * 7, abs=1.1 * (odd_one - 7) + 1e-9)


@pytest.mark.skipif(not find_spec("torch"), reason="torch is not installed")
@pytest.mark.parametrize("key", [key for key in LEARNERS if key not in CLASSICAL])
def test_every_network_passes_the_check_of_saved_graphs(key):
    rows = synthetic(70)
    model = TabularRecipe(INPUTS, key, {"steps": 50, "members": 2}).fit(rows)
    assert unpack(pack(model))[0].predict_rows(rows).equals(model.predict_rows(rows))


@pytest.mark.parametrize(
    ("fit", "module", "name"),
    [
        (boosters.lightgbm, "lightgbm", "train"),
        (boosters.xgboost, "xgboost", "train"),
        (boosters.catboost, "catboost", "CatBoostRegressor.fit"),
        (ensembles.random_forest, "sklearn.ensemble", "RandomForestRegressor.fit"),
        (ensembles.extra_trees, "sklearn.ensemble", "ExtraTreesRegressor.fit"),
        (ensembles.stochastic_boosting, "sklearn.ensemble", "GradientBoostingRegressor.fit"),
        (ensembles.adaboost_trees, "sklearn.ensemble", "AdaBoostRegressor.fit"),
    ],
)
def test_plain_trees_answer_as_their_library_does(fit, module, name, monkeypatch):
    import pkgutil

    real, native = pkgutil.resolve_name(f"{module}:{name}"), []
    monkeypatch.setattr(f"{module}.{name}", lambda *a, **k: native.append(real(*a, **k)) or native[0])
    random = np.random.default_rng(0)
    x = np.column_stack([random.integers(0, 6, (150, 2)), random.normal(size=(150, 2))])
    y = x[:, 0] * x[:, 2] + x[:, 1]
    forest = fit(training(x, y), 20)
    # Halves and whole numbers fall exactly on the thresholds.
    asked = np.vstack([x, x + 0.5]).astype(np.float32)
    given = pkgutil.resolve_name("xgboost:DMatrix")(asked) if module == "xgboost" else asked
    assert forest.predict(asked) == pytest.approx(y.mean() + y.std() * native[0].predict(given), abs=1e-4)


@given(st.floats(-1e6, 1e6), st.integers(-2, 2))
def test_a_stored_threshold_divides_values_as_the_exact_one(threshold, steps):
    stump = Forest.of([([0, 0, 0], [threshold, 0, 0], [1, -1, -1], [2, -1, -1], [0, 0, 1])])
    value = np.float32(threshold) + np.float32(steps) * np.spacing(np.float32(threshold))
    assert stump.predict(np.array([[value]]))[0] == (float(value) > threshold)


def test_kernel_learners_and_neighbours_answer_as_scikit_learn_does():
    from sklearn.ensemble import AdaBoostRegressor
    from sklearn.kernel_ridge import KernelRidge
    from sklearn.neighbors import KNeighborsRegressor
    from sklearn.svm import SVR

    x, asked = np.random.default_rng(0).normal(size=(2, 80, 3))
    y = np.sin(x[:, 0]) + x[:, 1]
    y -= y.mean()
    boosted = AdaBoostRegressor(
        SVR(gamma=1.0, C=10, epsilon=0.05), n_estimators=10, learning_rate=0.5, random_state=0
    )
    for fit, reference in (
        (kernel_machines.kernel_ridge, KernelRidge(0.05, kernel="rbf", gamma=1.0)),
        (kernel_machines.adaboost_svr, boosted),
        (neighbours.nearest, KNeighborsRegressor(5, weights="distance")),
    ):
        ours = fit(training(x, y))
        reference.fit((x * ours.stretch).astype(np.float32).astype(float), y)
        assert ours.predict(asked) == pytest.approx(reference.predict(asked * ours.stretch), abs=1e-5)


def test_kernel_ridge_on_a_sample_of_centres_still_fits(monkeypatch):
    monkeypatch.setattr(kernel_machines, "_MAX_CENTRES", 200)
    x = np.random.default_rng(0).normal(size=(1500, 2))
    model = kernel_machines.kernel_ridge(training(x, np.sin(x[:, 0])), width=1)
    assert len(model.centres) == 100
    assert np.abs(model.predict(x) - np.sin(x[:, 0])).mean() < 0.02


@pytest.mark.parametrize("key", ["linear", "genetic"])
def test_the_printed_equation_gives_the_predictions(key):
    rows = synthetic()
    model = TabularRecipe(INPUTS, key, QUICK.get(key, {})).fit(rows)
    by_hand = rows.eval(re.sub(r"[{}]", "", model.equation), engine="python")
    assert by_hand.to_numpy() == pytest.approx(model.predict_rows(rows)["predicted"], abs=1e-3)


def test_genetic_programming_fits_a_ratio_that_a_line_cannot():
    rows, new = (r.assign(value=r["a"] * r["b"] / r["c"]) for r in (synthetic(), synthetic(seed=1)))
    models = (TabularRecipe(INPUTS, key).fit(rows) for key in ("genetic", "linear"))
    evolved, line = ((model.predict_rows(new)["predicted"] - new["value"]).abs().mean() for model in models)
    assert evolved < line / 10


@pytest.mark.parametrize("seed", range(4))
def test_replacement_finds_the_subset_that_a_full_search_finds(seed):
    random = np.random.default_rng(seed)
    x = random.normal(size=(60, 15))
    y = x[:, 0] + x[:, 1] + x[:, 2] + 3 * x[:, 14] + random.normal(0, 0.1, 60)
    x[:, 3] = x[:, :3].sum(axis=1) + random.normal(0, 0.8, 60)  # the decoy that forward selection takes

    def error(subset):
        return np.linalg.lstsq(np.column_stack([x[:, [*subset, 14]], np.ones(60)]), y)[1][0]

    best = min(itertools.combinations(range(14), 3), key=error)
    assert list(enhanced_replacement(training(x, y, 1), 3)) == list(best) == [0, 1, 2]


def test_replacement_stops_when_no_independent_descriptor_is_left():
    x = np.random.default_rng(0).normal(size=(30, 2))
    assert len(enhanced_replacement(training(np.column_stack([x, x.sum(axis=1)]), x[:, 0]), 5)) == 2


def test_the_filter_drops_constants_and_copies():
    a, b = np.random.default_rng(0).normal(size=(2, 50))
    x = np.column_stack([a, np.full(50, 0.1), -3 * a + 0.01 * b, b])
    assert list(variance_and_correlation(training(x, a))) == [0, 3]


def test_the_prescreen_and_model_keep_what_matters():
    x = np.random.default_rng(0).normal(size=(200, 60))
    x[:, 20] = x[:, 7]
    kept = screen_then_model(training(x, x[:, 7] + x[:, 31] + x[:, 45] + 2 * x[:, 59], 1), count=3)
    assert sorted(kept) == [7, 31, 45]


def test_tuning_shrinks_on_noise_and_not_on_signal():
    random = np.random.default_rng(0)
    x = random.normal(size=(60, 25))
    noise, signal = (
        tune(LEARNERS["ridge"], training(x, y), {}, 6) for y in (random.normal(size=60), x[:, 0])
    )
    assert noise["penalty"] >= 100
    assert signal["penalty"] <= 1
    assert tune(LEARNERS["ridge"], training(x, x[:, 0]), {"penalty": 7}, 6) == {"penalty": 7}


@given(st.lists(st.integers(0, 30), min_size=1), st.integers(2, 6), st.integers(0, 9))
def test_dealing_keeps_groups_whole_and_folds_even(groups, folds, seed):
    fold_of = pd.Series(dealt(np.array(groups), folds, seed)).groupby(groups)
    assert (fold_of.nunique() == 1).all()
    assert np.ptp(np.bincount(fold_of.first(), minlength=folds)) <= 1
