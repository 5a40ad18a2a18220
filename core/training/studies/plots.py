"""Plots that the studies of CMC and of catalysts share."""

from collections.abc import Mapping

import pandas as pd

from ...analysis.explain.inputs import Explainable, Target
from ...analysis.explain.reliance import reliance_tables
from ...analysis.studies import Plot, Series
from ...models.tabular import TabularModel


def parity(title: str, caption: str, quantity: str, sets: Mapping[str, pd.DataFrame]) -> Plot:
    """Points go in the order of their values, which says nothing of their compounds."""
    ordered = {
        name: rows[["value", "predicted"]].round(3).sort_values(["value", "predicted"])
        for name, rows in sets.items()
    }
    series = tuple(Series(name, "points", rows["value"], rows["predicted"]) for name, rows in ordered.items())
    return Plot(title, caption, f"Measured {quantity}", f"Predicted {quantity}", series, diagonal=True)


def lines(table: pd.DataFrame) -> tuple[Series, ...]:
    """Each column against the index."""
    return tuple(Series(name, "line", table.index, values) for name, values in table.items())


def reliance(model: TabularModel, rows: pd.DataFrame) -> dict[str, pd.DataFrame]:
    return reliance_tables(Explainable(Target(""), model.predict_matrix, model.matrix(rows)), rows["value"])


def permutation(tables: Mapping[str, pd.DataFrame], most: int = 12) -> Plot:
    table = tables["permutation"].head(most)
    caption = "How much the error on training rows grows when one input is shuffled."
    series = (Series("Rise", "bars", table["input"], table["rise"]),)
    return Plot("Permutation importance", caption, "Input", "Rise in mean absolute error (log₁₀)", series)
