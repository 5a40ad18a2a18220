"""Fits, scores and saves the shipped models, a property at a time."""

from collections.abc import Sequence
from dataclasses import asdict

import numpy as np
from threadpoolctl import threadpool_limits
from tqdm import tqdm

from ..analysis.splits import FOLDS, HEADLINE
from ..data.measurements import cleaned, data_hashes, measurements
from ..models.dataset import Dataset
from ..models.fit import Fit, LawRecipe, fit_law
from ..models.liquid import fit_liquid, liquid_labels
from ..models.storage import EVALUATION, LIQUID, save_model, write_json
from ..paths import TRAINED_MODELS
from ..properties import PROPERTIES
from .diagnostics import write_diagnostics
from .ion_notes import rebuild_ion_notes
from .ions import rebuild_library
from .liquid_scoring import liquid_evaluation
from .recipes import RECIPES
from .scoring import evaluation, held_out_predictions, scorable, split_folds


def rebuild(keys: Sequence[str]) -> None:
    rebuild_library()
    rebuild_ion_notes()
    # Folds run side by side on one thread each, which also makes the result the same on any number of cores.
    with threadpool_limits(1):
        for key in keys:
            fitted = rebuild_property(RECIPES[key])
            if key == "melting_point":
                rebuild_liquid(RECIPES[key], fitted)


def rebuild_property(recipe: LawRecipe) -> Fit:
    entry, folder = PROPERTIES[recipe.key], TRAINED_MODELS / recipe.key
    rows = scorable(entry, cleaned(entry.key))
    folds = split_folds(rows)
    with tqdm(
        desc=entry.name, total=1 + 2 * sum(len(np.unique(f[f >= 0])) for f in folds.values()), unit="fit"
    ) as bar:
        fitted = fit_law(recipe, Dataset(rows[rows["dropped"] == ""]))
        bar.update()
        held_out = held_out_predictions(recipe, rows, folds, bar.update)
    report = evaluation(entry, held_out)
    save_model(folder, fitted.model, asdict(recipe), data_hashes(entry.key))
    write_json(folder / EVALUATION, report)
    write_diagnostics(folder, fitted.model, held_out[HEADLINE].query("dropped == ''"))
    score = report["splits"][HEADLINE]
    tqdm.write(
        f"  mean error on unseen salts {score['model']['mae']:.4g}, baseline {score['baseline']['mae']:.4g}"
    )
    return fitted


def rebuild_liquid(recipe: LawRecipe, melting_fit: Fit) -> None:
    melting, viscosity = measurements("melting_point"), measurements("viscosity")
    with tqdm(desc="Chance of being liquid", total=1 + FOLDS, unit="fit") as bar:
        model = fit_liquid(melting_fit.left_out, liquid_labels(melting, viscosity), recipe.steps, recipe.seed)
        bar.update()
        report = liquid_evaluation(recipe, melting, viscosity, bar.update)
    hashes = data_hashes("melting_point") | data_hashes("viscosity")
    save_model(TRAINED_MODELS / LIQUID, model, asdict(recipe), hashes)
    write_json(TRAINED_MODELS / LIQUID / EVALUATION, report)
