import json
import re

import numpy as np
import pandas as pd
import pytest
from streamlit.testing.v1 import AppTest

from core.analysis.estimates import Estimates
from core.analysis.explain.inputs import Target
from core.analysis.explain.shapley import Explanation
from core.analysis.explain.store import DIAGNOSTICS, load_diagnostics
from core.features.pairs import Pairs
from core.figures.diagnostics.waterfall import waterfall
from core.figures.numbers import Units
from core.models.storage import EVALUATION, read_json, shipped_model
from core.names.reader import read_salt
from core.paths import ROOT, TRAINED_MODELS
from core.properties import PROPERTIES, Conditions
from core.ui import diagnostics_shipped


def opened(**address):
    app = AppTest.from_file(ROOT / "app.py", default_timeout=90).switch_page("pages/diagnostics.py")
    app.query_params.update(address)
    assert not app.run().exception
    return app


def figures(app):
    specs = [json.loads(chart.proto.spec) for chart in app.get("plotly_chart")]
    return {spec["layout"]["title"]["text"]: spec for spec in specs}


def test_the_address_sets_the_salt_property_and_conditions():
    app = opened(salt="[C2mim][BF4]", property="density", temperature_K="353.15")
    pair = Pairs.of_salts([read_salt("[C2mim][BF4]")])
    value = Estimates(pair).at("density", Conditions(353.15)).value[0]
    assert app.subheader[0].value.startswith(f"Density: {value:.0f} kg/m³ at 80 °C")
    assert list(figures(app)) == ["SHAP waterfall", "Cation, anion and pairing", "Groups"]


@pytest.mark.parametrize(("address", "single"), [({}, False), ({"bars": "descriptor"}, True)])
def test_the_waterfall_shows_themes_unless_she_asks_for_descriptors(address, single):
    labels = figures(opened(**address))["SHAP waterfall"]["layout"]["yaxis"]["ticktext"]
    assert any(" = " in label for label in labels) == single


def test_a_property_that_does_not_apply_says_why():
    assert "tail of six carbons" in opened(property="cmc").error[0].value


@pytest.mark.parametrize(("question", "plots"), [("reliance", 6), ("trust", 2), ("accuracy", 8)])
def test_global_plots_need_no_measurements(monkeypatch, question, plots):
    monkeypatch.setattr(diagnostics_shipped, "installed", lambda: False)
    app = opened(property="density", question=question)
    assert not app.error and len(figures(app)) == plots


@pytest.mark.measurements
def test_shipped_points_get_their_names():
    cloud = figures(opened(property="glass_transition", question="accuracy"))["Parity"]["data"][0]
    assert "[C4mim][BF4]<br>" in cloud["text"]


def test_conditions_beyond_the_data_are_named_as_the_cause():
    heading = opened(property="density", question="trust", temperature_K="699").subheader[0].value
    assert re.search("outside the domain, because .* these conditions", heading)


@pytest.mark.parametrize("key", PROPERTIES)
def test_shipped_diagnostics_belong_to_the_shipped_model(key):
    saved = load_diagnostics(TRAINED_MODELS / key / DIAGNOSTICS)
    scored = read_json(TRAINED_MODELS / key / EVALUATION)["splits"]["unseen salts"]
    assert saved.limits.leverage == pytest.approx(shipped_model(key).domain.space.warning_leverage)
    assert saved.tables["scores"]["mae"][0] == pytest.approx(scored["model"]["mae"], rel=1e-4)
    assert saved.tables["statuses"]["points"].sum() == len(saved.tables["parity"]) == scored["salts"]


@pytest.mark.parametrize(
    ("target", "base", "ends"),
    [(Target("T", "K"), 273.15, [0, 3]), (Target("η", logarithmic=True), 1, [10, 1e4])],
)
def test_the_bars_of_a_waterfall_join_its_ends(target, base, ends):
    parts = pd.DataFrame(
        {
            "input": [f"x{n}" for n in range(30)],
            "value": 1.0,
            "typical": 0.0,
            "contribution": [-0.2, 0.4] * 15,
        }
    )
    _, bars, marks = waterfall(Explanation(target, base, parts), Units()).figure.data
    assert list(marks.x) == pytest.approx(ends)
    assert len(bars.x) == 12 and bars.base[-1] + bars.x[-1] == pytest.approx(ends[1])
    assert np.isclose(bars.base[0] + bars.x[0], ends[0])


def her_own_model():
    import numpy as np
    import pandas as pd

    from core.analysis.explain.diagnose import explain
    from core.analysis.explain.inputs import Explainable, HeldOut, Target
    from core.analysis.explain.shapley import explain_row
    from core.analysis.explain.trust import InputSpace
    from core.figures.numbers import Units
    from core.ui.diagnostics import diagnostics_panel

    tag = "<a href='x'>**size**</a>"
    inputs = pd.DataFrame(np.random.default_rng(0).normal(size=(30, 2)), columns=[tag, "b"])
    model, space = Explainable(Target(tag, tag), lambda x: x[tag], inputs), InputSpace.fit(inputs)
    rows = space.place(inputs).assign(
        compound=range(30), label=tag, value=inputs.sum(axis=1), predicted=inputs[tag]
    )
    diagnostics = explain(model, rows["value"], HeldOut(model.target, rows, space.limits))
    diagnostics_panel(diagnostics, Units(), "own", lambda: explain_row(model, inputs.iloc[0]))


@pytest.mark.parametrize(
    "panel", ["How good it is", "What it relies on", "Where it can be trusted", "Why this prediction"]
)
def test_her_own_model_gets_every_panel_and_her_text_stays_text(panel):
    app = AppTest.from_function(her_own_model, default_timeout=90)
    app.session_state["own_panel"] = panel
    assert not app.run().exception
    drawn = json.dumps(figures(app))
    assert "&lt;a href" in drawn and "<a href" not in drawn
    assert not any("**size**" in element.value for element in (*app.subheader, *app.metric, *app.caption))
