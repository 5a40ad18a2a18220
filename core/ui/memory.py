"""What a visitor's own session remembers. Her structures never go into a cache that others share."""

from collections.abc import Callable, Hashable
from typing import TypeVar

import streamlit as st

Value = TypeVar("Value")


def remembered(shelf: str, key: Hashable, make: Callable[[], Value], room: int = 16) -> Value:
    """Made once, and kept among the `room` most recently used on this shelf."""
    kept = st.session_state.setdefault(f"remembered_{shelf}", {})
    kept[key] = kept.pop(key) if key in kept else make()
    if len(kept) > room:
        del kept[next(iter(kept))]
    return kept[key]
