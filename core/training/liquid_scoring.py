"""How well the chance of being liquid is calibrated, on unseen salts."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from ..analysis.evaluate import evaluate_by_fold
from ..features.pairs import Pairs
from ..models.fit import LawRecipe
from ..models.laws import ROOM
from ..models.liquid import CALIBRATED_AT, LiquidModel, fit_liquid, liquid_labels
from ..models.model import Model
from ..properties import Conditions
from .folds import in_fold
from .network import Trainer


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


def liquid_evaluation(
    trainer: Trainer, recipe: LawRecipe, of_salt: pd.Series, advance: Callable[[], object]
) -> dict[str, Any]:
    """`recipe` is the melting model's, and `of_salt` gives each salt's fold."""

    def fit(training: pd.DataFrame, fold: int) -> _Chances:
        melts, flows = training[training["melts"]], training[~training["melts"]]
        fitted = trainer.fit(recipe, melts, in_fold(of_salt, fold))
        return _Chances(fitted.model, fit_liquid(fitted.left_out, liquid_labels(melts, flows)))

    melting, viscosity = trainer.tables["melting_point"], trainer.tables["viscosity"]
    rows = pd.concat([melting.assign(melts=True), viscosity.assign(melts=False)], ignore_index=True)
    labels = liquid_labels(melting, viscosity)
    held_out = evaluate_by_fold(fit, rows, rows["compound"].map(of_salt).to_numpy(), advance)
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
