"""The sets of descriptors that a tabular model can read, and the matrix that they make of some rows."""

import pkgutil
import threading
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

_BLOCK = 50  # structures between two reports of progress


@dataclass(frozen=True)
class FeatureSet:
    label: str
    # "module:function" in this package, imported on first use. It takes a list of distinct SMILES and
    # returns a row for each, in order, always with the same columns, and NaN where one is undefined.
    function: str
    needs: str = ""  # a package that may not be installed

    def compute(self, smiles: Sequence[str]) -> pd.DataFrame:
        table = pkgutil.resolve_name(f"{__package__}.{self.function}")(list(smiles))
        values = table.to_numpy(float)
        # Trees compare in float32, and scaling squares a value.
        return pd.DataFrame(np.where(np.abs(values) < 1e18, values, np.nan), smiles, table.columns, "float32")


FEATURES = {
    "rdkit": FeatureSet("RDKit descriptors", "molecules:rdkit_2d"),
    "counts": FeatureSet("Atom counts, chains and metal surroundings", "molecules:counts"),
    "mordred": FeatureSet("Mordred descriptors (slow)", "mordred_descriptors:mordred_descriptors"),
    "ecfp4": FeatureSet("ECFP4 fingerprint", "ecfp:ecfp4"),
    "valderrama": FeatureSet("Valderrama's substructures", "valderrama:valderrama_counts"),
    "ilnet": FeatureSet("IL-Net's 94 descriptors", "ilnet_descriptors:ilnet_descriptors"),
    "autocorrelations": FeatureSet("Autocorrelations", "molecules:autocorrelations"),
    "3d": FeatureSet("3D descriptors (slow)", "geometry:shape_descriptors"),
}


@dataclass(frozen=True)
class Inputs:
    """Which columns of the rows a model reads."""

    features: tuple[str, ...] = ()  # keys of FEATURES, each computed for each structure column
    structures: tuple[str, ...] = ()  # columns of SMILES, such as ("cation", "anion") or ("compound",)
    conditions: tuple[str, ...] = ()  # numeric columns that no selector may drop
    descriptors: tuple[str, ...] = ()  # ready-made numeric columns, which go through the selectors


@dataclass(frozen=True)
class Matrix:
    values: NDArray[np.float64]  # rows × columns; NaN where undefined
    names: NDArray[np.object_]  # "cation: MolWt", or "MolWt" if there is one structure column
    parts: NDArray[np.intp]  # for each column, its position in `Inputs.structures`, CONDITION or READY_MADE


CONDITION, READY_MADE = -1, -2


class FeatureStore:
    """Computes each structure's descriptors once. It lives as long as one job, never process-wide."""

    def __init__(self) -> None:
        self._tables: dict[str, pd.DataFrame] = {}
        self._lock = threading.Lock()

    def table(
        self, key: str, smiles: Iterable[str], advance: Callable[[int], object] = lambda count: None
    ) -> pd.DataFrame:
        """Indexed by SMILES; holds at least these."""
        with self._lock:
            known = [self._tables[key]] if key in self._tables else []
            new = [text for text in dict.fromkeys(smiles) if not known or text not in known[0].index]
            for start in range(0, len(new), _BLOCK):
                known.append(FEATURES[key].compute(new[start : start + _BLOCK]))
                advance(len(known[-1]))
            if new:
                self._tables[key] = pd.concat(known)
            return self._tables[key]

    def matrix(self, inputs: Inputs, rows: pd.DataFrame, only: NDArray[np.object_] | None = None) -> Matrix:
        """The conditions and each column that differs between the rows; or `only` these, in order."""
        blocks, parts = [], []
        for part, column in enumerate(inputs.structures):
            codes, distinct = pd.factorize(rows[column])
            prefix = f"{column}: " if len(inputs.structures) > 1 else ""
            table = pd.concat([self.table(key, distinct).loc[distinct] for key in inputs.features], axis=1)
            table = table.add_prefix(prefix)
            # Two sets may share a descriptor, and a column of the user's own wins over ours.
            own = table.columns.duplicated() | table.columns.isin(inputs.conditions + inputs.descriptors)
            blocks.append(_wanted(table.loc[:, ~own], only).iloc[codes])
            parts.append(part)
        blocks += [_wanted(rows[list(inputs.descriptors)], only), rows[list(inputs.conditions)]]
        names = np.array([name for block in blocks for name in block.columns], dtype=object)
        part_of = np.repeat([*parts, READY_MADE, CONDITION], [block.shape[1] for block in blocks])
        values = np.hstack([block.to_numpy(float) for block in blocks])
        if only is None:
            return Matrix(values, names, part_of)
        order = pd.Series(np.arange(len(names)), names).loc[only].to_numpy()
        return Matrix(values[:, order], only, part_of[order])


def _wanted(table: pd.DataFrame, only: NDArray[np.object_] | None) -> pd.DataFrame:
    if only is not None:
        return table.loc[:, table.columns.isin(only)]
    values = table.to_numpy(float)
    return table.loc[:, np.fmax.reduce(values) > np.fmin.reduce(values)]
