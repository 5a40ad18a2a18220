from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from core.features.tabular.sets import CONDITION, READY_MADE, Inputs
from core.learners.tabular.catalogue import LEARNERS, resolve
from core.learners.tabular.contract import Training
from core.learners.tabular.selectors import filter_and_relevance
from core.models.tabular import TabularRecipe
from core.models.tabular_file import pack, unpack

NETWORKS = [key for key, learner in LEARNERS.items() if learner.needs == "torch"]
QUICK = {"steps": 300, "members": 1, "rate": 0.01}


@pytest.fixture
def torch():
    return pytest.importorskip("torch")


def two_ions(target, rows=400):
    """Two columns of a cation, two of an anion, and a condition."""
    x = np.random.default_rng(0).normal(size=(rows, 5))
    parts = np.array([0, 0, 1, 1, CONDITION])
    return Training(x, target(*x.T), np.ones(rows), np.arange(rows), np.array(list("abcdT"), object), parts)


def fitted(key, data, **settings):
    return resolve(LEARNERS[key].function)(data, **QUICK | settings)


def r2(predicted, truth):
    return 1 - np.mean((predicted - truth) ** 2) / truth.var()


@pytest.mark.parametrize("key", NETWORKS)
def test_each_network_predicts_new_rows_also_after_saving(torch, key):
    rows = pd.DataFrame(np.random.default_rng(1).uniform(size=(300, 4)), columns=list("abcT"))
    rows = rows.assign(value=500 + 90 * rows["a"] - 60 * rows["T"], compound=rows.index)
    inputs = Inputs(conditions=("T",), descriptors=("a", "b", "c"))
    model = TabularRecipe(inputs, key, QUICK).fit(rows[:240])
    predicted = model.predict_rows(rows[240:])["predicted"]
    assert r2(predicted, rows["value"][240:]) > 0.9
    assert unpack(pack(model))[0].predict_rows(rows[240:])["predicted"].equals(predicted)


def test_only_a_second_stage_can_learn_how_two_ions_interact(torch):
    data = two_ions(lambda a, b, c, d, t: a * c)
    training, test = data.rows(np.arange(300)), data.rows(np.arange(300, 400))
    assert r2(fitted("ilnet", training).predict(test.x), test.y) > 0.7
    assert r2(fitted("ilnet_simple", training).predict(test.x), test.y) < 0.2


def test_overweighting_a_task_favours_it(torch):
    data = two_ions(lambda a, b, c, d, t: a)
    other = data.x[:, [2]]

    def scores(weights):
        # One unit cannot serve both tasks.
        network = fitted("mlp_4_2", data, head=(1,), steps=600, other_targets=other, task_weights=weights)
        first, second = network.outputs(data.x).T
        return r2(first, data.y), r2(second, other[:, 0])

    assert scores((100, 1)) == pytest.approx((1, 0), abs=0.15)
    assert scores((1, 100)) == pytest.approx((0, 1), abs=0.15)


def test_an_ensemble_is_the_same_under_threads_and_differs_by_seed(torch):
    data = two_ions(lambda a, b, c, d, t: a + c, rows=60)

    def answers(seed):
        return fitted("pscnn", replace(data, seed=seed), steps=50, members=2).predict(data.x)

    with ThreadPoolExecutor(3) as pool:
        first, again, other = pool.map(answers, [0, 0, 1])
    assert np.array_equal(first, again)
    assert not np.allclose(first, other)


def test_softening_is_the_inverse_hyperbolic_sine(torch):
    from core.learners.tabular.networks.layers import softened

    x = np.array([-1e6, -3, 0, 0.1, 40])
    assert softened(torch.tensor(x)).numpy() == pytest.approx(2 * np.arcsinh(x / 2))


def test_the_relevance_filter_drops_copies_constants_and_noise():
    signal, noise = np.random.default_rng(0).normal(size=(2, 5000))
    x = np.column_stack([noise, signal, 2 * signal, np.ones(5000)])
    data = Training(x, signal, np.ones(5000), np.arange(5000), np.array(list("abcd")), np.full(4, READY_MADE))
    assert filter_and_relevance(data).tolist() == [1]
