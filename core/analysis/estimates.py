"""What the shipped models say about some pairs: the one path behind every page and command."""

from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from ..features.pairs import Pairs
from ..learners.comparison import Array
from ..models.liquid import LiquidOdds
from ..models.model import Estimate, Prediction
from ..models.storage import shipped_liquid_model, shipped_model
from ..properties import Conditions, find_property
from ..turns import in_turn

# A glass transition lies near 0.7 of the melting point; two separate models could still cross.
_HIGHEST_FRACTION = 0.95


class Estimates:
    """Each model runs once, when first needed. After that, new conditions only re-evaluate its law."""

    def __init__(self, pairs: Pairs) -> None:
        self.pairs = pairs
        self._estimates: dict[str, Estimate] = {}
        self._odds: LiquidOdds | None = None

    def of(self, key: str) -> Estimate:
        if key not in self._estimates:
            with in_turn():
                estimate = shipped_model(key).estimate(self.pairs)
            if ceiling := find_property(key).below:
                capped = np.minimum(estimate.coefficients, _HIGHEST_FRACTION * self.of(ceiling).coefficients)
                estimate = replace(estimate, coefficients=capped)
            self._estimates[key] = estimate
        return self._estimates[key]

    def at(self, key: str, conditions: Conditions) -> Prediction:
        return self.of(key).at(conditions)

    def liquid_chance(self, temperature_K: ArrayLike) -> Array:
        if self._odds is None:
            with in_turn():
                self._odds = shipped_liquid_model().odds_line(self.of("melting_point"))
        return self._odds.chance(temperature_K)
