"""The diagnostics of a shipped model: made when it is trained, and named once measurements are installed."""

from dataclasses import replace

import numpy as np
import pandas as pd

from ...chem.ion import Ion
from ...chem.salt import Salt
from ...data.measurements import measurements
from ...features.pairs import SIDES, Pairs
from ...models.dataset import Dataset, with_compounds
from ...models.model import Model
from ...names.labels import salt_label
from ...properties import CONDITIONS
from ...turns import in_turn
from ..row_estimates import TILE_IONS
from .diagnose import assess, point_tables, with_reliance
from .inputs import Diagnostics, HeldOut, Limits, Target
from .salt_model import SaltModel
from .store import in_saved_order


def diagnose_shipped(model: Model, rows: pd.DataFrame, seed: int = 0) -> Diagnostics:
    """From the out-of-fold rows. Summaries use them all; parity and Williams plots draw one for each salt."""
    held_out = HeldOut(Target.of(model.predicts), _placed(model, rows), limits(model))
    assessed = assess(held_out)
    points = point_tables(replace(held_out, rows=_middle_rows(held_out.rows)))
    sample = Dataset(rows.sample(frac=1, random_state=seed).drop_duplicates("compound"))
    salts = SaltModel.of(model)
    explainable = salts.explainable(salts.inputs(sample.row_pairs, sample.conditions))
    return with_reliance(
        replace(assessed, tables={**assessed.tables, **points}), explainable, sample.values, seed
    )


def named(diagnostics: Diagnostics, model: Model) -> Diagnostics:
    """With each point's salt and exact leverage. Unchanged if the model learned from other measurements."""
    rows = with_compounds(measurements(model.key))
    known = pd.MultiIndex.from_frame(rows[list(SIDES)]).isin(list(zip(*model.known.smiles, strict=True)))
    points, saved = in_saved_order(_middle_rows(rows[known])), diagnostics.tables["parity"]
    if not np.array_equal(points["value"], saved["value"]):
        return diagnostics
    salts = [Salt(Ion(cation), Ion(anion)) for cation, anion in points[list(SIDES)].to_numpy()]
    points = _placed(model, points).assign(predicted=saved["predicted"], label=list(map(salt_label, salts)))
    tables = point_tables(HeldOut(diagnostics.target, points, diagnostics.limits))
    return replace(diagnostics, tables={**diagnostics.tables, **tables})


def limits(model: Model) -> Limits:
    domain = model.domain
    return Limits(domain.space.warning_leverage, domain.distance_95, domain.distance_99)


def place(model: Model, pairs: Pairs) -> pd.DataFrame:
    """The `leverage` and `distance` of each listed pair."""
    count = pairs.shape[0]
    blocks = np.array_split(np.arange(count), 1 + count // TILE_IONS["cation"])
    return pd.concat([_place_block(model, pairs.take(block)) for block in blocks], ignore_index=True)


@in_turn()
def _place_block(model: Model, pairs: Pairs) -> pd.DataFrame:
    comparison, space = model.compare(pairs), model.domain.space
    return pd.DataFrame({"leverage": space.leverage(comparison), "distance": space.distance(comparison)})


def _placed(model: Model, rows: pd.DataFrame) -> pd.DataFrame:
    data = Dataset(rows)
    cations, anions = data.pairs.spread(data.pairs.cations.families, data.pairs.anions.families)
    salts = place(model, data.pairs).assign(cation_family=cations, anion_family=anions)
    unused = [column for column in CONDITIONS if column not in model.predicts.conditions]
    return rows.drop(columns=unused).join(salts.iloc[data.salt].set_axis(rows.index))


def _middle_rows(rows: pd.DataFrame) -> pd.DataFrame:
    """Each salt's median measurement, which is chosen without a look at the error."""
    ordered = rows.sort_values(["compound", "value"], kind="stable")
    salts = ordered.groupby("compound")["value"]
    return ordered[salts.cumcount() == salts.transform("size") // 2]
