"""Shapley values by sampled orders (Štrumbelj and Kononenko, Knowl. Inf. Syst. 41, 2014).

A path turns a background row into the explained row an input at a time, and credits each input with
the step that it causes. So the parts add up exactly, however few paths are walked. Each order is
also walked in reverse, which makes the result exact for interactions between two inputs.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ...learners.comparison import Array
from .inputs import Explainable, Target

_ROWS_PER_CALL = 1000
TYPICAL_ROWS = 40


@dataclass(frozen=True)
class Explanation:
    """One prediction as `base` plus the contributions, on the target's scored scale."""

    target: Target
    base: float  # the mean prediction for the typical training rows
    parts: pd.DataFrame  # input, value, typical (its mean in those rows), contribution; largest first

    @property
    def prediction(self) -> float:
        return float(self.target.unscored(self.base + self.parts["contribution"].sum()))


def explain_row(
    model: Explainable, row: pd.Series, background: Array | None = None, orders: int = 1, seed: int = 0
) -> Explanation:
    """`row` has the columns of `model.inputs`. Each background row gets `orders` orders."""
    names = model.inputs.columns
    values = row[names].to_numpy(float)
    background = typical_rows(model) if background is None else background
    shares = contributions(
        model, values[None], background.repeat(orders, axis=0), np.arange(len(names)), seed
    )
    parts = pd.DataFrame(
        {"input": names, "value": values, "typical": background.mean(axis=0), "contribution": shares[0]}
    )
    parts.loc[names.isin(model.codes), ["value", "typical"]] = np.nan
    ranked = parts.sort_values("contribution", key=np.abs, ascending=False, ignore_index=True, kind="stable")
    return Explanation(model.target, float(model.scores(background).mean()), ranked)


def typical_rows(model: Explainable, count: int = TYPICAL_ROWS) -> Array:
    return model.inputs.iloc[typical_positions(model, count)].to_numpy(float)


def typical_positions(model: Explainable, count: int = TYPICAL_ROWS) -> list[int]:
    """Training rows whose inputs average to those of all rows, chosen greedily and with no seed."""
    ordered = model.inputs.drop(columns=list(model.codes))
    # The cap keeps a group that few compounds have from deciding the choice.
    scaled = np.nan_to_num(((ordered - ordered.mean()) / ordered.std()).to_numpy(np.float32).clip(-3, 3))
    scaled -= scaled.mean(axis=0)
    lengths, imbalance, chosen = (scaled**2).sum(axis=1), np.zeros(scaled.shape[1], np.float32), []
    for _ in range(min(count, len(scaled))):
        chosen.append(int(np.argmin(scaled @ (2 * imbalance) + lengths)))
        imbalance += scaled[chosen[-1]]
        lengths[chosen[-1]] = np.inf
    return chosen


def contributions(
    model: Explainable, rows: Array, background: Array, player_of: NDArray[np.intp], seed: int
) -> Array:
    """rows × players. Columns with the same number in `player_of` change together."""
    totals = np.zeros((len(rows), player_of.max() + 1))
    waiting: list[tuple[int, NDArray[np.intp], Array]] = []

    def walk() -> None:
        scores = model.scores(np.concatenate([states for *_, states in waiting]))
        ends = np.cumsum([len(states) for *_, states in waiting])
        for (row, order, _), along in zip(waiting, np.split(scores, ends[:-1]), strict=True):
            totals[row, order] += np.diff(along)
        waiting.clear()

    for path in _paths(rows, background, player_of, np.random.default_rng(seed)):
        if sum(len(states) for *_, states in waiting) >= _ROWS_PER_CALL:
            walk()
        waiting.append(path)
    walk()
    return totals / (2 * len(background))


def differ(first: Array, second: Array) -> NDArray[np.bool_]:
    return (first != second) & ~(np.isnan(first) & np.isnan(second))


def _paths(
    rows: Array, background: Array, player_of: NDArray[np.intp], random: np.random.Generator
) -> Iterator[tuple[int, NDArray[np.intp], Array]]:
    for position, row in enumerate(rows):
        for start in background:
            # An input that the two rows share causes no step, so it costs nothing.
            forward = random.permutation(np.unique(player_of[differ(row, start)]))
            for order in (forward, forward[::-1]):
                turn = np.zeros(player_of.max() + 1, np.intp)
                turn[order] = np.arange(len(order))
                taken = turn[player_of] < np.arange(len(order) + 1)[:, None]
                yield position, order, np.where(taken, row, start)
