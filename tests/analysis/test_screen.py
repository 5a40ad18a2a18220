import numpy as np
import pandas as pd
import pytest

from core import predict, screen
from core.analysis.screening.criteria import PRESETS
from core.errors import InputError
from core.models.storage import models_version

NAMES = ["cation_smiles", "anion_smiles"]


def salts(table):
    return set(zip(table["cation"], table["anion"], strict=True))


def best(table, column):
    return table[f"{column}_measured"].fillna(table[column])


def test_with_no_criteria_every_pair_has_the_values_that_predict_gives():
    table = screen(["viscosity", "glass_transition"], ions="common", temperature_K=320)
    assert len(table) == table["cation_smiles"].nunique() * table["anion_smiles"].nunique() > 1000
    assert not table.columns.str.endswith("_measured").any()
    sample = table.iloc[::97].reset_index(drop=True)
    texts = list(sample["cation_smiles"] + "." + sample["anion_smiles"])
    alone = predict(texts, ["viscosity", "glass_transition"], temperature_K=320)
    pd.testing.assert_frame_equal(sample, alone[sample.columns], rtol=1e-5, check_dtype=False)


def test_a_pair_with_no_carbon_or_no_meaning_is_left_empty():
    table = screen(["melting_point", "cmc"], cations=["[Na+]", "C2mim"], anions=["Cl", "C12SO4"])
    assert table["melting_point_K"].isna().tolist() == [True, False, False, False]
    assert table["cmc_mM"].isna().tolist() == [True, False, True, False]
    passing = screen(where="cmc>0", cations=["[Na+]", "C2mim"], anions=["Cl", "C12SO4"], include_outside=True)
    assert salts(passing) == {("Na", "C12SO4"), ("C2mim", "C12SO4")}


def test_what_passes_is_what_a_plain_filter_of_the_predictions_keeps():
    everything = screen("density", "viscosity>0", ions="common", include_outside=True, temperature_K=330)
    viscosity, density = best(everything, "viscosity_mPa_s"), best(everything, "density_kg_m3")
    where = ["viscosity<25", "density=1100..1400"]
    found = screen(where=where, ions="common", include_outside=True, temperature_K=330, near_misses=True)
    passing = found[found["missed"] == ""]
    surely = (viscosity < 24.99) & density.between(1100.1, 1399.9)
    perhaps = (viscosity < 25.01) & density.between(1099.9, 1400.1)
    assert set() < salts(everything[surely]) <= salts(passing) <= salts(everything[perhaps])
    assert found["chance"].is_monotonic_decreasing
    thick, other = (found[found["missed"] == key] for key in ("viscosity", "density"))
    assert len(thick) and (best(thick, "viscosity_mPa_s") > 24.99).all() and (thick["chance"] <= 0.5).all()
    assert len(other) and (best(other, "viscosity_mPa_s") < 25.01).all()
    assert set(found["criteria"]) == {"viscosity<25, density=1100..1400"}
    assert set(found["model_version"]) == {models_version()}


def test_a_range_that_is_the_90_percent_interval_has_a_chance_of_90_percent():
    ions = {"cations": "CCCCCCCn1cc[n+](CCCCCOC)c1", "anions": "FSI"}
    low, high = screen("density", **ions).loc[0, ["density_kg_m3_low", "density_kg_m3_high"]]
    assert screen(where=f"density={low}..{high}", **ions)["chance"].item() == pytest.approx(0.9, abs=0.002)


def test_pairs_outside_the_domain_are_left_out_unless_asked_for():
    usual, asked = (screen(where="cytotoxicity>1", ions="common", include_outside=on) for on in (False, True))
    assert "outside" in set(asked["cytotoxicity_ec50_uM_domain"])
    assert "outside" not in set(
        usual["cytotoxicity_ec50_uM_domain"][usual.filter(like="_measured").isna().all(axis=1)]
    )


