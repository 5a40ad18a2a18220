"""A plot with its one sentence, and its downloads as a picture and as a table."""

import re
from collections.abc import Callable
from typing import Any

import pandas as pd
import plotly.graph_objects as go
import streamlit as st

from .messages import plain

Table = pd.DataFrame | Callable[[], pd.DataFrame]


def show_plot(figure: go.Figure, sentence: str, table: Table, name: str, **chart: Any) -> Any:
    """`sentence` says how to read it. `name` is unique on the page, and names the files.

    `table` may be a function, which runs only on download. `chart` goes to `st.plotly_chart`, whose
    result is returned.
    """
    stem = re.sub(r"\W+", "_", name).strip("_").lower()
    picture = {"filename": stem, "width": 960, "height": 540, "scale": 2}
    config = {"displaylogo": False, "toImageButtonOptions": picture}
    result = st.plotly_chart(figure, config=config, **{"key": f"plot_{stem}", "alt": sentence, **chart})
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        st.caption(plain(sentence))
        table_download(table, stem)
    return result


def table_download(table: Table, stem: str, label: str = "Table") -> None:
    def content() -> bytes:
        from ..tables.write import table_bytes

        return table_bytes(table() if callable(table) else table, ".csv")

    st.download_button(
        label,
        content,
        f"{stem}.csv",
        "text/csv",
        f"table_{stem}",
        on_click="ignore",
        type="tertiary",
        icon=":material/download:",
    )
