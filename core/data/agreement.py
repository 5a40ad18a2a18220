"""Rules that hold a row against the rest of its series, and against other reports on the same salt."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..properties import CONDITIONS, SALINITY, P, Property, T
from .interpolation import GAS_PRESSURE, Series, second_axis


@dataclass(frozen=True)
class Scatter:
    """Differences of natural logarithms, so 0.03 is 3%."""

    rounding: float  # two printings of one number differ by less
    limit: float  # many times what laboratories usually differ by
    slopes: tuple[float, float] = (-np.inf, np.inf)  # what is possible, per kelvin


SCATTER = {
    "melting_point": Scatter(0.001, 0.06),
    "glass_transition": Scatter(0.001, 0.08),
    "decomposition": Scatter(0.001, 0.2),
    "density": Scatter(5e-5, 0.02, (-2e-3, -1e-4)),
    "viscosity": Scatter(0.003, 0.5, (-np.inf, 0)),
    "heat_capacity": Scatter(1e-5, 0.12, (-5e-4, 5e-3)),
    "refractive_index": Scatter(1e-6, 0.007, (-8e-4, 0)),
    "conductivity": Scatter(1e-4, 0.6, (0, np.inf)),
    "surface_tension": Scatter(1e-4, 0.15, (-0.01, 0)),
    "thermal_conductivity": Scatter(0.004, 0.15),
    "co2_solubility": Scatter(1e-4, 0.7),
    "water_affinity": Scatter(1e-4, 0.7),
    "cytotoxicity": Scatter(1e-4, 1.2),
    "cmc": Scatter(1e-4, 1.1),
}
_SHORTEST_SPAN_K = 10
_FEWEST_SHARED_POINTS = 5
_FEWEST_REFUTED = 2


def repeated(rows: pd.DataFrame, entry: Property) -> pd.Series:
    return rows.duplicated(["salt", "value", *CONDITIONS])


def copied(rows: pd.DataFrame, entry: Property) -> pd.Series:
    """The same number, but for rounding, at the same conditions in an earlier file."""
    points = _points(rows).assign(x=rows[P].round())
    first = points["file"] == 0
    pairs = points[~first].reset_index().merge(points[first], on=["salt", "kelvin", "x"])
    same = (pairs["log_x"] - pairs["log_y"]).abs() <= SCATTER[entry.key].rounding
    return pd.Series(rows.index.isin(pairs.loc[same, "index"]), rows.index)


def filed_under_two_salts(rows: pd.DataFrame, entry: Property) -> pd.Series:
    """One series under two salts that share an ion. Only a file that names its compounds outranks another."""
    ions = rows[["cation", "anion"]].astype("category")  # text would be copied to each of many pairs
    points = _points(rows[rows[P] == CONDITIONS[P].default]).join(ions).join(rows["value"])
    points = points.drop_duplicates(["series", "kelvin"])
    points["cell"] = points["log"] // SCATTER[entry.key].rounding
    nearby = pd.concat(points.assign(cell=points["cell"] + step) for step in (-1, 0, 1))
    pairs = points.merge(nearby, on=["kelvin", "cell"], suffixes=("", "_twin"))
    reprinted = (pairs["file"] != pairs["file_twin"]) & _same_digits(pairs["value"], pairs["value_twin"])
    pairs = pairs[reprinted | (pairs["value"] == pairs["value_twin"])]
    pairs = pairs[(pairs["cation"] == pairs["cation_twin"]) != (pairs["anion"] == pairs["anion_twin"])]
    shared = pairs[pairs["file"] >= pairs["file_twin"]].value_counts(["series", "series_twin"]).reset_index()
    lengths = points["series"].value_counts()
    shorter = np.minimum(shared["series"].map(lengths), shared["series_twin"].map(lengths))
    twins = shared[(shared["count"] >= _FEWEST_SHARED_POINTS) & (shared["count"] >= 0.8 * shorter)]
    return rows["series"].isin(twins["series"])


def stray_points(rows: pd.DataFrame, entry: Property) -> pd.Series:
    """A spike: far above or below the points on both sides of it, and further than either of them is."""
    ordered = rows.sort_values(T, kind="stable")
    lines = [ordered["series"], ordered[second_axis(entry)[0]]]
    logs = np.log(ordered["value"])
    sides = [logs.groupby(lines).shift(step) for step in (1, -1)]
    excess = np.maximum(logs - np.maximum(*sides), np.minimum(*sides) - logs)
    # A spike pushes one of its neighbours out of order too; the spike is the one further from the middle.
    offset = (logs - (sides[0] + sides[1]) / 2).abs()
    rivals = np.fmax(*(offset.groupby(lines).shift(step, fill_value=0) for step in (1, -1)))
    return ((excess > SCATTER[entry.key].limit / 2) & ~(rivals > offset)).reindex(rows.index)


def _median_slope(x: np.ndarray, y: np.ndarray) -> float:
    """Theil and Sen's. SciPy's also works out an interval, which takes a quarter of all the cleaning."""
    run, rise = np.subtract.outer(x, x), np.subtract.outer(y, y)
    return float(np.median(rise[run > 0] / run[run > 0]))


def impossible_slope(rows: pd.DataFrame, entry: Property) -> pd.Series:
    low, high = SCATTER[entry.key].slopes
    column, _ = second_axis(entry)
    usual = rows[rows[column] == CONDITIONS[column].default]
    kelvins, logs = usual[T].to_numpy(), np.log(usual["value"].to_numpy())
    faulty = [
        series
        for series, at in usual.groupby("series").indices.items()
        if len(at) > 2
        and np.ptp(kelvins[at]) >= _SHORTEST_SPAN_K
        and not low < _median_slope(kelvins[at], logs[at]) < high
    ]
    return rows["series"].isin(faulty)


def outvoted(rows: pd.DataFrame, entry: Property) -> pd.Series:
    """A series far from the median of three or more, at the conditions that they share."""
    reports = _reports(rows, entry)
    offset = (np.log(rows["value"]) - reports["median"]).where(reports["size"] >= 3)
    return offset.groupby(rows["series"]).transform("median").abs() > SCATTER[entry.key].limit


def contradicted(rows: pd.DataFrame, entry: Property) -> pd.Series:
    """Two series so far apart that one is wrong, with no third to say which."""
    reports = _reports(rows, entry)
    gap = (reports["max"] - reports["min"]).where(reports["size"] == 2)
    alone = reports["size"].groupby(rows["series"]).transform("max") == 2
    return alone & (gap.groupby(rows["series"]).transform("median") > 2 * SCATTER[entry.key].limit)


def stray_replicates(rows: pd.DataFrame, entry: Property) -> pd.Series:
    """For files that do not tell laboratories apart: a row far from the others at nearly its conditions."""
    column, axis = second_axis(entry)
    width = {P: 10 * GAS_PRESSURE.same, SALINITY: 0.5}[column]
    cells = [rows["salt"], (rows[T] / 15).round(), (axis.scale(rows[column]) / width).round()]
    logs = np.log(rows["value"])
    return (logs - logs.groupby(cells).transform("median")).abs() > SCATTER[entry.key].limit


def discredited(rows: pd.DataFrame, refuted: pd.DataFrame, entry: Property) -> pd.Series:
    """What is left of a paper that is wrong on several salts, and that no other series bears out on any."""
    failures = refuted[refuted["reference"] != ""].groupby("reference")["salt"].nunique()
    suspect = rows["reference"].map(failures) >= _FEWEST_REFUTED
    shared = rows[rows["salt"].isin(rows.loc[suspect, "salt"])]
    borne_out = shared.loc[_reports(shared, entry)["size"] > 1, "reference"] if len(shared) else []
    return suspect & ~rows["reference"].isin(borne_out)


def _same_digits(one: pd.Series, other: pd.Series) -> pd.Series:
    """Either number is the other, rounded. Mere closeness would catch curves that meet by chance."""
    same = pd.Series(False, one.index)
    for decimals in range(-2, 5):
        short = (one.round(decimals) == one) | (other.round(decimals) == other)
        same |= short & ((one - other).abs() <= 0.501 * 10.0**-decimals)
    return same


def _points(rows: pd.DataFrame) -> pd.DataFrame:
    return rows[["salt", "series", "file"]].assign(kelvin=(rows[T] - 0.15).round(), log=np.log(rows["value"]))


def _reports(rows: pd.DataFrame, entry: Property) -> pd.DataFrame:
    """What all the series on a row's salt give at that row's conditions."""
    series = Series(rows, entry)
    found = series.at(*(rows[column].to_numpy() for column in ("salt", T, series.column)))
    reports = found.groupby("question")["log"].agg(["size", "median", "min", "max"])
    return reports.reindex(range(len(rows))).set_axis(rows.index)
