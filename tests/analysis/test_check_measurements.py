import io

import numpy as np
import openpyxl
import pandas as pd
import pytest

from core import predict
from core.analysis.checking import verdicts as checking
from core.analysis.checking.export import annotated_sheets
from core.figures.checks import check_plots
from core.figures.numbers import Units
from core.properties import PROPERTIES, Conditions
from core.tables.columns import Answers
from core.tables.questions import Question
from core.tables.write import workbook_bytes

SALT = "[C4mim][NTf2]"  # melts at -4 °C, a glass below -87 °C; 50 mPa·s and 1436 kg/m³ at 25 °C
STRANGER = "C[Se+](C)c1ccc(I)c(I)c1I.[Br-]"


def checked(header, cells, salt=SALT):
    table = pd.DataFrame({"salt": salt, header: cells})
    rows, (found,) = checking.check_table(table, list(PROPERTIES), Conditions(), Answers())
    return rows, found


@pytest.mark.parametrize(
    ("header", "cell", "verdict", "cause"),
    [
        ("mp / °C", "-5 to -3", "agrees", ""),
        ("mp / °C", "<25", "agrees", ""),
        ("mp / °C", ">150", "odd measurement", "crystal form"),
        ("mp / °C", "n.d.", "no value", ""),
        ("mp / °C", "oil", "not checked", "not a number"),
        ("mp / °C", "-87", "odd measurement", "glass transition"),
        ("mp / °C", "269", "odd measurement", "fit in K"),
        ("viscosity (mm²/s)", "35", "agrees", ""),
        ("viscosity (mPa s)", "0.05", "odd measurement", "fit in Pa·s"),
        ("viscosity (mPa s)", "-50", "odd measurement", ""),
        ("viscosity at 80 °C (cP)", "9.3", "agrees", ""),
        ("density (kg/m3)", "1.436", "odd measurement", "fit in g/cm³"),
        ("density (kg/m3)", "0", "odd measurement", ""),
        ("Cp (J/g K)", "1.35", "agrees", ""),
        ("cmc (mM)", "3", "not checked", "no meaning"),
    ],
)
def test_verdicts(header, cell, verdict, cause):
    row = checked(header, [cell])[1].table.iloc[0]
    assert row["verdict"] == verdict and cause in row["cause"]
    assert verdict != "agrees" or not row["cause"]


def test_a_temperature_in_kelvin_under_a_celsius_header_is_suggested():
    table = pd.DataFrame({"salt": SALT, "T / °C": [298.15, 25], "viscosity (cP)": [50, 50]})
    causes = checking.check_table(table, ["viscosity"], Conditions(), Answers())[1][0].table["cause"]
    assert "K taken for °C" in causes[0] and not causes[1]


def test_leftover_halide_is_no_cause_for_a_halide_salt():
    causes = checked("refractive index", [1.7, 1.7], [SALT, "[C8mim]Cl"])[1].table["cause"]
    assert "halide" in causes[0] and "halide" not in causes[1]


def test_a_kinematic_viscosity_is_multiplied_by_the_density():
    found = checked("viscosity (cSt)", [35])[1]
    assert found.table["yours"][0] == pytest.approx(35 * 1.436, rel=0.01)
    with pytest.raises(Question, match="unit"):
        checked("viscosity", [35])


def test_the_same_miss_is_not_held_against_an_unfamiliar_salt():
    salts = [SALT, STRANGER, "[C4mim]"]
    far = 3 * predict(salts, "density")["density_kg_m3_high"]
    verdicts = checked("density_kg_m3", far, salts)[1].table["verdict"]
    assert verdicts.tolist() == ["odd measurement", "unfamiliar salt", "not checked"]


def test_a_table_with_no_readable_salt():
    rows, found = checked("viscosity (cP)", [50], "[C4mim]")
    assert found.summary == "No value could be compared." and check_plots(rows, found, Units()) == []


def test_the_literature_can_clear_her(monkeypatch):
    monkeypatch.setattr(
        checking, "measured", lambda *_: pd.DataFrame({"value": [500.0] * 2, "reference": "x"})
    )
    verdicts = checked("viscosity_mPa_s", [505, 5000])[1].table["verdict"]
    assert verdicts.tolist() == ["agrees with literature", "odd measurement"]


def test_how_many_fall_outside_by_chance():
    salts = [f"[C{n}mim][{anion}]" for n in range(2, 12) for anion in ("NTf2", "BF4")]
    values = predict(salts, "density")["density_kg_m3"] * np.repeat([2, 1], [3, 17])
    summary = checked("density_kg_m3", values, salts)[1].summary
    # Of 20 at one in ten, at most 3 fall outside with chance 0.867, and at most 4 with 0.957.
    assert summary.startswith("3 of 20 ") and "about 2 there" in summary and summary.endswith("more than 4.")


def test_the_plots_name_the_odd_row():
    odd = "1-ethyl-3-methylimidazolium tetrafluoroborate"
    rows, found = checked("viscosity_mPa_s", [50, 1e6, "n.d.", -1], [SALT, odd, SALT, SALT])
    plots = check_plots(rows, found, Units())
    assert len(plots) == 2
    for plot in plots:
        assert "[C2mim][BF4]" in next(
            trace.text for trace in plot.figure.data if trace.mode == "markers+text"
        )


def test_the_annotated_workbook_keeps_her_cells():
    rows, found = checked("mp / °C", ["=A1", "<-200", "-4"])
    sheet = openpyxl.load_workbook(io.BytesIO(workbook_bytes(annotated_sheets(rows, [found]))))["Checked"]
    assert [(cell.value, cell.data_type) for cell in sheet["B"][1:]] == [
        ("=A1", "s"),
        ("<-200", "s"),
        ("-4", "s"),
    ]
    assert [cell.value for cell in sheet["C"][1:]] == ["not checked", "odd measurement", "agrees"]
