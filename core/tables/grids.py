"""The rows of cells in delimited text, before any is taken for the header."""

import csv
import io
import re
from contextlib import suppress
from itertools import islice
from typing import Any

from ..errors import InputError
from ..quoting import quoted
from .headers import meaning
from .limits import ROWS_ABOVE_HEADER, check_shape

Grid = list[list[Any]]
_NOT_TEXT = "This is not a table of text: it holds binary data. Save it as xlsx, or as CSV in UTF-8."
_DELIMITERS = "\t;,|"  # the earlier wins a tie: names and decimals hold commas
# In "1,3-dimethyl", "N,N-diethyl", "[N1,8,8,8]" or an InChI, a comma parts no cells.
_CHEMICAL_COMMAS = re.compile(r"(?:(?:\d\d?H?|N)['′]*,){1,12}(?:\d\d?H?|N)['′]*-|\[[^\[\]]*\]|InChI=\S+")
_FENCE = re.compile(r"^```\w*(?=\r?$)", re.MULTILINE)  # around a table copied from a chat or a notebook


def decoded(content: bytes, encoding: str | None = None) -> str:
    """A byte-order mark decides; else valid UTF-8 is UTF-8. Statistical guessers garble short files."""
    from bs4 import UnicodeDammit

    read = UnicodeDammit(content, [encoding] if encoding else [], user_encodings=["utf-8", "windows-1252"])
    if encoding and read.original_encoding != encoding.lower():
        raise InputError(f"The file cannot be read in the encoding {quoted(encoding)}.")
    if read.unicode_markup and read.contains_replacement_characters:
        raise InputError(_NOT_TEXT)
    return read.unicode_markup or ""


def text_grid(text: str) -> Grid:
    if "\0" in text:
        raise InputError(_NOT_TEXT)
    text = text.removeprefix("\ufeff").rstrip("\x1a")
    text = _FENCE.sub("", text)
    delimiter = _delimiter(text)
    lines = (
        "\n" if line.isspace() and delimiter not in line else line for line in io.StringIO(text, newline="")
    )
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    rows: Grid = []
    filled = line = 0
    try:
        for row in reader:
            filled += any(row)
            check_shape(max(filled - ROWS_ABOVE_HEADER, len(rows) // 20), len(row))
            rows.append(row)
            line = reader.line_num
    except csv.Error:
        raise InputError(
            f"Line {line + 1} has an overlong cell, or a quotation mark that does not close its cell."
        ) from None
    return rows


def _delimiter(text: str) -> str:
    """The one that splits a known header, or else the most lines; NUL for a single column."""
    lines = [line for line in text[:200_000].splitlines() if line.strip()][: 2 * ROWS_ABOVE_HEADER]
    masked = [_CHEMICAL_COMMAS.sub(lambda match: match[0].replace(",", ""), line) for line in lines]

    def merit(delimiter: str) -> tuple[int, int]:
        split: Grid = []
        with suppress(csv.Error):
            split = [row for row in csv.reader(masked, delimiter=delimiter) if len(row) > 1]
        known = max((sum(map(bool, map(meaning, row[:30]))) for row in islice(split, 15)), default=0)
        return (known, len(split)) if known or 2 * len(split) > len(lines) else (0, 0)

    merits = {delimiter: merit(delimiter) for delimiter in _DELIMITERS}
    best = max(merits, key=merits.__getitem__)
    return best if any(merits[best]) else "\0"
