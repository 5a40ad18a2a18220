"""Decision trees from any library, as plain arrays: they predict with NumPy and are safe to load."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .contract import Array, in_blocks, require, require_array, weighted_median

MAX_DEPTH = 64
_MAX_TREES = 20_000
# Of each node: column, threshold, left child, right child (negative at a leaf) and value.
Tree = tuple[ArrayLike, ArrayLike, ArrayLike, ArrayLike, ArrayLike]


@dataclass(frozen=True)
class Forest:
    """A row goes right where its value, as a float32, exceeds the threshold."""

    roots: NDArray[np.int32]
    column: NDArray[np.int32]
    threshold: NDArray[np.float32]
    children: NDArray[np.int32]  # nodes × 2; a leaf is its own child
    value: Array
    offset: float
    votes: Array | None  # given, the answer is the trees' weighted median, not their sum

    @classmethod
    def of(cls, trees: Iterable[Tree], offset: float = 0.0, votes: Array | None = None) -> "Forest":
        parts = [[np.asarray(array) for array in arrays] for arrays in zip(*trees, strict=True)]
        sizes = [len(array) for array in parts[0]]
        roots = np.cumsum([0, *sizes[:-1]])
        column, exact, left, right, value = (np.concatenate(arrays) for arrays in parts)
        leaf, own = left < 0, np.arange(len(left))
        children = np.where(leaf, own, np.array([left, right]) + np.repeat(roots, sizes)).T
        # Rounded down, a threshold divides float32 values exactly as before.
        rounded = exact.astype(np.float32)
        rounded = np.where(rounded > exact, np.nextafter(rounded, np.float32(-np.inf)), rounded)
        return cls(
            roots.astype(np.int32),
            np.where(leaf, 0, column).astype(np.int32),
            np.where(leaf, np.float32(0), rounded),
            np.ascontiguousarray(children, np.int32),
            np.where(leaf, value, 0.0).astype(float),
            float(offset),
            votes,
        )

    def answers(self, x: Array) -> Array:
        """rows × trees"""
        flat, children = x.astype(np.float32).ravel(), self.children.ravel()
        reached = np.tile(self.roots, len(x))
        start = np.repeat(np.arange(len(x), dtype=np.int32) * x.shape[1], len(self.roots))
        node, walking = reached, np.arange(len(reached))
        for depth in range(1, MAX_DEPTH + 1):
            right = flat.take(start + self.column.take(node)) > self.threshold.take(node)
            node = children.take(2 * node + right)
            if depth % 4 == 0:  # leave behind the walks that have ended
                reached[walking] = node
                going = np.flatnonzero(children.take(2 * node) != node)
                node, walking, start = node[going], walking[going], start[going]
                if not len(going):
                    break
        return self.value.take(reached).reshape(len(x), len(self.roots))

    def predict(self, x: Array) -> Array:
        blocks = map(self.answers, in_blocks(x, 8 * len(self.roots)))
        combined = [a.sum(axis=1) if self.votes is None else weighted_median(a, self.votes) for a in blocks]
        return self.offset + np.concatenate(combined)

    def check(self, columns: int) -> None:
        nodes, trees = self.value.size, self.roots.size
        require(0 < trees <= _MAX_TREES, "there are too many trees, or none")
        for array, shape, limit in (
            (self.roots, (trees,), nodes),
            (self.column, (nodes,), columns),
            (self.children, (nodes, 2), nodes),
        ):
            require_array(array, shape, "i")
            require(array.min() >= 0 and array.max() < limit, "a tree points outside itself")
        require_array(self.threshold, (nodes,))
        require_array(self.value, (nodes,))
        if self.votes is not None:
            require_array(self.votes, (trees,))
