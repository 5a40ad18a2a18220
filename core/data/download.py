"""Fetching the measurements into the user's cache folder. Nothing else in the product uses the network."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from ..errors import DataError
from ..properties import PROPERTIES
from .catalogue import catalogue
from .measurements import cleaned
from .sources import Source, checked_path, data_folder, own_folder, sources

Progress = Callable[[float, str], object]
Steps = dict[str, Callable[[], object]]
TIMEOUT_S = 30
_AGAIN = "Files that arrived whole are kept: try again, or run `ilscreen data`."


def install(progress: Progress = lambda done, step: None) -> None:
    """Download what is missing or damaged, then clean it. `progress` gets the share done and the step."""
    _run(_downloads() | _cleanings(), progress)


def download_all(progress: Progress) -> None:
    _run(_downloads(), progress)


def clean_all(progress: Progress) -> None:
    _run(_cleanings(), progress)


def _downloads() -> Steps:
    if own_folder():
        return {f"Checking {file}": partial(checked_path, file) for file in sources()}
    return {
        f"Downloading {file}": partial(fetch, source, data_folder()) for file, source in sources().items()
    }


def _cleanings() -> Steps:
    steps: Steps = {f"Cleaning: {entry.name}": partial(cleaned, key) for key, entry in PROPERTIES.items()}
    return steps | {"Reading the catalogue": catalogue}


def _run(steps: Steps, progress: Progress) -> None:
    for done, (name, step) in enumerate(steps.items()):
        progress(done / len(steps), name)
        step()
    progress(1.0, "Done")


def fetch(source: Source, folder: Path) -> None:
    """Pooch gives a file its name only once its hash is right, so a failure leaves nothing behind."""
    import pooch
    import requests

    pooch.get_logger().setLevel("WARNING")
    downloader = pooch.HTTPDownloader(timeout=TIMEOUT_S)
    try:
        pooch.retrieve(source.url, f"sha256:{source.sha256}", source.file, folder, downloader=downloader)
    except requests.HTTPError as error:
        raise DataError(
            f"The server refused {source.file} ({error}). {_AGAIN} "
            f"If its address has gone, put a copy of the file in {folder}."
        ) from None
    except requests.RequestException:
        raise DataError(
            f"{source.file} could not be reached, or its download was cut off. Check the connection. {_AGAIN}"
        ) from None
    except ValueError:
        raise DataError(f"{source.file} arrived damaged (wrong hash) and was discarded. {_AGAIN}") from None
    except OSError as error:
        raise DataError(
            f"{source.file} cannot be saved in {folder}: {error.strerror}. "
            "Set ILSCREEN_CACHE to a writable folder with 30 MB free."
        ) from None
