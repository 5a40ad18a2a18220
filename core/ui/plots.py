"""A plot with its one sentence, and its downloads as a picture and as a table."""

import re
from collections.abc import Callable
from html import escape
from typing import Any, TypeAlias

import pandas as pd
import plotly.graph_objects as go
import streamlit as st

from ..figures.style import literal
from ..paths import ASSETS
from .messages import plain

Table: TypeAlias = pd.DataFrame | Callable[[], pd.DataFrame]
_TOOLS = {"displaylogo": False, "modeBarButtonsToRemove": ["toImage", "autoScale2d", "zoomIn2d", "zoomOut2d"]}


def show_plot(
    figure: go.Figure, sentence: str, table: Table, name: str, title: str = "", **chart: Any
) -> Any:
    """`sentence` says how to read it. `name` is unique on the page, and names the files.

    `table` may be a function, which runs only on download. `title` heads the downloaded picture.
    `chart` goes to `st.plotly_chart`, whose result is returned.
    """
    stem = re.sub(r"\W+", "_", name).strip("_").lower()
    with st.container(key=f"figure_{stem}", gap="xsmall"):
        result = st.plotly_chart(figure, config=_TOOLS, **{"key": f"plot_{stem}", "alt": sentence, **chart})
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            st.caption(plain(sentence))
            _picture_download(stem, title)
            table_download(table, stem)
    return result


def table_download(table: Table, stem: str, label: str = "Table") -> None:
    def content() -> bytes:
        from ..tables.write import table_bytes

        return table_bytes(table() if callable(table) else table, ".csv")

    file_download(label, content, f"{stem}.csv", type="tertiary", icon=":material/download:")


def file_download(label: str, content: Callable[[], bytes | str], file_name: str, **button: Any) -> None:
    """The file is made only when she asks for it, and the page stays as it is."""
    st.download_button(label, content, file_name, key=f"download_{file_name}", on_click="ignore", **button)


def _picture_download(stem: str, title: str) -> None:
    script = (ASSETS / "picture.js").read_text(encoding="utf-8")
    st.html(
        f'<button class="picture-button" data-file="{stem}" data-title="{escape(literal(title))}">'
        f'<span aria-hidden="true">image</span>Picture</button><script>{script}</script>',
        width="content",
        unsafe_allow_javascript=True,
    )
