"""Screening from Python and the command line."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from numbers import Integral

import pandas as pd

from ..chem.ion import Ion
from ..errors import InputError
from ..properties import CONDITIONS, Conditions
from .results import property_keys
from .screening.criteria import PRESETS, Criteria, Preset
from .screening.grid import Axis, Grid, Progress
from .screening.judging import Outcome, judge
from .screening.limits import EXAMPLES
from .screening.ranking import ranked
from .screening.ranking import varied as varied_cells
from .screening.tables import candidate_blocks, map_blocks

Texts = str | Iterable[str] | None


def screen(
    properties: Texts = None,
    where: Texts = None,
    *,
    preset: str | None = None,
    ions: str = "all",
    cation_families: Texts = None,
    anion_families: Texts = None,
    cations: Texts = None,
    anions: Texts = None,
    keep_library: bool = False,
    include_outside: bool = False,
    near_misses: bool = False,
    varied: bool = False,
    top: int | None = None,
    temperature_K: float | None = None,
    pressure_MPa: float | None = None,
    wavelength_nm: float | None = None,
    salinity_M: float | None = None,
) -> pd.DataFrame:
    """With no criteria, the `properties` of every pair; with some, the pairs that pass, best chance first.

    >>> screen(where=["liquid", "hydrophobic", "pfas-free", "viscosity<60"], top=5)

    `ions` is "all", "named" or "common". Your own `cations` or `anions` replace that side of the
    library, or join it with `keep_library`. docs/screening.md describes the criteria and columns.
    """
    conditions = dict(zip(CONDITIONS, (temperature_K, pressure_MPa, wavelength_nm, salinity_M), strict=True))
    request = Request.of(properties, where, preset, conditions, include_outside, near_misses, varied, top)
    grid = chosen_grid(ions, (cation_families, anion_families), (cations, anions), keep_library)
    return pd.concat(request.run(grid)[1], ignore_index=True)


@dataclass(frozen=True)
class Request:
    keys: list[str]
    criteria: Criteria
    conditions: Conditions
    near_misses: bool
    varied: bool
    top: int | None

    @classmethod
    def of(
        cls,
        properties: Texts,
        where: Texts,
        preset: str | None,
        conditions: Mapping[str, float | None],
        include_outside: bool,
        near_misses: bool,
        varied: bool,
        top: int | None,
    ) -> "Request":
        """What is given overrules the preset: a condition, or a limit on the same property."""
        if preset is not None and preset not in PRESETS:
            raise InputError(f"There is no preset {preset!r}. Choose from: {', '.join(PRESETS)}.")
        start = PRESETS[preset] if preset else Preset("", "")
        usual, asked = Criteria.parse([start.terms]), Criteria.parse(_listed(where))
        limits = {limit.key: limit for limit in (*usual.limits, *asked.limits)}
        criteria = Criteria.parse(replace(usual, limits=()).terms + replace(asked, limits=()).terms)
        criteria = replace(criteria, limits=tuple(limits.values()), include_outside=include_outside)
        if bare := [limit.key for limit in criteria.limits if limit.is_open]:
            raise InputError(f"{bare[0]} has no limit. Write one such as {EXAMPLES}.")
        keys = property_keys(named) if (named := _listed(properties)) else []
        if not criteria.terms and not keys:
            raise InputError("Name a property to map, such as melting_point, or give some criteria.")
        if not criteria.terms and (near_misses or varied or top is not None):
            raise InputError("A map has no ranking: give some criteria to ask for the top or a varied list.")
        if top is not None and not (isinstance(top, Integral) and top > 0):
            raise InputError(f"The number of candidates must be a whole number above zero, not {top}.")
        if varied and near_misses:
            raise InputError("A varied list holds only pairs that pass. Ask for near misses on their own.")
        at = replace(start.conditions, **{name: v for name, v in conditions.items() if v is not None})
        if any(at[name].ndim for name in CONDITIONS):
            raise InputError("A screen takes one value for each condition.")
        return cls(keys, criteria, at, near_misses, varied, top)

    def run(
        self, grid: Grid, progress: Progress | None = None
    ) -> tuple[Outcome | None, Iterator[pd.DataFrame]]:
        """The outcome, where there are criteria, and the table in blocks."""
        if not self.criteria.terms:
            return None, map_blocks(grid, self.keys, self.conditions, progress)
        outcome = judge(grid, self.criteria, self.conditions, progress)
        if self.varied:
            return outcome, candidate_blocks(outcome, varied_cells(outcome, self.top), self.keys)
        cells = ranked(outcome, self.top, near_misses=self.near_misses)
        return outcome, candidate_blocks(outcome, cells, self.keys)


def chosen_grid(
    scope: str, families: tuple[Texts, Texts], own: tuple[Texts, Texts], keep_library: bool
) -> Grid:
    """`families` and `own` are for the cations, then the anions."""
    axes = []
    for side, wanted, texts in zip(("cation", "anion"), families, own, strict=True):
        ions, problems = read_own_ions(_listed(texts), side)
        if problems:
            raise InputError(
                " ".join(problems[:5]) + (f" And {len(problems) - 5} more." * (len(problems) > 5))
            )
        with_library = texts is None or keep_library or wanted is not None
        axes.append(Axis.of(side, scope if with_library else None, _listed(wanted), ions))
    return Grid(axes[0], axes[1])


def read_own_ions(texts: list[str], side: str) -> tuple[list[Ion], list[str]]:
    """The ions that can be read, and a sentence for each text that cannot."""
    if not texts:
        return [], []
    from ..names.reader import read_ions

    readings = read_ions(texts, 1 if side == "cation" else -1)
    problems = [
        f"{side.capitalize()} {number}: {reading}"
        for number, reading in enumerate(readings, 1)
        if isinstance(reading, InputError)
    ]
    return [reading for reading in readings if isinstance(reading, Ion)], problems


def _listed(texts: Texts) -> list[str]:
    return [texts] if isinstance(texts, str) else list(() if texts is None else texts)
