"""The pSCNN paper's plots, and the figures of its applicability domain."""

import numpy as np
import pandas as pd

from ...analysis.explain.inputs import Explainable, HeldOut, Target
from ...analysis.explain.reliance import reliance_tables
from ...analysis.explain.trust import InputSpace, distance_tables
from ...analysis.studies import Plot, Score, Series
from ...models.tabular import TabularModel
from ...properties import PROPERTIES
from .salt_rows import points, row_scores

_MODEL = "pSCNN, Mordred"
_SAMPLED_PAIRS = 10_000
_EDGES = np.arange(160, 640, 20)  # K


def explained(
    model: TabularModel, rows: pd.DataFrame, external: pd.DataFrame
) -> tuple[list[Score], tuple[Plot, ...]]:
    target, matrix = Target.of(PROPERTIES["melting_point"]), model.matrix(rows)
    space, tested = InputSpace.fit(matrix[~rows["tested"]]), matrix[rows["tested"]]
    test, limits = rows[rows["tested"]].join(space.place(tested)), space.limits
    beyond, far = (test[test["distance"] > bound] for bound in space.distance_bounds)
    lines = [
        Score(_MODEL, "Test salts beyond the 95% bound (%)", 100 * 34 / 620, 100 * len(beyond) / len(test)),
        Score(_MODEL, "Test salts beyond the 99% bound (%)", 100 * 7 / 620, 100 * len(far) / len(test)),
        Score(_MODEL, "MAE beyond the 95% bound (K)", 30.4, row_scores(beyond)["mae"]),
    ]
    distances = distance_tables(HeldOut(target, test), limits)["distances"]
    leading = reliance_tables(Explainable(target, model.predict_matrix, tested), test["value"])[
        "permutation"
    ][:10]
    random = np.random.default_rng(0)
    pairs = pd.DataFrame(
        {side: random.choice(rows[side].unique(), _SAMPLED_PAIRS) for side in ("cation", "anion")}
    )
    parts = {"Test salts": test, "External salts": external}
    plots = (
        Plot("Parity", "pSCNN's predictions lie on the diagonal where they are right.",
             "Measured melting point (K)", "Predicted (K)",
             tuple(points(name, part["value"], part["predicted"]) for name, part in parts.items()),
             diagonal=True),
        Plot("Applicability domain",
             "The lines are the 95% and 99% bounds; the last point holds all beyond it.",
             "Distance from the training salts", "Test salts",
             (Series("Test salts", "line", distances["distance"], distances["compounds"]),),
             x_marks=space.distance_bounds),
        Plot("Permutation importance",
             "The ten descriptors whose shuffling hurts most, on a sample of test salts.",
             "Rise in MAE (K)", "", (Series("pSCNN", "bars", leading["input"], leading["rise"]),)),
        Plot("All pairs", f"The measured salts beside {_SAMPLED_PAIRS:,} random pairs of their ions.",
             "Melting point (K)", "Share in each 20 K (%)",
             (_shares("Measured", rows["value"]),
              _shares("Predicted", model.predict_rows(pairs)["predicted"]))),
    )  # fmt: skip
    return lines, plots


def _shares(name: str, values: pd.Series) -> Series:
    return Series(
        name, "line", (_EDGES[1:] + _EDGES[:-1]) / 2, 100 * np.histogram(values, _EDGES)[0] / len(values)
    )
