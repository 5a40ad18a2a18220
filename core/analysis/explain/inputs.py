"""What the diagnostics need to know of any model, shipped or fitted to a user's table."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from ...learners.comparison import Array
from ...properties import Property


@dataclass(frozen=True)
class Target:
    """What a model predicts."""

    name: str
    unit: str = ""  # "K" is shown in °C where the visitor prefers that
    logarithmic: bool = False  # values are positive, and errors and contributions are those of their log10
    decimals: int | None = None  # otherwise three significant digits

    @classmethod
    def of(cls, entry: Property) -> "Target":
        return cls(entry.name, entry.unit, entry.logarithmic, entry.decimals)

    def scored(self, values: ArrayLike) -> Array:
        numbers = np.asarray(values, dtype=float)
        return np.log10(numbers) if self.logarithmic else numbers

    def unscored(self, scores: ArrayLike) -> Array:
        numbers = np.asarray(scores, dtype=float)
        return 10**numbers if self.logarithmic else numbers


@dataclass(frozen=True)
class Explainable:
    """A fitted model, seen as a function of named numeric columns. Plots show the names as they are."""

    target: Target
    predict: Callable[[pd.DataFrame], ArrayLike]  # rows with the columns of `inputs`, to the target's unit
    inputs: pd.DataFrame  # the training rows
    codes: tuple[str, ...] = ()  # columns whose numbers only name something, and so have no order

    def scores(self, rows: Array) -> Array:
        """Predictions on the scale on which contributions add up."""
        return self.target.scored(self.predict(pd.DataFrame(rows, columns=self.inputs.columns, copy=False)))


@dataclass(frozen=True)
class Limits:
    """The edges of a model's domain."""

    leverage: float  # h*
    distance_95: float
    distance_99: float


@dataclass(frozen=True)
class HeldOut:
    """Predictions for compounds that the model did not learn from.

    `rows` has `compound`, `value` and `predicted`, as `evaluate` returns them. Each further column
    adds its plots: `baseline`, `deviation`, `temperature_K`, `cation_family` with `anion_family`, and
    `leverage` with `distance` and `limits` (see `trust.InputSpace`). `label` names a point on hover.
    """

    target: Target
    rows: pd.DataFrame
    limits: Limits | None = None


@dataclass(frozen=True)
class Diagnostics:
    """One table for each plot that the model and its data allow."""

    target: Target
    tables: Mapping[str, pd.DataFrame] = field(default_factory=dict)
    limits: Limits | None = None
