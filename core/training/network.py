"""The one network that learns from all the properties, fitted once for each set of withheld salts."""

from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from importlib.util import find_spec
from multiprocessing import get_context

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

from ..errors import ILScreenError
from ..features.pairs import Pairs
from ..learners.comparison import Comparison
from ..learners.kernel_fit import Search
from ..learners.towers import TowerRegressor
from ..models.dataset import Dataset
from ..models.fit import Fit, LawRecipe, fit_law
from ..models.laws import LAWS
from ..models.levels import fit_levels
from ..properties import PROPERTIES

_SLOPE_SEARCH = Search(steps=10)  # brief: these slopes only carry the levels to their reference state
_SLOPE_WEIGHT = 0.3
_SALTS_FOR_A_SLOPE = 300  # a slope that this many salts fix is a further target to learn from


@dataclass(frozen=True)
class Trainer:
    """Fits any property's model. A withheld salt is kept from the network in every property."""

    tables: dict[str, pd.DataFrame]  # each property's kept rows, with `compound`
    _networks: dict[frozenset[str], dict[str, TowerRegressor]] = field(default_factory=dict)

    def fit(self, recipe: LawRecipe, rows: pd.DataFrame, withheld: frozenset[str] = frozenset()) -> Fit:
        network = self._network(withheld)[recipe.key] if recipe.network_share else None
        return fit_law(recipe, Dataset(rows), network)

    def _network(self, withheld: frozenset[str]) -> dict[str, TowerRegressor]:
        if withheld not in self._networks:
            tables = {key: rows[~rows["compound"].isin(withheld)] for key, rows in self.tables.items()}
            self._networks[withheld] = fit_network_apart(tables)
        return self._networks[withheld]


def require_torch() -> None:
    if not find_spec("torch"):
        raise ILScreenError('Training needs PyTorch. In a clone, run: pip install ".[networks]"')


def fit_network_apart(tables: dict[str, pd.DataFrame], steps: int = 900) -> dict[str, TowerRegressor]:
    """In a process of its own, since torch is reported to crash beside LightGBM on macOS."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(_fit_network, tables, steps).result()


def _fit_network(tables: dict[str, pd.DataFrame], steps: int) -> dict[str, TowerRegressor]:
    from ..learners.towers_fit import fit_towers

    with threadpool_limits(1):
        levels, slopes = [], []
        for key, rows in tables.items():
            data = Dataset(rows)
            salts = pd.MultiIndex.from_arrays(data.pairs.smiles)
            fitted = fit_levels(
                LAWS[PROPERTIES[key].law], data, Comparison.of(data.pairs, data.pairs), _SLOPE_SEARCH
            )
            levels.append(pd.Series(fitted.values, salts))
            slopes += [
                pd.Series(slope, salts)
                for slope in fitted.measured_slopes[:1]
                if np.isfinite(slope).sum() >= _SALTS_FOR_A_SLOPE
            ]
        targets = pd.concat([*levels, *slopes], axis=1)
        pairs = Pairs.listed(*(targets.index.get_level_values(side) for side in range(2)))
        weights = np.repeat([1, _SLOPE_WEIGHT], [len(levels), len(slopes)])
        regressors = fit_towers(pairs, targets.to_numpy(), weights, steps, seed=0)
    return dict(zip(tables, regressors, strict=False))
