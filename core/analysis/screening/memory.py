"""Keeping a whole library's estimates in little room."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Any, Protocol, TypeVar

import numpy as np
from numpy.typing import NDArray

from ...turns import in_turn

STEPS = 2**16 - 1


class Weighed(Protocol):
    @property
    def nbytes(self) -> int: ...


Kept = TypeVar("Kept", bound=Weighed)


class Cache:
    """Holds at most this many megabytes; what was used longest ago goes first."""

    def __init__(self, megabytes: float) -> None:
        self._room = megabytes * 2**20
        self._items: OrderedDict[Hashable, Any] = OrderedDict()
        self._lock = threading.Lock()
        self.nbytes = 0

    def get(self, key: Hashable, make: Callable[[], Kept]) -> Kept:
        if (item := self._found(key)) is None:
            with in_turn():
                if (item := self._found(key)) is None:
                    item = make()
                    self._add(key, item)
        return item

    def _found(self, key: Hashable) -> Any:
        with self._lock:
            if key in self._items:
                self._items.move_to_end(key)
            return self._items.get(key)

    def _add(self, key: Hashable, item: Weighed) -> None:
        with self._lock:
            self._items[key] = item
            self.nbytes += item.nbytes
            while self.nbytes > self._room:
                self.nbytes -= self._items.popitem(last=False)[1].nbytes


@dataclass(frozen=True)
class Memory:
    """Apart, so that trying many limits never pushes out the estimates, which are far slower to make."""

    estimates: Cache
    judgements: Cache

    @classmethod
    def of(cls, megabytes: float) -> "Memory":
        return cls(Cache(0.78 * megabytes), Cache(0.22 * megabytes))


@dataclass(frozen=True)
class Packed:
    """Maps of numbers in 65,536 steps across each one's range, which is far finer than any model's error."""

    steps: NDArray[np.uint16]  # … × cations × anions
    low: NDArray[np.float32]
    step: NDArray[np.float32]

    @classmethod
    def of(cls, maps: NDArray) -> "Packed":
        """NaN becomes the lowest value; the verdicts say where a property does not apply."""
        low, high = (
            np.nan_to_num(end.reduce(maps, axis=(-2, -1), keepdims=True)) for end in (np.fmin, np.fmax)
        )
        step = np.maximum(high - low, 1e-12) / STEPS
        steps = np.rint(np.fmax((maps - low) / step, 0)).astype(np.uint16)
        return cls(steps, low.astype(np.float32), step.astype(np.float32))

    def unpacked(self) -> NDArray[np.float32]:
        return self.steps * self.step + self.low


@dataclass(frozen=True)
class PackedFields:
    """The arrays among a dataclass's fields."""

    arrays: dict[str, Packed | NDArray]

    @classmethod
    def of(cls, record: object) -> "PackedFields":
        arrays = {name: part for name, part in vars(record).items() if isinstance(part, np.ndarray)}
        return cls({name: Packed.of(a) if a.dtype.kind == "f" else a for name, a in arrays.items()})

    @property
    def nbytes(self) -> int:
        return sum((a.steps if isinstance(a, Packed) else a).nbytes for a in self.arrays.values())

    def unpacked(self) -> dict[str, Any]:
        return {name: a.unpacked() if isinstance(a, Packed) else a for name, a in self.arrays.items()}
