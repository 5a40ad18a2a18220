import openpyxl
import pytest
from streamlit.testing.v1 import AppTest

from benchmarks.driving import rest
from core.paths import ROOT


def opened(task="predict", pasted=None):
    app = AppTest.from_file(ROOT / "app.py", default_timeout=90).switch_page("pages/your_data.py")
    app.query_params["task"] = task
    app.run()
    if pasted:
        app.text_area(key="table_text").set_value(pasted).run()
    assert not app.exception
    return app


def test_it_opens_on_an_example():
    assert opened().subheader[0].value == "11 of 12 rows predicted"
    assert any("glass transition" in line.value for line in opened("check").markdown)


def test_a_missing_unit_is_asked_and_then_used():
    app = opened(pasted="Name\tT\n[C4mim][BF4]\t200\n")
    assert "In which unit" in app.subheader[0].value
    next(button for button in app.button if button.label == "°C").click().run()
    assert app.dataframe[0].value["T (°C)"].tolist() == [200]


def test_she_corrects_the_reading():
    app = opened(pasted="salt\tproduct\n[C4mim]Cl\t[C4mim][PF6]\n")
    app.session_state["corrections"] = True
    app.run()
    next(box for box in app.selectbox if box.label == "Salt").set_value("product").run()
    assert app.dataframe[0].value["Read as"].tolist() == ["[C4mim][PF6]"]


@pytest.mark.parametrize("task", ["predict", "check", "train"])
def test_a_table_of_nothing_usable_gives_no_traceback(task):
    app = opened(task, "salt,mp / K\n**x** ![a](b),300\n")
    assert not any("![a](b)" in element.value for element in [*app.markdown, *app.caption])
    assert "no rows" in opened(task, "salt,mp / K").error[0].value


@pytest.mark.browser
def test_upload_check_and_download(page, server):
    content = "Ionic liquid;m.p. (°C);Note\n[C4mim][NTf2];-87,0;=1+1\n".encode("cp1252")
    page.goto(f"{server}/your_data?task=check")
    rest(page)
    page.locator("input[type=file]").set_input_files(
        {"name": "a.csv", "mimeType": "text/csv", "buffer": content}
    )
    page.get_by_text("1 of 1 outside").wait_for()
    rest(page)
    with page.expect_download() as download:
        page.get_by_role("button", name="Excel").click()
    with download.value.path().open("rb") as file:
        row = openpyxl.load_workbook(file)["Checked"][2]
    assert [(cell.value, cell.data_type) for cell in row[2:4]] == [("=1+1", "s"), ("odd measurement", "s")]
    assert page.get_by_text("1 of 1 outside").is_visible()
