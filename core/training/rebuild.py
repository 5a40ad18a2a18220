"""Fits, scores and saves the shipped models, a property at a time."""

from collections.abc import Sequence
from dataclasses import asdict

import pandas as pd
from threadpoolctl import threadpool_limits
from tqdm import tqdm

from ..analysis.splits import FOLDS, HEADLINE
from ..data.measurements import cleaned, data_hashes, measurements
from ..models.fit import Fit, LawRecipe
from ..models.liquid import fit_liquid, liquid_labels
from ..models.storage import EVALUATION, LIQUID, save_model, write_json
from ..paths import TRAINED_MODELS
from ..properties import PROPERTIES
from .diagnostics import write_diagnostics
from .folds import property_folds, row_folds, salt_folds
from .ion_notes import rebuild_ion_notes
from .ions import rebuild_library
from .liquid_scoring import liquid_evaluation
from .network import Trainer, require_torch
from .recipes import RECIPES
from .scoring import evaluation, held_out_predictions, scorable


def rebuild(keys: Sequence[str]) -> None:
    if any(RECIPES[key].network_share for key in keys):
        require_torch()
    rebuild_library()
    rebuild_ion_notes()
    tables = {key: scorable(entry, cleaned(key)) for key, entry in PROPERTIES.items()}
    trainer = Trainer({key: rows[rows["dropped"] == ""] for key, rows in tables.items()})
    shared = salt_folds(tables.values())
    # Folds run side by side on one thread each, which also makes the result the same on any number of cores.
    with threadpool_limits(1):
        for key in keys:
            fitted = rebuild_property(trainer, RECIPES[key], tables[key], property_folds(tables[key], shared))
            if key == "melting_point":
                rebuild_liquid(trainer, RECIPES[key], fitted, shared[HEADLINE])


def rebuild_property(
    trainer: Trainer, recipe: LawRecipe, rows: pd.DataFrame, splits: dict[str, pd.Series]
) -> Fit:
    entry, folder = PROPERTIES[recipe.key], TRAINED_MODELS / recipe.key
    fits = sum(len(set(row_folds(rows, *split)) - {-1}) for split in splits.items())
    with tqdm(desc=entry.name, total=1 + 2 * fits, unit="fit") as bar:
        fitted = trainer.fit(recipe, trainer.tables[entry.key])
        bar.update()
        held_out = held_out_predictions(trainer, recipe, rows, splits, bar.update)
    report = evaluation(entry, held_out)
    save_model(folder, fitted.model, asdict(recipe), data_hashes(entry.key))
    write_json(folder / EVALUATION, report)
    write_diagnostics(folder, fitted.model, held_out[HEADLINE].query("dropped == ''"))
    score = report["splits"][HEADLINE]
    tqdm.write(
        f"  mean error on unseen salts {score['model']['mae']:.4g}, baseline {score['baseline']['mae']:.4g}"
    )
    return fitted


def rebuild_liquid(trainer: Trainer, recipe: LawRecipe, melting_fit: Fit, of_salt: pd.Series) -> None:
    melting, viscosity = measurements("melting_point"), measurements("viscosity")
    with tqdm(desc="Chance of being liquid", total=1 + FOLDS, unit="fit") as bar:
        model = fit_liquid(melting_fit.left_out, liquid_labels(melting, viscosity))
        bar.update()
        report = liquid_evaluation(trainer, recipe, of_salt, bar.update)
    hashes = data_hashes("melting_point") | data_hashes("viscosity")
    save_model(TRAINED_MODELS / LIQUID, model, asdict(recipe), hashes)
    write_json(TRAINED_MODELS / LIQUID / EVALUATION, report)
