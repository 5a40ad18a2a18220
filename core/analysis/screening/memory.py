"""Caches for a screen's tiles, bounded by their size."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Any, Protocol, TypeVar

from ...turns import in_turn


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
        return cls(Cache(0.71 * megabytes), Cache(0.29 * megabytes))
