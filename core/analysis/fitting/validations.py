"""The validations of QSPR practice, for any recipe. Each refits the whole recipe, selection included, and
holds out whole compounds; `by_row` turns any of them into a paper's split by row.

Each returns one line a run: `q2`, `rmse` and `mae` on the held-out rows, and, where a run is a
single fit, `r2` on its training rows.
"""

from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ...learners.tabular.tuning import dealt
from ...models.protocols import Recipe
from ..evaluate import evaluate, scores
from ..splits import FOLDS, Folds

Split = tuple[pd.DataFrame, pd.DataFrame]  # training rows, test rows


def by_row(rows: pd.DataFrame) -> pd.DataFrame:
    """Each row as a compound of its own, which lets one compound fall on both sides of a split."""
    return rows.assign(compound=np.arange(len(rows)))


def compound_folds(rows: pd.DataFrame, folds: int = FOLDS, seed: int = 0) -> Folds:
    """Folds with equal numbers of compounds, whatever the order of the rows."""
    return dealt(pd.factorize(rows["compound"], sort=True)[0], folds, seed)


def held_out_share(rows: pd.DataFrame, share: float, seed: int = 0) -> Folds:
    """One fold, with this share of the compounds."""
    compounds = rows["compound"].nunique()
    return np.where(compound_folds(rows, compounds, seed) < max(2, round(share * compounds)), 0, -1)


def held_out_scores(rows: pd.DataFrame, logarithmic: bool, column: str = "predicted") -> dict[str, float]:
    """Q² is NaN where the measured values are all alike."""
    with np.errstate(divide="ignore", invalid="ignore"):
        found = scores(rows, logarithmic, column)
    q2 = found["r2"] if rows["value"].nunique() > 1 else np.nan
    return {"q2": q2, "rmse": found["rmse"], "mae": found["mae"]}


@dataclass(frozen=True)
class Validator:
    recipe: Recipe
    rows: pd.DataFrame
    logarithmic: bool = False
    advance: Callable[[], object] = lambda: None  # called after each fit
    seed: int = 0

    def leave_one_out(self) -> pd.DataFrame:
        return self._pooled([compound_folds(self.rows, self.rows["compound"].nunique())])

    def leave_n_out(self, repeats: int, folds: int = FOLDS) -> pd.DataFrame:
        """N is one fold's compounds."""
        return self._pooled(compound_folds(self.rows, folds, seed) for seed in self._seeds(repeats))

    def shuffle_splits(self, repeats: int, test_share: float = 0.2) -> pd.DataFrame:
        return self._runs(lambda seed: _split(self.rows, test_share, seed), repeats)

    def y_randomisation(self, repeats: int, test_share: float = 0.3) -> pd.DataFrame:
        """With the values shuffled among the rows, Q² should fall to zero or below."""

        def shuffled(seed: int) -> Split:
            values = np.random.default_rng([seed, 1]).permutation(self.rows["value"].to_numpy())
            return _split(self.rows.assign(value=values), test_share, seed)

        return self._runs(shuffled, repeats)

    def bootstrap(self, repeats: int) -> pd.DataFrame:
        """Trains on compounds drawn with replacement, and tests those never drawn."""
        codes, distinct = pd.factorize(self.rows["compound"], sort=True)

        def resampled(seed: int) -> Split:
            random, draws = np.random.default_rng(seed), np.ones(len(distinct), np.intp)
            while not 2 <= (draws == 0).sum() <= len(draws) - 2:
                draws = np.bincount(random.integers(len(draws), size=len(draws)), minlength=len(draws))
            drawn = draws[codes] > 0
            return self.rows.assign(draws=draws[codes])[drawn], self.rows[~drawn]

        return self._runs(resampled, repeats)

    def external_set(self, external: pd.DataFrame) -> pd.DataFrame:
        return self._runs(lambda _: (self.rows, external), 1)

    def _seeds(self, repeats: int) -> range:
        return range(self.seed + 1, self.seed + 1 + repeats)

    def _pooled(self, splits: Iterable[Folds]) -> pd.DataFrame:
        tested = (evaluate(self.recipe, self.rows, folds, self.advance) for folds in splits)
        return pd.DataFrame(held_out_scores(rows, self.logarithmic) for rows in tested)

    def _runs(self, split: Callable[[int], Split], repeats: int) -> pd.DataFrame:
        def run(seed: int) -> dict[str, float]:
            parts = split(seed)
            model = self.recipe.fit(parts[0])
            seen, unseen = (held_out_scores(p.join(model.predict_rows(p)), self.logarithmic) for p in parts)
            self.advance()
            return unseen | {"r2": seen["q2"]}

        with ThreadPoolExecutor(2) as pool:
            return pd.DataFrame(pool.map(run, self._seeds(repeats)))


def _split(rows: pd.DataFrame, share: float, seed: int) -> Split:
    tested = held_out_share(rows, share, seed) == 0
    return rows[~tested], rows[tested]
