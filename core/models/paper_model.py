"""A paper's model as it ships, with a record of what it was trained on and how far it errs."""

import dataclasses
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path

import numpy as np
import pandas as pd

from ..chem.elements import elements
from ..errors import InputError, ModelFileError
from ..features.tabular.sets import FeatureStore
from ..paths import written_whole
from .tabular import TabularModel
from .tabular_file import pack, unpack


@dataclass(frozen=True)
class Record:
    typical_error: float  # the mean absolute error on unseen salts; of log10 if the model is logarithmic
    salts: int
    elements: list[str]
    ranges: dict[str, list[float]]  # the lowest and highest of each condition
    data_sha256: dict[str, str]
    libraries: dict[str, str]

    @classmethod
    def of(cls, model: TabularModel, rows: pd.DataFrame, error: float, data: dict[str, str]) -> "Record":
        trainer = "torch" if hasattr(model.predictor, "graph") else model.learner
        names = ("numpy", "rdkit", "mordredcommunity", *metadata.packages_distributions()[trainer])
        return cls(
            typical_error=error,
            salts=rows["compound"].nunique(),
            elements=sorted(elements(rows["compound"].unique())),
            ranges={name: [rows[name].min(), rows[name].max()] for name in model.inputs.conditions},
            data_sha256=data,
            libraries={name: metadata.version(name) for name in names},
        )


@dataclass(frozen=True)
class PaperModel:
    model: TabularModel
    record: Record

    def predict(self, rows: pd.DataFrame, store: FeatureStore) -> np.ndarray:
        """The caller's store keeps the descriptors, since this model is shared by every visitor."""
        return dataclasses.replace(self.model, store=store).predict_rows(rows)["predicted"].to_numpy()

    def save(self, path: Path) -> None:
        with written_whole(path) as draft:
            draft.write_bytes(pack(self.model, dataclasses.asdict(self.record)))

    @classmethod
    def load(cls, path: Path) -> "PaperModel":
        try:
            model, about, _ = unpack(path.read_bytes())
            return cls(model, Record(**about))
        except (OSError, InputError, TypeError) as error:
            raise ModelFileError(
                f"{path} is missing or damaged. Install IL Screen again, or rebuild it with "
                f"`ilscreen study {path.parent.name}`."
            ) from error
