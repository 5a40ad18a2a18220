"""How large a table may be."""

from ..errors import InputError

MAX_BYTES = 20 * 2**20
MAX_UNPACKED_BYTES = 200 * 2**20
MAX_ROWS = 100_000
MAX_COLUMNS = 2_000
MAX_CELLS = 10_000_000
MAX_NEW_IONS = 5_000
ROWS_ABOVE_HEADER = 50


def check_bytes(size: int) -> None:
    if size > MAX_BYTES:
        raise InputError(f"The file is larger than {MAX_BYTES // 2**20} MB. Split it, or drop some columns.")


def check_unpacked(size: int) -> None:
    if size > MAX_UNPACKED_BYTES:
        raise InputError(f"The file unpacks to more than {MAX_UNPACKED_BYTES // 2**20} MB. Split it.")


def check_shape(rows: int, columns: int) -> None:
    if rows > MAX_ROWS:
        raise InputError(f"The table has more than {MAX_ROWS:,} rows. Split it.")
    if columns > MAX_COLUMNS or rows * columns > MAX_CELLS:
        raise InputError(
            f"The table has more than {MAX_COLUMNS:,} columns or {MAX_CELLS:,} cells. Drop some columns."
        )
