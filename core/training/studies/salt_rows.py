"""What the three studies of ionic liquids share: rows, scores and the product's model beside them."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from ...analysis.evaluate import scores
from ...analysis.fitting.validations import by_row
from ...analysis.splits import Folds, hashed
from ...analysis.studies import Score, Series, Study
from ...data.readers import raw_rows
from ...data.sources import file_hash
from ...data.structures import read_salts
from ...models.dataset import with_compounds
from ...models.paper_model import PaperModel, Record
from ...models.protocols import Recipe
from ...models.tabular import TabularModel

_MOST_POINTS = 1500


def published_rows(key: str) -> pd.DataFrame:
    """Every row whose structure is a salt. The product's rules drop none: the papers had no such rules."""
    raw = raw_rows(key)
    rows = raw.join(read_salts(raw["smiles"])).query("dropped == ''")
    return with_compounds(rows.assign(series=rows["source"] + ":" + rows["set"], row=rows.index.astype(str)))


def one_fifth(identities: Iterable[str]) -> Folds:
    """Tests a fifth of the identities. By a hash, so that mending one structure moves no other row."""
    return np.where(hashed(identities) == 0, 0, -1)


def fitted_on(recipe: Recipe, rows: pd.DataFrame, folds: Folds) -> tuple[Any, pd.DataFrame]:
    """The model of the untested rows, and every row with its prediction and whether it is `tested`."""
    model = recipe.fit(rows[folds < 0])
    return model, rows.assign(predicted=model.predict_rows(rows)["predicted"], tested=folds >= 0)


def explained_misses(*groups: tuple[Iterable[Score], str]) -> tuple[str, ...]:
    """For each group of errors and R²: those that are worse than published, if any, and the reason given."""
    missed = (("; ".join(filter(None, map(_miss, lines))), why) for lines, why in groups)
    return tuple(f"{which}. {why}" for which, why in missed if which)


def _miss(line: Score) -> str:
    if line.ours is None or line.published is None:
        return ""
    worse = line.ours < line.published if "R²" in line.metric else line.ours > line.published
    return f"{line.method}, {line.metric}: {line.ours:.4g} against {line.published:g}" if worse else ""


def row_scores(rows: pd.DataFrame, logarithmic: bool = False) -> dict[str, float]:
    """Each row weighs the same, as in the papers."""
    return scores(by_row(rows), logarithmic)


def with_product_scores(study: Study, ours: Mapping[str, float], unseen: Mapping[str, float]) -> Study:
    """The product's figures, given by metric, on each line that has a figure of that split."""
    lines = (
        replace(
            line,
            product=None if line.ours is None else ours.get(line.metric),
            product_unseen=None if line.unseen is None else unseen.get(line.metric),
        )
        for line in study.scores
    )
    return replace(study, scores=tuple(lines))


def points(name: str, x: pd.Series, y: pd.Series) -> Series:
    """A sample, in an order that says nothing of which salt each point is."""
    chosen = pd.DataFrame({"x": x, "y": y}).sample(min(len(x), _MOST_POINTS), random_state=0)
    return Series(name, "points", *chosen.sort_values(["x", "y"]).to_numpy().T)


def ship(path: Path, model: TabularModel, training: pd.DataFrame, unseen_error: float) -> None:
    hashes = {file: file_hash(file) for file in training["source"].unique()}
    PaperModel(model, Record.of(model, training, unseen_error, hashes)).save(path)
