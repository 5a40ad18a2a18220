"""What each laboratory's series gives at other conditions than those of its rows, for many salts at once."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..properties import CONDITIONS, SALINITY, WAVELENGTH, P, Property, T

Floats = NDArray[np.float64]
Integers = NDArray[np.intp]
_STRIDE = 1e4  # wider than any coordinate's range, so one sorted array holds every line


@dataclass(frozen=True)
class Axis:
    """`scale` makes the logarithm of a value nearly straight; the two distances are on that scale."""

    scale: Callable[[Floats], Floats]
    same: float  # closer than this is the same condition
    widest_gap: float  # no interpolation across more than this


AXES = {
    T: Axis(lambda kelvin: -(300.0**2) / kelvin, 0.4, 30),  # in kelvin near room temperature
    P: Axis(lambda megapascal: megapascal, 0.11, 60),
    WAVELENGTH: Axis(lambda nanometre: -((589.3 / nanometre) ** 2), 0.007, 0.8),
    SALINITY: Axis(lambda molar: np.log(molar + 1e-4), 0.03, 1.2),
}
GAS_PRESSURE = Axis(np.log, 0.02, 1.4)


def second_axis(entry: Property) -> tuple[str, Axis]:
    """The condition besides temperature. Without one it is pressure, which is then always ambient."""
    column = next((column for column in entry.conditions if column != T), P)
    return column, GAS_PRESSURE if entry.key == "co2_solubility" else AXES[column]


class _Lines:
    """Numbered lines of points, each sorted along one axis."""

    def __init__(self, line: Integers, place: Floats, axis: Axis) -> None:
        self.line, self.place, self.axis = line, place, axis
        self.order = line * _STRIDE + place

    def around(self, line: Integers, place: Floats) -> tuple[Integers, Integers, Floats]:
        """The points on either side, and the second one's weight: NaN where the line does not reach."""
        after = np.searchsorted(self.order, line * _STRIDE + place)
        low, high = np.maximum(after - 1, 0), np.minimum(after, len(self.line) - 1)
        below, above = (
            np.where(self.line[point] == line, abs(self.place[point] - place), np.inf)
            for point in (low, high)
        )
        between = (low != high) & (below + above <= self.axis.widest_gap) & (np.minimum(below, above) > 1e-9)
        nearest = np.where(below < above, low, high)
        at_a_point = np.where(np.minimum(below, above) <= self.axis.same, 0.0, np.nan)
        weight = np.divide(below, below + above, out=at_a_point, where=between)
        return np.where(between, low, nearest), np.where(between, high, nearest), weight


class Series:
    """Every series of a property as isotherms: read along the second condition, then across temperature.

    `rows` has whole-number `salt` and `series` columns. Each series makes two sheets: its rows at the
    usual pressure, wavelength or salinity, and its isotherms that go beyond it, which are fewer.
    """

    def __init__(self, rows: pd.DataFrame, entry: Property) -> None:
        self.column, self.axis = second_axis(entry)
        points = pd.DataFrame({"salt": rows["salt"], "series": rows["series"], "log": np.log(rows["value"])})
        points["t"], points["x"] = AXES[T].scale(rows[T]), self.axis.scale(rows[self.column])
        points["kelvin"] = (rows[T] - 0.15).round()
        usual = self._is_usual(points["x"].to_numpy())
        isotherm = [points["series"], points["kelvin"]]
        beyond = points[pd.Series(~usual, points.index).groupby(isotherm).transform("any")]
        beyond = beyond.assign(t=beyond.groupby(["series", "kelvin"])["t"].transform("median"))
        points = pd.concat([points[usual].assign(sheet=0), beyond.assign(sheet=1)])
        points["shelf"] = 2 * points["salt"] + points["sheet"]
        points = points.groupby(["shelf", "series", "t", "x"], as_index=False)["log"].median()

        starts = ~points.duplicated(["shelf", "series", "t"])
        isotherms = points[starts]
        firsts = ~isotherms.duplicated(["shelf", "series"])
        self.logs = points["log"].to_numpy()
        self.points = _Lines(starts.cumsum().to_numpy() - 1, points["x"].to_numpy(), self.axis)
        self.isotherms = _Lines(firsts.cumsum().to_numpy() - 1, isotherms["t"].to_numpy(), AXES[T])
        self.shelves, self.series = isotherms.loc[firsts, ["shelf", "series"]].to_numpy(dtype=np.intp).T

    def at(self, salts: Integers, temperatures: Floats, others: Floats) -> pd.DataFrame:
        """A row for each question and each series that reaches it: question, series, log (natural)."""
        t, x = AXES[T].scale(temperatures), self.axis.scale(others)
        shelf = 2 * salts + ~self._is_usual(x)
        first, last = (np.searchsorted(self.shelves, shelf, side) for side in ("left", "right"))
        question = np.repeat(np.arange(len(salts)), last - first)
        sheet = np.arange(len(question)) + np.repeat(last - np.cumsum(last - first), last - first)
        colder, warmer, weight = self.isotherms.around(sheet, t[question])
        logs = (1 - weight) * self._along(colder, x[question]) + weight * self._along(warmer, x[question])
        return pd.DataFrame({"question": question, "series": self.series[sheet], "log": logs}).dropna()

    def _along(self, isotherm: Integers, x: Floats) -> Floats:
        low, high, weight = self.points.around(isotherm, x)
        return (1 - weight) * self.logs[low] + weight * self.logs[high]

    def _is_usual(self, x: Floats) -> NDArray[np.bool_]:
        if self.axis is GAS_PRESSURE:
            return np.zeros(len(x), dtype=bool)
        return abs(x - self.axis.scale(np.array(CONDITIONS[self.column].default))) <= self.axis.same
