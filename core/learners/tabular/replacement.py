"""The enhanced replacement method (Mercader et al., 2008): the few descriptors whose linear regression,
together with the conditions, leaves the least squared error."""

from dataclasses import dataclass

import numpy as np

from .contract import Array, Indices, Training
from .selectors import standardised

_FORCED_ROUNDS = 6
_LARGEST_SHARE = 0.45  # of a descriptor's variance, that one compound may hold
_COLLINEAR = 1e-3  # a descriptor must keep this share of its variance beside the others


@dataclass(frozen=True)
class _Problem:
    """Correlations after the conditions are regressed out."""

    between: Array
    with_target: Array

    def gains(self, others: list[int]) -> tuple[Array, float]:
        """The variance that each descriptor would explain beyond `others`, and what those explain."""
        cross = self.between[others]
        solved = np.linalg.solve(cross[:, others], cross)
        left = self.between.diagonal() - (cross * solved).sum(axis=0)
        remaining = self.with_target - self.with_target[others] @ solved
        known = self.with_target[others] @ np.linalg.solve(cross[:, others], self.with_target[others])
        return np.where(left > _COLLINEAR, remaining**2 / np.maximum(left, _COLLINEAR), -np.inf), float(known)

    def least_certain(self, chosen: list[int], among: list[int]) -> int:
        """The place whose coefficient has the largest relative standard error."""
        inverse = np.linalg.inv(self.between[np.ix_(chosen, chosen)])
        certainty = (inverse @ self.with_target[chosen]) ** 2 / inverse.diagonal()
        return min(among, key=lambda place: certainty[place])


def enhanced_replacement(data: Training, count: int = 5) -> Indices:
    """From a forward selection, one path for each descriptor replaced first: plain replacement until
    nothing improves, then forced replacement to climb out of that minimum, then plain again."""
    columns = standardised(np.column_stack([data.x, data.y]), data.weights)
    conditions, free = columns[:, :-1][:, data.conditions], ~data.conditions
    # A descriptor that singles out one or two compounds would only memorise their values.
    shares = np.zeros((data.groups.max() + 1, len(free)))
    np.add.at(shares, data.groups, columns[:, :-1] ** 2)
    general = free & (shares.max(axis=0) < _LARGEST_SHARE)
    candidates = np.flatnonzero(general if general.any() else free)
    columns -= conditions @ np.linalg.lstsq(conditions, columns, rcond=1e-8)[0]
    x = columns[:, candidates]
    problem = _Problem(x.T @ x, x.T @ columns[:, -1])

    start: list[int] = []
    while len(start) < count and (gains := problem.gains(start)[0]).max() > -np.inf:
        start.append(int(gains.argmax()))
    best = (-np.inf, start)
    for first in range(len(start)):
        found = (-np.inf, start)
        for forced in (False, True, False):
            found = _replace(problem, found, first, forced)
        best = max(best, found)
    return candidates[np.array(sorted(best[1]), np.intp)]


def _replace(
    problem: _Problem, best: tuple[float, list[int]], first: int, forced: bool
) -> tuple[float, list[int]]:
    """The best subset met, with the variance that it explains. `forced` replaces even for the worse."""
    chosen, rounds, improved = list(best[1]), 0, True
    while rounds < _FORCED_ROUNDS if forced else improved:
        waiting, rounds, improved = list(range(len(chosen))), rounds + 1, False
        while waiting:
            place = first if len(waiting) == len(chosen) else problem.least_certain(chosen, waiting)
            waiting.remove(place)
            gains, known = problem.gains(chosen[:place] + chosen[place + 1 :])
            if forced:
                gains[chosen[place]] = -np.inf
            if gains.max() > -np.inf:
                chosen[place] = int(gains.argmax())
                if known + gains.max() > best[0] + 1e-10:
                    best, improved = (float(known + gains.max()), list(chosen)), True
    return best
