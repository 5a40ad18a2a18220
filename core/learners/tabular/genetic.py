"""Multi-gene genetic programming with +, −, ×, ÷ and exp.

An individual is a few genes, each a tree; least squares weighs them. A gene that has a pole or
overflows anywhere near the training range is refused by interval arithmetic (Keijzer, 2003).
"""

import math
import random
from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from .contract import Array, Training
from .equation import ADD, COLUMN, CONSTANT, DIVIDE, EXP, MULTIPLY, OPERATIONS, SUBTRACT, Equation
from .linear import solve

Gene = tuple  # (COLUMN, position), (CONSTANT, value), (EXP, gene) or (operation, gene, gene)
Individual = tuple[Gene, ...]
_TOURNAMENT, _ELITE_SHARE = 6, 0.05
_COST_PER_NODE = 0.002  # of the squared error, so that a longer equation must earn its length
_LARGEST = 1e6
_MARGIN = 0.2  # of the training range, on each side, within which the equation holds
_REMEMBERED_VALUES = 2**22


def evolve(
    data: Training, population: int = 100, generations: int = 60, genes: int = 8, depth: int = 4
) -> Equation:
    world = _World(data, genes, depth)
    individuals = [world.newborn() for _ in range(population)]
    for _ in range(generations):
        ranked = sorted(dict.fromkeys(individuals), key=world.cost)
        elite = ranked[: math.ceil(_ELITE_SHARE * population)]
        individuals = elite + [world.child(ranked) for _ in range(population - len(elite))]
    best = min(individuals, key=world.cost)
    line = solve(np.column_stack([world.values(gene) for gene in best]), data.y, data.weights)
    steps, arguments = zip(*(step for gene in best for step in _postfix(gene)), strict=True)
    limits = np.array([data.y.min(), data.y.max()]) + np.ptp(data.y) * np.array([-_MARGIN, _MARGIN])
    return Equation(
        np.array(steps, np.int8),
        np.array(arguments, float),
        world.units,
        line.coefficients,
        line.intercept,
        np.array([world.lows, world.highs]),
        limits,
    )


