"""A user's file or pasted cells as a table. Nothing is kept, logged or written."""

import io
from collections import Counter
from pathlib import Path
from typing import Any

import pandas as pd

from ..errors import InputError
from ..quoting import quoted
from .grids import Grid, decoded, text_grid
from .header_row import filled, find_header_row, gives_units, named_header, with_units
from .limits import MAX_BYTES, check_bytes, check_shape, check_unpacked
from .questions import Question
from .sheets import workbook_grids

SPILL = "cells beyond the header"  # the column for what a line of text has too many


def read_table(
    source: bytes | str | Path,
    sheet: str | None = None,
    header_row: int | None = None,
    encoding: str | None = None,
) -> pd.DataFrame:
    """From a file's path or bytes, or from pasted text.

    Cells of text files stay text, exactly as written (`numbers.read_numbers` reads them); a workbook's
    keep their types. `header_row` counts from 1, and 0 means that there is none. `attrs` tells which
    "header_row" and "sheet" were used, and which "sheets" there are.
    """
    if isinstance(source, Path):
        source = file_content(source)
    check_bytes(len(source))
    if not source:
        raise InputError("The table is empty.")
    if isinstance(source, bytes) and source.startswith(b"PAR1"):
        return _parquet(source)
    if isinstance(source, bytes) and source.startswith(b"\xd0\xcf\x11\xe0"):
        raise InputError("This is an old .xls workbook, or one with a password. Save a plain xlsx copy.")
    if isinstance(source, bytes) and source.startswith(b"PK\x03\x04"):
        grids = workbook_grids(source)
        sheet = _chosen_sheet(grids, sheet)
        table = _table(grids[sheet], header_row, object)
        table.attrs |= {"sheet": sheet, "sheets": list(grids)}
        return table
    return _table(
        text_grid(source if isinstance(source, str) else decoded(source, encoding)), header_row, "str"
    )


def with_numbers(table: pd.DataFrame) -> pd.DataFrame:
    """For export: a column of text becomes numbers only if each would be written back just as it is."""
    import pyarrow as pa

    typed = table.copy(deep=False)
    for name, cells in table.select_dtypes("str").items():
        texts = cells.replace("", None)
        if texts.notna().any() and texts.dropna().str.fullmatch(r"-?[\d.]{1,10}").all():
            numbers = pd.to_numeric(texts, errors="coerce")
            if (
                pa.array(numbers)
                .cast(pa.large_string())
                .equals(pa.array(texts.tolist(), pa.large_string(), from_pandas=True))
            ):
                typed[name] = numbers
    return typed


def file_content(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}.") from None
    check_bytes(len(content))
    return content


def _parquet(content: bytes) -> pd.DataFrame:
    import pyarrow as pa
    from pyarrow import parquet

    try:
        file = parquet.ParquetFile(io.BytesIO(content))
        about = file.metadata
        check_shape(about.num_rows, about.num_columns)
        check_unpacked(sum(about.row_group(group).total_byte_size for group in range(about.num_row_groups)))
        cells = file.read()
        names, fields = _distinct(cells.column_names), cells.schema
        table = cells.rename_columns(names).to_pandas(ignore_metadata=True)
    except (pa.ArrowException, OSError):
        raise InputError("The Parquet file is damaged.") from None
    if table.empty:
        raise InputError("The table is empty.")
    nested = [name for name, field in zip(names, fields, strict=True) if pa.types.is_nested(field.type)]
    return table.assign(**{name: table[name].map(str, na_action="ignore") for name in nested})


def _chosen_sheet(grids: dict[str, Grid], sheet: str | None) -> str:
    if not grids:
        raise InputError("The workbook is empty.")
    if sheet in grids:
        return str(sheet)
    if sheet is not None:
        raise Question(
            f"The workbook has no sheet {quoted(sheet)} with a table. Which is meant?", "sheet", grids
        )
    plausible = [name for name, grid in grids.items() if named_header(grid) is not None] or list(grids)
    if len(plausible) > 1:
        raise Question(
            "The workbook has several sheets that could be meant. Which is it?", "sheet", plausible
        )
    return plausible[0]


def _table(grid: Grid, header_row: int | None, dtype: Any) -> pd.DataFrame:
    if not any(map(filled, grid)):
        raise InputError("The table is empty.")
    if header_row is None:
        header_row = find_header_row(grid)
    if not 0 <= header_row <= len(grid):
        raise InputError(f"The header cannot be on row {header_row}: the table has {len(grid)} rows.")
    header = [str(cell).strip() for cell in grid[header_row - 1]] if header_row else []
    rows = _trimmed(grid[header_row:])
    if header and rows and gives_units(rows[0], header):
        header = with_units(header, rows.pop(0))
    if not rows:
        raise InputError("The table has a header but no rows below it.")
    width = len(header) or max(map(len, rows))
    check_shape(len(rows), width)
    spills = [", ".join(filled(row[width:])) if len(row) > width else "" for row in rows]
    table = pd.DataFrame([row[:width] + [""] * (width - len(row)) for row in rows], dtype=dtype)
    names = header or [""] * width
    table = table.loc[:, [bool(name) or (table[place] != "").any() for place, name in enumerate(names)]]
    table.columns = _distinct([names[place] or f"column {place + 1}" for place in table.columns])
    if dtype is object:
        table = table.mask(table == "").apply(_typed)
    if any(spills):
        table[SPILL] = spills
    table.attrs["header_row"] = header_row
    return table


def _typed(cells: pd.Series) -> pd.Series:
    """Text stays of object type, so that a code typed as text is never exported as a number."""
    return cells if cells.map(type).eq(str).any() else cells.infer_objects()


def _trimmed(rows: Grid) -> Grid:
    """Without blank lines, and without empty rows at either end."""
    rows = [row for row in rows if len(row) > 1 or row == [""] or filled(row)]
    first, last = (
        next((n for n, row in enumerate(way) if filled(row)), len(rows)) for way in (rows, rows[::-1])
    )
    return rows[first : len(rows) - last]


def _distinct(names: list[str]) -> list[str]:
    """A repeated header is numbered: T, T (2)."""
    taken, seen, result = set(names), Counter[str](), []
    for name in names:
        seen[name] += 1
        while seen[name] > 1 and f"{name} ({seen[name]})" in taken:
            seen[name] += 1
        result.append(name if seen[name] == 1 else f"{name} ({seen[name]})")
    return result
