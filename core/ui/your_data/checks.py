"""Check my measurements."""

from dataclasses import replace

import pandas as pd
import streamlit as st

from ...analysis.checking.export import annotated_sheets, check_columns
from ...analysis.checking.verdicts import UNCHECKED, Check, check, conditions_of
from ...analysis.predict import joined
from ...figures.checks import COLOURS, check_plots
from ...figures.numbers import Units
from ...figures.row_tables import verdict_table
from ...figures.style import NEUTRAL, translucent
from ...properties import PROPERTIES
from ...tables.columns import quantity_columns
from ...tables.write import table_bytes, workbook_bytes
from ..conditions import recalled_conditions
from ..messages import plain
from ..plots import show_plot
from .parts import default_conditions, downloads, row_note
from .source import Source

_FINDINGS = 2
_WIDTHS = {"Row": 45, "Your salt": 150, "Why": 440}


def checks(source: Source, units: Units) -> str:
    """Draws the check, and gives how the table was read."""
    headers = quantity_columns(source.table, PROPERTIES, source.answers)
    if not headers:
        st.info(
            "No header names a measured property. Head your column like “m.p. / °C” or “Viscosity (cP)”, "
            "or point to it under **Columns and units**."
        )
        return ""
    needed = conditions_of(headers)
    with st.spinner("Checking"):
        rows = source.rows(needed, recalled_conditions())
        found = source.result(
            "checks",
            rows.token,
            lambda: {key: check(rows, key, name, source.answers) for key, name in headers.items()},
        )
    with st.container(horizontal=True, vertical_alignment="center"):
        key = st.pills(
            "Property",
            list(found),
            default=next(iter(found)),
            required=True,
            format_func=lambda each: _counted(found[each]),
            label_visibility="collapsed",
        )
        st.space("stretch")
        default_conditions(rows, needed, units)
        each = list(found.values())
        downloads(
            "checked",
            lambda: workbook_bytes(annotated_sheets(rows, each), _FILLS),
            lambda: table_bytes(joined(rows.table, check_columns(rows, each))),
            rows.table.size + sum(done.table.size for done in each),
        )
    chosen = found[key]
    st.markdown(f"#### {plain(chosen.summary)}", anchors=False)
    table = verdict_table(rows, chosen, units)
    for row in table[_to_look_at(chosen)[table.index]].head(_FINDINGS).to_dict("records"):
        what = plain(f"{row['Your salt'][:60]}, {row['As written']}: {row['Verdict']}. {row['Why']}")
        row_note(row["Row"], what)
    for column, plot in zip(st.columns(2), check_plots(rows, chosen, units), strict=False):
        with column:
            title = f"{chosen.entry.name}: {plot.title}"
            show_plot(plot.figure, plot.sentence, plot.table, title, title)
    shades = {verdict: f"background-color: {translucent(shade, 0.25)}" for verdict, shade in _DOUBTED.items()}
    numbers = {name: st.column_config.NumberColumn(format="%g") for name in table.select_dtypes(float)}
    st.dataframe(
        table.style.map(lambda verdict: shades.get(verdict, ""), subset="Verdict"),
        hide_index=True,
        placeholder="",
        column_config=numbers
        | {name: st.column_config.Column(width=width) for name, width in _WIDTHS.items()},
    )
    used = replace(rows, columns=rows.columns | {key: chosen.header})
    return " ".join([used.reading(source.answers), *chosen.remarks])


def _to_look_at(found: Check) -> pd.Series:
    return found.flagged & (found.table["verdict"] != UNCHECKED)


def _counted(found: Check) -> str:
    count = int(_to_look_at(found).sum())
    return f"{found.entry.name}: {count:,} to look at" if count else found.entry.name


def _pale(hex_colour: str) -> str:
    return "#" + bytes(255 - (255 - part) * 2 // 5 for part in bytes.fromhex(hex_colour[1:])).hex()


_DOUBTED = dict(list(COLOURS.items())[:-1]) | {UNCHECKED: NEUTRAL}
_FILLS = {verdict: _pale(shade) for verdict, shade in _DOUBTED.items()}
