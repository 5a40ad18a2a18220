"""One paper's study: its published figure beside ours, then its plots and notes."""

from functools import lru_cache

import pandas as pd
import streamlit as st

from ..analysis.studies import STUDY_FOLDERS, Study, read_study
from ..figures.studies import COLUMNS, figure_text, plot_figure, plot_table, score_table
from .downloads import table_download
from .messages import plain
from .plots import show_plot


@lru_cache(maxsize=16)
def shipped_study(name: str) -> Study:
    return read_study(STUDY_FOLDERS / name)


def headline_figures(study: Study) -> None:
    score = study.scores[0]
    st.subheader(plain(f"{score.method}: {score.metric}"), anchor=False)
    meanings = {
        "ours": study.protocol,
        "unseen": study.unseen,
        "product": _PRODUCT,
        "product_unseen": _PRODUCT,
    }
    shown = {field: title for field, title in COLUMNS.items() if getattr(score, field) is not None}
    for place, (field, title) in zip(st.columns(len(shown)), shown.items(), strict=True):
        meaning = plain(meanings.get(field, study.paper))
        place.metric(title, figure_text(getattr(score, field)), help=meaning, border=True)
    st.markdown(f"##### {plain(study.finding)}", anchors=False)


def all_figures(study: Study, name: str) -> None:
    st.table(score_table(study).map(plain), hide_index=True, border="horizontal")
    table_download(lambda: pd.DataFrame(study.scores), f"{name}_scores")


def study_plots(study: Study, name: str) -> None:
    for start in range(0, len(study.plots), 2):
        for place, plot in zip(st.columns(2, gap="medium"), study.plots[start : start + 2], strict=False):
            with place:
                show_plot(plot_figure(plot), plot.caption, plot_table(plot), f"{name} {plot.title}")
    for label, text in study.equations:
        st.markdown(f"**{plain(label)}**")
        st.code(text, None, wrap_lines=True)


def study_notes(study: Study, name: str) -> None:
    facts = {"Data": study.data, "The paper's protocol": study.protocol, "Unseen compounds": study.unseen}
    for title, text in facts.items():
        st.markdown(f"**{title}.** {plain(text)}")
    lists = {"Where we differ from the published figures": study.misses, "What we chose": study.choices}
    for place, (title, notes) in zip(st.columns(2, gap="large"), lists.items(), strict=True):
        if notes:
            place.markdown("\n".join([f"**{title}**\n", *(f"- {plain(note)}" for note in notes)]))
    st.caption(f"Rebuild this study with `ilscreen study {name}`.")


_PRODUCT = "The recipe behind the Predict page, refitted on the same training rows alone."
VIEWS = {"Plots": study_plots, "All figures": all_figures, "Data, choices and misses": study_notes}
