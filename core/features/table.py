"""Everything that the models read about a set of ions, computed once an ion."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike, NDArray
from rdkit import Chem
from scipy import sparse

from ..chem.families import family
from ..chem.ion import Ion
from .descriptors import ion_descriptors, magnification
from .fingerprints import on_bits, stack_bits
from .groups import GROUPS, atom_groups

DESCRIPTORS = (*ion_descriptors(Chem.MolFromSmiles("[Cl-]")), *GROUPS)
MAGNIFICATIONS = np.array([magnification(name) for name in DESCRIPTORS])
GROUP_COLUMNS = slice(len(DESCRIPTORS) - len(GROUPS), None)
# Without a floor, a group seen once in training would put every ion that has it far from all others.
_SPREAD_FLOOR = 0.25


@dataclass(frozen=True)
class IonTable:
    smiles: NDArray[np.object_]
    families: NDArray[np.object_]
    descriptors: NDArray[np.float32]  # ions × DESCRIPTORS
    fingerprints: sparse.csr_array

    @classmethod
    def compute(cls, smiles: Sequence[str]) -> "IonTable":
        """From each `Ion.smiles`. `library.describe` is quicker for ions that ship precomputed."""
        descriptors = np.empty((len(smiles), len(DESCRIPTORS)), np.float32)
        bits = []
        for row, text in enumerate(smiles):
            mol = Ion(text).mol
            groups = np.bincount(atom_groups(mol), minlength=len(GROUPS))
            descriptors[row] = [*ion_descriptors(mol).values(), *groups]
            bits.append(on_bits(mol))
        families = [family(Ion(text)) for text in smiles]
        return cls(
            np.array(smiles, dtype=object), np.array(families, dtype=object), descriptors, stack_bits(bits)
        )

    def __len__(self) -> int:
        return len(self.smiles)

    def __add__(self, other: "IonTable") -> "IonTable":
        return IonTable(
            np.concatenate([self.smiles, other.smiles]),
            np.concatenate([self.families, other.families]),
            np.concatenate([self.descriptors, other.descriptors]),
            sparse.vstack([self.fingerprints, other.fingerprints], format="csr"),
        )

    def take(self, rows: ArrayLike | slice) -> "IonTable":
        """The ions at these positions, or under this mask."""
        at = np.arange(len(self))[rows]  # type: ignore[index]
        return IonTable(self.smiles[at], self.families[at], self.descriptors[at], self.fingerprints[at])

    def column(self, descriptor: str) -> NDArray[np.float64]:
        return self.descriptors[:, DESCRIPTORS.index(descriptor)].astype(float)

    def compressed(self) -> NDArray[np.float64]:
        """Nearly logarithmic descriptors: the step from C2 to C4 matters more than that from C16 to C18."""
        return np.arcsinh(self.descriptors * MAGNIFICATIONS)

    @cached_property
    def standardised(self) -> tuple[NDArray[np.float64], ...]:
        """Each compressed descriptor's centre and spread among these ions, and the ions on that scale."""
        values = self.compressed()
        centre, spread = values.mean(axis=0), np.hypot(values.std(axis=0), _SPREAD_FLOOR)
        return centre, spread, (values - centre) / spread

    def common_bits(self, count: int) -> NDArray[np.intp]:
        """The fingerprint's most frequent substructures among these ions."""
        return np.argsort(-self.fingerprints.sum(axis=0), kind="stable")[:count]

    def substructures(self, bits: NDArray[np.intp]) -> NDArray[np.float32]:
        """Ions × `bits`, 1 where the ion has that substructure."""
        return self.fingerprints[:, bits].toarray()

    def positions(self, smiles: Sequence[str] | NDArray[np.object_]) -> NDArray[np.intp]:
        """The row of each of these ions, or -1 where the table lacks it."""
        rows = {text: row for row, text in enumerate(self.smiles)}
        return np.array([rows.get(text, -1) for text in smiles], dtype=np.intp)
