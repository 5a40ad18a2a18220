"""The options that settle what a file leaves open, and the messages that point to them."""

import argparse
import shlex
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from ..errors import InputError
from ..quoting import printable
from ..tables.questions import Question

if TYPE_CHECKING:
    import pandas as pd

_MOST_CHOICES = 12


def add_file_options(parser: argparse.ArgumentParser) -> "argparse._ArgumentGroup":
    group = parser.add_argument_group("where a file leaves something open")
    group.add_argument("--sheet", metavar="NAME", help="the workbook's sheet")
    group.add_argument("--header-row", type=int, metavar="N", help="counted from 1; 0 if there is no header")
    group.add_argument(
        "--decimal", choices=("point", "comma"), help="the decimal mark, for numbers like 1,234"
    )
    group.add_argument("--encoding", metavar="NAME", help="for text that is not Unicode or Windows-1252")
    return group


def read_input(path: Path, options: argparse.Namespace) -> "pd.DataFrame":
    from ..tables.limits import MAX_BYTES
    from ..tables.read import read_table

    source = sys.stdin.buffer.read(MAX_BYTES + 1) if str(path) == "-" else path
    return read_table(source, options.sheet, options.header_row, options.encoding)


def assignment(text: str) -> tuple[str, str]:
    role, equals, value = text.partition("=")
    if not equals:
        raise argparse.ArgumentTypeError(f"{text!r} has no '=': write it as in temperature=C or salt=Sample")
    return role.strip(), value.strip()


@contextmanager
def questions_as_options() -> Iterator[None]:
    """A command cannot ask, so it stops and names the option that answers."""
    try:
        yield
    except Question as question:
        prefix = f"{question.role}=" if question.role else ""
        ways = [f"  --{question.topic} {shlex.quote(f'{prefix}{choice}')}" for choice in question.choices]
        listed = "\n".join(printable(way) for way in ways[:_MOST_CHOICES])
        raise InputError(f"{question} Add one of these, or its like:\n{listed}") from None
