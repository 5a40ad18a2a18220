"""The rows of a screen. Every value here comes straight from the models, as `predict` gives it."""

from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ...chem.salt import Salt
from ...features.pairs import Pairs
from ...models.domain import VERDICTS
from ...models.storage import models_version
from ...properties import PROPERTIES, Conditions, T
from ..estimates import Estimates
from ..results import conditions_for, result_columns, rounded
from ..row_estimates import RowEstimates
from .criteria import LIQUID, Criteria
from .grid import Grid, Progress
from .judging import STEPS, Outcome
from .ranking import Cells

_ROWS_PER_BLOCK = 150_000  # a block of ranked rows can cost as much as a whole map


def map_blocks(
    grid: Grid, keys: Sequence[str], conditions: Conditions, progress: Progress | None = None
) -> Iterator[pd.DataFrame]:
    """Every pair, a tile at a time, with predictions only."""
    verdicts = pd.array(VERDICTS, dtype="str")
    for tile in grid.tiles(progress):
        cations, anions = (side.ions.table.take(side.chosen) for side in (tile.cations, tile.anions))
        pairs = Pairs(cations, anions)
        estimates = Estimates(pairs)
        columns = {
            name: pd.array(ions.smiles, dtype="str").take(rows)
            for name, ions, rows in zip(
                ("cation_smiles", "anion_smiles"), pairs.sides, pairs.positions, strict=True
            )
        }
        columns |= {name: float(conditions[name]) for name in _used(keys)}
        if any(PROPERTIES[key].of_liquid for key in keys):
            columns["liquid_chance"] = rounded(estimates.liquid_chance(conditions[T]))
        for key in keys:
            prediction, name = estimates.at(key, conditions), PROPERTIES[key].column
            numbers = map(rounded, (prediction.value, *prediction.interval))
            columns |= dict(zip((name, f"{name}_low", f"{name}_high"), numbers, strict=True))
            columns[f"{name}_domain"] = verdicts.take(prediction.domain.ravel().astype(np.intp))
        yield pd.DataFrame(columns, copy=False)


def candidate_blocks(outcome: Outcome, cells: Cells, keys: Sequence[str] = ()) -> Iterator[pd.DataFrame]:
    """These pairs in this order, with the properties of the criteria and those in `keys`."""
    keys = list(dict.fromkeys([*outcome.criteria.keys, *keys]))
    names = np.array(["", *(limit.key if limit else LIQUID for limit in outcome.criteria.uncertain)])
    for start in range(0, max(len(cells), 1), _ROWS_PER_BLOCK):
        block = cells[start : start + _ROWS_PER_BLOCK]
        cations, anions = outcome.grid.ions_at(block)
        verdict = {
            "cation": cations["label"].array,
            "anion": anions["label"].array,
            "cation_family": cations["family"].array,
            "anion_family": anions["family"].array,
            "chance": (outcome.chance.ravel()[block] / STEPS).round(4),
            "missed": pd.array(names[np.maximum(outcome.status.ravel()[block] + 1, 0)], dtype="str"),
        }
        results = _rows(cations["smiles"].to_numpy(), anions["smiles"].to_numpy(), keys, outcome.conditions)
        yield pd.concat([pd.DataFrame(verdict), results], axis=1).assign(**provenance(outcome.criteria))


def _rows(cations: NDArray, anions: NDArray, keys: Sequence[str], conditions: Conditions) -> pd.DataFrame:
    if not len(cations):  # the models need a pair to work on; any will do for the columns
        return _rows(np.array(["CC[NH3+]"]), np.array(["[Cl-]"]), keys, conditions).iloc[:0]
    estimates = RowEstimates(Pairs.listed(cations.tolist(), anions.tolist()))
    used = {name: float(conditions[name]) for name in conditions_for(keys)}
    return result_columns(estimates, keys, conditions).assign(**used)


def salt_rows(salts: Sequence[Salt], keys: Sequence[str], conditions: Conditions) -> pd.DataFrame:
    cations, anions = np.array([(salt.cation.smiles, salt.anion.smiles) for salt in salts], object).T
    return _rows(cations, anions, keys, conditions)


def provenance(criteria: Criteria) -> dict[str, object]:
    """Columns, so that they stay with a row in any format. `criteria` can be given to `screen` again."""
    return {
        "criteria": ", ".join(criteria.terms),
        "include_outside": criteria.include_outside,
        "model_version": models_version(),
    }


def _used(keys: Sequence[str]) -> list[str]:
    return [name for name in conditions_for(keys) if any(name in PROPERTIES[key].conditions for key in keys)]
