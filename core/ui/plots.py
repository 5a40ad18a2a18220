"""A plot with its one sentence, and its downloads as a picture and as a table."""

import re
from html import escape
from typing import Any

import plotly.graph_objects as go
import streamlit as st

from ..figures.style import literal
from ..paths import ASSETS
from .downloads import Table, table_download
from .messages import plain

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


def _picture_download(stem: str, title: str) -> None:
    script = (ASSETS / "picture.js").read_text(encoding="utf-8")
    st.html(
        f'<button class="picture-button" data-file="{stem}" data-title="{escape(literal(title))}">'
        f'<span aria-hidden="true">image</span>Picture</button><script>{script}</script>',
        width="content",
        unsafe_allow_javascript=True,
    )
