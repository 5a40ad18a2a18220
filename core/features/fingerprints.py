"""Circular fingerprints with counts, and the similarity of two ions."""

import numpy as np
from numpy.typing import NDArray
from rdkit import Chem
from rdkit.Chem import rdFingerprintGenerator
from scipy import sparse

BITS = 8191  # prime, so that the repeats of a substructure spread evenly
RADIUS = 2
_BLOCK = 512


def on_bits(mol: Chem.Mol) -> list[int]:
    """One bit for each occurrence of each substructure, so that C4 and C12 chains differ."""
    counts = rdFingerprintGenerator.GetMorganGenerator(radius=RADIUS).GetSparseCountFingerprint(mol)
    occurrences = counts.GetNonzeroElements().items()
    return sorted(
        {(code + repeat * (1 + code // BITS)) % BITS for code, n in occurrences for repeat in range(n)}
    )


def stack_bits(rows: list[list[int]]) -> sparse.csr_array:
    ends = np.cumsum([0, *map(len, rows)])
    columns = np.array([bit for row in rows for bit in row], dtype=np.int32)
    return sparse.csr_array((np.ones(len(columns), np.float32), columns, ends), shape=(len(rows), BITS))


def tanimoto(queries: sparse.csr_array, known: sparse.csr_array) -> NDArray[np.float64]:
    """Shared bits over all bits, as a queries × known matrix."""
    shared = np.empty((queries.shape[0], known.shape[0]))
    for start in range(0, len(shared), _BLOCK):
        shared[start : start + _BLOCK] = (known @ queries[start : start + _BLOCK].T.toarray(order="C")).T
    shared /= np.add.outer(np.diff(queries.indptr), np.diff(known.indptr)) - shared
    return shared
