import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.data.literature import Literature
from core.properties import CONDITIONS, PROPERTIES, Conditions


def series(label, value, cation="A", **more):
    defaults = {column: condition.default for column, condition in CONDITIONS.items()}
    given = {"cation": cation, "anion": "X", "series": label, "reference": label, "repaired": ""}
    return pd.DataFrame(
        defaults | given | {"source": "density_ilbert.csv", "value": np.atleast_1d(value)} | more
    )


def literature(key, *sets):
    return Literature(pd.concat(sets, ignore_index=True), PROPERTIES[key])


def value(found, **conditions):
    return found.at(["A"], ["X"], Conditions(**conditions))["value"].item()


def arrhenius(kelvin, megapascal=0.1):
    return 1e-3 * np.exp(3200 / kelvin + 0.012 * megapascal)


GRID_T, GRID_P = (axis.ravel() for axis in np.meshgrid([290.0, 310, 330], [0.1, 20, 50]))
VISCOSITY = literature(
    "viscosity", series("a", arrhenius(GRID_T, GRID_P), temperature_K=GRID_T, pressure_MPa=GRID_P)
)


@given(st.floats(290, 330), st.one_of(st.just(0.1), st.floats(0.3, 50)))
def test_inside_a_series_the_law_that_made_it_comes_back(kelvin, megapascal):
    found = value(VISCOSITY, temperature_K=kelvin, pressure_MPa=megapascal)
    assert found == pytest.approx(arrhenius(kelvin, megapascal))


@pytest.mark.parametrize("conditions", [{"temperature_K": 289}, {"temperature_K": 331}, {"pressure_MPa": 51}])
def test_nothing_is_extrapolated(conditions):
    assert np.isnan(value(VISCOSITY, **conditions))


def test_a_rounded_temperature_is_the_same_temperature():
    assert value(literature("density", series("a", 1400.0, temperature_K=298.0))) == 1400


def test_nothing_is_interpolated_across_a_wide_gap_or_between_laboratories():
    wide = literature("viscosity", series("a", [90.0, 5], temperature_K=[280, 380]))
    apart = literature(
        "viscosity", series("a", 60.0, temperature_K=293), series("b", 40.0, temperature_K=303)
    )
    assert np.isnan(value(wide))
    assert np.isnan(value(apart))


@pytest.mark.parametrize(
    ("key", "elsewhere"),
    [
        ("density", {"pressure_MPa": 10}),
        ("refractive_index", {"wavelength_nm": 633}),
        ("cmc", {"salinity_M": 0.001}),
        ("co2_solubility", {"pressure_MPa": 0.15}),
    ],
)
def test_a_value_shows_only_at_its_own_conditions(key, elsewhere):
    here, there = literature(key, series("a", 0.5)), literature(key, series("a", 0.5, **elsewhere))
    assert value(here) == value(there, **elsewhere) == 0.5
    assert np.isnan(value(here, **elsewhere))
    assert np.isnan(value(there))


def test_a_row_with_no_stated_temperature_is_not_shown():
    unstated = series("a", 8.0, repaired="room temperature assumed")
    assert np.isnan(value(literature("cmc", unstated, series("b", 2.0, cation="B"))))


def test_the_consensus_is_the_median_laboratory_whatever_the_conditions_that_do_not_matter():
    found = literature("melting_point", series("a", 280.0), series("b", 266.0), series("c", 268.0))
    row = found.at(["A"], ["X"], Conditions(400, 50)).iloc[0]
    assert tuple(row) == (268, "c and 2 more")


def test_rows_keep_their_order_and_their_own_conditions():
    found = literature(
        "density",
        series("a", [1400.0, 1390], temperature_K=[300, 310]),
        series("b", 1100.0, cation="B", temperature_K=300, reference=""),
    )
    rows = found.at(["B", "", "A", "A", "B"], ["X"] * 5, Conditions(np.array([300, 300, 310, 300, 310])))
    np.testing.assert_allclose(rows["value"], [1100, np.nan, 1390, 1400, np.nan])
    assert list(rows["reference"]) == ["Compiled by Qiu et al. (2025)", "", "a", "a", ""]
    assert found.everything(Conditions(310)).to_numpy().tolist() == [["A", "X", 1390, "a"]]
    assert found.at([], [], Conditions()).empty
