"""ilscreen train"""

import argparse

from ..paths import TRAINED_MODELS, require_writable
from ..properties import PROPERTIES, find_property


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("keys", nargs="*", metavar="KEY", help=f"default: all of {', '.join(PROPERTIES)}")


def run(options: argparse.Namespace) -> None:
    keys = [find_property(key).key for key in options.keys or PROPERTIES]
    require_writable(TRAINED_MODELS)
    from ..training.rebuild import rebuild

    rebuild(keys)
