import threading

import pytest
from streamlit.testing.v1 import AppTest

from core.errors import InputError
from core.ui import train_job
from core.ui.train_job import Job


def panel():
    import pandas as pd

    from core.ui.train_panel import train_panel

    # Synthetic: the target is a formula of the chain length and the temperature.
    cells = [(f"[C{n}mim]{x}", t, n + t / 50) for n in range(1, 11) for x in ("Cl", "Br") for t in (20, 60)]
    train_panel(pd.DataFrame([*cells, ("**nonsense**", 20, 1)], columns=["IL", "T (°C)", "*y*"]))


def widget(widgets, label):
    return next(each for each in widgets if each.label == label)


def test_she_trains_with_guessed_columns_and_is_told_when_results_are_stale():
    app = AppTest.from_function(panel, default_timeout=120).run()
    assert widget(app.selectbox, "Predict").value == "*y*"
    assert widget(app.multiselect, "From the structures in").value == ["IL"]
    assert widget(app.multiselect, "And the conditions").value == ["T (°C)"]
    widget(app.multiselect, "Learners").set_value(["ridge"])
    widget(app.number_input, "Repeats").set_value(1)
    widget(app.button, "Train").click().run()
    assert not app.exception
    assert float(app.metric[0].value) > 0.9
    assert r"\*y\*" in app.subheader[0].value
    assert "1 of 41 rows were left out" in app.info[0].value
    assert len(app.table[1].value) == 6
    assert not app.warning
    widget(app.multiselect, "And the conditions").set_value([]).run()
    assert "earlier choices" in app.warning[0].value


def new_rows():
    import pandas as pd
    import streamlit as st

    from core.analysis.fitting.fit import fit_table
    from core.analysis.fitting.layout import Layout
    from core.analysis.fitting.plan import Plan
    from core.ui.train_results import predict_new_rows

    if "model" not in st.session_state:
        table = pd.DataFrame([(x, x % 7, 2 * x) for x in range(0, 3000, 100)], columns=["x", "z", "y"])
        layout = Layout("y", descriptors=("x", "z"))
        st.session_state["model"] = fit_table(table, layout, Plan(learners=("ridge",), validations=())).model
    predict_new_rows(st.session_state["model"], "saved")


def test_new_rows_that_leave_the_decimal_mark_open_are_asked_about():
    app = AppTest.from_function(new_rows, default_timeout=120).run()
    app.text_area[0].set_value("x;z\n1.234;2,5\n").run()
    assert "Which is the decimal mark" in app.error[0].value
    assert not app.dataframe
    for mark, x in (("comma", 1234), ("point", 1.234)):
        widget(app.selectbox, "Decimal mark").set_value(mark).run()
        assert app.dataframe[0].value["y_predicted"][0] == pytest.approx(2 * x, abs=100)


def test_a_choice_that_cannot_work_is_a_plain_message():
    app = AppTest.from_function(panel, default_timeout=120).run()
    widget(app.multiselect, "Learners").set_value([])
    widget(app.button, "Train").click().run()
    assert [error.value for error in app.error] == ["Choose at least one learner."]


def endless(progress):
    while True:
        progress(0.5, "Working")
        threading.Event().wait(0.01)


def test_one_fit_runs_at_a_time_and_stopping_it_frees_the_server():
    first = Job(endless)
    with pytest.raises(InputError, match="Another model is being trained"):
        Job(endless)
    first.stop()
    first.wait(30)
    second = Job(lambda progress: 1 / 0)
    second.wait(30)
    assert first.error == "The fit was stopped."
    assert "ZeroDivisionError" in second.error


@pytest.mark.parametrize(
    ("limit", "message"), [("_UNWATCHED_S", "left the page"), ("MAX_MINUTES", "ilscreen fit")]
)
def test_a_forgotten_or_endless_fit_ends_itself(limit, message, monkeypatch):
    monkeypatch.setattr(train_job, limit, 0)
    job = Job(endless)
    job.wait(30)
    assert message in job.error
