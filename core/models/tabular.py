"""A model of any table: feature sets × selector × learner. Everything is learned from the rows given to
`fit`, so gap filling, selection, scaling and tuning all stay inside a fold."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..errors import InputError
from ..features.tabular.sets import FeatureStore, Inputs
from ..features.tabular.words import in_words
from ..learners.tabular.catalogue import LEARNERS, SELECTORS, resolve
from ..learners.tabular.contract import Array, Predictor, Training
from ..learners.tabular.linear import least_squares
from ..learners.tabular.tuning import tune

_MOST_GAPS = 0.2  # a computed descriptor that is undefined in a larger share of the rows is left out


@dataclass(frozen=True)
class Columns:
    """The columns that a model reads, and how each is prepared."""

    names: NDArray[np.object_]
    fill: Array  # the training median, for a gap
    # A computed descriptor is held within its training range widened by that range on each side: some
    # grow exponentially with a molecule's size.
    lowest: Array
    highest: Array
    centre: Array
    scale: Array


@dataclass(frozen=True)
class TabularModel:
    inputs: Inputs
    learner: str
    settings: Mapping[str, Any]  # as given, and as tuned
    columns: Columns
    predictor: Predictor
    target_centre: float
    target_scale: float
    logarithmic: bool
    store: FeatureStore = field(default_factory=FeatureStore, compare=False, repr=False)

    @property
    def labels(self) -> list[str]:
        """The columns' names for a reader. Those of her own table stay as they are."""
        hers = {*self.inputs.conditions, *self.inputs.descriptors}
        return [name if name in hers else in_words(name) for name in self.columns.names]

    def matrix(self, rows: pd.DataFrame) -> pd.DataFrame:
        """The selected columns in their own units, with gaps filled."""
        values = self.store.matrix(self.inputs, rows, self.columns.names).values
        filled = np.where(np.isnan(values), self.columns.fill, values)
        return pd.DataFrame(filled, rows.index, self.columns.names)

    def predict_matrix(self, matrix: pd.DataFrame | Array) -> Array:
        """From columns like those of `matrix`. The answer is a log10 if the model is logarithmic."""
        held = np.clip(np.asarray(matrix, float), self.columns.lowest, self.columns.highest)
        answers = self.predictor.predict((held - self.columns.centre) / self.columns.scale)
        return self.target_centre + self.target_scale * answers

    def predict_rows(self, rows: pd.DataFrame) -> pd.DataFrame:
        predicted = self.predict_matrix(self.matrix(rows))
        return pd.DataFrame({"predicted": self.in_units(predicted)}, rows.index)

    def in_units(self, predicted: Array) -> Array:
        return 10 ** np.clip(predicted, -300, 300) if self.logarithmic else predicted

    @property
    def equation(self) -> str:
        """In the columns' own units, with each name in braces; empty if the learner has none."""
        write = getattr(self.predictor, "equation", None)
        return write(self.columns.names) if write and not LEARNERS[self.learner].scaled else ""


@dataclass(frozen=True)
class TabularRecipe:
    """Rows need `value`, `compound` and the columns that `inputs` names. A bootstrap adds `draws`.

    `dataclasses.replace` keeps the store, so variants of a recipe compute each descriptor once.
    """

    inputs: Inputs
    learner: str
    settings: Mapping[str, Any] = field(default_factory=dict)  # for the learner's function; never tuned
    selector: str | None = None
    selector_settings: Mapping[str, Any] = field(default_factory=dict)
    trials: int | None = None  # of tuning; None takes the learner's own number
    logarithmic: bool = False  # fit log10 of the value
    by_compound: bool = True  # weigh compounds equally and keep each whole in inner folds; else go by row
    seed: int = 0
    store: FeatureStore = field(default_factory=FeatureStore, compare=False, repr=False)

    def fit(self, rows: pd.DataFrame) -> TabularModel:
        return self.fit_selected(self.selected(rows))

    def selected(self, rows: pd.DataFrame) -> Training:
        """The columns that the selector keeps. Recipes that differ only in their learner can share it."""
        matrix = self.store.matrix(self.inputs, rows)
        gaps = np.isnan(matrix.values)
        usable = gaps.mean(axis=0) <= np.where(matrix.parts < 0, 1 - 0.5 / len(rows), _MOST_GAPS)
        x, gaps = matrix.values[:, usable], gaps[:, usable]
        for column in np.flatnonzero(gaps.any(axis=0)):
            x[gaps[:, column], column] = np.nanmedian(x[:, column])
        if not np.ptp(x, axis=0).any():
            raise InputError(
                "No descriptor or condition differs between the rows, so nothing can be learned."
            )
        groups = pd.factorize(rows["compound"])[0] if self.by_compound else np.arange(len(rows))
        weights = np.asarray(rows.get("draws", 1.0), float) / np.bincount(groups)[groups]
        values = rows["value"].to_numpy(float)
        y = np.log10(values) if self.logarithmic else values
        data = Training(
            x, y, weights / weights.mean(), groups, matrix.names[usable], matrix.parts[usable], self.seed
        )
        if self.selector is None or data.conditions.all():
            return data
        kept = resolve(SELECTORS[self.selector].function)(data, **self.selector_settings)
        return data.columns(np.union1d(kept, np.flatnonzero(data.conditions)).astype(np.intp))

    def fit_selected(self, data: Training) -> TabularModel:
        learner = LEARNERS[self.learner]
        columns = _columns(data, learner.scaled)
        centre, scale = (data.y.mean(), data.y.std() or 1.0) if learner.scaled else (0.0, 1.0)
        data = replace(data, x=(data.x - columns.centre) / columns.scale, y=(data.y - centre) / scale)
        varied = np.ptp(data.y) > 0  # some libraries refuse a fold whose values are all alike
        settings = tune(learner, data, self.settings, learner.trials if self.trials is None else self.trials)
        predictor = resolve(learner.function)(data, **settings) if varied else least_squares(data)
        return TabularModel(
            inputs=self.inputs,
            learner=self.learner,
            settings=settings,
            columns=columns,
            predictor=predictor,
            target_centre=float(centre),
            target_scale=float(scale),
            logarithmic=self.logarithmic,
            store=self.store,
        )


def _columns(data: Training, scaled: bool) -> Columns:
    x = data.x
    lowest, highest = x.min(axis=0), x.max(axis=0)
    margin = np.where(data.parts < 0, np.inf, highest - lowest)
    # Standardising a rare fingerprint bit would make it outweigh everything else.
    spread = np.where(((x == 0) | (x == 1)).all(axis=0) | (highest == lowest), 1.0, x.std(axis=0))
    centre, scale = (x.mean(axis=0), spread) if scaled else (np.zeros(x.shape[1]), np.ones(x.shape[1]))
    return Columns(data.names, np.median(x, axis=0), lowest - margin, highest + margin, centre, scale)
