import json
from functools import cache
from pathlib import Path

import numpy as np
import pytest

from benchmarks.models_manual import MANUAL, manual
from core.analysis.estimates import Estimates
from core.analysis.profile import known_values
from core.features.library import describe, library
from core.features.pairs import Pairs
from core.models.domain import VERDICTS
from core.models.storage import EVALUATION, read_json, shipped_model
from core.names.reader import read_salt
from core.paths import TRAINED_MODELS
from core.properties import PROPERTIES, SALINITY, WAVELENGTH, Conditions, P, T

ROOM = Conditions()
FROZEN = json.loads(Path(__file__).with_name("frozen_predictions.json").read_text())
NEW_CATION = "C[Si](C)(C)CCC[P+]1(CCC#N)CCOCC1"


@cache
def salts(*texts):
    return Estimates(Pairs.of_salts([read_salt(text) for text in texts]))


@pytest.fixture(scope="module")
def grid():
    """Library ions of every kind, and one that no model has seen."""
    cations = library("cation").take(slice(None, None, 70)) + describe([NEW_CATION, "[Na+]"], "cation")
    return Estimates(
        Pairs(cations, library("anion").take(slice(None, None, 35)) + describe(["[Cl-]"], "anion"))
    )


@pytest.mark.parametrize(
    ("key", "measured", "tolerance"),
    [
        ("melting_point", 268, 10),
        ("refractive_index", 1.427, 0.002),
        ("density", 1436, 8),
        ("viscosity", 50, 5),
        ("heat_capacity", 567, 12),
    ],
)
def test_the_reference_liquid_comes_out_near_its_textbook_values(key, measured, tolerance):
    assert salts("[C4mim][NTf2]").at(key, ROOM).value[0] == pytest.approx(measured, abs=tolerance)


@pytest.mark.parametrize("key", PROPERTIES)
def test_predictions_are_frozen(key):
    """These are model outputs. They change only when the models are retrained."""
    found = salts(*FROZEN["salts"]).at(key, Conditions(**FROZEN["conditions"]))
    assert found.value == pytest.approx(FROZEN[key], rel=1e-5)


@pytest.mark.parametrize("key", PROPERTIES)
def test_the_map_equals_prediction_row_by_row(grid, key):
    at = Conditions(320, 2, 500, 0.1)
    whole = grid.at(key, at)
    cations, anions = grid.pairs.smiles
    for cell in range(0, len(cations), 97):
        alone = Estimates(Pairs.listed([cations[cell]], [anions[cell]])).at(key, at)
        for single, many in zip((alone.value, *alone.interval), (whole.value, *whole.interval), strict=True):
            assert single[0] == pytest.approx(many.flat[cell], rel=1e-5, nan_ok=True)
        assert alone.domain[0] == whole.domain.flat[cell]


@pytest.mark.parametrize(
    ("key", "column", "steps", "sign"),
    [
        *[
            (key, T, range(250, 460, 20), -1)
            for key in ("density", "viscosity", "refractive_index", "surface_tension")
        ],
        *[(key, T, range(250, 460, 20), 1) for key in ("conductivity", "heat_capacity")],
        ("refractive_index", WAVELENGTH, range(400, 1601, 100), -1),
        *[(key, P, (0.01, 0.1, 1, 5, 20, 100), 1) for key in ("density", "co2_solubility")],
        ("cmc", SALINITY, (0, 0.01, 0.1, 1), -1),
    ],
)
def test_physics_holds_for_every_salt(grid, key, column, steps, sign):
    values = grid.at(key, Conditions(**{column: np.array(steps)[:, None, None]})).value
    assert (sign * np.diff(values[:, grid.pairs.suits(PROPERTIES[key])], axis=0) > 0).all()


@pytest.mark.parametrize(("key", "sign"), [("density", -1), ("refractive_index", 1), ("heat_capacity", 1)])
def test_a_homologous_series_runs_one_way(key, sign):
    series = salts(*(f"[C{n}mim][NTf2]" for n in range(2, 15)))
    assert (sign * np.diff(series.at(key, ROOM).value) > 0).all()


@pytest.mark.parametrize("key", PROPERTIES)
def test_values_are_possible_and_lie_in_their_intervals(grid, key):
    found, applies = grid.at(key, ROOM), grid.pairs.suits(PROPERTIES[key])
    low, value, high = (part[applies] for part in (found.interval[0], found.value, found.interval[1]))
    assert ((low > 0) & (low < value) & (value < high)).all()
    assert (high < (1 if key == "co2_solubility" else np.inf)).all()
    assert np.isnan(found.value[~applies]).all()
    assert not applies[-1, -1]  # NaCl
    assert found.chance_below(found.interval[0])[applies] == pytest.approx(0.05)


@pytest.mark.parametrize("key", ["heat_capacity", "refractive_index"])
def test_the_values_stored_for_known_salts_are_the_models_own(key):
    at = Conditions(330, wavelength_nm=450)
    assert known_values(key, at) == pytest.approx(Estimates(shipped_model(key).known).at(key, at).value)


def test_the_glass_transition_lies_below_the_melting_point(grid):
    glass, melting = (
        grid.at(key, ROOM).value[grid.pairs.organic] for key in ("glass_transition", "melting_point")
    )
    assert (glass < melting).all()


def test_only_an_amphiphile_has_a_cmc():
    found = salts("[C2mim][BF4]", "[C12mim]Br").at("cmc", ROOM)
    assert VERDICTS[found.domain[0]] == "not applicable"
    assert found.value[1] == pytest.approx(10, rel=0.3)


def test_an_unfamiliar_ion_widens_the_interval_and_leaves_the_domain():
    found = salts("[C4mim][NTf2]", f"{NEW_CATION}.[I-]").at("refractive_index", ROOM)
    assert found.half_width[1] > 3 * found.half_width[0]
    assert [VERDICTS[code] for code in found.domain] == ["in training data", "outside"]


def test_conditions_beyond_the_data_leave_the_domain():
    assert VERDICTS[salts("[C4mim][NTf2]").at("viscosity", Conditions(690)).domain[0]] == "outside"


def test_the_interval_widens_off_the_d_line_most_for_anions_with_no_dispersion_data():
    estimates = salts("[C4mim][NTf2]", "[C4mim]I")
    on, off = (
        estimates.at("refractive_index", Conditions(wavelength_nm=nm)).half_width for nm in (589.3, 420)
    )
    measured, unmeasured = off**2 - on**2
    assert 0 < 2 * measured < unmeasured


def test_the_chance_of_being_liquid_tells_liquids_from_solids_and_rises_with_temperature():
    cold, room, hot = salts("[C6mim][NTf2]", "[N2222]Br").liquid_chance(np.array([[230], [298.15], [400]]))
    assert room[0] > 0.9
    assert room[1] < 0.1
    assert ((cold < room) & (room < hot)).all()


@pytest.mark.parametrize("key", PROPERTIES)
def test_intervals_hold_their_share_of_unseen_salts(key):
    splits = read_json(TRAINED_MODELS / key / EVALUATION)["splits"]
    low, high = (0.87, 0.93) if splits["unseen salts"]["salts"] > 300 else (0.83, 0.97)
    assert low <= splits["unseen salts"]["coverage"] <= high


def test_the_manual_holds_the_shipped_scores():
    assert MANUAL.read_text(encoding="utf-8") == manual(), "run python -m benchmarks.models_manual"
