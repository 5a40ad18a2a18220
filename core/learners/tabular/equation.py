"""A weighted sum of small formulas ("genes"), as genetic programming finds it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .contract import Array, in_blocks, require, require_array
from .linear import weighted_sum

ADD, SUBTRACT, MULTIPLY, DIVIDE, EXP, COLUMN, CONSTANT = range(7)
OPERATIONS: dict[int, Any] = {
    ADD: np.add,
    SUBTRACT: np.subtract,
    MULTIPLY: np.multiply,
    DIVIDE: np.divide,
    EXP: np.exp,
}
_WRITTEN = {
    ADD: "({} + {})",
    SUBTRACT: "({} - {})",
    MULTIPLY: "({} * {})",
    DIVIDE: "({} / {})",
    EXP: "exp({})",
}
_MAX_STEPS = 5000


@dataclass(frozen=True)
class Equation:
    """The steps run on a stack, in postfix order, and leave one value for each gene."""

    steps: NDArray[np.int8]
    arguments: Array  # a column's position, or a constant
    units: Array  # a power of ten that each column is divided by
    weights: Array
    intercept: float
    # Beyond these a gene may have a pole or run away, so the columns and the answer are held within them.
    bounds: Array  # (lowest, highest) × columns, in `units`
    limits: Array

    def predict(self, x: Array) -> Array:
        blocks = in_blocks((x / self.units).clip(*self.bounds), len(self.steps))
        return np.concatenate([self._sum(block) for block in blocks]).clip(*self.limits)

    def equation(self, names: Sequence[str]) -> str:
        columns = [
            f"{{{name}}}" if unit == 1 else f"({{{name}}} / {unit:g})"
            for name, unit in zip(names, self.units, strict=True)
        ]
        written = {step: form.format for step, form in _WRITTEN.items()}
        return weighted_sum(self.intercept, self.weights, self._run(columns, "{:g}".format, written))

    def check(self, columns: int) -> None:
        require(self.steps.size <= _MAX_STEPS, "the equation is too long")
        require_array(self.steps, (self.steps.size,), "i")
        require_array(self.arguments, self.steps.shape)
        require_array(self.units, (columns,))
        require_array(self.weights, (self.weights.size,))
        require_array(self.bounds, (2, columns))
        require_array(self.limits, (2,))

    def _sum(self, x: Array) -> Array:
        genes = self._run(x.T, lambda constant: np.full(len(x), constant), OPERATIONS)
        return self.intercept + self.weights @ np.array(genes)

    def _run(self, columns: Any, constant: Callable[[float], Any], operations: dict[int, Any]) -> list[Any]:
        stack: list[Any] = []
        for step, argument in zip(self.steps.tolist(), self.arguments.tolist(), strict=True):
            if step in (COLUMN, CONSTANT):
                stack.append(columns[int(argument)] if step == COLUMN else constant(argument))
            else:
                operands = [stack.pop() for _ in range(1 if step == EXP else 2)]
                stack.append(operations[step](*operands[::-1]))
        return stack
