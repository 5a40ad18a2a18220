"""What a fit found, and predictions from a fitted or saved model."""

import pandas as pd
import streamlit as st

from ..analysis.explain.shapley import Explanation, explain_row
from ..analysis.fitting.fit import Fit
from ..analysis.fitting.layout import listed
from ..analysis.fitting.model import UserModel
from ..analysis.fitting.model_file import EXTENSION, model_bytes
from ..analysis.fitting.plan import VALIDATIONS
from ..analysis.fitting.report import (
    leaderboard_table,
    remarks,
    report_json,
    row_table,
    validation_table,
    verdict,
)
from ..analysis.predict import joined
from ..analysis.studies import Plot, Series
from ..figures.numbers import number
from ..figures.studies import plot_figure, plot_table
from ..learners.tabular.catalogue import LEARNERS
from ..tables.read import read_table, with_numbers
from .diagnostics import diagnostics_panel, headline
from .downloads import file_download, table_download
from .messages import plain, plain_errors
from .plots import show_plot
from .shell import current_units
from .train_form import decimal_select

_MOST_LISTED_ROWS, _MOST_LISTED_TERMS = 2000, 30


def show_fit(fit: Fit) -> None:
    show_summary(fit.model)
    for remark in remarks(fit):
        st.info(plain(remark), icon=":material/info:")
    with st.container(horizontal=True):
        file_download("Save the model", lambda: model_bytes(fit.model), f"model{EXTENSION}")
        file_download("Report", lambda: report_json(fit), "report.json")
        table_download(lambda: row_table(fit), "predictions", "Each row, as predicted while unseen")
    views = {
        "Leaderboard and validations": lambda: _scores(fit),
        "Diagnostics": lambda: diagnostics_panel(
            fit.diagnostics, current_units(), "my model", lambda: _why(fit)
        ),
        "Predict new rows": lambda: predict_new_rows(fit.model, "fitted"),
    }
    for tab, view in zip(
        st.tabs(list(views), key="train_view", on_change="rerun"), views.values(), strict=True
    ):
        if tab.open:
            with tab:
                view()


def show_summary(fitted: UserModel) -> None:
    model, summary = fitted.model, fitted.summary
    headline(
        f"{LEARNERS[model.learner].label} for “{fitted.reading.layout.target}”. {verdict(summary['q2'])}"
    )
    spread = (
        f"×/÷ {number(10 ** min(fitted.half_width, 99))}"
        if model.logarithmic
        else f"± {number(fitted.half_width)}"
    )
    figures = {
        "Q² on unseen compounds": number(summary["q2"], 2),
        "Mean absolute error" + " (log₁₀)" * model.logarithmic: number(summary["mae"]),
        "90% of values fall within": spread,
        f"Compounds, in {summary['rows']:,.0f} rows": f"{summary['compounds']:,.0f}",
    }
    for place, (label, figure) in zip(st.columns(len(figures)), figures.items(), strict=True):
        place.metric(label, figure)


def predict_new_rows(model: UserModel, key: str, table: pd.DataFrame | None = None) -> None:
    """For rows that she uploads or pastes here, or else for `table`."""
    needed = model.reading.layout.inputs
    st.caption(plain(f"The rows need {listed(needed)}, in the units of the training table."))
    left, right = st.columns(2)
    file = left.file_uploader("A file of new rows", key=f"{key}_new_file")
    pasted = right.text_area(
        "Or paste them, with their header", key=f"{key}_new_text", placeholder="\t".join(needed[:8])
    )
    with plain_errors():
        if file or pasted.strip():
            table = read_table(file.getvalue() if file else pasted)
        if table is None:
            return
        decimal, last = decimal_select(f"{key}_new_decimal"), st.session_state.get(f"{key}_predicted")
        if not (last and last[0] is model and last[1] == decimal and last[2].equals(table)):
            with st.spinner("Predicting"):
                result = joined(with_numbers(table), model.added_columns(model.rows(table, decimal)))
            last = st.session_state[f"{key}_predicted"] = model, decimal, table, result
        st.dataframe(last[3], hide_index=True, placeholder="")
        table_download(last[3], f"{key}_predictions", "Download the predictions")


def _scores(fit: Fit) -> None:
    left, right = st.columns([2, 3], gap="medium")
    left.table(_as_text(leaderboard_table(fit)), hide_index=True, border="horizontal")
    left.caption(
        "Five folds by compound. Where learners compete, the Q² at the top also picks among them without "
        "the tested fold, so it can differ from the winner's own."
    )
    right.table(_as_text(validation_table(fit)), hide_index=True, border="horizontal")
    right.caption(
        "Each run selects, tunes and fits anew. With the values shuffled, Q² should be zero or less."
    )
    model = fit.model.model
    if model.equation:
        target = fit.model.reading.layout.target
        st.code(
            f"{f'log10({target})' if model.logarithmic else target} = {model.equation}", None, wrap_lines=True
        )
    elif len(model.columns.names) <= _MOST_LISTED_TERMS:
        with st.expander(f"What the model reads ({len(model.columns.names)})"):
            st.text("\n".join(model.labels))
    scrambled = VALIDATIONS["y-randomisation"]
    if scrambled in fit.validations:
        runs = {title: each for title, each in fit.validations.items() if "r2" in each}
        series = tuple(Series(title, "points", each["r2"], each["q2"]) for title, each in runs.items())
        caption = "Each point is one refit. Real values should lie far above shuffled ones."
        plot = Plot(
            "Is it chance?", caption, "R² on training rows", "Q² on unseen compounds", series, y_marks=(0,)
        )
        show_plot(plot_figure(plot), caption, plot_table(plot), "my model y-randomisation")


def _as_text(table: pd.DataFrame) -> pd.DataFrame:
    decimals = {"Q²": 3, "± Q²": 3, "Runs": 0}
    numbers = {name: [number(v, decimals.get(name)) for v in table[name]] for name in table.columns[1:]}
    return table.assign(**numbers)


def _why(fit: Fit) -> Explanation:
    inputs = fit.explainable.inputs
    row = st.selectbox(
        "Row",
        inputs.index[:_MOST_LISTED_ROWS],
        format_func=lambda row: f"{row + 1}: {fit.rows['label'][row]}",
    )
    return explain_row(fit.explainable, inputs.loc[row])
