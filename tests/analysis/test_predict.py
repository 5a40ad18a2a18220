import numpy as np
import pandas as pd
import pytest

from core import predict
from core.analysis import row_salts
from core.analysis.estimates import Estimates
from core.chem.ion import Ion
from core.errors import InputError
from core.features.pairs import Pairs
from core.names.reader import read_salts
from core.properties import PROPERTIES, Conditions
from core.tables.read import read_table

SALT = "[C4mim][NTf2]"


def test_a_textbook_salt_has_every_column():
    row = predict(SALT).iloc[0]
    for entry in PROPERTIES.values():
        assert {entry.column + end for end in ("", "_low", "_high", "_domain", "_measured")} <= set(row.index)
    assert row["density_kg_m3"] == pytest.approx(1436, rel=0.01)
    assert row["viscosity_mPa_s_low"] < 50 < row["viscosity_mPa_s_high"]
    assert (row["problem"], row["probably_solid"]) == ("", False)
    assert np.isnan(row["cmc_mM"]) and row["cmc_mM_domain"] == "not applicable"


def test_a_solid_is_marked_until_it_melts():
    result = predict("[N4444]Br", "viscosity", temperature_K=[298.15, 480])
    assert result["probably_solid"].tolist() == [True, False]


@pytest.mark.parametrize("count", [2, 9])
def test_repeated_rows_equal_single_predictions(count):
    """Two salts are predicted as a map of their ions, and nine with no ion in common as a list."""
    anions = ["Cl", "Br", "I", "BF4", "PF6", "NTf2", "OTf", "OAc", "SCN"][:count]
    texts = [f"[C{n + 2}mim][{anion}]" for n, anion in enumerate(anions)][::-1] * 2
    kelvins = np.linspace(290, 360, len(texts))
    direct = Estimates(Pairs.of_salts(read_salts(texts)))
    result = predict(texts, "viscosity", temperature_K=kelvins)
    assert result["viscosity_mPa_s"].to_numpy() == pytest.approx(
        direct.at("viscosity", Conditions(kelvins)).value, rel=1e-4
    )
    assert result["liquid_chance"].to_numpy() == pytest.approx(direct.liquid_chance(kelvins), abs=1e-4)


def test_any_spelling_of_a_salt_gives_one_row():
    cation = "CCCCn1cc[n+](C)c1"
    texts = [
        f"{cation}.F[P-](F)(F)(F)(F)F",
        f"F[P-](F)(F)(F)(F)F.{cation}",
        "bmim PF6",
        f"{cation}.O=S(=O)([O-])[O-]",
    ]
    result = predict(texts, "melting_point").drop(columns="salt")
    assert len(result[:3].drop_duplicates()) == 1 and result["problem"][0] == ""
    assert "charges" in result["problem"][3]


def test_one_unreadable_row_among_forty():
    texts = [f"[C{n % 10 + 2}mim][BF4]" for n in range(40)]
    result = predict([*texts[:17], "CCCCN(C)(C)C.[Cl-]", *texts[18:]], "density")
    assert np.flatnonzero(result["problem"] != "").tolist() == [17] and "[N+]" in result["problem"][17]
    expected = predict(texts, "density")["density_kg_m3"].mask(result.index == 17)
    assert result["density_kg_m3"].to_numpy() == pytest.approx(expected, nan_ok=True, rel=1e-5)


def test_each_bad_row_has_its_own_reason():
    lines = [
        "salt,T/°C",
        "[BMP][NTf2],25",
        "[Na+].[Cl-],25",
        ",25",
        *(f"{SALT},{t}" for t in ("hot", "900", "20-30", "25,5")),
    ]
    result = predict(read_table("\n".join(lines)), "density")
    causes = ["C4mpyr", "no organic ion", "Nothing", "hot", "between", "single number", "more cells"]
    assert all(cause in problem for cause, problem in zip(causes, result["problem"], strict=True))
    assert result["density_kg_m3"].isna().all()


def test_her_columns_and_index_are_untouched():
    hers = pd.DataFrame(
        {"id": ["007", "1"], "salt": [SALT, None], "density_kg_m3": [1, 2], "problem": "no"}, ["b", "b"]
    )
    before = hers.copy()
    result = predict(hers, "density")
    pd.testing.assert_frame_equal(result.iloc[:, :4], before)
    pd.testing.assert_frame_equal(hers, before)
    assert result["density_kg_m3_ilscreen"].iloc[0] > 1000 and result["problem_ilscreen"].iloc[1]


def test_ions_in_two_columns_and_units_in_headers():
    table = read_table("Kation;Anion;T / °C;p / bar\nC4mim;NTf2;40,5;200\nC4mim;NTf2;;\nCl;C4mim;25;1\n")
    result = predict(table, "density", temperature_K=300)
    plain = predict(SALT, "density", temperature_K=[313.65, 300], pressure_MPa=[20, 0.1])
    assert result["density_kg_m3"][:2].tolist() == plain["density_kg_m3"].tolist()
    assert result["problem"][2].startswith("Cation:")


def test_a_missing_unit_is_asked_only_where_it_matters():
    table = pd.DataFrame({"salt": [SALT], "pressure": [10]})
    assert predict(table, "melting_point")["problem"][0] == ""
    with pytest.raises(InputError, match=r'units=\{"pressure"'):
        predict(table, "density")
    assert predict(table, "density", units={"pressure": "bar"})["pressure_MPa"][0] == 1


def test_no_salts_give_no_rows():
    assert list(predict([], "cmc").columns) == list(predict(SALT, "cmc").columns)


@pytest.mark.parametrize(
    "arguments",
    [
        {"properties": "colour"},
        {"temperature_K": 25},
        {"temperature_K": [300] * 3},
        {"units": {"pressure": "kg"}},
    ],
)
def test_bad_arguments(arguments):
    with pytest.raises(InputError):
        predict([SALT, SALT], **arguments)


@pytest.mark.parametrize(
    ("columns", "cation"),
    [
        (["salt"], lambda n: f"{'C' * n}[N+](C)(CCl)CCBr"),
        (["salt"], lambda n: f"N{n},23,24,25"),
        (["cation", "anion"], lambda n: f"N{n},23,24,25"),
    ],
)
def test_too_many_new_ions_are_refused_before_all_are_read(monkeypatch, columns, cation):
    cations, solved, solve = [cation(n) for n in range(10, 30)], [], Ion.from_mol
    cells = {"salt": [f"{text}.[Cl-]" for text in cations], "cation": cations, "anion": "Cl"}
    table = pd.DataFrame(cells)[columns]
    monkeypatch.setattr(row_salts, "MAX_NEW_IONS", 3)
    assert (predict(table[:3], "melting_point")["problem"] == "").all()
    monkeypatch.setattr(Ion, "from_mol", lambda mol: solved.append(mol) or solve(mol))
    with pytest.raises(InputError, match="not in the library"):
        predict(table)
    assert 3 < len(solved) < len(table)


@pytest.mark.measurements
def test_a_cas_number_and_its_measured_value():
    row = predict("174899-83-3", "density").iloc[0]
    assert row["cation_smiles"] == "CCCCn1cc[n+](C)c1"
    assert row["density_kg_m3_measured"] == pytest.approx(1436, abs=3)
    assert row["density_kg_m3"] != row["density_kg_m3_measured"]
