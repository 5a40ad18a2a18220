"""Numbers as they stand in a lab's spreadsheet: 25,5 and 1 436, "<-20", "45-47", "52 ± 1" and "n.d."."""

import numbers
import re
import unicodedata
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..quoting import quoted
from .questions import Question

DECIMAL_MARKS = {"point": ".", "comma": ","}
_DIGITS = r"(?:\d{1,3}(?:[ '’]\d{3})+(?:[.,]\d+)?|[.,]?\d+(?:[.,]\d+)*\.?)"
_NUMBER = rf"[-+]? ?{_DIGITS}(?:[eE][-+]?\d+)?"
_CELL = re.compile(
    rf"(?P<bound><=?|>=?|≤|≥|below|above|~|≈|ca?\.?|approx\.?|about)? ?(?P<first>{_NUMBER})"
    rf"(?: ?(?:-|to|\.\.\.?) ?(?P<second>{_NUMBER})| ?(?:±|\+/?-) ?{_DIGITS}|\(\d+\))?"
    r" ?(?P<unit>[^\W\d][^(]*?(?:\(.*\))??|[°%].*?)??(?: ?\((?:dec|decomp|lit)\.?\)|[*†]+)?",
    re.IGNORECASE,
)
_BLANK = re.compile(
    r"|-+|\?|#?n[./ ]*[adm]\.?|nan|none|null|not (determined|measured|observed)", re.IGNORECASE
)
_EITHER = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")  # a decimal fraction, or thousands
_WRITTEN = {
    mark: re.compile(rf"(\d*|[1-9]\d{{0,2}}(\{other}\d{{3}})+)(\{mark}\d*)?") for mark, other in (".,", ",.")
}
_SAMPLE_ROWS = 2000
_LONGEST_CELL = 60


class Value(NamedTuple):
    low: float = np.nan
    high: float = np.nan
    unit: str = ""  # whatever follows the number
    unreadable: bool = False


@dataclass(frozen=True)
class Values:
    """A number has equal ends, and a bound an infinite one. A blank or unreadable cell has NaN."""

    low: NDArray[np.float64]
    high: NDArray[np.float64]
    units: NDArray[np.object_]
    unreadable: NDArray[np.bool_]


def read_values(table: pd.DataFrame, column: str, decimal: str | None = None) -> Values:
    """`decimal` is "point" or "comma". It is needed only where the table itself leaves 1,234 open."""
    codes, cells = pd.factorize(table[column], use_na_sentinel=False)
    mark = DECIMAL_MARKS[decimal] if decimal else _decimal_mark(table, column)
    low, high, units, unreadable = zip(Value(), *(read_value(cell, mark) for cell in cells), strict=True)
    parts = (np.array(low), np.array(high), np.array(units, dtype=object), np.array(unreadable))
    return Values(*(part[codes + 1] for part in parts))


def read_numbers(table: pd.DataFrame, column: str, decimal: str | None = None) -> NDArray[np.float64]:
    """Plain numbers, and the middle of a range; NaN for a blank, a bound or other text."""
    values = read_values(table, column, decimal)
    middle = (values.low + values.high) / 2
    return np.where(np.isfinite(middle) & (values.units == ""), middle, np.nan)


def read_value(cell: object, mark: str = ".") -> Value:
    if pd.isna(cell) is True or cell is pd.NA:
        return Value()
    if isinstance(cell, numbers.Real) and not isinstance(cell, bool):
        return Value(float(cell), float(cell)) if np.isfinite(float(cell)) else Value(unreadable=True)
    text = _tidied(cell)
    if _BLANK.fullmatch(text):
        return Value()
    if not (match := _CELL.fullmatch(text)):
        return Value(unreadable=True)
    ends = [_number(match[end], mark) for end in ("first", "second") if match[end]]
    if not np.isfinite(ends).all() or (
        ends[-1] < ends[0] and ends[0] > 0
    ):  # "145-7" is not a range down to 7
        return Value(unreadable=True)
    bound = (match["bound"] or "").lower()
    low = -np.inf if bound in ("<", "<=", "≤", "below") else min(ends)
    high = np.inf if bound in (">", ">=", "≥", "above") else max(ends)
    return Value(low, high, match["unit"] or "")


def has_decimal_commas(table: pd.DataFrame) -> bool:
    """A quick look. If it finds none, 1.234 is a fraction throughout the table."""
    texts = table.head(_SAMPLE_ROWS).select_dtypes(exclude="number").astype("str")
    return any(cells.str.contains(r"\d,\d").any() for _, cells in texts.items())


def is_number(cell: object) -> bool:
    value = read_value(cell)
    return not np.isnan(value.low) and not value.unit


def _tidied(cell: object) -> str:
    text = str(cell).strip()
    if len(text) > _LONGEST_CELL:
        return "too long"
    if not text.isascii():
        text = re.sub(r"(?<=\d)(?=[⁻⁰¹²³⁴-⁹])", "^", text)  # or 10³ would become 103
        text = re.sub(r"[−–—‐]", "-", unicodedata.normalize("NFKC", text))
    return re.sub(r" ?[x×*·] ?10\^", "e", text).removeprefix("'")


def _number(text: str, mark: str) -> float:
    sign, digits, power = re.fullmatch(r"([-+]?)([^eE]*)(.*)", re.sub(r"[ '’]", "", text)).groups()  # type: ignore[union-attr]
    for each in (mark, *_WRITTEN):  # 25,5 can be read in one way only, whatever the rest of the table does
        if _WRITTEN[each].fullmatch(digits):
            return float(sign + digits.replace("," if each == "." else ".", "").replace(",", ".") + power)
    return np.nan


def _decimal_mark(table: pd.DataFrame, column: str) -> str:
    """As the column's other cells show it, or else the table's."""
    written = _written_numbers(table[column])
    doubtful = [text for text in written if _EITHER.fullmatch(text)]
    if not doubtful:
        return "."
    shown = _marks_shown(written)
    if not shown:
        shown = _marks_shown(
            [t for _, cells in table.head(_SAMPLE_ROWS).items() for t in _written_numbers(cells)]
        )
        if shown == {","} and "." in "".join(doubtful):
            shown = {".", ","}  # an index of 1.427 pasted among decimal commas is as likely as 1427
    if len(shown) == 1:
        return shown.pop()
    if not shown and "," not in "".join(doubtful):
        return "."
    example = doubtful[0]
    raise Question(
        f"In the column {quoted(column)}, {example} could be {example.replace(',', '.')} "
        f"or {re.sub('[.,]', '', example)}. Which is the decimal mark?",
        "decimal",
        DECIMAL_MARKS,
    )


def _written_numbers(cells: pd.Series) -> list[str]:
    texts = (cell for cell in cells.unique() if isinstance(cell, str) and ("," in cell or "." in cell))
    matches = filter(None, (_CELL.fullmatch(_tidied(text)) for text in texts))
    return [match[end].lstrip("+- ") for match in matches for end in ("first", "second") if match[end]]


def _marks_shown(written: list[str]) -> set[str]:
    fitting = ([mark for mark, pattern in _WRITTEN.items() if pattern.fullmatch(text)] for text in written)
    return {marks[0] for marks in fitting if len(marks) == 1}
