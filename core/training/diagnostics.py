"""Precomputes a shipped model's global diagnostic plots."""

from pathlib import Path

import pandas as pd

from ..analysis.explain.shipped import diagnose_shipped
from ..analysis.explain.store import DIAGNOSTICS, save_diagnostics
from ..models.model import Model


def write_diagnostics(folder: Path, model: Model, held_out: pd.DataFrame) -> None:
    save_diagnostics(folder / DIAGNOSTICS, diagnose_shipped(model, held_out))
