import math

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.tables.columns import Answers, column_unit, quantity_columns, read_quantity, structure_columns
from core.tables.headers import Meaning, meaning, stated_temperature
from core.tables.numbers import read_numbers, read_value
from core.tables.questions import Question
from core.tables.units import QUANTITIES, UNITS, converted, find_unit

INF, NAN = math.inf, math.nan
BRIDGES = {"g/mol": np.array([400.0]), "kg/m³": np.array([1500.0])}


@pytest.mark.parametrize(
    ("header", "role", "unit"),
    [
        ("Ionic liquid", "salt", None),
        ("IL_SMILES", "salt", None),
        ("CAS No.", "salt", None),
        ("Kation", "cation", None),
        ("anion_smiles", "anion", None),
        ("T / °C", "temperature", "°C"),
        ("Temperatur [℃]", "temperature", "°C"),
        ("temp_C", "temperature", "°C"),
        ("TempC", "temperature", "°C"),
        ("Temperature, T/K", "temperature", "K"),
        ("T", "temperature", None),
        ("p (bar)", "pressure", "bar"),
        ("Pressure (psig)", "pressure", None),
        ("λ / nm", "wavelength", "nm"),
        ("λ / W m-1 K-1", "thermal_conductivity", "W/(m·K)"),
        ("[NaCl] / mM", "salinity", "mmol/L"),
        ("m.p. (°C)", "melting_point", "°C"),
        ("Tm (K)", "melting_point", "K"),
        ("Melting temperature / K", "melting_point", "K"),
        ("T_g/°C", "glass_transition", "°C"),
        ("ρ / g·cm⁻³", "density", "g/cm³"),
        ("ρ / 10³ kg m-3", None, None),
        ("density / 10³ kg m-3", "density", None),
        ("Measured viscosity at 40 °C (cP)", "viscosity", "mPa·s"),
        ("viscosity_Pa_s", "viscosity", "Pa·s"),
        ("ν (cSt)", "viscosity", "mm²/s"),
        ("Cp / J K-1 mol-1", "heat_capacity", "J/(mol·K)"),
        ("nD20", "refractive_index", ""),
        ("σ / mS cm-1", "conductivity", "mS/cm"),
        ("σ / mN m-1", "surface_tension", "mN/m"),
        ("t / min", None, None),
        ("log viscosity", None, None),
        ("density_kg_m3_low", None, None),
        ("Notes", None, None),
    ],
)
def test_headers(header, role, unit):
    assert meaning(header) == (role and Meaning(role, unit))


def test_a_header_may_state_its_temperature():
    headers = (
        "η at 40 °C",
        "nD20",
        "density (293.15 K)",
        "density / kg m-3",
        "Cp (J mol-1 K-1)",
        "Cp / J mol−1K−1",
    )
    assert list(map(stated_temperature, headers)) == [313.15, 293.15, 293.15, None, None, None]


@pytest.mark.parametrize(
    ("cell", "low", "high"),
    [
        ("<-20", -INF, -20),
        ("< −20", -INF, -20),
        ("≥300", 300, INF),
        ("45-47", 45, 47),
        ("45,5 – 47", 45.5, 47),
        ("-20 to -15", -20, -15),
        ("~45", 45, 45),
        ("52 ± 1", 52, 52),
        ("1.4271(3)", 1.4271, 1.4271),
        ("180 (dec.)", 180, 180),
        ("1\u202f436,5", 1436.5, 1436.5),
        ("1.436,5", 1436.5, 1436.5),
        ("1.2×10³", 1200, 1200),
        ("1,2E-3", 0.0012, 0.0012),
        *((blank, NAN, NAN) for blank in ("n.d.", "N/A", "", "–", None, NAN)),
    ],
)
def test_cells(cell, low, high):
    assert read_value(cell) == pytest.approx((low, high, "", False), nan_ok=True)


@pytest.mark.parametrize(
    "cell", ["liquid", "145-7", "1.2.3", "2024-03-15", "10³", "1e999", "#DIV/0!", True, INF]
)
def test_unreadable_cells_give_no_number(cell):
    assert read_value(cell).unreadable


@given(st.floats(-1e9, 1e9), st.sampled_from(".,"))
def test_any_number_reads_back(number, mark):
    assert read_value(repr(number).replace(".", mark), mark).low == number


@given(st.text("0123456789.,-+eE<> '×^⁻³°C()±"))
def test_any_cell_gives_ordered_ends_or_none(text):
    value = read_value(text)
    assert value.low <= value.high or (math.isnan(value.low) and math.isnan(value.high))


