"""Which row is the header, below any title, and whether there is one at all."""

import re
from typing import Any

from ..errors import InputError
from ..names.reader import read_salts
from .grids import Grid
from .headers import STRUCTURE_ROLES, meaning
from .limits import ROWS_ABOVE_HEADER
from .numbers import is_number
from .units import UNITS, find_unit


def find_header_row(grid: Grid) -> int:
    """Counted from 1; 0 where the first row already holds data."""
    if (named := named_header(grid)) is not None:
        return named + 1
    start = next(number for number, row in enumerate(grid) if filled(row))
    sizes = [len(filled(row)) for row in grid[start : start + ROWS_ABOVE_HEADER]]
    # A title fills one cell, or at any rate few.
    first = start + next(n for n, size in enumerate(sizes) if size > max(sizes) / 2)
    above = next((row for row in grid[start : first + 1] if _is_data(filled(row))), None)
    return 0 if above else first + 1


def named_header(grid: Grid) -> int | None:
    """The fullest row near the top that names a column of salts or ions."""
    top = [filled(row) for row in grid[:ROWS_ABOVE_HEADER]]
    named = [
        number
        for number, cells in enumerate(top)
        if any((found := meaning(cell)) and found.role in STRUCTURE_ROLES for cell in cells[:100])
    ]
    best = max(named, key=lambda n: (not any(map(is_number, top[n])), len(top[n])), default=None)
    if best is None or any(len(cells) > len(top[best]) + 1 for cells in top[:best]):
        return None
    # "Ionic liquids" alone above wider rows is a title, and "IL" among numbers is an entry.
    title = len(top[best]) == 1 and any(
        len(cells) > 1 and any(map(meaning, cells)) for cells in top[best + 1 :]
    )
    entry = best > 0 and any(map(is_number, top[best])) and len(top[best - 1]) >= len(top[best])
    return None if title or entry else best


def _is_data(cells: list[Any]) -> bool:
    if any(map(meaning, cells)):
        return False
    texts = [str(cell).strip() for cell in cells[:20] if not is_number(cell)]
    if len(cells) > 1 and len(texts) <= len(cells[:20]) / 2:
        return True
    looks_like_salt = any(re.match(r"\[.+\]\s*\[|\d.*ium ", text) for text in texts)
    return looks_like_salt or any(not isinstance(found, InputError) for found in read_salts(texts))


def gives_units(row: list[Any], header: list[str]) -> bool:
    """Whether this is a second line of the header, with °C or mPa·s under the quantities, or dashes."""
    if all(re.fullmatch(r"[-–—: ]+", str(cell)) for cell in filled(row)):
        return True
    pairs = [(meaning(name), cell) for name, cell in zip(header, row, strict=False) if cell != ""]
    return (
        all(isinstance(cell, str) and not is_number(cell) for _, cell in pairs)
        and not any(found and found.role in STRUCTURE_ROLES and cell.strip() != "-" for found, cell in pairs)
        and any(found and found.role in UNITS and find_unit(cell, found.role) for found, cell in pairs)
    )


def with_units(header: list[str], row: list[Any]) -> list[str]:
    """Each name with the unit under it, unless it states that one already."""

    def joined(name: str, unit: str) -> str:
        found = meaning(name)
        stated = found and found.unit and found.unit == find_unit(unit, found.role)
        return f"{name} ({unit})" if unit and not stated else name

    units = [str(cell).strip("()[]-–—: ") for cell in row] + [""] * len(header)
    return list(map(joined, header, units))


def filled(row: list[Any]) -> list[Any]:
    return [cell for cell in row if not isinstance(cell, str) or cell.strip()]