class _World:
    def __init__(self, data: Training, genes: int, depth: int) -> None:
        self.genes, self.depth, self.random = genes, depth, random.Random(data.seed)
        largest = np.abs(data.x).max(axis=0)
        self.units = 10 ** np.floor(np.log10(np.where(largest > 0, largest, 1)))
        self.columns = (data.x / self.units).T.copy()
        low, high = self.columns.min(axis=1), self.columns.max(axis=1)
        # Wider than the training range, but no sign that the column never had.
        margin = _MARGIN * (high - low)
        self.lows = np.where(low >= 0, np.maximum(low - margin, low / 2), low - margin).tolist()
        self.highs = np.where(high <= 0, np.minimum(high + margin, high / 2), high + margin).tolist()
        # Among hundreds of descriptors a condition would hardly ever be drawn.
        self.odds = np.cumsum(np.where(data.conditions, max(1, len(largest) / 8), 1)).tolist()
        self.root = np.sqrt(data.weights / data.weights.sum())
        self.target = self._unit_vector(data.y)
        remembered = lru_cache(_REMEMBERED_VALUES // len(data.y))
        self.direction = remembered(lambda gene: self._unit_vector(self.values(gene)))
        self.cost, self.size = lru_cache(4096)(self._cost), lru_cache(8192)(_size)

    def values(self, gene: Gene) -> Array:
        if gene[0] in (COLUMN, CONSTANT):
            return self.columns[gene[1]] if gene[0] == COLUMN else np.full(len(self.root), gene[1])
        return OPERATIONS[gene[0]](*map(self.values, gene[1:]))

    def newborn(self) -> Individual:
        return tuple(dict.fromkeys(self._gene() for _ in range(self.random.randint(1, self.genes))))

    def child(self, ranked: list[Individual]) -> Individual:
        draw = self.random
        mother, father = (ranked[min(draw.choices(range(len(ranked)), k=_TOURNAMENT))] for _ in range(2))
        genes, luck, place = list(mother), draw.random(), draw.randrange(len(mother))
        if luck < 0.3:  # a whole gene is traded or born
            genes.insert(place, draw.choice(father) if luck < 0.2 else self._gene())
            if len(genes) > self.genes or draw.random() < 0.2:
                genes.pop(draw.randrange(len(genes)))
        else:  # a branch is traded, regrown or retuned
            graft = draw.choice(list(_branches(draw.choice(father)))) if luck < 0.6 else self._grown(3)
            changed = self._grafted(genes[place], graft) if luck < 0.88 else self._retuned(genes[place])
            genes[place] = changed if self._viable(changed) else genes[place]
        return tuple(dict.fromkeys(genes))

    def _cost(self, individual: Individual) -> float:
        directions = np.array([self.direction(gene) for gene in individual])
        along = directions @ self.target
        # The ridge makes huge weights that cancel each other cost something.
        gram = directions @ directions.T + 1e-4 * np.eye(len(individual))
        error = 1 - along @ np.linalg.solve(gram, along)
        return error * (1 + _COST_PER_NODE * sum(map(self.size, individual)))

    def _unit_vector(self, values: Array) -> Array:
        centred = (values - values @ self.root**2) * self.root
        length = math.sqrt(centred @ centred)
        return centred / length if length > 1e-5 * abs(values[0]) else 0 * centred

    def _gene(self) -> Gene:
        while not self._viable(gene := self._grown(self.random.randint(1, self.depth))):
            pass
        return gene

    def _grown(self, depth: int) -> Gene:
        draw = self.random
        if depth > 1 and draw.random() < 0.8:
            operation = draw.choice(list(OPERATIONS))
            return (operation, *(self._grown(depth - 1) for _ in range(1 if operation == EXP else 2)))
        if draw.random() < 0.2:
            return CONSTANT, float(f"{draw.choice((-1, 1, 1)) * 10 ** draw.uniform(-2, 1):.3g}")
        return COLUMN, draw.choices(range(len(self.odds)), cum_weights=self.odds)[0]

    def _grafted(self, gene: Gene, graft: Gene) -> Gene:
        if gene[0] in (COLUMN, CONSTANT) or self.random.random() < 1 / self.size(gene):
            return graft
        place = self.random.randrange(1, len(gene))
        return (*gene[:place], self._grafted(gene[place], graft), *gene[place + 1 :])

    def _retuned(self, gene: Gene) -> Gene:
        if gene[0] == CONSTANT:
            return CONSTANT, float(f"{gene[1] * self.random.lognormvariate(0, 0.4):.3g}")
        return gene if gene[0] == COLUMN else (gene[0], *map(self._retuned, gene[1:]))

    def _viable(self, gene: Gene) -> bool:
        return self._range(gene, self.depth) is not None

    def _range(self, gene: Gene, depth: int) -> tuple[float, float] | None:
        """None for a gene that is too deep, or can divide by zero or overflow."""
        if gene[0] in (COLUMN, CONSTANT):
            return (self.lows[gene[1]], self.highs[gene[1]]) if gene[0] == COLUMN else (gene[1], gene[1])
        if depth == 1 or not (a := self._range(gene[1], depth - 1)):
            return None
        if gene[0] == EXP:
            return (math.exp(a[0]), math.exp(a[1])) if a[1] < math.log(_LARGEST) else None
        if not (b := self._range(gene[2], depth - 1)) or (gene[0] == DIVIDE and b[0] <= 0 <= b[1]):
            return None
        ends = [_SCALAR[gene[0]](first, second) for first in a for second in b]
        return (min(ends), max(ends)) if max(map(abs, ends)) < _LARGEST else None


_SCALAR = {ADD: float.__add__, SUBTRACT: float.__sub__, MULTIPLY: float.__mul__, DIVIDE: float.__truediv__}


def _branches(gene: Gene) -> Iterator[Gene]:
    """Children before their parent."""
    if gene[0] not in (COLUMN, CONSTANT):
        for child in gene[1:]:
            yield from _branches(child)
    yield gene


def _size(gene: Gene) -> int:
    return sum(1 for _ in _branches(gene))


def _postfix(gene: Gene) -> list[tuple[int, float]]:
    return [(node[0], node[1] if node[0] in (COLUMN, CONSTANT) else 0) for node in _branches(gene)]
