"""How well the chance of being liquid is calibrated, on unseen salts."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from ..analysis.evaluate import evaluate
from ..analysis.splits import HEADLINE, SPLITS
from ..features.pairs import Pairs
from ..models.dataset import Dataset, with_compounds
from ..models.fit import LawRecipe, fit_law
from ..models.laws import ROOM
from ..models.liquid import CALIBRATED_AT, LiquidModel, fit_liquid, liquid_labels
from ..models.model import Model
from ..properties import Conditions


@dataclass(frozen=True)
class _Chances:
    """The corrected chances, beside those that the melting model gives alone."""

    melting: Model
    liquid: LiquidModel

    def predict_rows(self, rows: pd.DataFrame) -> pd.DataFrame:
        estimate = self.melting.estimate(Pairs.listed(rows["cation"], rows["anion"]))
        odds, plain = self.liquid.odds_line(estimate), estimate.at(Conditions())
        corrected = {f"corrected {kelvin}": odds.chance(kelvin) for kelvin in CALIBRATED_AT}
        return pd.DataFrame(
            corrected | {f"plain {k}": plain.chance_below(k) for k in CALIBRATED_AT}, rows.index
        )


@dataclass(frozen=True)
class _ChancesRecipe:
    melting: LawRecipe

    def fit(self, rows: pd.DataFrame) -> _Chances:
        melts, flows = rows[rows["melts"]], rows[~rows["melts"]]
        fitted = fit_law(self.melting, Dataset(melts))
        labels = liquid_labels(melts, flows)
        return _Chances(
            fitted.model, fit_liquid(fitted.left_out, labels, self.melting.steps, self.melting.seed)
        )


def liquid_evaluation(
    recipe: LawRecipe, melting: pd.DataFrame, viscosity: pd.DataFrame, advance: Callable[[], object]
) -> dict[str, Any]:
    rows = with_compounds(pd.concat([melting.assign(melts=True), viscosity.assign(melts=False)]))
    labels = liquid_labels(melting, viscosity)
    held_out = evaluate(_ChancesRecipe(recipe), rows, SPLITS[HEADLINE](rows), advance)
    salts = held_out.sort_values("melts").groupby(["cation", "anion"]).last().loc[labels.index]
    unmelted = salts[~salts["melts"]]
    kinds = ("corrected", "plain")
    bins = np.minimum(salts[f"corrected {ROOM}"] * 5, 4).astype(int)
    return {
        "salts": len(salts),
        "salts_without_melting_point": len(unmelted),
        "supercooled_share": float(1 - labels.loc[unmelted.index, ROOM].mean()),
        "called_solid": {kind: float((unmelted[f"{kind} {ROOM}"] < 0.5).mean()) for kind in kinds},
        # The expected Brier score, since a salt without a melting point is only probably liquid.
        "brier": {
            str(kelvin): {
                kind: float(((p := salts[f"{kind} {kelvin}"]) ** 2 + labels[kelvin] * (1 - 2 * p)).mean())
                for kind in kinds
            }
            for kelvin in CALIBRATED_AT
        },
        "reliability": [
            {
                "salts": len(group),
                "predicted": group[f"corrected {ROOM}"].mean(),
                "observed": labels.loc[group.index, ROOM].mean(),
            }
            for _, group in salts.groupby(bins)
        ],
    }
