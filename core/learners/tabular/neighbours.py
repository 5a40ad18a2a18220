"""k nearest neighbours, weighted by inverse distance."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from .contract import Array, Training, in_blocks, require, require_array
from .kernel_machines import squared_distances, stretched


@dataclass(frozen=True)
class Neighbours:
    stretch: Array
    points: NDArray[np.float32]
    values: Array
    count: int

    def predict(self, x: Array) -> Array:
        points, answers = self.points.astype(float), []
        for block in in_blocks(x, len(points) // 8):
            distances = squared_distances(block * self.stretch, points)
            near = np.argpartition(distances, self.count - 1, axis=1)[:, : self.count]
            weights = 1 / np.sqrt(np.maximum(np.take_along_axis(distances, near, 1), 1e-12))
            answers.append((weights * self.values[near]).sum(axis=1) / weights.sum(axis=1))
        return np.concatenate(answers)

    def check(self, columns: int) -> None:
        require(0 < self.count <= self.values.size, "there are fewer points than neighbours")
        require_array(self.stretch, (columns,))
        require_array(self.points, (self.values.size, columns))
        require_array(self.values, (self.values.size,))


def nearest(data: Training, count: int = 5, condition_weight: float = 0.2) -> Neighbours:
    return Neighbours(*stretched(data, 1.0, condition_weight), data.y, min(count, len(data.y)))