@pytest.mark.parametrize(
    ("column", "other", "first"),
    [
        (["1,234", "2,5"], "", 1.234),
        (["1,234", "2.5"], "", 1234),
        (["1,234", "3"], "25,5", 1.234),
        (["1.234", "3"], "", 1.234),
    ],
)
def test_the_table_settles_its_decimal_mark(column, other, first):
    assert read_numbers(pd.DataFrame({"x": column, "y": other}), "x")[0] == first


@pytest.mark.parametrize(("cell", "other", "with_comma"), [("1,234", "25", 1.234), ("1.234", "25,5", 1234)])
def test_an_open_decimal_mark_is_a_question(cell, other, with_comma):
    table = pd.DataFrame({"x": [cell], "y": [other]})
    with pytest.raises(Question, match=cell):
        read_numbers(table, "x")
    assert read_numbers(table, "x", "comma")[0] == with_comma


@pytest.mark.parametrize(
    ("role", "unit", "value", "expected"),
    [
        ("temperature", "°F", 212, 373.15),
        ("pressure", "atm", 1, 0.101325),
        ("wavelength", "Å", 5893, 589.3),
        ("viscosity", "P", 1, 100),
        ("viscosity", "mm²/s", 10, 15),
        ("heat_capacity", "J/(g·K)", 1.5, 600),
        ("conductivity", "mS/cm", 4, 0.4),
        ("cmc", "g/L", 2, 5),
        ("co2_solubility", "mol %", 5, 0.05),
    ],
)
def test_conversions(role, unit, value, expected):
    assert converted(np.array([value], float), unit, role, BRIDGES) == pytest.approx(expected)


def test_every_listed_unit_is_found_as_itself_and_converts():
    assert set(UNITS) == set(QUANTITIES)
    for role, units in UNITS.items():
        assert [find_unit(unit, role) for unit in units] == list(units)
        assert all(converted(np.ones(1), unit, role, BRIDGES) > 0 for unit in units)


def test_a_cell_may_bring_its_own_unit():
    read = read_quantity(pd.DataFrame({"T": ["25 °C", "300K", "5 kg", ""]}), "T", "temperature", Answers())
    assert read.low == pytest.approx([298.15, 300, NAN, NAN], nan_ok=True)
    assert read.unreadable.tolist() == [False, False, True, False]


def test_a_missing_unit_is_a_question():
    table = pd.DataFrame({"T": ["300"]})
    with pytest.raises(Question, match="unit"):
        read_quantity(table, "T", "temperature", Answers())
    assert read_quantity(table, "T", "temperature", Answers(units={"temperature": "C"})).low == 573.15


def test_a_vaguely_named_temperature_is_a_question():
    table = pd.DataFrame(columns=["Bath temp. (°C)", "Melting temperature / K", "Template"])
    with pytest.raises(Question) as asked:
        quantity_columns(table, ["temperature"], Answers())
    assert asked.value.choices == ("Bath temp. (°C)", "none")
    said = Answers({"temperature": "Bath temp. (°C)"})
    assert column_unit("Bath temp. (°C)", "temperature", said) == "°C"


def test_two_temperatures_are_a_question():
    table = pd.DataFrame({"T / K": [300], "Temp (°C)": [80]})
    with pytest.raises(Question, match="Which column"):
        quantity_columns(table, ["temperature"], Answers())
    assert quantity_columns(table, ["temperature"], Answers({"temperature": "none"})) == {}


@pytest.mark.parametrize(
    ("table", "expected"),
    [
        ({"Name": ["bmim Cl"], "SMILES": ["CCCCn1cc[n+](C)c1.[Cl-]"]}, {"salt": "SMILES"}),
        ({"Sample": ["A-1"], "what": ["[C4mim]Cl"]}, {"salt": "what"}),
        ({"IL": ["1"], "Cation": ["C4mim"], "Anion": ["Cl"]}, {"cation": "Cation", "anion": "Anion"}),
        ({"SMILES": ["x"], "Cation": ["aromatic"], "Anion": ["halide"]}, {"salt": "SMILES"}),
        ({"salt": ["x"], "cation_smiles": ["y"], "anion_smiles": ["z"]}, {"salt": "salt"}),
    ],
)
def test_the_column_of_salts(table, expected):
    assert structure_columns(pd.DataFrame(table), Answers(), None) == expected


def test_columns_of_different_salts_are_a_question():
    with pytest.raises(Question) as asked:
        structure_columns(pd.DataFrame({"before": ["[C4mim]Cl"], "after": ["[C4mim][PF6]"]}), Answers(), None)
    assert asked.value.choices == ("before", "after")
