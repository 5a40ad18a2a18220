"""Your data: predict a table of salts, check her own measurements, or train a model on them."""

import streamlit as st

from core.ui.choices import choice
from core.ui.messages import plain, plain_errors
from core.ui.shell import start_page
from core.ui.your_data.checks import checks
from core.ui.your_data.predictions import predictions
from core.ui.your_data.reading import corrections, questions
from core.ui.your_data.source import source_input

TASKS = {"predict": "Predict my salts", "check": "Check my measurements", "train": "Train on my table"}

units = start_page("Your data")
source = source_input()
with st.container(horizontal=True, vertical_alignment="center", wrap=False):
    task = choice("Task", "task", TASKS)
    note = st.container().empty()
    corrections(source)

reading = ""
with plain_errors(), questions(source):
    if task == "predict":
        reading = predictions(source, units)
    elif task == "check":
        reading = checks(source, units)
    else:
        # Imported here, since the learners are slow to load.
        from core.ui.train_panel import saved_model_panel, train_panel

        if source.is_example:
            st.info("Upload or paste a table with a column to learn, and with structures or descriptors.")
            saved_model_panel()
        else:
            train_panel(source.table)
note.caption(f"**{plain(source.name)}.** {plain(reading)}")
