"""A shipped model as a function of its ions' descriptors and the conditions."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ...features.pairs import SIDES, Pairs
from ...features.table import DESCRIPTORS, IonTable
from ...learners.comparison import Array
from ...models.model import Model
from ...properties import Conditions
from .inputs import Explainable, Target

FINGERPRINT = "substructure pattern"
# Mass follows from volume and mass per volume. As an input of its own, it would put one ion's mass in
# another's volume, and density would be explained by two huge parts that cancel.
_MASS, _VOLUME, _PACKING = (DESCRIPTORS.index(name) for name in ("molar mass", "volume", "mass per volume"))
_FREE = np.delete(np.arange(len(DESCRIPTORS)), _MASS)
_PAIRS_PER_BLOCK = 400  # a block's kernel matrices take about 100 kB an ion


def input_name(side: str, descriptor: str) -> str:
    return f"{side}: {descriptor}"


_COLUMNS = [
    [input_name(side, name) for name in (*np.array(DESCRIPTORS)[_FREE], FINGERPRINT)] for side in SIDES
]


@dataclass(frozen=True)
class SaltModel:
    """A fingerprint is one input, whose number is its ion's row in `ions`."""

    model: Model
    ions: tuple[IonTable, IonTable]

    @classmethod
    def of(cls, model: Model, others: Pairs | None = None) -> "SaltModel":
        known = model.known
        if others is None:
            return cls(model, known.sides)
        return cls(model, (known.cations + others.cations, known.anions + others.anions))

    def inputs(self, pairs: Pairs, at: Conditions) -> pd.DataFrame:
        blocks = []
        for ions, smiles in zip(self.ions, pairs.smiles, strict=True):
            rows = ions.positions(smiles)
            values = ions.descriptors[rows].astype(float)
            values[:, _PACKING] = values[:, _MASS] / values[:, _VOLUME]
            blocks += [values[:, _FREE], rows[:, None]]
        conditions = self.model.predicts.conditions
        blocks += [np.broadcast_to(at[column], len(rows))[:, None] for column in conditions]
        return pd.DataFrame(np.hstack(blocks), columns=[*_COLUMNS[0], *_COLUMNS[1], *conditions])

    def explainable(self, inputs: pd.DataFrame) -> Explainable:
        codes = tuple(input_name(side, FINGERPRINT) for side in SIDES)
        return Explainable(Target.of(self.model.predicts), self.predict, inputs, codes)

    def predict(self, inputs: pd.DataFrame) -> Array:
        blocks = np.array_split(inputs.to_numpy(float), 1 + len(inputs) // _PAIRS_PER_BLOCK)
        return np.concatenate([self._predict_block(block) for block in blocks])

    def _predict_block(self, rows: Array) -> Array:
        model = self.model
        *halves, conditions = np.split(rows, np.cumsum([len(names) for names in _COLUMNS]), axis=1)
        (cations, at_cation), (anions, at_anion) = map(_mixed_ions, self.ions, halves)
        pairs = Pairs(cations, anions, np.array([at_cation, at_anion]))
        at = Conditions(**dict(zip(model.predicts.conditions, conditions.T, strict=True)))
        return model.law.unlink(model.law.linked(at, model.coefficients(model.compare(pairs))), pairs)


def _mixed_ions(ions: IonTable, rows: Array) -> tuple[IonTable, np.ndarray]:
    """The distinct ions among these rows, since the model works once an ion, and each row's position."""
    positions, _ = pd.factorize(np.array([row.tobytes() for row in rows], dtype=object))
    distinct = rows[np.unique(positions, return_index=True)[1]]
    descriptors = np.empty((len(distinct), len(DESCRIPTORS)))
    descriptors[:, _FREE] = distinct[:, :-1]
    descriptors[:, _MASS] = descriptors[:, _PACKING] * descriptors[:, _VOLUME]
    owners = ions.take(distinct[:, -1].astype(np.intp))
    return IonTable(
        owners.smiles, owners.families, descriptors.astype(np.float32), owners.fingerprints
    ), positions
