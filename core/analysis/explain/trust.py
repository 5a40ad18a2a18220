"""Where a model can be trusted: the Williams plot and the distance from the training set."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ...learners.comparison import Array
from ...models.domain import leading_axes
from ..evaluate import compound_errors, residuals
from .accuracy import FEWEST
from .inputs import HeldOut, Limits

RESIDUAL_LIMIT = 3
STATUSES = VALID, LEVERED, SUSPECT = "valid", "high leverage", "suspect"
ZONES = ("within the 95% bound", "between the bounds", "beyond the 99% bound")
_BINS = 40


@dataclass(frozen=True)
class InputSpace:
    """Leverage and distance for a tabular model, as `models.domain` takes them for the shipped ones."""

    centre: pd.Series
    spread: pd.Series
    axes: Array
    variance: float
    rows: int
    distance_bounds: tuple[float, float]

    @classmethod
    def fit(cls, inputs: pd.DataFrame) -> "InputSpace":
        centre, spread = inputs.mean(), inputs.std(ddof=0).where(inputs.nunique() > 1, 1.0)
        scaled = ((inputs - centre) / spread).fillna(0).to_numpy(float)
        squares = (scaled**2).sum(axis=1)
        low, high = np.quantile(np.sqrt(squares.mean() + squares), [0.95, 0.99]).tolist()
        return cls(centre, spread, leading_axes(scaled), float(squares.mean()), len(inputs), (low, high))

    @property
    def limits(self) -> Limits:
        return Limits(3 * (self.axes.shape[1] + 1) / self.rows, *self.distance_bounds)

    def place(self, inputs: pd.DataFrame) -> pd.DataFrame:
        """The `leverage` and `distance` of each row, under its index."""
        scaled = ((inputs[self.centre.index] - self.centre) / self.spread).fillna(0).to_numpy(float)
        leverage = 1 / self.rows + ((scaled @ self.axes) ** 2).sum(axis=1)
        distance = np.sqrt(self.variance + (scaled**2).sum(axis=1))
        return pd.DataFrame({"leverage": leverage, "distance": distance}, inputs.index)


def williams_tables(points: pd.DataFrame, logarithmic: bool, limits: Limits) -> dict[str, pd.DataFrame]:
    """A held-out residual is standardised by the RMSE alone: 1 - h corrects only fitted residuals."""
    errors = residuals(points, logarithmic)
    standardised = errors / (np.sqrt((errors**2).mean()) or 1.0)
    status = np.select(
        [standardised.abs() > RESIDUAL_LIMIT, points["leverage"] > limits.leverage], [SUSPECT, LEVERED], VALID
    )
    table = points.filter(["compound", "label", "leverage"]).assign(residual=standardised, status=status)
    counts = table["status"].value_counts().reindex(STATUSES, fill_value=0)
    return {"williams": table, "statuses": counts.rename("points").reset_index()}


def distance_tables(held_out: HeldOut, limits: Limits) -> dict[str, pd.DataFrame]:
    distance = held_out.rows.groupby("compound")["distance"].mean()
    # One far-off compound must not squeeze the rest into a single bar.
    reach = max(1.3 * limits.distance_99, 1.01 * distance.min())
    counts, edges = np.histogram(distance.clip(upper=reach), _BINS, (distance.min(), reach))
    zone = np.searchsorted([limits.distance_95, limits.distance_99], distance)
    errors = compound_errors(held_out.rows, held_out.target.logarithmic).groupby(zone)
    zones = pd.DataFrame({"compounds": errors.size(), "mean": errors.mean().where(errors.size() >= FEWEST)})
    return {
        "distances": pd.DataFrame({"distance": (edges[1:] + edges[:-1]) / 2, "compounds": counts}),
        "zones": zones.rename(index=dict(enumerate(ZONES))).reset_index(names="zone"),
    }
