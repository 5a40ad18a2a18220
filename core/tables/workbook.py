"""Tables as the sheets of an xlsx file. Text is written as text, never as a formula or a link."""

import datetime
import io
import math
from collections.abc import Iterable, Mapping
from typing import Any, BinaryIO

import pandas as pd

from ..errors import InputError

XLSX_ROWS = 1_048_575
_XLSX_CHARACTERS, _ROWS_AT_ONCE = 32_767, 5000


def write_workbook(
    sheets: Mapping[str, Iterable[pd.DataFrame]], file: BinaryIO, fills: Mapping[str, str]
) -> None:
    import xlsxwriter

    # A file on disk may spool its rows there too. A visitor's download must stay in memory.
    mode = "in_memory" if isinstance(file, io.BytesIO) else "constant_memory"
    options = {mode: True, "remove_timezone": True, "default_date_format": "yyyy-mm-dd"}
    with xlsxwriter.Workbook(file, options) as book:
        bold, with_time = book.add_format({"bold": True}), book.add_format({"num_format": "yyyy-mm-dd hh:mm"})
        for title, table in sheets.items():
            sheet, row, last = book.add_worksheet(title), 0, 0
            for block in table:
                if row + len(block) > XLSX_ROWS:
                    raise InputError(f"An xlsx sheet holds {XLSX_ROWS:,} rows. Write CSV or Parquet instead.")
                for last, name in enumerate(() if row else block.columns):
                    _write_cell(sheet, 0, last, str(name), bold)
                    longest = (
                        block.iloc[:100, last].astype("str").str.len().fillna(0).to_numpy().max(initial=0)
                    )
                    sheet.set_column(last, last, min(max(len(str(name)) + 3, longest + 1, 9), 50))
                for start in range(0, len(block), _ROWS_AT_ONCE):
                    part = block.iloc[start : start + _ROWS_AT_ONCE]
                    for cells in part.astype(object).where(part.notna(), "").to_numpy():
                        row += 1
                        for place, cell in enumerate(cells):
                            _write_cell(
                                sheet,
                                row,
                                place,
                                cell,
                                with_time if isinstance(cell, datetime.datetime) else None,
                            )
            sheet.freeze_panes(1, 0)
            sheet.autofilter(0, 0, row, last)
            for text, colour in fills.items():
                rule = {"type": "cell", "criteria": "==", "value": f'"{text}"'}
                sheet.conditional_format(
                    0, 0, row, last, rule | {"format": book.add_format({"bg_color": colour})}
                )


def _write_cell(sheet: Any, row: int, place: int, cell: object, style: object) -> None:
    if isinstance(cell, bool):
        sheet.write_boolean(row, place, cell)
    elif isinstance(cell, float | int) and math.isfinite(cell):
        sheet.write_number(row, place, cell)
    elif isinstance(cell, datetime.date):
        sheet.write_datetime(row, place, cell, style)
    elif len(text := str(cell)) > _XLSX_CHARACTERS:
        raise InputError(f"Row {row} has a cell too long for xlsx. Write CSV or Parquet instead.")
    elif text.startswith("<r>") and text.endswith("</r>"):  # xlsxwriter would take it for its own markup
        sheet.write_rich_string(row, place, text[:1], text[1:2], text[2:])
    elif text:
        sheet.write_string(row, place, text, style)
