"""Cleaning in a process of its own. A server that cleaned would keep about 250 MB that it no longer needs."""

import os
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path

from ..errors import DataError
from ..paths import ROOT
from ..properties import PROPERTIES
from .cache import table_path
from .catalogue import CATALOGUE
from .download import Progress, clean_all
from .measurements import data_hashes
from .sources import cache_folder, installed

_ONE_AT_A_TIME = threading.Lock()
_tried: set[Path] = set()  # a cleaning that failed is not started again by every page


def needs_cleaning() -> bool:
    with suppress(DataError, OSError):  # whatever reads the measurements says what is wrong with them
        return installed() and bool(_absent() - _tried)
    return False


def clean_apart(progress: Progress) -> None:
    """Fills the cache. A table that this fails to store is cleaned, or refused, where it is first read."""
    with _ONE_AT_A_TIME:
        if not needs_cleaning():
            return
        with suppress(OSError):
            cache_folder().mkdir(parents=True, exist_ok=True)
            if os.access(cache_folder(), os.W_OK):
                _run_child(progress)
        _tried.update(_absent())


def _absent() -> set[Path]:
    tables = {key: list(data_hashes(key)) for key in PROPERTIES} | {"catalogue": [CATALOGUE]}
    return {path for name, files in tables.items() if not (path := table_path(name, files)).exists()}


def _run_child(progress: Progress) -> None:
    # Not multiprocessing: its child would import __main__, which under Streamlit is the page.
    search = os.pathsep.join(filter(None, [str(ROOT), os.environ.get("PYTHONPATH")]))
    with subprocess.Popen(
        [sys.executable, "-P", "-u", "-m", "core.data.apart"],
        env={**os.environ, "PYTHONPATH": search, "PYTHONIOENCODING": "utf-8"},
        stdout=subprocess.PIPE,
        encoding="utf-8",
    ) as child:
        try:
            for line in child.stdout or ():
                done, step = line.rstrip().split(" ", 1)
                progress(float(done), step)
        finally:
            child.terminate()  # she left the page; the finished tables are kept


if __name__ == "__main__":
    with suppress(DataError, BrokenPipeError):  # the server may have been stopped
        clean_all(print)
