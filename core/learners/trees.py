"""Boosted trees in a form that factorises: a leaf is a set of cations times a set of anions.

A map is then (cations × leaves) @ diag(values) @ (leaves × anions), and serving needs no LightGBM.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..features.pairs import Pairs
from ..features.table import DESCRIPTORS, IonTable

_LEAVES_PER_BLOCK = 2048
Test = tuple[int, float, bool]  # descriptor, threshold, whether the value must exceed it


@dataclass(frozen=True)
class LeafTests:
    """What each leaf asks of one ion."""

    descriptor: NDArray[np.int16]
    threshold: NDArray[np.float64]
    above: NDArray[np.bool_]
    of_leaf: NDArray[np.int32]  # leaves × depth: positions in the arrays above; 0 is a test that all pass

    @classmethod
    def from_paths(cls, paths: list[list[Test]]) -> "LeafTests":
        tests: dict[Test, int] = {(0, -np.inf, True): 0}
        of_leaf = np.zeros((len(paths), max(1, *map(len, paths))), np.int32)
        for leaf, path in enumerate(paths):
            of_leaf[leaf, : len(path)] = [tests.setdefault(test, len(tests)) for test in path]
        descriptor, threshold, above = zip(*tests, strict=True)
        return cls(np.array(descriptor, np.int16), np.array(threshold), np.array(above), of_leaf)

    def members(self, ions: IonTable) -> Iterator[NDArray[np.float32]]:
        """Blocks of ions × leaves, 1 where the ion passes all the leaf's tests."""
        exceeds = np.ascontiguousarray(ions.descriptors.T)[self.descriptor] > self.threshold[:, None]
        passed = np.packbits(exceeds == self.above[:, None], axis=1)
        for start in range(0, len(self.of_leaf), _LEAVES_PER_BLOCK):
            inside = np.bitwise_and.reduce(passed[self.of_leaf[start : start + _LEAVES_PER_BLOCK]], axis=1)
            yield np.unpackbits(inside, axis=1, count=len(ions)).astype(np.float32).T


@dataclass(frozen=True)
class TreeRegressor:
    tests: tuple[LeafTests, ...]  # cation, anion
    # Leaf values are whole steps, which float32 adds exactly: a salt's value never depends on its batch.
    steps: NDArray[np.float32]
    step: float

    @classmethod
    def from_booster(cls, booster: Any) -> "TreeRegressor":
        """From a LightGBM booster that was fitted on `side_by_side`."""
        trees = [list(_leaves(tree["tree_structure"], [])) for tree in booster.dump_model()["tree_info"]]
        step = sum(max(abs(value) for value, _ in tree) for tree in trees) / 2**23 or 1.0
        values, paths = zip(*(leaf for tree in trees for leaf in tree), strict=True)
        width = len(DESCRIPTORS)
        tests = tuple(
            LeafTests.from_paths(
                [
                    [(column % width, *rule) for column, *rule in path if column // width == side]
                    for path in paths
                ]
            )
            for side in range(2)
        )
        return cls(tests, np.round(np.array(values) / step).astype(np.float32), step)

    def predict(self, pairs: Pairs) -> NDArray[np.float64]:
        total = np.zeros(pairs.shape, np.float32)
        blocks = zip(self.tests[0].members(pairs.cations), self.tests[1].members(pairs.anions), strict=True)
        for block, (cations, anions) in enumerate(blocks):
            steps = self.steps[block * _LEAVES_PER_BLOCK :][:_LEAVES_PER_BLOCK]
            total += pairs.dot(cations, anions * steps)
        return total.astype(float) * self.step


def side_by_side(pairs: Pairs) -> NDArray[np.float32]:
    """One row a pair: the cation's descriptors, then the anion's."""
    return np.hstack(
        [ions.descriptors[rows] for ions, rows in zip(pairs.sides, pairs.positions, strict=True)]
    )


def fit_trees(pairs: Pairs, target: NDArray[np.float64], trees: int, seed: int) -> Any:
    """A LightGBM booster on `side_by_side`."""
    import lightgbm

    settings = {
        "objective": "huber",
        "alpha": float(np.std(target)) or 1.0,
        "learning_rate": 24 / trees,
        "num_leaves": 31,
        "min_data_in_leaf": 5,
        "feature_fraction": 0.3,
        "max_bin": 63,
        "seed": seed,
        "deterministic": True,
        "force_col_wise": True,
        "num_threads": 1,
        "verbose": -1,
    }
    return lightgbm.train(settings, lightgbm.Dataset(side_by_side(pairs), target), trees)


def _leaves(node: dict[str, Any], path: list[Test]) -> Iterator[tuple[float, list[Test]]]:
    if "leaf_value" in node:
        yield node["leaf_value"], path
        return
    for child, above in (("left_child", False), ("right_child", True)):
        yield from _leaves(node[child], [*path, (node["split_feature"], node["threshold"], above)])
