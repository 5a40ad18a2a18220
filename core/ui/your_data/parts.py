"""What the predictions and the check have in common."""

from collections.abc import Callable

import streamlit as st

from ...analysis.rows import Rows
from ...figures.numbers import Units
from ...properties import CONDITIONS
from ..conditions import condition_inputs, recalled_conditions
from ..downloads import file_download

_MOST_XLSX_CELLS = 1_000_000  # a visitor's workbook is built in memory


def default_conditions(rows: Rows, needed: list[str], units: Units) -> None:
    """Those that her table does not give for every row."""
    open_ones = [column for column in needed if CONDITIONS[column].key not in rows.columns or rows.assumed]
    if open_ones:
        first = CONDITIONS[open_ones[0]]
        label = f"At {units.quantity(first, float(recalled_conditions()[first.column]))}"
        with st.popover(label if first.key not in rows.columns else "Conditions", key="table_conditions"):
            st.caption("Used where your table gives none.")
            condition_inputs(units, open_ones)


def downloads(stem: str, workbook: Callable[[], bytes], text: Callable[[], bytes], cells: int) -> None:
    large = cells > _MOST_XLSX_CELLS
    hint = "Too large for a workbook here. Take the CSV, or use the command line." if large else None
    file_download("Excel", workbook, f"{stem}.xlsx", disabled=large, help=hint)
    file_download("CSV", text, f"{stem}.csv")


def row_note(number: int, markdown: str) -> None:
    st.markdown(f":orange[:material/warning: **Row {number:,}**] {markdown}")
