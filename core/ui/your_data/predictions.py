"""The predictions for every row of her table."""

import numpy as np
import pandas as pd
import streamlit as st

from ...analysis.predict import added_columns, joined
from ...analysis.results import conditions_for, property_keys
from ...analysis.rows import Rows
from ...chem.salt import Salt
from ...figures.numbers import Units
from ...figures.row_tables import INTERVAL, MOST_ROWS, prediction_table
from ...names.labels import salt_label
from ...properties import PROPERTIES
from ...tables.read import with_numbers
from ...tables.write import table_bytes
from ..conditions import recalled_conditions
from ..messages import plain
from ..structures import show_salt
from .parts import default_conditions, downloads, row_note
from .source import Source

_PROBLEMS_IN_FULL = 2


def predictions(source: Source, units: Units) -> str:
    """Draws the results, and gives how the table was read."""
    keys = property_keys(st.session_state.get("table_properties"))
    needed = conditions_for(keys)
    with st.spinner("Predicting"):
        rows = source.rows(needed, recalled_conditions())
        added = source.result("added", (rows.token, *keys), lambda: added_columns(rows, keys))
    bad = np.flatnonzero(rows.problems != "")
    with st.container(horizontal=True, vertical_alignment="center"):
        st.subheader(f"{len(rows.good):,} of {len(added):,} rows predicted", anchor=False, width="content")
        st.multiselect(
            "Properties",
            list(PROPERTIES),
            format_func=lambda key: PROPERTIES[key].name,
            placeholder="All properties",
            key="table_properties",
            label_visibility="collapsed",
        )
        default_conditions(rows, needed, units)
        downloads(
            "predictions",
            lambda: table_bytes(joined(with_numbers(rows.table), added), "xlsx"),
            lambda: table_bytes(joined(with_numbers(rows.table), added), "csv"),
            rows.table.size + added.size,
        )
    _problems(rows, bad)
    _listing(source, rows, added, keys, units)
    return rows.reading(source.answers)


def _listing(source: Source, rows: Rows, added: pd.DataFrame, keys: list[str], units: Units) -> None:
    table = source.result(
        "listed",
        (rows.token, units, *keys),
        lambda: prediction_table(rows, added.head(MOST_ROWS), keys, units),
    )
    config = {
        "Your salt": st.column_config.Column(width=190, pinned=True),
        "Row": st.column_config.Column(width=45, pinned=True),
    }
    for key in keys:
        config[f"{INTERVAL} {key}"] = st.column_config.Column(INTERVAL)
        config[f"Literature {key}"] = st.column_config.NumberColumn("Literature", format="%g")
        config[units.title(PROPERTIES[key])] = st.column_config.NumberColumn(format="%g")
    chosen = st.dataframe(
        table,
        hide_index=True,
        column_config=config,
        placeholder="",
        height=min(35 * len(table) + 38, 283),
        on_select="rerun",
        selection_mode="single-cell",
        key=f"listed_{rows.token}",
    )
    row = chosen.selection.cells[0][0] if chosen.selection.cells else 0
    with st.container(horizontal=True, vertical_alignment="center"):
        if isinstance(salt := rows.salts[row], Salt):
            show_salt(salt)
            st.page_link("app.py", label="Open in Predict", query_params={"salt": salt_label(salt)})
        more = (
            f" The first {MOST_ROWS:,} rows are listed; a download has all." if len(added) > MOST_ROWS else ""
        )
        st.caption(f"Row {row + 1} as it was understood. Click another row to see its structure.{more}")


def _problems(rows: Rows, bad: np.ndarray) -> None:
    if len(bad) <= _PROBLEMS_IN_FULL:
        for row in bad:
            row_note(row + 1, plain(str(rows.problems[row])))
        return
    with st.expander(f"{len(bad):,} rows could not be used", icon=":material/warning:"):
        listed = {"Row": bad[:MOST_ROWS] + 1, "Why": rows.problems[bad[:MOST_ROWS]]}
        st.dataframe(listed, hide_index=True, column_config={"Row": st.column_config.Column(width=45)})
