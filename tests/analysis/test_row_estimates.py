import numpy as np
import pytest

from core.analysis import row_estimates
from core.analysis.estimates import Estimates
from core.features.library import library
from core.features.pairs import Pairs
from core.properties import Conditions


@pytest.mark.parametrize("ions", [7, 60], ids=["as maps", "as lists"])
def test_rows_in_many_tiles_get_what_they_get_in_one_list(monkeypatch, ions):
    monkeypatch.setattr(row_estimates, "TILE_IONS", {"cation": 1 + ions // 2, "anion": 1 + ions // 2})
    random = np.random.default_rng(0)
    rows = Pairs.listed(*(random.choice(library(side).smiles[:ions], 60) for side in ("cation", "anion")))
    kelvins = random.uniform(280, 360, 60)
    tiled, whole = row_estimates.RowEstimates(rows), Estimates(rows)
    for key in ("viscosity", "density", "glass_transition"):
        got, wanted = (each.at(key, Conditions(kelvins)) for each in (tiled, whole))
        np.testing.assert_allclose([got.value, *got.interval], [wanted.value, *wanted.interval], rtol=1e-5)
        assert np.array_equal(got.domain, wanted.domain)
    np.testing.assert_allclose(tiled.liquid_chance(kelvins), whole.liquid_chance(kelvins), atol=1e-5)
