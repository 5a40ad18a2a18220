"""Where the product's files live, and how it writes one."""

import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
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
    except OSError as error:
        if error.filename != str(draft):
            raise
        # The draft's name would mean nothing to her.
        raise type(error)(f"{path} cannot be written: {error.strerror}.") from error
    finally:
        with suppress(OSError):  # a read-only disk refuses even to remove what is not there
            draft.unlink()