def test_own_ions_join_the_library_in_tiles_of_their_own():
    new = {"cations": "CCCCCCCn1cc[n+](CCCCCOC)c1", "anions": "CCCCCCCOCCC(F)C(=O)[O-]"}
    where = {"where": "melting_point<600", "include_outside": True}
    chosen = screen(**where, **new, ions="common", cation_families="pyridinium", anion_families="halide")
    alone = screen(**where, **new)
    assert len(chosen) == chosen["cation"].nunique() * 4 and chosen["cation"].str.contains("py").sum() >= 8
    pd.testing.assert_frame_equal(chosen.merge(alone[NAMES]), alone, atol=2e-4)


def test_a_varied_list_has_no_homologues():
    ions = {"cations": [f"C{n}mim" for n in range(2, 9)] + ["C4mpyr"], "anions": ["NTf2", "FSI"]}
    table = screen(where="liquid", varied=True, **ions)
    assert sorted(zip(table["cation"].str[2:], table["anion"], strict=True)) == [
        (head, anion) for head in ("mim", "mpyr") for anion in ("FSI", "NTf2")
    ]


def test_the_top_is_the_head_of_the_whole_list_and_an_empty_list_keeps_its_columns():
    whole = screen(where="liquid", ions="common")
    pd.testing.assert_frame_equal(screen(where="liquid", ions="common", top=7), whole.head(7))
    nothing = screen(where="liquid, protic, aprotic", ions="common")
    assert nothing.empty and list(nothing.columns) == list(whole.columns)


def test_the_wavelength_moves_the_index():
    ions = {"cations": "C4mim", "anions": "N(CN)2", "temperature_K": 296.15}
    green, yellow = (screen("refractive_index", wavelength_nm=nm, **ions) for nm in (532, None))
    assert 0.002 < (green["refractive_index"] - yellow["refractive_index"]).item() < 0.007


@pytest.mark.parametrize("preset", PRESETS)
def test_each_preset_finds_some_common_salts_and_not_most(preset):
    assert 3 <= len(screen(preset=preset, ions="common")) < 300


def test_what_is_given_overrules_a_preset():
    table = screen(where="viscosity<500", preset="co2-capture", pressure_MPa=2, ions="common", top=1).iloc[0]
    assert "viscosity<500" in table["criteria"] and "viscosity<100" not in table["criteria"]
    assert (table["temperature_K"], table["pressure_MPa"]) == (313.15, 2)


@pytest.mark.measurements
def test_a_measured_value_decides_but_does_not_replace_the_prediction():
    table = screen(where="melting_point<650", ions="common").dropna(subset="melting_point_K_measured")
    gap = table["melting_point_K"] - table["melting_point_K_measured"]
    row = table.loc[gap.idxmax()]
    limit = row["melting_point_K"] - gap.max() / 2
    ions = {"cations": row["cation_smiles"], "anions": row["anion_smiles"]}
    assert screen(where=f"melting_point<{limit}", **ions)["melting_point_K"].item() > limit
    assert screen(where=f"melting_point>{limit}", **ions).empty


@pytest.mark.measurements
def test_sold_commercially():
    found = salts(screen(where="commercial", ions="common"))
    assert ("C4mim", "PF6") in found and len(found) < 500


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({}, "Name a property"),
        ({"where": "viscosity"}, "no limit"),
        ({"where": "liquid", "top": 0}, "above zero"),
        ({"properties": "density", "top": 5}, "no ranking"),
        ({"properties": "density", "temperature_K": 25}, "temperature must be"),
        ({"properties": "density", "temperature_K": np.array([300, 310])}, "one value"),
        ({"properties": "density", "cations": ["C4mim", "Cl"]}, "Cation 2"),
        ({"properties": "density", "cations": []}, "No cation"),
        ({"properties": "density", "anion_families": "halides"}, "no anion family"),
        ({"properties": "density", "ions": "some"}, "no set of ions"),
        ({"preset": "glue"}, "no preset"),
    ],
)
def test_refusals_name_the_cause(arguments, cause):
    with pytest.raises(InputError, match=cause):
        screen(**arguments)
