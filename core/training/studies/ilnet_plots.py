"""The IL-Net paper's plots."""

from collections.abc import Sequence

import pandas as pd

from ...analysis.studies import Plot, Score, Series
from ...properties import PROPERTIES, P, T
from .salt_rows import points


def metric(key: str) -> str:
    return f"Test RMSE of ln {PROPERTIES[key].name.lower()}"


def comparison(key: str, lines: Sequence[Score]) -> Plot:
    own = pd.DataFrame([line for line in lines if line.metric == metric(key)])
    bars = tuple(
        Series(name.capitalize(), "bars", own["method"], own[name]) for name in ("published", "ours")
    )
    return Plot(
        f"{PROPERTIES[key].name}: the networks", "The shorter bar is the better.", metric(key), "", bars
    )


def gains_over(baseline: str, keys: Sequence[str], lines: Sequence[Score]) -> Plot:
    errors = pd.DataFrame(lines).pivot(index="method", columns="metric", values="ours")
    gains = 100 * (1 - errors.drop(baseline) / errors.loc[baseline])
    bars = tuple(Series(PROPERTIES[key].name, "bars", gains.index, gains[metric(key)]) for key in keys)
    caption = "A bar to the right of zero is a network that beats the plain one."
    return Plot("Gain over the baseline", caption, "Fall in our test RMSE (%)", "", bars)


def parity(key: str, tested: pd.DataFrame, unseen: pd.DataFrame) -> Plot:
    entry = PROPERTIES[key]
    parts = {"Unseen salts": unseen, "Random test rows": tested}
    states = {name: rows.drop_duplicates(["compound", T, P]) for name, rows in parts.items()}
    return Plot(
        f"{entry.name}: parity",
        "The overweighted network, with one point for each salt, temperature and pressure.",
        f"Measured ({entry.unit})",
        f"Predicted ({entry.unit})",
        tuple(points(name, rows["value"], rows["predicted"]) for name, rows in states.items()),
        diagonal=True,
        log_x=entry.logarithmic,
        log_y=entry.logarithmic,
    )
