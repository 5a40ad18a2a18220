import json

import numpy as np
import pandas as pd
import pytest

from core.analysis.explain.diagnose import assess, explain
from core.analysis.explain.inputs import Explainable, HeldOut, Limits, Target
from core.analysis.explain.store import BAND, in_saved_order, load_diagnostics, save_diagnostics
from core.analysis.explain.trust import InputSpace
from core.errors import ModelFileError

TARGET, LIMITS = Target("Melting point", "K"), Limits(0.2, 10, 12)


def points(count=400):
    random = np.random.default_rng(0)
    value = random.integers(280, 320, count).astype(float)
    error = random.logistic(size=count)
    return pd.DataFrame(
        {
            "compound": [f"salt{n:04}" for n in range(count)],
            "label": "[C4mim][secret]",
            "value": value,
            "predicted": value + error,
            "baseline": value + 2 * error,
            "deviation": -error / np.log(19),
            "leverage": random.exponential(0.1, count),
            "distance": random.normal(8, 2, count),
            "temperature_K": random.choice([293.15, 353.15], count),
            "cation_family": ["rare"] * 2 + ["imidazolium"] * (count - 2),
            "anion_family": "halide",
        }
    )


def test_a_compound_measured_often_counts_once():
    rows = pd.DataFrame(
        {"compound": ["a"] * 9 + ["b"], "value": [1.0] * 9 + [5], "predicted": [2.0] * 9 + [8]}
    )
    tables = assess(HeldOut(TARGET, rows)).tables
    assert tables["scores"].loc[0, ["mae", "rmse", "aapre"]].tolist() == pytest.approx([2, 5**0.5, 80])
    assert tables["cumulative"].set_index("percent")["model"][[45, 55]].tolist() == [1, 3]
    assert tables["errors"]["model"].sum() == pytest.approx(100)


def test_honest_intervals_lie_on_the_diagonal_and_narrow_ones_below():
    rows = points(4000)
    honest, narrow = (
        assess(HeldOut(TARGET, rows.assign(deviation=rows["deviation"] * times))).tables["calibration"]
        for times in (1, 2)
    )
    assert honest["held"].to_numpy() == pytest.approx(honest["promised"], abs=2.5)
    assert (narrow["held"] < narrow["promised"] - 3).all()


def test_williams_statuses():
    rows = points(100).assign(predicted=lambda t: t["value"] + 1, leverage=0.1)
    rows.loc[0, ["predicted", "leverage"]] = rows.loc[0, "value"] - 9, 0.5
    rows.loc[1:2, "leverage"] = 0.3
    tables = assess(HeldOut(TARGET, rows, LIMITS)).tables
    assert dict(tables["statuses"].to_numpy()) == {"valid": 97, "high leverage": 2, "suspect": 1}
    assert tables["williams"]["residual"][0] == pytest.approx(-9 / 1.8**0.5)


def test_errors_by_temperature_and_family():
    rows = points().assign(predicted=lambda t: t["value"] + np.where(t["temperature_K"] > 300, -3, 1))
    tables = assess(HeldOut(TARGET, rows)).tables
    found = tables["temperature"][["temperature_K", "model", "bias"]].to_numpy()
    assert found == pytest.approx(np.array([[293.15, 1, 1], [353.15, 3, -3]]))
    assert set(tables["families"]["family"]) == {"imidazolium", "halide"}
    assert tables["family_pairs"]["compounds"].tolist() == [398]


def test_leverage_is_the_hat_diagonal_for_independent_columns():
    inputs = pd.DataFrame(np.random.default_rng(1).normal(size=(200, 4)))
    design = np.column_stack([np.ones(200), inputs])
    space = InputSpace.fit(inputs)
    assert space.place(inputs)["leverage"].to_numpy() == pytest.approx(
        np.diag(design @ np.linalg.pinv(design))
    )
    assert space.limits.leverage == 3 * 5 / 200


def test_leverage_stays_meaningful_with_more_collinear_columns_than_rows():
    random = np.random.default_rng(2)
    causes = np.vstack([np.full(3, 5), random.normal(size=(99, 3))])
    inputs = pd.DataFrame(causes @ random.normal(size=(3, 400)) + random.normal(0, 0.05, (100, 400)))
    space = InputSpace.fit(inputs)
    high = space.place(inputs)["leverage"] > space.limits.leverage
    assert high[0] and high.sum() <= 3


def test_a_saved_point_cannot_be_traced(tmp_path):
    rows, path = points(), tmp_path / "diagnostics.json"
    save_diagnostics(path, assess(HeldOut(TARGET, rows, LIMITS)))
    assert "salt0" not in path.read_text() and "secret" not in path.read_text()
    saved = load_diagnostics(path).tables
    assert list(saved["parity"]) == ["value", "predicted"]
    assert saved["williams"]["leverage"].value_counts().min() >= BAND
    assert (saved["williams"]["leverage"] > 0.2).sum() == (rows["leverage"] > 0.2).sum()

    save_diagnostics(tmp_path / "shuffled.json", assess(HeldOut(TARGET, rows[::-1], LIMITS)))
    assert load_diagnostics(tmp_path / "shuffled.json").tables["parity"].equals(saved["parity"])


def test_the_saved_order_takes_every_measurement_to_repeat():
    rows = points()
    one_unknown = rows.assign(value=rows["value"].mask(rows.index == 0, 1000))
    first, second = (
        in_saved_order(t).query("value == 300")["compound"].tolist() for t in (rows, one_unknown)
    )
    assert sorted(first) == sorted(second) and first != second and first != sorted(first)


def test_a_lone_high_leverage_point_is_counted_but_not_saved(tmp_path):
    rows = points(50).assign(leverage=[0.9] + [0.1] * 49, predicted=lambda t: t["value"] + 1)
    save_diagnostics(tmp_path / "d.json", assess(HeldOut(TARGET, rows, LIMITS)))
    saved = load_diagnostics(tmp_path / "d.json").tables
    assert saved["williams"]["leverage"].tolist() == [0.1] * 49
    assert saved["statuses"]["points"].tolist() == [49, 1, 0]


@pytest.mark.parametrize("slope", [0, 1])
def test_a_tiny_table_with_zeros_and_a_perfect_or_constant_model(tmp_path, slope):
    inputs = pd.DataFrame({"x": [0.0, 1, 2, 3], "same": 1.0})
    model, space = Explainable(TARGET, lambda t: slope * t["x"], inputs), InputSpace.fit(inputs)
    rows = space.place(inputs).assign(
        compound=list("abcd"), value=inputs["x"], predicted=model.predict(inputs)
    )
    save_diagnostics(tmp_path / "d.json", explain(model, inputs["x"], HeldOut(TARGET, rows, space.limits)))
    scores = load_diagnostics(tmp_path / "d.json").tables["scores"].iloc[0]
    assert scores["mae"] == 1.5 * (1 - slope) and np.isnan(scores["aapre"])


@pytest.mark.parametrize("content", ["{", "[]", json.dumps({"format_version": 1, "tables": 3})])
def test_a_damaged_file_is_refused_by_name(tmp_path, content):
    (tmp_path / "d.json").write_text(content)
    with pytest.raises(ModelFileError, match=r"d\.json is damaged"):
        load_diagnostics(tmp_path / "d.json")
