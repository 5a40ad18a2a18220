"""Her file or pasted cells, and what she has said about them. They live in her session and nowhere else."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Any, TypeVar

import pandas as pd
import streamlit as st

from ...analysis.row_salts import RowSalts, read_row_salts
from ...analysis.rows import Rows, read_rows
from ...paths import ASSETS
from ...properties import CONDITIONS, Conditions
from ...tables.columns import Answers
from ...tables.headers import STRUCTURE_ROLES
from ...tables.read import read_table

Value = TypeVar("Value")
_STATE = "her_table"


@dataclass
class Source:
    name: str
    content: bytes | str
    is_example: bool = False
    sheet: str | None = None
    header_row: int | None = None
    columns: dict[str, str] = field(default_factory=dict)
    units: dict[str, str] = field(default_factory=dict)
    decimal: str | None = None
    _latest: dict[str, tuple[Hashable, Any]] = field(default_factory=dict)

    @property
    def answers(self) -> Answers:
        return Answers(self.columns, self.units, self.decimal)

    @property
    def table(self) -> pd.DataFrame:
        where = self.sheet, self.header_row
        return self._kept("table", where, lambda: read_table(self.content, *where))

    def answer(self, topic: str, role: str, choice: Any) -> None:
        """An answer voids those that rested on the earlier one."""
        if topic in ("sheet", "header_row"):
            self.header_row, self.columns, self.units = None, {}, {}
        if topic == "column":
            rivals = STRUCTURE_ROLES[1:] if role == "salt" else ("salt",) if role in STRUCTURE_ROLES else ()
            self.columns = {r: c for r, c in self.columns.items() if r not in rivals} | {role: choice}
            self.units.pop(role, None)
        elif topic == "unit":
            self.units[role] = choice
        else:
            setattr(self, topic, choice)

    def rows(self, needed: list[str], defaults: Conditions) -> Rows:
        asked = (*needed, *(float(defaults[column]) for column in CONDITIONS))
        return self.result(
            "rows", asked, lambda: read_rows(self.table, needed, defaults, self.answers, self.salts)
        )

    @property
    def salts(self) -> RowSalts:
        said = (self.sheet, self.header_row, *map(self.columns.get, STRUCTURE_ROLES))
        return self._kept("salts", said, lambda: read_row_salts(self.table, self.answers))

    def result(self, name: str, asked: Hashable, make: Callable[[], Value]) -> Value:
        """Made again only when `asked`, or one of her answers, has changed."""
        said = (self.sheet, self.header_row, self.decimal, *self.columns.items(), *self.units.items())
        return self._kept(name, (asked, said), make)

    def _kept(self, name: str, key: Hashable, make: Callable[[], Value]) -> Value:
        if name not in self._latest or self._latest[name][0] != key:
            self._latest.pop(name, None)
            self._latest[name] = key, make()
        return self._latest[name][1]


def source_input() -> Source:
    """The latest that she gave, also after a visit to another page; until then, an example."""
    if _STATE not in st.session_state:
        st.session_state[_STATE] = Source(
            "An example with made-up numbers", (ASSETS / "example_table.csv").read_bytes(), True
        )
    left, right = st.columns(2)
    left.file_uploader(
        "A table of salts",
        ["csv", "tsv", "txt", "xlsx", "parquet"],
        key=_file_key(),
        on_change=_uploaded,
        label_visibility="collapsed",
    )
    right.text_area(
        "Pasted cells",
        placeholder="Or paste cells from a spreadsheet, or a list of salts, and press Ctrl+Enter",
        height=68,
        key="table_text",
        on_change=_pasted,
        label_visibility="collapsed",
    )
    return st.session_state[_STATE]


def _file_key() -> str:
    """A new key is the only way to empty an uploader, whose file pasted cells have replaced."""
    return f"table_file_{st.session_state.get('table_files', 0)}"


def _uploaded() -> None:
    if file := st.session_state.get(_file_key()):
        st.session_state[_STATE], st.session_state["table_text"] = Source(file.name, file.getvalue()), ""
    elif not st.session_state["table_text"].strip():
        st.session_state.pop(_STATE, None)


def _pasted() -> None:
    if (text := st.session_state["table_text"]).strip():
        st.session_state[_STATE] = Source("Pasted cells", text)
        st.session_state["table_files"] = st.session_state.get("table_files", 0) + 1
    else:
        _uploaded()
