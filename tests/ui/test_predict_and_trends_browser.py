import re
import struct
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from benchmarks.driving import rest
from benchmarks.touring import PLOT, RESULTS, enter, tour

pytestmark = pytest.mark.browser
PATIENT = {"timeout": 60_000}


def downloaded(page, button):
    with page.expect_download() as download:
        page.get_by_role("button", name=button).first.click()
    return download.value.path().read_bytes()


def test_markup_in_the_address_stays_text(page, server):
    typed = "<b>x</b> ![a](b) :smile: www.a.test $x$"
    page.goto(f"{server}/?salt={quote(typed)}")
    alert = page.get_by_test_id("stAlert")
    assert typed in alert.inner_text().replace("\u2060", "")
    assert alert.locator("b, img, a, .katex").count() == 0


def test_a_drawing_counts_only_once_applied_and_the_report_is_one_page(page, server):
    outside = []
    page.on(
        "request",
        lambda request: request.url.startswith((server, "data:", "blob:")) or outside.append(request.url),
    )
    page.goto(f"{server}/?salt={quote('BrCCn1cc[n+](C)c1.[I-]')}")
    for finish, expected in (("Close", "BrIN"), ("Apply", "ClIN")):
        rest(page)
        page.get_by_role("button", name="Draw").click()
        editor = page.wait_for_selector("iframe").content_frame()
        atom = editor.locator("svg text", has_text=re.compile("^Br$")).first
        atom.wait_for()
        editor.get_by_role("button", name="Cl", exact=True).click()
        atom.click(force=True)
        editor.locator("svg text", has_text=re.compile("^Cl$")).first.wait_for()
        (editor if finish == "Apply" else page).get_by_role("button", name=finish).click()
        expect(page.get_by_role("dialog")).to_have_count(0, **PATIENT)
        expect(page.locator(".facts")).to_contain_text(expected, **PATIENT)
    assert not outside
    rest(page)
    page.set_content(downloaded(page, "Report").decode())
    assert "C6H10ClIN2" in page.inner_text("body")
    assert len(re.findall(rb"/Type /Page\b", page.pdf(format="Letter"))) == 1


def test_the_salt_follows_her_to_trends_whose_plot_downloads(page, server):
    page.goto(f"{server}/?salt=[C6mim][BF4]&unit=K")
    rest(page)
    page.get_by_role("link", name="Trends").click()
    page.wait_for_selector(".js-plotly-plot .legend")
    assert "[C6mim][BF4]" in page.inner_text(".readouts")
    assert page.get_by_text("Temperature (K)").count() == 1
    assert struct.unpack(">II", downloaded(page, "Picture")[16:24]) == (1920, 1080)
    assert b"[C18mim][BF4]" in downloaded(page, "Table")


def test_every_page_shows_her_settings_on_arrival(page, server):
    enter(page, server, RESULTS["Predict"], salt="[C6mim][BF4]", temperature_K=313.15)
    for name in tour(page):
        rest(page)
        expect(page.get_by_role("radio", name="°C")).to_be_checked()
        if name == "Screen":
            expect(page.get_by_label("Temperature (°C)")).to_have_value("40")
        if name in ("Trends", "Diagnostics"):
            expect(page.get_by_role("textbox", name="Salt")).to_have_value("[C6mim][BF4]")


def test_a_slider_keeps_her_value_when_its_ends_move(page, server):
    enter(page, f"{server}/trends", PLOT, y="density", temperature_K=313.15)
    for name in ("Viscosity", "Surface tension"):
        page.get_by_role("combobox", name="Property").click()
        page.get_by_role("option", name=name).click()
        rest(page)
        expect(page.get_by_role("slider", name="Temperature")).to_have_value("40")
