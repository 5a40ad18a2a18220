"""A visitor's way through the pages, for the browser tests and the benchmarks."""

from collections.abc import Iterator
from urllib.parse import urlencode

from playwright.sync_api import Page

from .driving import settle

PLOT, MAP = ".js-plotly-plot", "canvas[data-view]"
# What shows that a page has given its result.
RESULTS = {
    "Predict": ".sheet",
    "Screen": MAP,
    "Trends": PLOT,
    "Diagnostics": PLOT,
    "Your data": '[data-testid="stDataFrame"]',
    "Studies": PLOT,
}
FIVE = "melting_point<25C,viscosity<100,density=1000..1400,conductivity>0.1,decomposition>250C,liquid"
_RAISED = '[data-testid="stException"]'


def shown(page: Page, result: str) -> None:
    """Waits for the result, and raises if the page did."""
    page.locator(f"{result}, {_RAISED}").first.wait_for(state="attached")
    settle(page)
    if raised := page.locator(_RAISED).all_inner_texts():
        raise RuntimeError(f"{page.url} raised: {raised[0]}")
    page.locator(result).first.wait_for(state="attached")


def enter(page: Page, address: str, result: str, **query: object) -> None:
    page.goto(f"{address}?{urlencode(query)}")
    shown(page, result)


def follow(page: Page, name: str) -> None:
    """Goes to a page through the header."""
    page.locator(".st-key-header").get_by_role("link", name=name).click()
    page.locator(".st-key-this_page", has_text=name).wait_for()
    settle(page)
    shown(page, RESULTS[name])


def tour(page: Page) -> Iterator[str]:
    """Yields each page's name while its result is on screen."""
    for name in RESULTS:
        follow(page, name)
        yield name


def type_salt(page: Page, salt: str) -> None:
    """On Predict. The salt must differ from the one on screen."""
    before = page.locator(".headline").text_content()
    page.get_by_role("textbox", name="Salt").fill(salt)
    page.keyboard.press("Enter")
    new_headline(page, before)


def new_headline(page: Page, before: str | None) -> None:
    page.wait_for_function(
        "old => (document.querySelector('.headline')?.textContent ?? old) !== old", arg=before
    )
    shown(page, RESULTS["Predict"])


def downloaded(page: Page, button: str) -> str:
    with page.expect_download() as download:
        page.get_by_test_id("stDownloadButton").get_by_role("button", name=button).first.click()
    return download.value.path().read_text(encoding="utf-8-sig")
