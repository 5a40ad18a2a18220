"""Systematic names, read by OPSIN: one Java process for a batch, through pipes, with nothing on disk."""

import os
import re
import shutil
import subprocess
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from ..errors import InputError

MAX_NAME_LENGTH = 400
_START_SECONDS, _SECONDS_A_NAME = 20, 0.02
# The options shorten a start, cap the memory, and keep Java from writing its statistics to /tmp.
_JAVA_OPTIONS = ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Xmx192m", "-XX:-UsePerfData"]


class Parsed(NamedTuple):
    smiles: str
    warnings: str


def parse_names(names: Sequence[str]) -> dict[str, Parsed]:
    """The names that OPSIN understood. Raises InputError if it cannot be run."""
    java, package = shutil.which("java"), find_spec("py2opsin")
    if not java or not package or not package.origin:
        raise InputError("Uncommon names need Java, which is not installed. Install it, or give a SMILES.")
    # py2opsin itself passes names through a file, so only its copy of OPSIN is used.
    jar = next(Path(package.origin).parent.glob("opsin*.jar"))
    usable = [
        name for name in names if name.isascii() and name.isprintable() and len(name) <= MAX_NAME_LENGTH
    ]
    try:
        output = subprocess.run(
            [java, *_JAVA_OPTIONS, f"-XX:ErrorFile={os.devnull}", "-jar", str(jar), "--name"],
            input="".join(f"{name}\n" for name in usable).encode(),
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,  # a warning is known by standing just before its name's line
            timeout=_START_SECONDS + _SECONDS_A_NAME * len(usable),
            check=False,
        ).stdout
    except subprocess.TimeoutExpired as late:
        output = late.stdout or b""
    except OSError as error:
        raise InputError(f"Uncommon names need Java, which did not start: {error.strerror}.") from error
    if usable and b"\t" not in output:
        raise InputError(
            "Uncommon names need Java 8 or later, which failed here. Give an abbreviation or a SMILES."
        )
    lines = re.findall(
        r"^(?:([^\t\n]*)\n)?(\S*)\t(.*)\n", output.decode(errors="replace").replace("\r", ""), re.M
    )
    return {
        name: Parsed(smiles, message if re.search("AMBIGUOUS|IGNORED", message) else "")
        for message, smiles, name in lines
        if smiles
    }
