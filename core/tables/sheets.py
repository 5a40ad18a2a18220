"""The rows of cells on a workbook's sheets."""

import io
import re
import zipfile
import zlib
from typing import Any

from ..errors import InputError
from .grids import Grid
from .headers import meaning
from .limits import ROWS_ABOVE_HEADER, check_shape, check_unpacked

# A row or a cell that holds something, and its address, which a file may leave out.
_OPENING = re.compile(
    rb"""<(?:\w+:)?(row|c)(?=[\s>])(?:[^<>]*?\sr\s*=\s*["']([A-Za-z]*)(\d{1,9}))?[^<>]*(?<!/)>"""
)


def workbook_grids(content: bytes) -> dict[str, Grid]:
    """Each visible sheet that has anything on it."""
    import python_calamine as calamine

    try:
        _check_packed(content)
        book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(content))
        shown = [s.name for s in book.sheets_metadata if s.visible == calamine.SheetVisibleEnum.Visible]
        grids = {name: _sheet_grid(book.get_sheet_by_name(name, load_merged_cells=True)) for name in shown}
    except InputError:
        raise
    except (
        calamine.CalamineError,
        zipfile.BadZipFile,
        zlib.error,
        EOFError,
        RuntimeError,
        OSError,
        ValueError,
    ):
        raise InputError("The workbook is damaged. Open it in Excel and save it again as xlsx.") from None
    return {name: grid for name, grid in grids.items() if grid}


def _check_packed(content: bytes) -> None:
    """The reader lays a sheet out in full, so one stray cell in its far corner would exhaust the memory."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        check_unpacked(sum(member.file_size for member in archive.infolist()))
        if "xl/workbook.xml" not in archive.namelist():
            raise InputError("This is not an xlsx workbook. Save the table as xlsx or CSV.")
        for name in archive.namelist():
            rows, columns = _extent(archive.read(name))
            check_shape(rows - ROWS_ABOVE_HEADER, columns)


def _extent(xml: bytes) -> tuple[int, int]:
    rows = columns = row = column = 0
    for tag in _OPENING.finditer(xml):
        kind, letters, number = tag.groups()
        if kind == b"row":
            row, column = int(number or row + 1), 0
            continue
        column = 0 if letters else column + 1
        for letter in (letters or b"")[:4].upper():
            column = 26 * column + letter - 64
        rows, columns = max(rows, int(number or row)), max(columns, column)
    return rows, columns


def _sheet_grid(sheet: Any) -> Grid:
    grid = [
        [
            int(cell) if isinstance(cell, float) and cell.is_integer() and abs(cell) < 1e15 else cell
            for cell in row
        ]
        for row in sheet.to_python(skip_empty_area=False)
    ]
    # A cell merged down a column, such as one cation beside its anions, stands for each of its rows.
    for (top, left), (bottom, _) in sheet.merged_cell_ranges or ():
        for row in grid[top + 1 : bottom + 1]:
            if left < len(row) and not meaning(grid[top][left]):
                row[left] = grid[top][left]
    return grid
