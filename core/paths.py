"""Where the product's files live, and how it writes one."""

import os
import uuid
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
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


def write_together(files: Mapping[Path, bytes]) -> None:
    """None gets its final name until all are written, so an interruption leaves the earlier set."""
    with ExitStack() as drafts:
        for path, content in files.items():
            drafts.enter_context(written_whole(path)).write_bytes(content)


def require_writable(folder: Path) -> None:
    """Call it before long work. The folder itself need not exist yet."""
    nearest = next(place for place in (folder, *folder.absolute().parents) if place.exists())
    if not nearest.is_dir():
        raise NotADirectoryError(f"{folder} cannot be a folder: a file is in the way.")
    if not os.access(nearest, os.W_OK):
        raise PermissionError(f"The folder {nearest.absolute()} is read-only.")
