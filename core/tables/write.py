"""Write a table as CSV, xlsx or Parquet. Text stays text: no cell becomes a formula or a link."""

import csv
import io
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import chain
from pathlib import Path
from typing import BinaryIO, TypeAlias

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from ..errors import InputError
from ..paths import require_writable, written_whole
from .workbook import XLSX_ROWS, write_workbook

__all__ = ["XLSX_ROWS", "check_destination", "table_bytes", "workbook_bytes", "write_csv", "write_table"]

Blocks: TypeAlias = pd.DataFrame | Iterable[pd.DataFrame]  # one table, or its consecutive parts
# CSV has no way to mark text. "-20" and "-20 (dec.)" are harmless; a call, a link, a sum or "-CH3" is not.
_FORMULA = r"^(\s*[=@]|\s*[+-](\$?[A-Za-z]|[\d.]+ ?[+*/^&] ?\d|.*([A-Za-z0-9]\(.*\)|[|!])))"


def write_table(table: Blocks, path: Path | str) -> None:
    """In the format that the extension names. A failure leaves any earlier file as it was."""
    path = Path(path)
    check_destination(path)
    with written_whole(path) as draft, draft.open("wb") as file:
        _WRITERS[path.suffix.lower()](_blocks(table), file)


def table_bytes(table: Blocks, extension: str = ".csv") -> bytes:
    file = io.BytesIO()
    _WRITERS["." + extension.lstrip(".")](_blocks(table), file)
    return file.getvalue()


def check_destination(path: Path, inputs: Iterable[Path | None] = ()) -> None:
    """Call it before long work, so that a slip in the name costs no time."""
    if path.suffix.lower() not in _WRITERS:
        raise InputError(f"{path} must end in one of {', '.join(_WRITERS)}, which sets its format.")
    if not path.parent.is_dir():
        raise InputError(f"There is no folder {path.parent} to write {path.name} in.")
    if path.is_dir():
        raise InputError(f"{path} is a folder.")
    if path.exists() and any(each and each.exists() and path.samefile(each) for each in inputs):
        raise InputError(f"{path} is the input. Choose another name for the output.")
    require_writable(path.parent)


def write_csv(table: Blocks, file: BinaryIO, for_excel: bool = True) -> None:
    """`for_excel` puts a byte-order mark before text that Excel would otherwise garble, such as °C."""
    from pyarrow import csv as arrow_csv

    for number, block in enumerate(_blocks(table)):
        names = _defused(pa.array([str(name) for name in block.columns], pa.string())).to_pylist()
        cells = pa.table([_defused(column) for column in _arrow(block).columns], names)
        body, header = io.BytesIO(), io.StringIO()
        arrow_csv.write_csv(cells, body, arrow_csv.WriteOptions(include_header=False))
        if number == 0:
            csv.writer(header, lineterminator="\n").writerow(names)
            plain = header.getvalue().isascii() and body.getvalue().isascii()
            file.write(header.getvalue().encode("utf-8-sig" if for_excel and not plain else "utf-8"))
        file.write(body.getbuffer())


def workbook_bytes(sheets: Mapping[str, Blocks], fills: Mapping[str, str] | None = None) -> bytes:
    """An xlsx file with a sheet for each table. `fills` gives the colour of cells with these texts."""
    file = io.BytesIO()
    write_workbook({title: _blocks(table) for title, table in sheets.items()}, file, fills or {})
    return file.getvalue()


def _write_parquet(table: Blocks, file: BinaryIO) -> None:
    from pyarrow import parquet

    parts = map(_arrow, _blocks(table))
    first = next(parts)
    with parquet.ParquetWriter(file, first.schema) as writer:
        for part in chain([first], parts):
            writer.write_table(part.cast(first.schema))


def _blocks(table: Blocks) -> Iterator[pd.DataFrame]:
    return iter([table] if isinstance(table, pd.DataFrame) else table)


def _arrow(block: pd.DataFrame) -> pa.Table:
    """A column of mixed cells, as spreadsheets have, becomes text."""
    columns = [
        pa.array(cells.astype("str") if cells.dtype in (object, "category") else cells)
        for _, cells in block.items()
    ]
    return pa.table(columns, [str(name) for name in block.columns])


def _defused(column: pa.Array | pa.ChunkedArray) -> pa.Array | pa.ChunkedArray:
    """Text that a spreadsheet would run gets an apostrophe; empty text is written without quotes."""
    if not (pa.types.is_string(column.type) or pa.types.is_large_string(column.type)):
        return column
    return pc.if_else(pc.equal(column, ""), None, pc.replace_substring_regex(column, _FORMULA, r"'\1"))


_WRITERS: dict[str, Callable[[Blocks, BinaryIO], None]] = {
    ".csv": write_csv,
    ".xlsx": lambda table, file: write_workbook({"IL Screen": _blocks(table)}, file, {}),
    ".parquet": _write_parquet,
}
