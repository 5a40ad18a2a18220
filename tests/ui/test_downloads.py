import pytest

from benchmarks.driving import dashboard_of, rest, visitor

pytestmark = pytest.mark.browser
# Two large files that differ in one byte, far from their start, middle and end.
PAGE = """
import streamlit as st
from core.ui.downloads import file_download
mark = st.text_input("Mark", "a").encode()
file_download("Get", lambda: b"." * 500_000 + mark + b"." * 2_000_000, "table.csv")
"""


@pytest.fixture(scope="module")
def address():
    with dashboard_of(PAGE) as server:
        yield server.address


def link_not_yet_followed(page):
    page.evaluate(
        "() => { window.link = null; HTMLAnchorElement.prototype.click = function () { link = this.href } }"
    )
    page.get_by_role("button", name="Get").click()
    return page.wait_for_function("window.link").json_value()


def enter_mark(page, mark):
    page.get_by_label("Mark").fill(mark)
    page.keyboard.press("Enter")
    rest(page)


def test_her_file_waits_for_her_browser_while_others_pages_run(browser, page, address):
    page.goto(address)
    rest(page)
    link = link_not_yet_followed(page)
    with visitor(browser) as other:
        other.goto(address)
        for mark in "bcd":
            enter_mark(other, mark)
    assert page.request.get(link).body().strip(b".") == b"a"


def test_a_large_file_that_differs_in_one_byte_is_not_taken_for_the_earlier_one(page, address):
    page.goto(address)
    for mark in "ef":
        enter_mark(page, mark)
        assert page.request.get(link_not_yet_followed(page)).body().strip(b".").decode() == mark
