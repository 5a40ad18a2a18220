"""Boosted trees in a form that factorises: a leaf is a set of cations times a set of anions.

A map is then (cations × leaves) @ diag(values) @ (leaves × anions), and serving needs no LightGBM.
Leaves that share their set of anions are added up first, which makes the product several times smaller.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import reduce
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from ..features.pairs import Pairs
from ..features.table import DESCRIPTORS, IonTable

_LEAVES_PER_BLOCK = 2048
Bits = NDArray[np.intp]
Test = tuple[int, float, bool]  # input, threshold, whether the value must exceed it
Route = tuple[Test, ...]


@dataclass(frozen=True)
class Boosting:
    trees: int = 600
    rate: float = 0.1
    huber: float = 0.3  # in standard deviations of the target; beyond it an error counts linearly
    random_cuts: bool = True  # many small steps at random thresholds add up to a smoother function
    salts_in_a_leaf: int = 2
    column_share: float = 0.2
    substructures: int = 400  # of each ion, beside its descriptors


@dataclass(frozen=True)
class IonSets:
    """Sets of ions, each of those that pass some tests."""

    bits: Bits  # the substructures among the inputs
    column: NDArray[np.int16]
    threshold: NDArray[np.float64]
    above: NDArray[np.bool_]
    tests: NDArray[np.int32]  # depth × sets: positions in the arrays above; 0 is a test that all pass

    @classmethod
    def from_paths(cls, bits: Bits, paths: list[Route]) -> "IonSets":
        distinct: dict[Test, int] = {(0, -np.inf, True): 0}
        tests = np.zeros((max(1, *map(len, paths)), len(paths)), np.int32)
        for place, path in enumerate(paths):
            tests[: len(path), place] = [distinct.setdefault(test, len(distinct)) for test in path]
        column, threshold, above = zip(*distinct, strict=True)
        return cls(bits, np.array(column, np.int16), np.array(threshold), np.array(above), tests)

    def members(self, ions: IonTable) -> NDArray[np.uint8]:
        """Sets × ions, as packed bits."""
        exceeds = np.ascontiguousarray(_inputs(ions, self.bits).T)[self.column] > self.threshold[:, None]
        passed = np.packbits(exceeds == self.above[:, None], axis=1)
        return reduce(np.bitwise_and, (passed.take(tests, axis=0) for tests in self.tests))


@dataclass(frozen=True)
class TreeRegressor:
    cations: IonSets  # one for each leaf
    anions: IonSets  # far fewer, since many leaves ask the same of the anion
    anion_set: NDArray[np.int32]  # of each leaf, rising
    # Leaf values are whole steps, which float32 adds exactly: a salt's value never depends on its batch.
    steps: NDArray[np.float32]
    step: float

    @classmethod
    def from_booster(cls, booster: Any, bits: list[Bits]) -> "TreeRegressor":
        """From a LightGBM booster that was fitted on `side_by_side`."""
        trees = [list(_leaves(tree["tree_structure"], [])) for tree in booster.dump_model()["tree_info"]]
        step = sum(max(abs(value) for value, _ in tree) for tree in trees) / 2**23 or 1.0
        width = len(DESCRIPTORS) + len(bits[0])

        def asked(path: list[Test], side: int) -> Route:
            return tuple(sorted((at % width, cut, above) for at, cut, above in path if at // width == side))

        leaves = [(asked(path, 1), asked(path, 0), value) for tree in trees for value, path in tree]
        of_anion, of_cation, values = zip(*sorted(leaves), strict=True)
        sets = {path: place for place, path in enumerate(dict.fromkeys(of_anion))}
        return cls(
            IonSets.from_paths(bits[0], list(of_cation)),
            IonSets.from_paths(bits[1], list(sets)),
            np.array([sets[path] for path in of_anion], np.int32),
            np.round(np.array(values) / step).astype(np.float32),
            step,
        )

    def predict(self, pairs: Pairs) -> NDArray[np.float64]:
        cations, anions = self.cations.members(pairs.cations), self.anions.members(pairs.anions)
        reached = np.flatnonzero(cations.any(axis=1) & anions.any(axis=1).take(self.anion_set))
        total = np.zeros(pairs.shape, np.float32)
        for start in range(0, len(reached), _LEAVES_PER_BLOCK):
            leaves = reached[start : start + _LEAVES_PER_BLOCK]
            sets, firsts = np.unique(self.anion_set[leaves], return_index=True)
            adding = sparse.csr_array((self.steps[leaves], np.arange(len(leaves)), [*firsts, len(leaves)]))
            by_set = adding @ _unpacked(cations[leaves], pairs.cations)
            total += pairs.dot(by_set.T, _unpacked(anions[sets], pairs.anions).T)
        return total.astype(float) * self.step


def _unpacked(members: NDArray[np.uint8], ions: IonTable) -> NDArray[np.float32]:
    return np.unpackbits(members, axis=1, count=len(ions)).astype(np.float32)


def side_by_side(pairs: Pairs, bits: list[Bits]) -> NDArray[np.float32]:
    """One row a pair: the cation's inputs, then the anion's."""
    sides = zip(pairs.sides, bits, pairs.positions, strict=True)
    return np.hstack([_inputs(ions, chosen)[rows] for ions, chosen, rows in sides])


def fit_trees(
    pairs: Pairs, target: NDArray[np.float64], boosting: Boosting, seed: int
) -> tuple[Any, list[Bits]]:
    """A LightGBM booster on `side_by_side`, and the substructures that it was offered."""
    import lightgbm

    settings = {
        "objective": "huber",
        "alpha": boosting.huber * float(np.std(target)) or 1.0,
        "learning_rate": boosting.rate,
        "extra_trees": boosting.random_cuts,
        "num_leaves": 31,
        "min_data_in_leaf": boosting.salts_in_a_leaf,
        "feature_fraction": boosting.column_share,
        "max_bin": 63,
        "seed": seed,
        "deterministic": True,
        "force_col_wise": True,
        "num_threads": 1,
        "verbose": -1,
    }
    bits = [ions.common_bits(boosting.substructures) for ions in pairs.sides]
    return lightgbm.train(settings, lightgbm.Dataset(side_by_side(pairs, bits), target), boosting.trees), bits


def _inputs(ions: IonTable, bits: Bits) -> NDArray[np.float32]:
    return np.hstack([ions.descriptors, ions.substructures(bits)])


def _leaves(node: dict[str, Any], path: list[Test]) -> Iterator[tuple[float, list[Test]]]:
    if "leaf_value" in node:
        yield node["leaf_value"], path
        return
    for child, above in (("left_child", False), ("right_child", True)):
        yield from _leaves(node[child], [*path, (node["split_feature"], node["threshold"], above)])
