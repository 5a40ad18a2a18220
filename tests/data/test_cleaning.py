"""Each rule on a few invented rows, beside rows that it must leave alone."""

import numpy as np
import pandas as pd
import pytest

from core.chem.salt import Salt
from core.data.cleaning import judged, kept
from core.properties import CONDITIONS, PROPERTIES

NTF2 = "O=S(=O)([N-]S(=O)(=O)C(F)(F)F)C(F)(F)F"
BMIM, HMIM = f"CCCCn1cc[n+](C)c1.{NTF2}", f"CCCCCCn1cc[n+](C)c1.{NTF2}"
SDS = "CCCCCCCCCCCCOS(=O)(=O)[O-].[Na+]"
DECYL_TMA = "CCCCCCCCCC[N+](C)(C)C"
OLEATE = r"CCCCCCCC/C=C\CCCCCCCC(=O)[O-].[Na+]"
KELVINS = np.arange(293.15, 344, 10)
DENSITY = 1440 - 0.95 * (KELVINS - 293.15)
VISCOSITY = np.array([62.0, 40, 28, 20, 15, 12])


def series(label, value, temperature_K=298.15, **more):
    defaults = {column: condition.default for column, condition in CONDITIONS.items()}
    texts = {"smiles": BMIM, "name": "", "reference": "", "note": "", "source": "melting_ilthermo.csv"}
    unstated = {"stated_mass": np.nan, "additive_M": np.nan}
    given = {"set": label, "value": np.atleast_1d(value).astype(float), "temperature_K": temperature_K}
    return pd.DataFrame(defaults | texts | unstated | given | more)


def judge(key, *sets, **evidence):
    witnesses = {other: kept(judge(other, *rows)) for other, rows in evidence.items()}
    return judged(pd.concat(sets, ignore_index=True), PROPERTIES[key], witnesses)


def verdicts(key, *sets, **evidence):
    """The rules that dropped rows of each set."""
    rows = judge(key, *sets, **evidence)
    return (
        rows[rows["dropped"] != ""]
        .groupby("set")["dropped"]
        .agg(lambda rules: "+".join(set(rules)))
        .to_dict()
    )


def test_a_density_in_grams_per_millilitre_is_converted():
    rows = judge("density", series("a", DENSITY / 1000, KELVINS))
    assert rows["value"].to_numpy() == pytest.approx(DENSITY)
    assert set(rows["repaired"]) == {"unit slip"}
    assert set(rows["dropped"]) == {""}


def test_a_second_printing_counts_once():
    first, again = series("a", VISCOSITY, KELVINS), series("b", VISCOSITY, KELVINS)
    rounded = series("c", VISCOSITY * 1.001, KELVINS.round(), source="other.csv")
    independent = series("d", VISCOSITY * 1.04, KELVINS, source="other.csv")
    assert verdicts("viscosity", first, again, rounded, independent) == {"b": "repeat", "c": "copy"}


def test_one_series_under_two_salts():
    first = series("a", VISCOSITY, KELVINS)
    twin = series("b", VISCOSITY, KELVINS, smiles=HMIM)
    assert verdicts("viscosity", first, twin) == dict.fromkeys("ab", "filed under two salts")
    assert verdicts("viscosity", first, twin.assign(source="other.csv")) == {"b": "filed under two salts"}


def test_a_twin_is_known_through_rounding_but_a_close_curve_is_none():
    first = series("a", [107.43, 81.38, 63.36, 50.31, 40.69, 33.42], KELVINS)
    other = {"smiles": HMIM, "source": "other.csv"}
    rounded = series("b", [107.4, 81.4, 63.4, 50.3, 40.7, 33.4], KELVINS, **other)
    close = series("b", [107.65, 81.53, 63.29, 50.19, 40.61, 33.36], KELVINS, **other)
    assert verdicts("viscosity", first, rounded) == {"b": "filed under two salts"}
    assert verdicts("viscosity", first, close) == {}


