import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import brentq

from core.features.pairs import Pairs
from core.models.curves import fit_curves, typical_slopes
from core.models.dataset import Dataset
from core.models.laws import LAWS
from core.properties import CONDITIONS, PROPERTIES, SALINITY, WAVELENGTH, Conditions, P, T

C4MIM, BF4 = "CCCCn1cc[n+](C)c1", "F[B-](F)(F)F"
SALT = Pairs.listed([C4MIM], [BF4])
# Property, a plausible value, a condition, and the sign that physics gives the slope.
DIRECTIONS = [
    ("density", 1200, T, -1),
    ("density", 1200, P, 1),
    ("viscosity", 100, T, -1),
    ("viscosity", 100, P, 1),
    ("refractive_index", 1.45, T, -1),
    ("refractive_index", 1.45, WAVELENGTH, -1),
    ("surface_tension", 40, T, -1),
    ("conductivity", 0.5, T, 1),
    ("heat_capacity", 400, T, 1),
    ("co2_solubility", 0.2, P, 1),
    ("co2_solubility", 0.2, T, -1),
    ("cmc", 10, SALINITY, -1),
]


def curve(law, level, slopes, **conditions):
    learned = [slope.learned(value) for slope, value in zip(law.slopes, slopes, strict=True)]
    return law.unlink(law.linked(Conditions(**conditions), [level, *learned]), SALT)


@pytest.mark.parametrize(("key", "value", "column", "sign"), DIRECTIONS)
@given(data=st.data())
def test_no_allowed_coefficients_run_the_wrong_way(key, value, column, sign, data):
    law = LAWS[PROPERTIES[key].law]
    slopes = [data.draw(st.floats(*slope.limits)) for slope in law.slopes]
    conditions = {name: data.draw(st.floats(*condition.limits)) for name, condition in CONDITIONS.items()}
    conditions[column] = np.linspace(*CONDITIONS[column].limits, 60)
    values = curve(law, law.link(np.array([value], float), SALT), slopes, **conditions)
    assert (values > 0).all()
    assert (sign * np.diff(values) > 0).all()


@pytest.mark.parametrize("key", PROPERTIES)
def test_a_law_returns_its_level_at_the_reference_state(key):
    law = LAWS[PROPERTIES[key].law]
    value = np.array([np.mean(PROPERTIES[key].bounds)])
    state = {T: law.reference_K, P: 1.0 if key == "co2_solubility" else 0.1}
    assert curve(
        law, law.link(value, SALT), [slope.typical for slope in law.slopes], **state
    ) == pytest.approx(value)


@given(st.floats(0.01, 100), st.floats(0, 2), st.floats(0.2, 0.95))
def test_corrin_harkins_agrees_with_a_root_finder(unsalted_mM, salt_M, binding):
    def balance(cmc):
        return np.log(cmc / unsalted_mM) + binding * np.log((cmc + 1000 * salt_M) / unsalted_mM)

    found = curve(LAWS["corrin_harkins"], np.log10([unsalted_mM]), [7e-5, 292, binding], salinity_M=salt_M)
    assert found == pytest.approx(brentq(balance, 1e-12, 200, xtol=1e-15), rel=1e-4)


def test_two_laboratories_at_different_temperatures_do_not_fake_a_slope():
    law, kelvin = LAWS["tait"], np.arange(280.0, 360, 5)
    # A synthetic liquid with an expansivity of 6e-4/K; the laboratory that measured it warm reads 1% low.
    density = 1200 * np.exp(-6e-4 * (kelvin - 298.15)) * np.where(kelvin < 320, 1, 0.99)
    rows = pd.DataFrame({"cation": C4MIM, "anion": BF4, "value": density, "series": kelvin < 320})
    rows = rows.assign(**{name: condition.default for name, condition in CONDITIONS.items()} | {T: kelvin})
    coefficients, variances = fit_curves(law, Dataset(rows), typical_slopes(law, 1))
    assert np.exp(coefficients[1, 0]) == pytest.approx(6e-4, rel=0.03)
    assert variances[2, 0] == pytest.approx(law.slopes[1].spread ** 2)  # pressure was never varied
