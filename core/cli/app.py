"""ilscreen app"""

import argparse

from ..errors import InputError
from ..paths import ROOT


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", type=int, help="default: 8501, or the next free one")
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")


def run(options: argparse.Namespace) -> None:
    if options.port is not None and not 0 < options.port < 65536:
        raise InputError(f"The port must be between 1 and 65535, not {options.port}.")
    from streamlit.web.cli import main as streamlit

    settings = {
        "server.address": "127.0.0.1",
        "server.port": options.port,
        "server.headless": options.no_browser,
        "server.fileWatcherType": "none",
    }
    flags = [f"--{name}={value}" for name, value in settings.items() if value is not None]
    streamlit(["run", str(ROOT / "app.py"), *flags], prog_name="ilscreen")
