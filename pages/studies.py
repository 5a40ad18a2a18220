"""Studies: each paper's published figure, beside ours under its protocol and on unseen compounds."""

import streamlit as st

from core.analysis.studies import study_names
from core.errors import ModelFileError
from core.ui.address import bound, recall
from core.ui.messages import plain, plain_errors
from core.ui.shell import start_page
from core.ui.studies import VIEWS, headline_figures, shipped_study

start_page("Studies")
with plain_errors():
    studies = {name: shipped_study(name) for name in study_names()}
    if not studies:
        raise ModelFileError("No study is installed. Build them with `ilscreen study`.")
    # Those that can be set beside the product's own model come first.
    names = sorted(studies, key=lambda name: all(score.product is None for score in studies[name].scores))
    name = asked if (asked := recall("study", names[0])) in studies else names[0]
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        st.segmented_control(
            "Study",
            names,
            format_func=lambda name: studies[name].title,
            required=True,
            label_visibility="collapsed",
            **bound("study", name),
        )
        st.caption(plain(f"The paper: {studies[name].paper}"))
    headline_figures(studies[name])
    for tab, view in zip(st.tabs(list(VIEWS)), VIEWS.values(), strict=True):
        with tab:
            view(studies[name], name)
