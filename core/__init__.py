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
# NumPy asks Linux for huge pages, and the gaps between its arrays then hold another 100 MB.
os.environ.setdefault("NUMPY_MADVISE_HUGEPAGE", "0")


def __getattr__(name: str) -> Any:
    """Imports on first use, so that a command loads only what it needs."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module(f".analysis.{name}", __name__), name)
