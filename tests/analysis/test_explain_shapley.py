import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.analysis.explain.inputs import Explainable, Target
from core.analysis.explain.reliance import reliance_tables
from core.analysis.explain.shapley import explain_row, typical_rows


def table(rows=200, columns="abcde", seed=0):
    return pd.DataFrame(np.random.default_rng(seed).normal(size=(rows, len(columns))), columns=list(columns))


def tangled(x):
    return np.tanh(x["a"] * x["b"] + x["c"]) + np.maximum(x["a"], x["d"]) * x["c"]


def test_agrees_with_the_exact_values_of_the_shap_library():
    import shap

    model = Explainable(Target("y"), tangled, table())
    background, row = typical_rows(model, 10), model.inputs.iloc[3]
    exact = shap.explainers.Exact(model.scores, background)(row.to_numpy()[None])
    ours = explain_row(model, row, background, orders=200)
    assert ours.base == pytest.approx(exact.base_values[0])
    assert ours.parts.set_index("input")["contribution"][list("abcde")].to_numpy() == pytest.approx(
        exact.values[0], abs=0.005
    )


def test_one_order_is_exact_for_an_interaction_of_two():
    model = Explainable(Target("y"), lambda x: 3 * x["a"] + x["b"] * x["c"], table())
    found = explain_row(model, pd.Series({"a": 1, "b": 2, "c": 5, "d": 7, "e": 0}), np.zeros((1, 5)))
    assert dict(found.parts[["input", "contribution"]].to_numpy()) == {"a": 3, "b": 5, "c": 5, "d": 0, "e": 0}


@given(st.lists(st.floats(-3, 3) | st.just(np.nan), min_size=5, max_size=5), st.integers(0, 9), st.booleans())
def test_parts_add_up_to_the_prediction(values, seed, logarithmic):
    def predict(x):
        return np.exp(tangled(x.fillna(0.5)))

    row = pd.Series(values, list("abcde"))
    model = Explainable(Target("y", logarithmic=logarithmic), predict, table(20).mask(table(20, seed=1) > 1))
    assert explain_row(model, row, seed=seed).prediction == pytest.approx(predict(row.to_frame().T)[0])


def test_typical_rows_average_to_the_whole_table():
    model = Explainable(Target("y"), tangled, table(2000))
    assert typical_rows(model).mean(axis=0) == pytest.approx(model.inputs.mean(), abs=0.03)


@pytest.fixture(scope="module")
def linear():
    inputs = table(300, [f"x{n}" for n in range(40)]).assign(constant=1.0)
    model = Explainable(Target("y"), lambda x: 4 * x["x7"] - 2 * x["x30"], inputs)
    return inputs, reliance_tables(model, model.predict(inputs))


def test_every_ranking_finds_the_two_inputs_that_matter(linear):
    for name in ("shap", "permutation", "curves", "correlations"):
        assert list(linear[1][name]["input"].unique()[:2]) == ["x7", "x30"], name


def test_permutation_importance_of_a_linear_model(linear):
    # The mean absolute difference of two standard normal values is 2/√π.
    rises = linear[1]["permutation"]["rise"]
    assert rises[:3].tolist() == pytest.approx(np.array([4, 2, 0]) * 2 / np.sqrt(np.pi), rel=0.12)


@pytest.mark.parametrize(("name", "column"), [("shap", "contribution"), ("curves", "score")])
def test_dependence_has_the_slope_of_the_model(linear, name, column):
    own = linear[1][name].query("input == 'x30'")
    assert np.polyfit(own["value"], own[column], 1)[0] == pytest.approx(-2)


def test_correlations_match_the_textbook_formulas(linear):
    inputs, tables = linear
    x, y = inputs["x30"].to_numpy(), (4 * inputs["x7"] - 2 * inputs["x30"]).to_numpy()
    agreements = np.sign(x[:, None] - x) * np.sign(y[:, None] - y)
    found = tables["correlations"].set_index("input")
    assert found.loc["x30"].tolist() == pytest.approx([np.corrcoef(x, y)[0, 1], agreements.sum() / 300 / 299])
    assert "constant" not in found.index