def test_a_paper_that_fails_every_check_loses_its_unchecked_salts():
    def density(label, carbons, value, reference="Poor (2002)"):
        return series(label, value, smiles=f"{'C' * carbons}n1cc[n+](C)c1.{NTF2}", reference=reference)

    light, lighter, lone = density("a", 2, 1000), density("b", 3, 990), density("lone", 4, 1436)
    elsewhere = density("elsewhere", 6, 1372, "Good (2010)")
    impossible = dict.fromkeys("ab", "impossible packing")
    assert verdicts("density", light, lighter, lone, elsewhere) == impossible | {"lone": "discredited paper"}
    assert verdicts("density", light, lone) == {"a": "impossible packing"}
    assert verdicts("density", light, lighter, lone, elsewhere, density("borne out", 6, 1370)) == impossible
    assert verdicts("density", *(rows.assign(reference="") for rows in (light, lighter, lone))) == impossible


def test_a_hydrogen_is_still_mostly_frozen_when_hot():
    assert verdicts("heat_capacity", series("a", 690, 500)) == {}
    assert verdicts("heat_capacity", series("a", 900, 500)) == {"a": "impossible heat capacity"}


def test_a_series_that_thickens_on_heating_goes():
    assert verdicts("viscosity", series("a", VISCOSITY[::-1], KELVINS)) == {"a": "impossible slope"}


@pytest.mark.parametrize("factor", [10, 0.1])
@pytest.mark.parametrize("place", [1, 2, 3, 4])
def test_a_spike_goes_and_its_neighbours_stay(place, factor):
    spike = np.arange(6) == place
    rows = judge("viscosity", series("a", np.where(spike, factor, 1) * VISCOSITY, KELVINS))
    assert list(rows["dropped"]) == list(np.where(spike, "stray point", ""))


def test_laboratories_are_compared_between_each_others_temperatures():
    a, b = series("a", DENSITY, KELVINS), series("b", DENSITY - 2, KELVINS + 3)
    far = series("far", DENSITY * 1.06, KELVINS + 5)
    assert verdicts("density", a, b, far) == {"far": "outvoted"}
    assert verdicts("density", a, far) == {"a": "contradicted", "far": "contradicted"}
    assert verdicts("density", a, b) == {}


def test_series_that_share_no_conditions_are_not_compared():
    assert verdicts("viscosity", series("a", VISCOSITY, KELVINS), series("cold", 5000, 240)) == {}


@pytest.mark.parametrize(
    ("key", "fine", "impossible", "rule"),
    [
        ("density", 1436, 2000, "impossible packing"),
        ("density", 1436, 1000, "impossible packing"),
        ("heat_capacity", 567, 1000, "impossible heat capacity"),
        ("conductivity", 0.4, 0, "impossible value"),
        ("melting_point", 268, 187, "glass filed as melting"),
    ],
)
def test_physical_bounds(key, fine, impossible, rule):
    evidence = {"glass_transition": [series("g", 185, smiles=HMIM)]}
    assert verdicts(key, series("a", fine), **evidence) == {}
    assert verdicts(key, series("a", impossible), **evidence) == {"a": rule}


def test_a_conductivity_in_millisiemens_is_beyond_the_walden_line():
    viscosity = [series("v", VISCOSITY, KELVINS)]
    assert verdicts("conductivity", series("a", 0.4), viscosity=viscosity) == {}
    assert verdicts("conductivity", series("a", 4), viscosity=viscosity) == {"a": "beyond the Walden line"}


def test_phases_are_told_apart_by_other_properties_of_the_same_salt():
    glass = [series("g", 215)]
    assert verdicts("melting_point", series("a", 218), glass_transition=glass) == {
        "a": "glass filed as melting"
    }
    assert verdicts("melting_point", series("a", 218, smiles=HMIM), glass_transition=glass) == {}
    melting = [series("m", 400)]
    assert verdicts("glass_transition", series("a", 398), melting_point=melting) == {
        "a": "melting filed as glass"
    }
    assert verdicts("density", series("a", 1436), melting_point=melting) == {"a": "too cold to be liquid"}
    flowing = [series(str(n), VISCOSITY * n, KELVINS) for n in (1, 1.02, 1.04)]
    assert verdicts("melting_point", series("a", 352), viscosity=flowing) == {"a": "liquid far below it"}
    assert verdicts("melting_point", series("a", 352), viscosity=flowing[:2]) == {}


