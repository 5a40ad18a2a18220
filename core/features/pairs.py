"""Cation-anion pairs, as a full map or as a list.

Models compute once an ion and combine the two sides only through the methods here, so the same
code gives a map by matrix products and a list row by row.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from ..chem.salt import Salt
from ..properties import Property
from .library import describe
from .table import IonTable

SIDES = ("cation", "anion")
_CELLS_PER_BLOCK = 2**17
_CELLS_PER_GATHERED_PAIR = 32  # a matrix product fills this many in the time that one pair takes


@dataclass(frozen=True)
class Pairs:
    """Every cation with every anion, or, given `rows`, only those (cation, anion) positions."""

    cations: IonTable
    anions: IonTable
    rows: NDArray[np.intp] | None = None  # 2 × pairs

    @classmethod
    def listed(cls, cations: Iterable[str], anions: Iterable[str]) -> "Pairs":
        """The n-th cation with the n-th anion, each given by its `Ion.smiles`."""
        tables, rows = [], []
        for side, smiles in zip(SIDES, (cations, anions), strict=True):
            distinct: dict[str, int] = {}
            rows.append([distinct.setdefault(text, len(distinct)) for text in smiles])
            tables.append(describe(list(distinct), side))
        return cls(tables[0], tables[1], np.array(rows, dtype=np.intp))

    @classmethod
    def of_salts(cls, salts: list[Salt]) -> "Pairs":
        return cls.listed((salt.cation.smiles for salt in salts), (salt.anion.smiles for salt in salts))

    @property
    def shape(self) -> tuple[int, ...]:
        return (len(self.cations), len(self.anions)) if self.rows is None else (self.rows.shape[1],)

    @property
    def sides(self) -> tuple[IonTable, IonTable]:
        return self.cations, self.anions

    @property
    def positions(self) -> NDArray[np.intp]:
        """The cation's and the anion's row for each pair, flattened: 2 × pairs."""
        return np.indices(self.shape).reshape(2, -1) if self.rows is None else self.rows

    @property
    def smiles(self) -> list[NDArray[np.object_]]:
        """The cation's and the anion's for each pair, flattened."""
        return [ions.smiles[rows] for ions, rows in zip(self.sides, self.positions, strict=True)]

    def take(self, chosen: NDArray) -> "Pairs":
        """A list of the pairs at these flat positions, with only their own ions."""
        rows = np.unravel_index(chosen, self.shape) if self.rows is None else self.rows[:, chosen]
        (cations, at_cation), (anions, at_anion) = (np.unique(side, return_inverse=True) for side in rows)
        return Pairs(self.cations.take(cations), self.anions.take(anions), np.array([at_cation, at_anion]))

    def spread(self, of_cation: NDArray, of_anion: NDArray) -> tuple[NDArray, NDArray]:
        """Values for each cation and for each anion, laid out so that they broadcast to `shape`."""
        if self.rows is None:
            return of_cation[:, None], of_anion[None, :]
        return of_cation[self.rows[0]], of_anion[self.rows[1]]

    def column(self, descriptor: str) -> tuple[NDArray, NDArray]:
        return self.spread(self.cations.column(descriptor), self.anions.column(descriptor))

    def dot(self, of_cation: NDArray, of_anion: NDArray) -> NDArray:
        """For each pair, the dot product of its cation's row and its anion's row."""
        if self.rows is None:
            return of_cation @ of_anion.T
        if len(of_cation) * len(of_anion) <= _CELLS_PER_GATHERED_PAIR * self.rows.shape[1]:
            return (of_cation @ of_anion.T)[*self.rows]
        of_cation, of_anion = np.ascontiguousarray(of_cation), np.ascontiguousarray(of_anion)
        blocks = np.array_split(
            self.rows, 1 + self.rows.shape[1] * of_cation.shape[1] // _CELLS_PER_BLOCK, axis=1
        )
        return np.concatenate([np.einsum("ij,ij->i", of_cation[c], of_anion[a]) for c, a in blocks])

    def total(self, descriptor: str) -> NDArray[np.float64]:
        """The sum of a descriptor over the salt's formula unit."""
        cation, anion = self.column(descriptor)
        plus, minus = (charge.round().astype(np.int8) for charge in self.column("charge"))
        return (minus * cation + plus * anion) / np.gcd(plus, minus)

    @cached_property
    def molar_mass(self) -> NDArray[np.float64]:
        """g/mol"""
        return self.total("molar mass")

    @cached_property
    def volume(self) -> NDArray[np.float64]:
        """cm³/mol, summed over atoms: about three quarters of the liquid's molar volume."""
        return self.total("volume")

    @cached_property
    def cation_share(self) -> NDArray[np.float64]:
        """The fraction of the salt's volume that its cations fill."""
        cation, anion = self.spread(*(ions.column("volume") / ions.column("charge") for ions in self.sides))
        return cation / (cation + anion)

    @property
    def organic(self) -> NDArray[np.bool_]:
        cation, anion = self.column("carbon atoms")
        return (cation > 0) | (anion > 0)

    def suits(self, entry: Property) -> NDArray[np.bool_]:
        """Whether the property has a meaning for each pair."""
        return self.organic & self.amphiphilic if entry.amphiphiles_only else self.organic

    @property
    def amphiphilic(self) -> NDArray[np.bool_]:
        """Either ion has a tail of six carbons, or a fluorinated one of four."""
        cation, anion = self.spread(
            *(
                (ions.column("longest alkyl chain") >= 6) | (ions.column("longest fluorinated chain") >= 4)
                for ions in self.sides
            )
        )
        return cation | anion
