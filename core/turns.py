"""Work that briefly needs much memory takes turns, so that ten visitors' peaks do not add up."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import TypeVar

Value = TypeVar("Value")
_TURN = threading.RLock()


@contextmanager
def in_turn() -> Iterator[None]:
    """Also a decorator."""
    with _TURN:
        yield


def shared(room: int) -> Callable[[Callable[..., Value]], Callable[..., Value]]:
    """A cache of the `room` latest results. Visitors who arrive together make a result once, in turn, and
    one who finds it made does not wait for another's turn."""

    def decorate(make: Callable[..., Value]) -> Callable[..., Value]:
        # The inner cache answers those who missed the outer one while the first was at work.
        return lru_cache(room)(in_turn()(lru_cache(room)(make)))

    return decorate
