"""Files that are made only when she asks for them."""

import threading
from collections.abc import Callable
from typing import Any, TypeAlias
from uuid import uuid4

import pandas as pd
import streamlit as st
from streamlit import runtime
from streamlit.runtime.scriptrunner import add_script_run_ctx, get_script_run_ctx

Table: TypeAlias = pd.DataFrame | Callable[[], pd.DataFrame]


def table_download(table: Table, stem: str, label: str = "Table") -> None:
    def content() -> bytes:
        from ..tables.write import table_bytes

        return table_bytes(table() if callable(table) else table, ".csv")

    file_download(label, content, f"{stem}.csv", type="tertiary")


def file_download(label: str, content: Callable[[], bytes | str], file_name: str, **button: Any) -> None:
    """The page stays as it is."""
    # Streamlit tells large files apart by their type and a sample of their bytes. With a type of its own,
    # this one is never taken for an earlier table that differs in one row.
    session, kind = get_script_run_ctx(), f"application/octet-stream; file={uuid4().hex}"

    def held() -> bytes:
        """Streamlit drops a file made on demand once any two visitors' pages have run, which on a busy
        server is before her browser has fetched it. Added to her session, it lasts until her next run."""
        made = content()
        data = made.encode() if isinstance(made, str) else made
        add = runtime.get_instance().media_file_mgr.add
        adding = threading.Thread(target=add, args=(data, kind, "latest download", file_name, True))
        add_script_run_ctx(adding, session).start()  # the calling thread serves every visitor
        adding.join()
        return data

    button = {"icon": ":material/download:", **button}
    st.download_button(label, held, file_name, kind, key=f"download_{file_name}", on_click="ignore", **button)
