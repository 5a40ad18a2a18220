"""Whether a user's rows can be fitted, and on which scale."""

import numpy as np
import pandas as pd

from ...errors import InputError
from ...models.tabular import TabularRecipe
from ...quoting import quoted
from .layout import Layout
from .rows import require_few

FEWEST_COMPOUNDS = 10
_MOST_COLUMNS, _MOST_CELLS = 10_000, 30_000_000  # a fit holds several copies of its matrix


def usable_rows(rows: pd.DataFrame, layout: Layout) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The training rows, and the external ones."""
    usable, problems = rows[rows["problem"] == ""], rows.loc[rows["problem"] != "", "problem"]
    training, external = usable[~usable["external"]], usable[usable["external"]]
    require_few(usable["identity"].nunique())
    if (compounds := training["compound"].nunique()) < FEWEST_COMPOUNDS:
        message = (
            f"A fit needs at least {FEWEST_COMPOUNDS} compounds to train on, and this table has {compounds}."
        )
        if len(problems):
            message += (
                f" {len(problems):,} rows could not be used. Row {problems.index[0] + 1}: {problems.iloc[0]}"
            )
        raise InputError(message)
    if training["value"].nunique() == 1:
        raise InputError(f"{quoted(layout.target)} is the same in every row, so there is nothing to learn.")
    if layout.external and len(external) < 2:
        raise InputError(f"Mark at least two rows in {quoted(layout.external)} with “test”, “yes” or 1.")
    return training, external


def require_room(recipe: TabularRecipe, rows: pd.DataFrame) -> None:
    inputs, first = recipe.inputs, rows.iloc[0]
    computed = (
        recipe.store.table(key, [first[name]]) for name in inputs.structures for key in inputs.features
    )
    columns = sum(table.shape[1] for table in computed) + len(inputs.descriptors)
    if columns > _MOST_COLUMNS or len(rows) * columns > _MOST_CELLS:
        raise InputError(
            f"{len(rows):,} rows of {columns:,} descriptors would take too much memory. Choose fewer "
            "descriptor sets."
        )


def is_logarithmic(scale: str, values: pd.Series, target: str) -> bool:
    """Unasked, where positive values span over a decade and their logarithms are less lopsided."""
    positive = bool((values > 0).all())
    if scale == "log" and not positive:
        raise InputError(f"{quoted(target)} has values of zero or less, which have no logarithm.")
    if scale != "auto" or not positive:
        return scale == "log"
    return bool(
        values.quantile(0.95) > 10 * values.quantile(0.05) and abs(np.log(values).skew()) < values.skew()
    )
