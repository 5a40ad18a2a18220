"""Ions held against a model's training ions: the work that all of a model's parts share."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from ..features.fingerprints import tanimoto
from ..features.pairs import Pairs
from ..features.table import GROUP_COLUMNS, IonTable

Array = NDArray[np.float64]


@dataclass(frozen=True)
class Side:
    similarity: Array  # Tanimoto, ions × training ions
    scaled: Array  # descriptors, standardised on the training ions
    known_scaled: Array  # the same for the training ions
    group_densities: Array  # groups per 100 cm³/mol

    @classmethod
    def of(cls, ions: IonTable, known: IonTable) -> "Side":
        centre, spread, known_scaled = known.standardised
        return cls(
            tanimoto(ions.fingerprints, known.fingerprints),
            (ions.compressed() - centre) / spread,
            known_scaled,
            100 * ions.descriptors[:, GROUP_COLUMNS] / ions.column("volume")[:, None],
        )

    def among(self, rows: NDArray[np.intp]) -> "Side":
        """These training ions against each other, from a side that holds the training ions."""
        scaled = self.scaled[rows]
        return Side(self.similarity[np.ix_(rows, rows)], scaled, scaled, self.group_densities[rows])


@dataclass(frozen=True)
class Comparison:
    pairs: Pairs
    known: Pairs  # the training salts
    sides: tuple[Side, Side]

    @classmethod
    def of(cls, pairs: Pairs, known: Pairs) -> "Comparison":
        return cls(pairs, known, (Side.of(pairs.cations, known.cations), Side.of(pairs.anions, known.anions)))

    def among(self, salts: NDArray[np.intp]) -> "Comparison":
        """These training salts against each other, from the comparison of the training set with itself."""
        cations, anions = (np.unique(rows) for rows in self.known.positions[:, salts])
        subset = self.known.take(salts)
        return Comparison(subset, subset, (self.sides[0].among(cations), self.sides[1].among(anions)))

    def known_matrix(self, per_salt: NDArray) -> sparse.coo_array:
        """A number for each training salt, laid out as training cations × training anions."""
        return sparse.coo_array((per_salt, self.known.positions), tuple(map(len, self.known.sides)))
