import json

import pytest
from streamlit.testing.v1 import AppTest

from core.paths import ROOT
from core.properties import CONDITIONS, PROPERTIES
from core.ui.trend_controls import PAPER_VIEWS

TRENDS = "pages/trends.py"


def opened(page=None, **address):
    app = AppTest.from_file(ROOT / "app.py", default_timeout=120)
    if page:
        app.switch_page(page)
    app.query_params.update(address)
    assert not app.run().exception
    return app


def text(app):
    assert not app.exception
    return "".join(element.proto.body for element in app.get("html"))


def legend(app):
    traces = json.loads(app.get("plotly_chart")[0].proto.spec)["data"]
    return [trace["name"] for trace in traces if trace.get("showlegend")]


def test_predict_opens_on_a_result_and_the_address_holds_the_view():
    app = opened()
    assert all(entry.name in text(app) for entry in PROPERTIES.values())
    app.text_input(key="salt_widget").set_value("emim bf4").run()
    app.number_input[0].set_value(60).run()
    again = opened(**app.query_params, unit="K")
    assert "[C2mim][BF4]" in text(again) and "at 333.15 K" in text(again)


def test_an_ambiguous_salt_gets_no_number_until_she_chooses():
    app = opened(salt="[BMP][NTf2]")
    assert "Viscosity" not in text(app)
    assert "Viscosity" in text(app.button(key="reading_1").click().run())


@pytest.mark.parametrize("salt", ["[Na+].[Cl-]", "", "C" * 6000], ids=["inorganic", "empty", "long"])
def test_a_refused_salt_gets_a_reason_and_no_number(salt):
    app = opened(salt=salt)
    assert len(app.error) == 1 and "Viscosity" not in text(app)


@pytest.mark.parametrize("page", [None, TRENDS])
@pytest.mark.parametrize("junk", ["<b>x</b>", "nan", "-1e999", ""])
def test_junk_in_the_address_gives_the_defaults(page, junk):
    names = [*CONDITIONS, "unit", "about", "tab", "x", "y", "n", "chain", "with"]
    shown = text(opened(page, **dict.fromkeys(names, junk)))
    assert "[C4mim][NTf2]" in shown and "<b>x</b>" not in shown


def test_picking_a_dianion_balances_the_salt():
    app = opened()
    app.session_state["ion_pickers"] = True
    app.run().selectbox(key="pick_anion").set_value("O=S(=O)([O-])[O-]").run()
    assert "[C4mim]2[SO4]" in text(app)


@pytest.mark.measurements
def test_a_cas_number_is_read_from_the_catalogue():
    assert "[C4mim][PF6]" in text(opened(salt="174501-64-5"))


def test_a_swap_can_be_opened_and_four_salts_compared():
    app = opened(tab="What if", about="density", make="higher")
    assert "kg/m³ higher" in text(app) and "kg/m³ lower" not in text(app)
    app.button(key="Open_anion_0").click().run()
    assert app.text_input(key="salt_widget").value != "[C4mim][NTf2]"
    shown = text(opened(tab="Side by side", vs2="[P66614]Cl", vs3="[C4mpyr][NTf2]"))
    assert all(label in shown for label in ("[C2mim][BF4]", "[P66614]", "[C4mpyr][NTf2]"))


def test_second_opinions_come_only_on_request(monkeypatch):
    asked = []
    monkeypatch.setattr("core.ui.second_opinions.second_opinions_panel", lambda *given: asked.append(given))
    opened()
    assert not asked
    opened(tab="Second opinions", temperature_K="320")
    assert [(salt.formula, at.temperature_K) for salt, at in asked] == [("C10H15F6N3O4S2", 320)]


def test_the_chain_slider_moves_the_salts_with_her_ion_and_resets_with_the_salt():
    app = opened(TRENDS, x="temperature_K", **{"with": "BF4|[C4mpyr][NTf2]"})
    next(each for each in app.slider if "Chain" in each.label).set_value(9).run()
    assert legend(app)[:3] == ["[C9mim][NTf2]", "[C9mim][BF4]", "[C4mpyr][NTf2]"]
    app.text_input(key="salt_widget").set_value("[C2mim][OAc]").run()
    assert legend(app)[0] == "[C2mim][OAc]"


@pytest.mark.parametrize("view", PAPER_VIEWS)
def test_each_of_the_papers_figures_has_its_three_salts(view):
    app = opened(TRENDS, **PAPER_VIEWS[view])
    assert not app.error and text(app).count("Abbe number") == 3


def test_trends_says_when_nothing_varies_or_the_property_does_not_apply():
    assert "no chain" in opened(TRENDS, salt="c1cc[nH+]cc1.[Cl-]", y="melting_point").info[0].value
    assert "Not applicable" in opened(TRENDS, y="cmc", x="salinity_M").info[0].value
