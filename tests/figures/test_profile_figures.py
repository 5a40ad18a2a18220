import math
from dataclasses import replace

import pytest

from core.analysis.estimates import Estimates
from core.analysis.neighbours import best_swaps, similar_salts, swap_candidates
from core.analysis.predict import predict
from core.analysis.profile import profile
from core.chem.ion import Ion
from core.chem.salt import Salt
from core.features.pairs import Pairs
from core.figures.liquid_range import liquid_range, range_sentence
from core.figures.markup import formula
from core.figures.numbers import Units, number
from core.figures.report import report
from core.figures.sheet import facts, property_sheet
from core.figures.verdict import verdict
from core.names.reader import read_ion, read_salt
from core.properties import PROPERTIES, Conditions


def profile_of(text, kelvin=298.15):
    salt = read_salt(text)
    return profile(salt, Estimates(Pairs.of_salts([salt])), Conditions(kelvin))


def changed(found, key, **fields):
    return replace(found, findings=found.findings | {key: replace(found.findings[key], **fields)})


@pytest.mark.parametrize(
    ("value", "decimals", "text"),
    [
        (49.66, None, "49.7"),
        (9.996, None, "10.0"),
        (20649, None, "20,600"),
        (0.02523, None, "0.0252"),
        (3.2e-6, None, "3.20×10⁻⁶"),
        (-0.2, 0, "0"),
        (-5.6, 0, "−6"),
        (math.nan, None, "–"),
    ],
)
def test_numbers_have_sensible_digits(value, decimals, text):
    assert number(value, decimals) == text


def test_only_temperatures_are_converted():
    assert Units().quantity(PROPERTIES["melting_point"], 268.15) == "−5 °C"
    assert Units("K").quantity(PROPERTIES["melting_point"], 268.15) == "268 K"
    assert Units().quantity(PROPERTIES["density"], 1436.2) == "1436 kg/m³"


def test_a_formula_has_its_subscripts_and_charge():
    assert formula(read_ion("[O-]S(=O)(=O)[O-]")) == "O<sub>4</sub>S<sup>2−</sup>"


def test_the_verdict_names_state_water_and_pfas():
    found = profile_of("[C4mim][NTf2]")
    assert verdict(found, Units()).endswith("liquid at 25 °C, hydrophobic, contains PFAS")
    assert "measured to melt at 60 °C" in verdict(changed(found, "melting_point", measured=333.15), Units())
    assert verdict(profile_of("[C2mim][OAc]", 690), Units("K")).startswith("Probably decomposes at 690 K")


def test_a_solids_liquid_properties_are_given_and_marked_and_cmc_needs_a_tail():
    found = profile_of("[N1111]Cl")
    assert found.findings["density"].solid and found.findings["density"].value > 800
    assert not found.findings["melting_point"].solid
    sheet = property_sheet(found, Units())
    assert sheet.count("not applicable") == 1
    assert sheet.count("solid?") == sum(entry.of_liquid for entry in PROPERTIES.values())


def test_a_salt_that_decomposes_first_has_no_liquid_stretch():
    found = profile_of("[C4mim][NTf2]")
    assert ">liquid<" in liquid_range(found, Units())
    found = changed(found, "decomposition", value=found.findings["melting_point"].value - 10)
    assert range_sentence(found, Units()).startswith("Decomposes before it melts")
    assert ">liquid<" not in liquid_range(found, Units())


def test_the_liquid_range_never_contradicts_the_chance():
    found = changed(profile_of("[C4mim][NTf2]"), "melting_point", value=305.15)
    assert range_sentence(replace(found, liquid_chance=0.7), Units()) == "May well melt below 25 °C"
    assert range_sentence(replace(found, liquid_chance=0.3), Units()).startswith("Liquid from 32 to")


def test_no_chance_of_being_liquid_is_shown_past_decomposition():
    assert "Chance liquid" in facts(profile_of("[C2mim][OAc]"))
    assert "Chance liquid" not in facts(profile_of("[C2mim][OAc]", 690))


def test_text_stays_text_in_the_report():
    found = changed(profile_of("[C4mim][NTf2]"), "density", measured=1436.0, reference='"><b>x</b>')
    page = report(found, Units())
    assert "<b>x</b>" not in page and "&lt;b&gt;x&lt;/b&gt;" in page


def test_similar_salts_are_other_training_salts_that_share_an_ion():
    salt = read_salt("[C4mim][NTf2]")
    similar = similar_salts(salt, "density", Conditions())
    assert len({each.salt for each in similar} - {salt}) == 5
    assert all(each.finding.verdict == "in training data" for each in similar)
    assert all(each.salt.anion == salt.anion or each.salt.cation == salt.cation for each in similar)


@pytest.mark.parametrize("higher", [False, True])
def test_swaps_are_the_best_of_every_candidate_predicted_alone(higher):
    found = profile_of("[C4mim][BF4]")
    candidates = swap_candidates(found.salt, "anion")
    swaps = best_swaps(found.salt, candidates, found.findings["density"], Conditions(), higher, True)
    every = predict([Salt(found.salt.cation, Ion(anion)) for anion in candidates.pairs.smiles[1]], "density")
    every = every[every["probably_solid"].eq(False) & (every["density_kg_m3_domain"] != "outside")]
    best = sorted(every["density_kg_m3"], reverse=higher)[:5]
    assert [each.finding.value for each in swaps] == pytest.approx(best, rel=1e-5)
