"""A tile's estimates in little room. Maps are … × cations × anions."""

import zlib
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

# An expected error only sets a chance, which one byte gives to a fraction of a percent.
_COARSE = ("level_error",)


@dataclass(frozen=True)
class Stepped:
    """Numbers as whole steps across each cation's range, once each anion's mean is taken off."""

    steps: NDArray[np.unsignedinteger]
    step: NDArray[np.float32]
    low: NDArray[np.float32]
    means: NDArray[np.float32]

    @classmethod
    def of(cls, maps: NDArray[np.float32], kind: type[np.unsignedinteger]) -> "Stepped":
        """NaN becomes the lowest value; the verdicts say where a property does not apply."""
        maps = np.fmax(maps, np.nan_to_num(np.fmin.reduce(maps, axis=(-2, -1), keepdims=True)))
        means = maps.mean(axis=-2, keepdims=True)
        maps -= means
        low = maps.min(axis=-1, keepdims=True)
        step = np.maximum(maps.max(axis=-1, keepdims=True) - low, 1e-12) / np.iinfo(kind).max
        return cls(np.rint((maps - low) / step).astype(kind), step, low, means)

    @property
    def nbytes(self) -> int:
        return sum(part.nbytes for part in vars(self).values())

    def unpacked(self) -> NDArray[np.float32]:
        return self.steps * self.step + self.low + self.means


@dataclass(frozen=True)
class Deflated:
    """Verdicts, which come in long runs."""

    content: bytes
    shape: tuple[int, ...]

    @classmethod
    def of(cls, verdicts: NDArray[np.uint8]) -> "Deflated":
        return cls(zlib.compress(verdicts.tobytes(), 1), verdicts.shape)

    @property
    def nbytes(self) -> int:
        return len(self.content)

    def unpacked(self) -> NDArray[np.uint8]:
        return np.frombuffer(bytearray(zlib.decompress(self.content)), np.uint8).reshape(self.shape)


@dataclass(frozen=True)
class PackedFields:
    """The arrays among a dataclass's fields."""

    arrays: dict[str, Stepped | Deflated]

    @classmethod
    def of(cls, record: object) -> "PackedFields":
        return cls({name: _packed(name, a) for name, a in vars(record).items() if isinstance(a, np.ndarray)})

    @property
    def nbytes(self) -> int:
        return sum(array.nbytes for array in self.arrays.values())

    def unpacked(self) -> dict[str, Any]:
        return {name: array.unpacked() for name, array in self.arrays.items()}


def _packed(name: str, maps: NDArray) -> Stepped | Deflated:
    if maps.dtype == np.uint8:
        return Deflated.of(maps)
    return Stepped.of(maps, np.uint8 if name in _COARSE else np.uint16)
