import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.analysis.estimates import Estimates
from core.analysis.screening.criteria import Criteria
from core.analysis.screening.grid import Axis, Grid
from core.analysis.screening.ions import NOTES_FILE, ion_notes, scope_ions
from core.analysis.screening.judging import PASSES, judge
from core.analysis.screening.limits import Limit
from core.analysis.screening.maps import predicted_map
from core.analysis.screening.memory import Cache, Memory
from core.analysis.screening.predictions import predicted
from core.analysis.screening.tables import map_blocks
from core.analysis.screening.tradeoff import pareto_front
from core.chem.ion import Ion
from core.errors import InputError
from core.features.library import library
from core.figures.numbers import Units
from core.figures.screen_map import FADED, colour_scale, map_bytes
from core.properties import PROPERTIES, Conditions


def common(**memory):
    return Grid(Axis.of("cation", "common"), Axis.of("anion", "common"), **memory)


@pytest.mark.parametrize(
    ("text", "low", "high"),
    [
        ("viscosity < 60", None, 60),
        ("viscosity_mPa_s>=1e2", 100, None),
        ("melting_point<25 °C", None, 298.15),
        ("melting_point=−20..20C", 253.15, 293.15),
        ("melting_point=0C+-5", 268.15, 278.15),
        ("density=1000..1200", 1000, 1200),
        ("refractive_index=1.515±.005", 1.51, 1.52),
        ("density>1000, density<1300, density<1200", 1000, 1200),
    ],
)
def test_limits_as_written(text, low, high):
    (limit,) = Criteria.parse([text]).limits
    assert (limit.low, limit.high) == pytest.approx((low, high))
    assert Limit.parse(str(limit)) == limit


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("melting_point<25", "like 25C"),
        ("density>1.2", "kg/m³"),
        ("viscosity<60C", "not a temperature"),
        ("viscosity=60", "not a criterion"),
        ("viscosity=60..20", "lower limit"),
        ("viscosity=60+-0", "tolerance"),
        ("viscosity<1e999", "outside the range"),
        ("speed<3", "no property"),
    ],
)
def test_a_limit_in_the_wrong_unit_or_form_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        Criteria.parse([text])


@given(
    st.from_regex(
        r"(density|cmc|melting_point)[<>=]{1,2}[-+0-9.eC]{1,6}(\.\.|\+-)?[0-9.]{0,4}", fullmatch=True
    )
)
def test_any_text_is_refused_or_reads_back_the_same(text):
    try:
        terms = Criteria.parse([text]).terms
    except InputError:
        return
    assert Criteria.parse(terms).terms == terms


@pytest.mark.parametrize("key", PROPERTIES)
def test_every_property_switches_between_a_range_and_a_target(key):
    target = Limit(key).as_target(True)
    assert target.is_target and not target.as_target(False).is_target


def test_the_counts_add_up_and_follow_the_structures():
    grid = common()
    outcome = judge(grid, Criteria.parse(["no-hydrolysis, liquid, viscosity<60"]), Conditions())
    assert outcome.removed["no-hydrolysis"] == 2 * len(grid.cations)  # BF4 and PF6
    assert outcome.passing == np.count_nonzero(outcome.status == PASSES) > 0


def test_a_kept_judgement_is_not_used_at_other_conditions():
    criteria, warm = Criteria.parse(["liquid, viscosity<60"]), Conditions(350)
    cold, kept = (judge(common(), criteria, at) for at in (Conditions(), warm))
    fresh = judge(common(shared=Memory.of(0)), criteria, warm)
    assert kept.passing > cold.passing and np.array_equal(kept.chance, fresh.chance)


def test_own_ions_never_enter_the_shared_memory():
    shared = Memory.of(50)
    cations = Axis.of("cation", None, own=[Ion.from_smiles("CCCCCCCn1cc[n+](CCCCCOC)c1")])
    grid = Grid(cations, Axis.of("anion", "common"), shared)
    judge(grid, Criteria(liquid=True), Conditions())
    assert grid.private.estimates.nbytes > 0 == shared.estimates.nbytes == shared.judgements.nbytes


def test_a_cache_stays_within_its_room_and_drops_the_stalest():
    cache, made = Cache(megabytes=2), []
    for name in "abacab":
        cache.get(name, lambda name=name: made.append(name) or np.zeros(2**20, np.uint8))
    assert made == list("abcb") and cache.nbytes == 2**21


@pytest.mark.parametrize("key", ["refractive_index", "viscosity", "density", "cmc"])
def test_a_packed_map_has_the_exact_values_and_the_same_empty_cells(key):
    at = Conditions(340, 5, 532, 0.1)
    exact = pd.concat(map_blocks(common(), [key], at))[PROPERTIES[key].column]
    np.testing.assert_allclose(predicted_map(common(), key, at).values.ravel(), exact, rtol=5e-4)


def test_packed_estimates_give_the_exact_verdicts_and_nearly_the_exact_intervals():
    (tile,), at = common().tiles(), Conditions(340)
    packed, exact = predicted(tile, "viscosity", at), Estimates(tile.pairs).at("viscosity", at)
    assert np.array_equal(packed.domain, exact.domain)
    np.testing.assert_allclose(packed.half_width, exact.half_width, rtol=0.02)


def test_empty_cells_stay_empty_and_those_outside_are_faded():
    shown = predicted_map(common(), "cmc", Conditions())
    cells = np.frombuffer(map_bytes(shown, "", Units())[-shown.values.size :], np.uint8).reshape(
        shown.values.shape
    )
    assert np.isnan(shown.values).any() and np.array_equal(cells == 0, np.isnan(shown.values))
    assert shown.outside.any() and np.array_equal(cells > FADED, shown.outside)


def test_the_melting_scale_turns_at_room_temperature_and_marks_100_celsius():
    scale = colour_scale(predicted_map(common(), "melting_point", Conditions()), Units())
    assert scale.position(298.15) == pytest.approx(0.5)
    assert [scale.ticks[at] for at in scale.marked] == ["25", "100"]


@given(st.lists(st.tuples(st.integers(0, 9), st.integers(0, 9)), max_size=30))
def test_the_front_is_the_points_that_nothing_beats(points):
    unbeaten = {p for p in points if not any(q != p and q[0] <= p[0] and q[1] <= p[1] for q in points)}
    assert [points[at] for at in pareto_front(*np.reshape(points, (-1, 2)).T)] == sorted(unbeaten)


def test_axes_run_by_family_and_chain_length():
    labels = list(scope_ions("common", "cation").notes["label"])
    places = [labels.index(label) for label in ("C2mim", "C4mim", "C10mim", "C16mim", "C2py", "C6py")]
    assert places == sorted(places)


def test_the_shipped_notes_are_those_of_the_library():
    notes = pd.read_parquet(NOTES_FILE)
    assert list(notes.index) == [*library("cation").smiles, *library("anion").smiles]
    pd.testing.assert_frame_equal(notes.iloc[::20], ion_notes(notes.index[::20]))
