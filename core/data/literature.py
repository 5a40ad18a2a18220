"""The literature value of a salt at given conditions: the median of the series that reach them."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from ..properties import Conditions, Property, T
from .interpolation import Series
from .sources import sources

ASSUMED_TEMPERATURE = "room temperature assumed"
_BATCH = 10_000  # a salt can have hundreds of series, and each question is put to all of them


class Literature:
    """Built once from a property's kept rows, and only read afterwards."""

    def __init__(self, rows: pd.DataFrame, entry: Property) -> None:
        rows = rows[~rows["repaired"].str.contains(ASSUMED_TEMPERATURE)]
        salts = rows.groupby(["cation", "anion"], sort=False).ngroup()
        self.pairs = rows.loc[~salts.duplicated(), ["cation", "anion"]].reset_index(drop=True)
        # Not a pandas index, which fills its table on first use and is not safe among threads meanwhile.
        self.numbers = {pair: n for n, pair in enumerate(map(tuple, self.pairs.to_numpy()))}
        numbers = pd.factorize(rows["series"])[0]
        firsts = rows.drop_duplicates("series")
        compilations = firsts["source"].map(lambda file: sources()[file].citation)
        self.references = firsts["reference"].mask(firsts["reference"] == "", compilations).to_numpy(object)
        self.series = Series(rows.assign(salt=salts, series=numbers), entry)
        self.entry = entry

    def at(
        self, cations: Sequence[str], anions: Sequence[str], conditions: Conditions | pd.DataFrame
    ) -> pd.DataFrame:
        asked = zip(np.asarray(cations, object), np.asarray(anions, object), strict=True)
        return self._values(np.array([self.numbers.get(pair, -1) for pair in asked], np.intp), conditions)

    def everything(self, conditions: Conditions) -> pd.DataFrame:
        found = self._values(np.arange(len(self.pairs)), conditions)
        return self.pairs.join(found).dropna(subset="value").reset_index(drop=True)

    def _values(self, salts: np.ndarray, conditions: Conditions | pd.DataFrame) -> pd.DataFrame:
        used = conditions if self.entry.conditions else Conditions()
        second = used if self.series.column in self.entry.conditions else Conditions()
        kelvins, others = (
            np.broadcast_to(given, salts.shape) for given in (used[T], second[self.series.column])
        )
        values, references = np.full(len(salts), np.nan), np.full(len(salts), "", dtype=object)
        known = np.flatnonzero(salts >= 0)
        for start in range(0, len(known), _BATCH):
            batch = known[start : start + _BATCH]
            found = self.series.at(salts[batch], kelvins[batch], others[batch]).sort_values(
                ["question", "log"]
            )
            questions, first, count = np.unique(found["question"], return_index=True, return_counts=True)
            low, high = first + (count - 1) // 2, first + count // 2
            reported = np.exp(found["log"].to_numpy())
            values[batch[questions]] = (reported[low] + reported[high]) / 2
            middle = self.references[found["series"].to_numpy()[low]]
            references[batch[questions]] = [
                text if n == 1 else f"{text} and {n - 1} more" for text, n in zip(middle, count, strict=True)
            ]
        return pd.DataFrame({"value": values.round(12), "reference": pd.array(references, dtype="str")})
