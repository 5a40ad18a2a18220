"""Where the product's files live, and how it writes one."""

import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
ASSETS = ROOT / "assets"
TRAINED_MODELS = ROOT / "trained_models"


@contextmanager
def written_whole(path: Path) -> Iterator[Path]:
    """Yield a draft path that becomes `path` on success, so no half file ever has the final name."""
    draft = path.with_name(f".{uuid.uuid4().hex[:8]}.{path.name}")
    try:
        yield draft
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
