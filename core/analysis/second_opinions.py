"""What the papers' own models say about a salt, beside the product's answer."""

from dataclasses import dataclass

import pandas as pd

from ..chem.elements import elements
from ..chem.salt import Salt
from ..errors import InputError
from ..features.tabular.sets import FeatureStore
from ..models.paper_model import PaperModel, Record
from ..properties import CONDITIONS, PROPERTIES, Conditions
from ..turns import in_turn
from .studies import STUDY_FOLDERS

# Property: each model's name, and its file among the studies.
MODELS = {
    "melting_point": {"pSCNN": "melting_point/pscnn.npz"},
    "density": {"IL-Net": "ilnet/density.npz"},
    "viscosity": {"IL-Net": "ilnet/viscosity.npz"},
    "heat_capacity": {"IL-Net": "ilnet/heat_capacity.npz"},
    "refractive_index": {
        "CatBoost": "refractive_index/catboost.npz",
        "XGBoost": "refractive_index/xgboost.npz",
        "LightGBM": "refractive_index/lightgbm.npz",
    },
}


@dataclass(frozen=True)
class Opinion:
    key: str  # of the property
    model: str
    value: float  # in the property's unit
    error: float  # typical on an unseen salt: in that unit too, or of log10 for a logarithmic property
    record: Record
    unseen_elements: tuple[str, ...]
    beyond: tuple[str, ...]  # the columns of conditions outside the training range


class SecondOpinions:
    """Keep one for a salt: its descriptors are computed once, and new conditions cost little."""

    def __init__(self, salt: Salt) -> None:
        self.salt = salt
        self._store = FeatureStore()

    @in_turn()
    def at(self, conditions: Conditions) -> list[Opinion]:
        if any(conditions[column].size != 1 for column in CONDITIONS):
            raise InputError("Second opinions are for one value of each condition.")
        state = {column: conditions[column].item() for column in CONDITIONS}
        salt = self.salt
        row = {"cation": salt.cation.smiles, "anion": salt.anion.smiles, "salt": salt.smiles, **state}
        opinions = []
        for key, files in MODELS.items():
            for name, file in files.items():
                paper = PaperModel.load(STUDY_FOLDERS / file)  # quick, and together they would hold 30 MB
                record, (value,) = paper.record, paper.predict(pd.DataFrame([row]), self._store)
                unseen = tuple(sorted(elements([salt.smiles]).difference(record.elements)))
                beyond = tuple(c for c, (low, high) in record.ranges.items() if not low <= state[c] <= high)
                error = record.typical_error
                if paper.model.logarithmic and not PROPERTIES[key].logarithmic:
                    error = float(value * (10**error - 1))
                opinions.append(Opinion(key, name, float(value), error, record, unseen, beyond))
        return opinions
