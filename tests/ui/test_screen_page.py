import pytest
from streamlit.testing.v1 import AppTest

from core.paths import ROOT


def opened(**address):
    app = AppTest.from_file(ROOT / "app.py", default_timeout=90).switch_page("pages/screen.py")
    app.query_params.update(address)
    return app.run()


def box(app, label):
    return next(widget for widget in app.number_input if widget.label == label)


def text(app):
    assert not app.exception
    return " ".join(element.proto.body for element in app.get("html"))


def where(app):
    assert not app.exception
    return app.session_state["kept_settings"]["where"]


@pytest.mark.parametrize(
    "address",
    [
        {},
        {"colour": "liquid"},
        {"colour": "criteria", "where": "viscosity<50"},
        {"show": "candidates", "where": ""},
        {"show": "candidates", "order": "near"},
        {"show": "tradeoff"},
        {"show": "?", "ions": "?", "colour": "?", "cation_families": "?", "shortlist": "?"},
    ],
)
def test_every_view_opens_on_a_result(address):
    app = opened(**address)
    assert "Structure of" in text(app) and not app.error


def test_a_limit_is_typed_in_celsius_and_kept_in_kelvin():
    app = opened(show="candidates", where="melting_point")
    box(app, "Melting point, to").set_value(0).run()
    assert where(app) == "melting_point<273.15" and "&lt; 0 °C" in text(app)
    assert box(opened(show="candidates", where=where(app), unit="K"), "Melting point, to").value == 273.15


def test_an_impossible_limit_is_explained_and_undone():
    app = opened(show="candidates", where="density>1100")
    box(app, "Density, from").set_value(1.2).run()
    assert "kg/m³" in app.error[0].value and box(app, "Density, from").value == 1100


def test_a_preset_sets_criteria_and_conditions_that_she_can_edit():
    app = opened(show="candidates")
    app.selectbox("preset").set_value("co2-capture").run()
    assert box(app, "Pressure (MPa)").value == 1
    box(app, "Viscosity, to").set_value(70).run()
    app.button("remove_decomposition").click().run()
    assert where(app) == "liquid,no-hydrolysis,co2_solubility>0.2,viscosity<70"


def test_one_unreadable_ion_loses_no_others_and_stays_text():
    app = opened(show="candidates", where="", only_mine="1", my_cations="C2mim\n**x**\nC4py", my_anions="FSI")
    assert "<b>2</b> of 2 salts" in text(app)
    assert "Cation 2" in app.warning[0].value and "**x**" not in app.warning[0].value


def test_no_ions_left_is_a_message():
    app = opened(cation_families="metal")
    assert not app.exception and "No cation is left" in app.error[0].value


def test_the_shortlist_survives_a_visit_to_another_page():
    app = opened(show="candidates", only_mine="1", my_cations="C2mim\nC4mpyr", my_anions="NTf2")
    for star in ("star_0", "star_1"):
        app.button(star).click().run()
    app.query_params.clear()
    app.switch_page("app.py").run().switch_page("pages/screen.py")
    app.query_params["show"] = "shortlist"
    compared = text(app.run())
    assert "[C2mim][NTf2]" in compared and "[C4mpyr][NTf2]" in compared
