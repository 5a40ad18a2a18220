"""The pairs of a screen, in tiles. Those of library ions are the same for every visitor."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import product

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ...chem.ion import Ion
from ...chem.salt import Salt
from ...errors import InputError
from ...features.pairs import Pairs
from ...turns import shared
from ..row_estimates import TILE_IONS
from .ions import FAMILIES, SCOPES, Ions, scope_ions
from .memory import Kept, Memory

OWN = "yours"
Progress = Callable[[float], object]
SHARED = Memory.of(megabytes=145)  # holds the whole library's screen on five properties


@dataclass(frozen=True)
class Stretch:
    """Models run on all of `ions`, so that choosing other families reuses their work."""

    ions: Ions
    chosen: NDArray[np.intp]
    name: Hashable
    own: bool = False


@dataclass(frozen=True)
class Axis:
    stretches: tuple[Stretch, ...]

    @classmethod
    def of(
        cls, side: str, scope: str | None = "all", families: Iterable[str] = (), own: Iterable[Ion] = ()
    ) -> "Axis":
        """These families of a scope, then the user's own ions. With no scope, only her own."""
        wanted = list(families) or list(FAMILIES[side])
        if unknown := [name for name in wanted if name not in FAMILIES[side]]:
            raise InputError(
                f"There is no {side} family {unknown[0]!r}. Choose from: {', '.join(FAMILIES[side])}."
            )
        stretches = [
            Stretch(ions, chosen, (scope, side, number))
            for number, ions in enumerate(_blocks(scope, side) if scope is not None else ())
            if len(chosen := np.flatnonzero(np.isin(ions.table.families, wanted)))
        ]
        present = {text for stretch in stretches for text in stretch.ions.table.smiles[stretch.chosen]}
        new = [text for text in dict.fromkeys(ion.smiles for ion in own) if text not in present]
        for start in range(0, len(new), TILE_IONS[side]):
            block = tuple(new[start : start + TILE_IONS[side]])
            stretches.append(Stretch(Ions.of(block, side), np.arange(len(block)), block, own=True))
        if not stretches:
            raise InputError(f"No {side} is left. Choose other families, or more ions.")
        return cls(tuple(stretches))

    @cached_property
    def notes(self) -> pd.DataFrame:
        """One row an ion: smiles, label, short, series, family, and the `band` that it stands in on a map."""
        parts = []
        for stretch in self.stretches:
            families = stretch.ions.table.families
            notes = stretch.ions.notes[["label", "short", "series"]].assign(family=families)
            parts.append(notes.assign(band=OWN if stretch.own else families).iloc[stretch.chosen])
        return pd.concat(parts).reset_index()

    def __len__(self) -> int:
        return sum(len(stretch.chosen) for stretch in self.stretches)

    def placed(self) -> Iterator[tuple[Stretch, slice]]:
        start = 0
        for stretch in self.stretches:
            yield stretch, slice(start, start := start + len(stretch.chosen))


@dataclass(frozen=True)
class Tile:
    cations: Stretch
    anions: Stretch
    place: tuple[slice, slice]
    memory: Memory

    @property
    def pairs(self) -> Pairs:
        """New each time, since Pairs keeps maps of masses and volumes."""
        return Pairs(self.cations.ions.table, self.anions.ions.table)

    def estimated(self, what: Hashable, make: Callable[[], Kept]) -> Kept:
        return self.memory.estimates.get((self.cations.name, self.anions.name, what), make)

    def judged(self, what: Hashable, make: Callable[[], Kept]) -> Kept:
        return self.memory.judgements.get((self.cations.name, self.anions.name, what), make)

    def chosen(self, cells: NDArray) -> NDArray:
        """From a map of `pairs`, the part that is in the grid."""
        for axis, stretch in enumerate((self.cations, self.anions)):
            if len(stretch.chosen) < len(stretch.ions):
                cells = cells.take(stretch.chosen, axis)
        return cells

    def find(self, salts: pd.DataFrame) -> tuple[NDArray[np.intp], NDArray[np.bool_]]:
        """The flat positions in `pairs` of the rows (`cation`, `anion`) that are here, and which rows."""
        rows = self.cations.ions.table.positions(salts["cation"].tolist())
        columns = self.anions.ions.table.positions(salts["anion"].tolist())
        here = (rows >= 0) & (columns >= 0)
        return rows[here] * len(self.anions.ions) + columns[here], here


@dataclass(frozen=True)
class Grid:
    cations: Axis
    anions: Axis
    shared: Memory = SHARED
    private: Memory = field(default_factory=lambda: Memory.of(megabytes=30))  # for tiles with her own ions

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.cations), len(self.anions)

    def tiles(self, progress: Progress | None = None, backwards: bool = False) -> Iterator[Tile]:
        places, done = list(product(self.cations.placed(), self.anions.placed())), 0
        for (cations, rows), (anions, columns) in reversed(places) if backwards else places:
            memory = self.private if cations.own or anions.own else self.shared
            yield Tile(cations, anions, (rows, columns), memory)
            done += len(cations.chosen) * len(anions.chosen)
            if progress:
                progress(done / (len(self.cations) * len(self.anions)))

    def ions_at(self, cells: NDArray[np.intp]) -> tuple[pd.DataFrame, pd.DataFrame]:
        """The notes of the cation and of the anion in each of these flat positions."""
        rows, columns = np.divmod(cells, len(self.anions))
        return self.cations.notes.iloc[rows], self.anions.notes.iloc[columns]

    def salt_at(self, cell: object) -> Salt | None:
        """None for a pair with no organic ion, or for anything that is not a cell of this grid."""
        if not isinstance(cell, int) or not 0 <= cell < len(self.cations) * len(self.anions):
            return None
        cation, anion = (Ion(notes["smiles"].item()) for notes in self.ions_at(np.array([cell])))
        return Salt(cation, anion) if cation.has_carbon or anion.has_carbon else None

    def position(self, salt: Salt) -> list[int] | None:
        """Its cation's and its anion's place, if both are here."""
        sides = ((self.cations, salt.cation), (self.anions, salt.anion))
        places = [np.flatnonzero(axis.notes["smiles"] == ion.smiles) for axis, ion in sides]
        return [place.item() for place in places] if all(map(len, places)) else None


@shared(len(SCOPES) * len(FAMILIES))
def _blocks(scope: str, side: str) -> list[Ions]:
    if scope not in SCOPES:
        raise InputError(f"There is no set of ions {scope!r}. Choose from: {', '.join(SCOPES)}.")
    ions, size = scope_ions(scope, side), TILE_IONS[side]
    return [ions.take(slice(start, start + size)) for start in range(0, len(ions), size)]
