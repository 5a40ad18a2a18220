"""Train on my table. Her table, fit and models live in her session and nowhere else."""

from dataclasses import dataclass
from uuid import uuid4

import pandas as pd
import streamlit as st

from ..analysis.fitting.fit import fit_table
from ..analysis.fitting.layout import Layout
from ..analysis.fitting.model_file import open_user_model
from ..analysis.fitting.plan import Plan
from ..models.tabular_file import MAX_BYTES
from .messages import plain, plain_errors, show_error
from .train_form import Guess, train_form
from .train_job import Job
from .train_results import predict_new_rows, show_fit, show_summary

_STATE = "train_panel"
_POLL_S = 0.25


@dataclass
class _Bench:
    """One table, and the latest fit to it."""

    table: pd.DataFrame
    guess: Guess
    key: str
    job: Job | None = None
    asked: tuple[Layout, Plan, str | None] | None = None


def train_panel(table: pd.DataFrame) -> None:
    """Trains a model on the table, or opens a saved one and predicts the table's rows."""
    job = None
    with plain_errors():
        job = _train(_bench(table))
    place = st.container()
    saved_model_panel(table)
    if job:
        with place:
            _follow(job)


def saved_model_panel(table: pd.DataFrame | None = None) -> None:
    with st.expander("Open a saved model", icon=":material/folder_open:"), plain_errors():
        file = st.file_uploader(
            "A model saved here or by ilscreen fit", key="saved_model_file", max_upload_size=MAX_BYTES >> 20
        )
        if not file:
            st.session_state.pop("saved_model", None)
            return
        if st.session_state.get("saved_model", ("",))[0] != file.file_id:
            st.session_state["saved_model"] = file.file_id, open_user_model(file.getvalue())
        model = st.session_state["saved_model"][1]
        show_summary(model)
        predict_new_rows(model, "saved", table)


def _bench(table: pd.DataFrame) -> _Bench:
    bench = st.session_state.get(_STATE)
    if bench is None or not (bench.table is table or bench.table.equals(table)):
        if bench and bench.job:
            bench.job.stop()
        bench = st.session_state[_STATE] = _Bench(table, Guess.of(table), f"train_{uuid4().hex}")
    return bench


def _train(bench: _Bench) -> Job | None:
    """Draws the form and any result. Gives the job if it is still running."""
    layout, plan, decimal = asked = train_form(bench.table, bench.guess, bench.key)
    running = bool(bench.job and bench.job.running)
    if st.button("Train", type="primary", icon=":material/model_training:", disabled=running) and not running:
        with plain_errors():
            layout.check(bench.table)
            plan.check()
            bench.job = Job(lambda progress: fit_table(bench.table, layout, plan, progress, decimal))
            bench.asked = asked
            st.rerun()
    if running or bench.job is None:
        return bench.job
    if bench.job.fit is None:
        show_error(bench.job.error)
        return None
    if asked != bench.asked:
        st.warning("The results below are for your earlier choices. Press Train to use the new ones.")
    show_fit(bench.job.fit)
    return None


def _follow(job: Job) -> None:
    """Waits within one run of the page: each rerun's garbage collection would hold up the fit."""
    with st.container(horizontal=True, vertical_alignment="bottom"):
        bar = st.progress(job.done, plain(job.step))
        st.button("Stop", on_click=job.stop)
    while job.running:
        bar.progress(job.done, plain(job.step))
        job.wait(_POLL_S)
    st.rerun()
