"""Everything that the models and the literature say about one salt."""

import math
from dataclasses import dataclass

import numpy as np

from ..chem.salt import Salt
from ..data.measurements import measured
from ..learners.comparison import Array
from ..models.domain import VERDICTS
from ..models.storage import shipped_model
from ..properties import PROPERTIES, Conditions, Property, T
from .estimates import Estimates

LIQUID_FROM = 0.5  # below this chance of being liquid, a salt is probably solid


@dataclass(frozen=True)
class Finding:
    """One property of one salt. Numbers are NaN where it does not apply, or was not measured."""

    entry: Property
    value: float
    low: float
    high: float
    verdict: str
    solid: bool  # a property of the liquid, at a temperature at which the salt is probably solid
    measured: float
    reference: str

    @property
    def applies(self) -> bool:
        return math.isfinite(self.value)


@dataclass(frozen=True)
class Profile:
    salt: Salt
    conditions: Conditions
    liquid_chance: float
    findings: dict[str, Finding]

    @property
    def transitions(self) -> tuple[Finding, Finding, Finding]:
        """The glass transition, melting and decomposition."""
        return (
            self.findings["glass_transition"],
            self.findings["melting_point"],
            self.findings["decomposition"],
        )

    @property
    def decomposed(self) -> bool:
        return bool(self.conditions[T] > self.findings["decomposition"].value)

    @property
    def decomposes_unmelted(self) -> bool:
        _, melting, decomposition = self.transitions
        return decomposition.value <= melting.value


def findings(estimates: Estimates, key: str, conditions: Conditions) -> list[Finding]:
    """One for each pair of a list."""
    entry, prediction = PROPERTIES[key], estimates.at(key, conditions)
    solid = (estimates.liquid_chance(conditions[T]) < LIQUID_FROM) & entry.of_liquid
    cations, anions = (side.tolist() for side in estimates.pairs.smiles)
    literature = measured(key, cations, anions, conditions)
    verdicts = np.array(VERDICTS)[prediction.domain]
    columns = (
        prediction.value,
        *prediction.interval,
        verdicts,
        solid,
        literature["value"],
        literature["reference"],
    )
    return [Finding(entry, *row) for row in zip(*(column.tolist() for column in columns), strict=True)]


def profile(salt: Salt, estimates: Estimates, conditions: Conditions) -> Profile:
    """`estimates` are those of this salt alone."""
    found = {key: findings(estimates, key, conditions)[0] for key in PROPERTIES}
    return Profile(salt, conditions, estimates.liquid_chance(conditions[T]).item(), found)


def known_values(key: str, conditions: Conditions) -> Array:
    """The model's values for the salts that it learned from, all brought to these conditions."""
    model = shipped_model(key)
    return model.law.unlink(model.law.linked(conditions, model.known_coefficients.astype(float)), model.known)
