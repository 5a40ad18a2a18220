"""Orders of candidates: by chance, or varied. Each gives flat positions in the grid."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from .judging import PASSES, Outcome

Cells = NDArray[np.intp]
MOST_VARIED = 1000
_VARIED_POOL = 50_000
_PER_SHARED_SERIES = 0.7


def ranked(
    outcome: Outcome, top: int | None = None, passing: bool = True, near_misses: bool = False
) -> Cells:
    """The best chance first."""
    status = outcome.status.ravel()
    cells = np.flatnonzero((status == PASSES) & passing | (status > PASSES) & near_misses)
    doubt = ~outcome.chance.ravel()[cells]
    if top is not None and top < len(cells):
        likeliest = doubt <= np.partition(doubt, top)[top]
        cells, doubt = cells[likeliest], doubt[likeliest]
    return cells[np.argsort(doubt, kind="stable")[:top]]


def varied(outcome: Outcome, top: int | None = None) -> Cells:
    """The best salt of each homologous series, marked down for each ion's series that is already listed."""
    cells = ranked(outcome, _VARIED_POOL)
    rows = np.divmod(cells, len(outcome.grid.anions))
    cations, anions = (
        axis.notes.groupby(["family", "series"]).ngroup().to_numpy()[at]
        for axis, at in zip((outcome.grid.cations, outcome.grid.anions), rows, strict=True)
    )
    first = ~pd.DataFrame({"cation": cations, "anion": anions}).duplicated().to_numpy()
    cells, cations, anions = cells[first], cations[first], anions[first]
    score = np.log(outcome.chance.ravel()[cells] + 1.0)
    order = []
    for _ in range(min(len(cells), MOST_VARIED, top or MOST_VARIED)):
        order.append(best := int(score.argmax()))
        score[(cations == cations[best]) | (anions == anions[best])] += np.log(_PER_SHARED_SERIES)
        score[best] = -np.inf
    return cells[np.array(order, np.intp)]
