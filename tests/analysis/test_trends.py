from dataclasses import replace

import numpy as np
import pytest

from core.analysis.predict import predict
from core.analysis.trends import Series, along_chain, along_condition, matching_chain, optics, salt_chains
from core.figures.numbers import Units
from core.figures.trends import Axes, trend_figure, trend_table
from core.names.reader import read_salt
from core.properties import PROPERTIES, WAVELENGTH, Conditions, T

INDEX, DENSITY = PROPERTIES["refractive_index"], PROPERTIES["density"]
SWEEPS = [(entry, column) for entry in PROPERTIES.values() for column in entry.conditions]


@pytest.fixture(scope="module")
def series():
    salt = read_salt("[C4mim][NTf2]")
    return Series(salt, salt_chains(salt)[0])


def test_the_chain_curve_equals_each_homologue_predicted_alone(series):
    rows = along_chain(series, DENSITY, Conditions(320))
    alone = predict([f"[C{n}mim][NTf2]" for n in range(1, 19)], "density", temperature_K=320)
    assert series.label == "[Cnmim][NTf2]"
    np.testing.assert_allclose(rows["predicted"], alone["density_kg_m3"], rtol=1e-5)
    np.testing.assert_allclose(rows["low"], alone["density_kg_m3_low"], rtol=1e-5)
    assert rows["probably_solid"].tolist() == alone["probably_solid"].tolist()


@pytest.mark.parametrize(("entry", "column"), SWEEPS, ids=lambda each: getattr(each, "key", each))
def test_a_curve_equals_its_points_predicted_alone(series, entry, column):
    held = Conditions(310, 2, 700, 0.1)
    curve = along_condition(series, 10, entry, column, held).dropna(subset="predicted")
    alone = predict("[C10mim][NTf2]", entry.key, **vars(replace(held, **{column: curve["x"].to_numpy()})))
    np.testing.assert_allclose(curve["predicted"], alone[entry.column], rtol=1e-4)
    assert curve["domain"].tolist() == alone[f"{entry.column}_domain"].tolist()


def test_the_abbe_number_and_dn_dt_follow_their_definitions(series):
    blue, yellow, red = predict("[C4mim][NTf2]", INDEX.key, wavelength_nm=[486.1, 589.3, 656.3])[INDEX.column]
    abbe, slope = optics(series, 4, INDEX, Conditions())
    assert abbe == pytest.approx((yellow - 1) / (blue - red), rel=1e-3)
    assert slope == pytest.approx(-3e-4, rel=0.25)  # as measured for imidazolium salts


def test_an_overlaid_salt_varies_a_chain_on_her_side(series):
    chain = matching_chain(read_salt("CCn1cc[n+](C)c1.CCCCCCCCOS(=O)(=O)[O-]"), series.chain)
    assert chain.name == "ethyl on N"


@pytest.mark.measurements
def test_measured_points_are_only_those_at_the_held_conditions(series):
    points = along_condition(series, 4, DENSITY, T, Conditions()).dropna(subset="measured")
    near_room = points[points["x"].between(297.5, 298.8)]
    assert len(near_room) > 5
    assert near_room["measured"].between(1415, 1460).all()  # at 50 MPa it would be 1470
    assert (points["reference"] != "").all()


def test_solid_and_extrapolated_stretches_are_drawn_apart_in_her_units():
    solid = Series(read_salt("[C16mim]Br"))
    curves = [("salt", along_condition(solid, 0, INDEX, WAVELENGTH, Conditions(180)))]
    names = {trace.name for trace in trend_figure(curves, Axes(INDEX, WAVELENGTH, Units()), 589.3, 400).data}
    assert {"probably solid", "beyond the data"} <= names
    table = trend_table(
        [("salt", along_condition(solid, 0, INDEX, T, Conditions()))], Axes(INDEX, T, Units())
    )
    assert table["Temperature (°C)"].iloc[0] == pytest.approx(-20)