def test_labels_that_contradict_the_structure():
    right = series("a", 8.2, smiles=SDS, name="Sodium dodecyl sulfate", stated_mass=288.4)
    misnamed = series("b", 2.1, smiles=SDS, name="Sodium tetradecyl sulfate")
    heavier = series("c", 4.3, smiles=SDS, stated_mass=302.4)
    assert verdicts("cmc", right, misnamed, heavier) == {
        "b": "name contradicts structure",
        "c": "mass contradicts structure",
    }


@pytest.mark.parametrize(
    ("drawn", "name", "mass", "meant"),
    [
        (SDS[1:], "SODIUM DODECYL SULFATE", 288.4, SDS),
        ("CC" + SDS, "sodium lauryl sulfate", 288.4, SDS),
        (f"{DECYL_TMA}.[Cl-]", "decyltrimethylammonium bromide", 280.3, f"{DECYL_TMA}.[Br-]"),
        (OLEATE.replace("CC(=O)", "C(=O)"), "sodium oleate", 304.4, OLEATE),
        (OLEATE[1:], "sodium oleate", 304.4, OLEATE),
    ],
)
def test_a_name_and_a_mass_that_agree_mend_the_structure(drawn, name, mass, meant):
    row = judge("cmc", series("a", 8, smiles=drawn, name=name, stated_mass=mass)).iloc[0]
    salt = Salt.from_smiles(meant)
    assert (row["cation"], row["anion"]) == (salt.cation.smiles, salt.anion.smiles)
    assert (row["repaired"], row["dropped"]) == ("chain or halide miswritten", "")


@pytest.mark.parametrize(
    ("drawn", "name", "mass"),
    [
        (SDS, "sodium dodecyl sulfate", 302.4),
        (SDS, "sodium tetradecyl sulfate", 288.4),
        (SDS, "sodium tetradecyl sulfate", 302.4),
        ("CCCCCC(CCCC)OS(=O)(=O)[O-].[Na+]", "sodium undecyl 6 sulfate", 274.4),
    ],
)
def test_one_label_alone_or_a_branched_chain_mends_nothing(drawn, name, mass):
    row = judge("cmc", series("a", 8, smiles=drawn, name=name, stated_mass=mass)).iloc[0]
    assert row["repaired"] == ""
    assert "contradicts structure" in row["dropped"]


def test_an_ion_is_corrected_only_where_it_is_known_to_be_misdrawn():
    salt = "CCn1cc[n+](C)c1.[O-]C(=O)c1ncc[nH]1"
    sets = (series("a", 1100, smiles=salt, source=file) for file in ("density_ilthermo.xlsx", "other.csv"))
    rows = judge("density", *sets)
    assert list(rows["anion"]) == ["c1c[n-]cn1", Salt.from_smiles(salt).anion.smiles]
    assert list(rows["repaired"]) == ["another ion drawn", ""]


@pytest.mark.parametrize(
    ("additive", "molar", "salinity"),
    [
        ("", np.nan, 0),
        ("[Na+].[Cl-]", 0.1, 0.1),
        ("[O-]S(=O)(=O)[O-].[Na+].[Na+].", 0.1, 0.2),
        ("[Cl-].[Cl-].[Ca+2]", 0.1, None),
        ("c1ccccc1", 0.1, None),
        ("[Na+].[Cl-]", np.nan, None),
    ],
)
def test_added_salt_becomes_its_sodium_chloride_equivalent(additive, molar, salinity):
    row = judge("cmc", series("a", 1.5, smiles=SDS, note=additive, additive_M=molar)).iloc[0]
    assert (row["dropped"], row["salinity_M"]) == (
        ("other additive", 0) if salinity is None else ("", salinity)
    )
    assert row["anion"] == Salt.from_smiles(SDS).anion.smiles


def test_a_replicate_off_tenfold_goes():
    rows = judge("cmc", series("a", [8.1, 8.2, 8.3, 82], smiles=SDS))
    assert list(rows["dropped"]) == ["", "", "", "stray replicate"]
