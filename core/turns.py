"""Work that briefly needs much memory takes turns, so that ten visitors' peaks do not add up."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

_TURN = threading.RLock()


@contextmanager
def in_turn() -> Iterator[None]:
    """Also a decorator. Above a cache, it keeps visitors who arrive together from each filling it."""
    with _TURN:
        yield
