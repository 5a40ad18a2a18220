"""The chance that a salt is liquid at a temperature.

The melting data lean to solids, since a melting point is seldom reported for a salt that never
froze. So the predicted melting point is weighed against a second model, which also learns from
salts whose viscosity was measured at or below 25 °C. Such a salt may have been supercooled; it
counts as liquid only as often as those of its kind that have a melting point really are.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from ..features.pairs import Pairs
from ..learners.comparison import Array, Comparison
from ..learners.kernel import KernelRegressor
from ..properties import Conditions, T
from .laws import ROOM
from .model import Estimate

CALIBRATED_AT = (253.15, 273.15, ROOM, 323.15, 373.15)


@dataclass(frozen=True)
class LiquidModel:
    known: Pairs
    evidence: KernelRegressor  # the share of such salts that are liquid at 25 °C
    coefficients: Array

    def odds_line(self, melting: Estimate) -> "LiquidOdds":
        evidence = self.evidence.predict(Comparison.of(melting.pairs, self.known))
        at_room, per_kelvin = _terms(melting, evidence)
        weighed = (sum(map(np.multiply, self.coefficients[:3], at_room)), self.coefficients[3] * per_kelvin)
        return LiquidOdds(*(np.asarray(part, np.float32) for part in weighed))


@dataclass(frozen=True)
class LiquidOdds:
    """The log odds of being liquid, as a straight line in temperature for each pair."""

    at_room: NDArray[np.float32]
    per_kelvin: NDArray[np.float32]

    def chance(self, temperature_K: ArrayLike) -> Array:
        return 0.5 + 0.5 * np.tanh((self.at_room + self.per_kelvin * (np.asarray(temperature_K) - ROOM)) / 2)


def liquid_labels(melting: pd.DataFrame, viscosity: pd.DataFrame) -> pd.DataFrame:
    """By cation and anion: the chance of being liquid at each CALIBRATED_AT, as the measurements give it."""
    points = melting.groupby(["cation", "anion"])["value"].median()
    labels = pd.DataFrame({kelvin: (points <= kelvin).astype(float) for kelvin in CALIBRATED_AT})
    coldest = viscosity.groupby(["cation", "anion"])[T].min()
    flowing = coldest.index[coldest <= ROOM + 0.5]
    rates = labels.loc[flowing.intersection(labels.index)].mean()
    unmelted = pd.DataFrame(rates.to_dict(), index=flowing.difference(labels.index))
    return pd.concat([labels, unmelted]).sort_index()


def fit_liquid(left_out: Estimate, labels: pd.DataFrame) -> LiquidModel:
    """`left_out` is the melting model's estimate of its own training salts, each left out in turn."""
    from ..learners.kernel_fit import Search, fit_kernel

    pairs = Pairs.listed(*(labels.index.get_level_values(side) for side in ("cation", "anion")))
    at_room = labels[ROOM].to_numpy()
    kernel = fit_kernel(Comparison.of(pairs, pairs), at_room, np.zeros(len(labels)), Search(), reweightings=0)
    evidence = at_room - kernel.left_out_errors(np.arange(len(labels)))

    melting = left_out.model.estimate(pairs)
    trained = labels.index.get_indexer(pd.MultiIndex.from_arrays(left_out.pairs.smiles))
    melting.coefficients[:, trained], melting.level_error[trained] = (
        left_out.coefficients,
        left_out.level_error,
    )
    terms, per_kelvin = _terms(melting, evidence)
    # 25 °C is what people ask about, so it is fitted alone; the other temperatures only set the slope.
    inputs = np.column_stack(terms)
    coefficients = _logistic(inputs, at_room, np.zeros(len(labels)))
    warming = np.concatenate([per_kelvin * (kelvin - ROOM) for kelvin in CALIBRATED_AT])
    offset = np.tile(inputs @ coefficients, len(CALIBRATED_AT))
    slope = _logistic(warming[:, None], labels.to_numpy().T.ravel(), offset)
    return LiquidModel(pairs, kernel.regressor, np.concatenate([coefficients, slope]))


def _logistic(inputs: Array, outcomes: Array, offset: Array) -> Array:
    """Newton's method for a logistic regression on fractional labels."""
    coefficients = np.zeros(inputs.shape[1])
    for _ in range(40):
        chance = 0.5 + 0.5 * np.tanh((offset + inputs @ coefficients) / 2)
        step = np.linalg.solve((inputs.T * chance * (1 - chance)) @ inputs, inputs.T @ (outcomes - chance))
        coefficients += np.clip(step, -0.5, 0.5)
    return coefficients


def _terms(melting: Estimate, evidence: Array) -> tuple[list[Array], Array]:
    prediction = melting.at(Conditions())
    share = np.clip(evidence, 0.02, 0.98)
    return [
        np.ones(share.shape),
        prediction.deviation(ROOM),
        np.log(share / (1 - share)),
    ], 1 / prediction.half_width
