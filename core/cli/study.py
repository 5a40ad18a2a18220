"""ilscreen study"""

import argparse
import pkgutil
import time

from ..errors import InputError
from ..paths import require_writable
from ..training import studies


def add_arguments(parser: argparse.ArgumentParser) -> None:
    known = ", ".join(studies.STUDIES)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"default: all of {known}")


def run(options: argparse.Namespace) -> None:
    for name in options.names:
        if name not in studies.STUDIES:
            raise InputError(f"There is no study {name!r}. Choose from {', '.join(studies.STUDIES)}.")
    from threadpoolctl import threadpool_limits

    from ..analysis.studies import STUDY_FOLDERS, write_study

    require_writable(STUDY_FOLDERS)
    for name in options.names or studies.STUDIES:
        started, folder = time.monotonic(), STUDY_FOLDERS / name
        folder.mkdir(parents=True, exist_ok=True)
        reproduce = pkgutil.resolve_name(f"{studies.__name__}.{studies.STUDIES[name]}")
        with threadpool_limits(1):  # folds run side by side
            study = reproduce(folder)
        write_study(folder, study)
        print(f"{name} ({time.monotonic() - started:.0f} s): {study.finding}")
