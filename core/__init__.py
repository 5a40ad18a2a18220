"""IL Screen: property prediction and screening for ionic liquids.

Scripts use `from ilscreen.core import predict, screen`.
"""

import importlib
import os
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .analysis.predict import predict
    from .analysis.screen import screen

__all__ = ["predict", "screen"]

# Arrow's own allocator keeps about 100 MB that it has finished with, which a small host cannot spare.
os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")


def __getattr__(name: str) -> Any:
    """Imports on first use, so that a command loads only what it needs."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module(f".analysis.{name}", __name__), name)
