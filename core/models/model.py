"""A fitted model, its estimate of some pairs' coefficients, and their prediction at some conditions."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from ..features.pairs import Pairs
from ..learners.comparison import Array, Comparison
from ..learners.kernel import KernelRegressor
from ..learners.towers import TowerRegressor
from ..learners.trees import TreeRegressor
from ..properties import PROPERTIES, Conditions, Property
from .curves import sensitivities, typical_slopes
from .dataset import Dataset
from .domain import NOT_APPLICABLE, VERDICTS, Domain
from .laws import LAWS, Law
from .uncertainty import ErrorScale

_LOGISTIC_95 = np.log(0.95 / 0.05)


@dataclass(frozen=True)
class SlopeModel:
    regressor: KernelRegressor | None  # None where it does no better than `constant`
    constant: float
    error: float  # mean absolute, as learned
    error_elsewhere: float  # for an anion of a family in which this slope was never measured
    measured_families: tuple[str, ...]


@dataclass(frozen=True)
class Model:
    key: str
    known: Pairs  # the training salts
    known_coefficients: NDArray[np.float32]  # coefficients × salts; predicting them takes seconds
    kernel: KernelRegressor
    trees: TreeRegressor | None
    tree_share: float
    network: TowerRegressor | None
    network_share: float
    level_limits: tuple[float, ...]
    slopes: tuple[SlopeModel, ...]
    error_scale: ErrorScale
    interval_multiple: float
    domain: Domain

    @cached_property
    def predicts(self) -> Property:
        return PROPERTIES[self.key]

    @cached_property
    def law(self) -> Law:
        return LAWS[self.predicts.law]

    def compare(self, pairs: Pairs) -> Comparison:
        return Comparison.of(pairs, self.known)

    def level(self, comparison: Comparison) -> Array:
        level = (1 - self.tree_share - self.network_share) * self.kernel.predict(comparison)
        for learner, share in ((self.trees, self.tree_share), (self.network, self.network_share)):
            if learner:
                level += share * learner.predict(comparison.pairs)
        return np.clip(level, self.level_limits[0], self.level_limits[1])

    def coefficients(self, comparison: Comparison) -> list[Array]:
        """The level, then each slope as it is learned: what `law.linked` takes."""
        coefficients = [self.level(comparison)]
        for slope, model in zip(self.law.slopes, self.slopes, strict=True):
            learned = model.regressor.predict(comparison) if model.regressor else np.array(model.constant)
            coefficients.append(np.broadcast_to(slope.limited(learned), comparison.pairs.shape))
        return coefficients

    def estimate(self, pairs: Pairs) -> "Estimate":
        """All the work that does not depend on the conditions."""
        comparison = self.compare(pairs)
        coefficients = self.coefficients(comparison)
        error = self.error_scale.expected(comparison, coefficients[0])
        applies = pairs.suits(self.predicts)
        coefficients[0][~applies] = np.nan
        verdicts = np.where(applies, self.domain.of_structures(comparison), NOT_APPLICABLE)
        return Estimate(self, pairs, np.array(coefficients, np.float32), error.astype(np.float32), verdicts)

    def predict_rows(self, rows: pd.DataFrame) -> pd.DataFrame:
        """For measured rows: the value, its interval and verdict, the miss in half-widths, and the slopes."""
        data = Dataset(rows)
        estimate = self.estimate(data.pairs).take(data.salt)
        prediction = estimate.at(data.conditions)
        columns = {
            "predicted": prediction.value,
            "low": prediction.interval[0],
            "high": prediction.interval[1],
            "deviation": prediction.deviation(data.values),
            "domain": np.array(VERDICTS)[prediction.domain],
        }
        slopes = zip(self.law.slopes, estimate.coefficients[1:], strict=True)
        return pd.DataFrame(columns | {s.name: s.physical(learned) for s, learned in slopes}, rows.index)


@dataclass(frozen=True)
class Estimate:
    """Arrays have the shape of `pairs`, in single precision so that a whole map is cheap to keep."""

    model: Model
    pairs: Pairs
    coefficients: NDArray[np.float32]  # coefficients × pairs
    level_error: NDArray[np.float32]
    verdicts: NDArray[np.uint8]

    def take(self, chosen: NDArray[np.intp]) -> "Estimate":
        """A list of the pairs at these flat positions."""
        coefficients = self.coefficients.reshape(len(self.coefficients), -1)[:, chosen]
        errors, verdicts = self.level_error.ravel()[chosen], self.verdicts.ravel()[chosen]
        return Estimate(self.model, self.pairs.take(chosen), coefficients, errors, verdicts)

    def at(self, conditions: Conditions) -> "Prediction":
        """Conditions may be arrays that broadcast against the pairs, such as a column of temperatures."""
        model = self.model
        centre = model.law.linked(conditions, self.coefficients.astype(float))
        verdicts = np.maximum(
            self.verdicts, model.domain.of_conditions(conditions, model.predicts.conditions)
        )
        half_width = model.interval_multiple * self.expected_error(conditions)
        return Prediction(model.law, self.pairs, *np.broadcast_arrays(centre, half_width, verdicts))

    def expected_error(self, conditions: Conditions) -> Array:
        """That of the level, and those of the slopes as they grow away from the reference state."""
        model, pairs = self.model, self.pairs
        typical = np.array([model.kernel.mean, *typical_slopes(model.law, 1)[:, 0]])
        from_slopes = np.zeros(1)
        for slope, effect in zip(
            model.slopes, sensitivities(model.law, conditions, typical)[1:], strict=True
        ):
            measured = np.isin(pairs.anions.families, slope.measured_families)
            _, error = pairs.spread(
                pairs.cations.families, np.where(measured, slope.error, slope.error_elsewhere)
            )
            from_slopes = from_slopes + (error * effect) ** 2
        return np.sqrt(self.level_error.astype(float) ** 2 + from_slopes)


@dataclass(frozen=True)
class Prediction:
    """Values are in the property's unit, and NaN where it does not apply."""

    law: Law
    pairs: Pairs
    centre: Array  # on the law's own scale
    half_width: Array
    domain: NDArray[np.uint8]  # positions in VERDICTS

    @cached_property
    def value(self) -> Array:
        return self.law.unlink(self.centre, self.pairs)

    @cached_property
    def interval(self) -> tuple[Array, Array]:
        """The low and high ends of the 90% interval."""
        ends = [self.law.unlink(self.centre + sign * self.half_width, self.pairs) for sign in (-1, 1)]
        return np.minimum(*ends), np.maximum(*ends)

    def deviation(self, values: ArrayLike) -> Array:
        """How far these values lie above the prediction, in half-widths: ±1 are the interval's ends."""
        with np.errstate(divide="ignore", invalid="ignore"):
            linked = self.law.link(np.asarray(values, dtype=float), self.pairs)
        return (linked - self.centre) / self.half_width * (-1 if self.law.falling_link else 1)

    def chance_below(self, limit: ArrayLike) -> Array:
        """The chance that the true value is below a possible `limit`, for logistic errors."""
        return 0.5 + 0.5 * np.tanh(_LOGISTIC_95 / 2 * self.deviation(limit), dtype=np.float32)
