"""The entry point. Only the chosen command's module is imported, which keeps start-up short."""

import argparse
import importlib
import sys
from collections.abc import Sequence

from ..errors import ILScreenError

COMMANDS = {
    "app": "open the dashboard (the default)",
    "predict": "predict the properties of salts, typed or in a table",
    "screen": "predict every cation × anion pair, or find those that meet criteria",
    "fit": "train and validate a model on your own table",
    "data": "download the public measurements",
    "train": "rebuild the shipped models from the measurements",
    "study": "rebuild the reproductions of the five papers",
}


def main(arguments: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if arguments is None else arguments)
    if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help")):
        words.insert(0, "app")
    parser = argparse.ArgumentParser(prog="ilscreen", description="Screen ionic liquids.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary)
        if name == words[0]:
            module = importlib.import_module(f".{name}", __package__)
            module.add_arguments(command)
    options = parser.parse_args(words)
    try:
        module.run(options)
    except BrokenPipeError:  # the reader, such as `head`, has seen enough
        sys.stderr.close()
    except (ILScreenError, OSError) as error:
        print(f"ilscreen: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0
