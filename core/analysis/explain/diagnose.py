"""The one path from any model to the tables behind its diagnostic plots."""

import pandas as pd
from numpy.typing import ArrayLike

from .accuracy import accuracy_tables
from .inputs import Diagnostics, Explainable, HeldOut
from .reliance import reliance_tables
from .trust import distance_tables, williams_tables


def explain(model: Explainable, measured: ArrayLike, held_out: HeldOut, seed: int = 0) -> Diagnostics:
    """Every global plot. `measured` has the target's value for each row of `model.inputs`."""
    return with_reliance(assess(held_out), model, measured, seed)


def assess(held_out: HeldOut) -> Diagnostics:
    """The plots that need no model, only its held-out predictions."""
    tables = accuracy_tables(held_out) | point_tables(held_out)
    if held_out.limits:
        tables |= distance_tables(held_out, held_out.limits)
    return Diagnostics(held_out.target, tables, held_out.limits)


def with_reliance(
    assessed: Diagnostics, model: Explainable, measured: ArrayLike, seed: int = 0
) -> Diagnostics:
    tables = {name: table for name, table in reliance_tables(model, measured, seed).items() if len(table)}
    return Diagnostics(assessed.target, {**assessed.tables, **tables}, assessed.limits)


def point_tables(held_out: HeldOut) -> dict[str, pd.DataFrame]:
    """The two plots that draw each row."""
    rows = held_out.rows.reset_index(drop=True)
    tables = {"parity": rows.filter(["compound", "label", "value", "predicted"])}
    if held_out.limits:
        tables |= williams_tables(rows, held_out.target.logarithmic, held_out.limits)
    return tables
