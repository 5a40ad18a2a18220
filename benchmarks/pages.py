"""How long a start, Predict and Trends take in a real browser: python -m benchmarks.pages

Each time runs from the command or key press to the frame after the answer is in the page. The baseline is a
bare Streamlit page that echoes the text and redraws one Plotly line, which no Streamlit page can beat.
"""

import time
from collections.abc import Callable
from contextlib import AbstractContextManager
from statistics import median

from playwright.sync_api import Browser, Page

from .driving import Dashboard, chromium, dashboard, dashboard_of, settle, visitor
from .touring import RESULTS

REPEATS, STARTS = 9, 3
BARE_PAGE = """
import plotly.graph_objects as go, streamlit as st
st.html(f'<div class="headline">{st.text_input("Salt")}</div>')
if st.query_params:
    step = st.slider("Temperature", 0, 100, 25)
    st.plotly_chart(go.Figure(go.Scatter(y=[n * step for n in range(86)])), key="plot")
"""
# Each is undefined while its element is being replaced.
HEADLINE = "document.querySelector('.headline')?.textContent"
PLOT = "document.querySelector('.js-plotly-plot')"
CURVES = f"JSON.stringify({PLOT}?.data?.concat({PLOT}.layout.shapes))"
WATCH = """() => {{
  const read = () => {0}, before = read();
  window.took = new Promise((done, fail) => {{
    setTimeout(() => fail(new Error("The page did not change.")), 20000);
    document.addEventListener("keydown", (event) => {{
      const stop = () => done(performance.now() - event.timeStamp);
      const look = () => requestAnimationFrame((read() ?? before) === before ? look : stop);
      look();
    }}, {{ once: true, capture: true }});
  }});
}}"""


def timed(page: Page, key: str, watched: str) -> float:
    page.evaluate(WATCH.format(watched))
    page.keyboard.press(key)
    seconds = page.evaluate("window.took") / 1000
    settle(page)
    time.sleep(0.3)
    return seconds


def cold_start(
    browser: Browser, serve: Callable[[], AbstractContextManager[Dashboard]], result: str
) -> float:
    times = []
    for _ in range(STARTS):
        with visitor(browser) as page:
            began = time.perf_counter()
            with serve() as server:
                page.goto(server.address)
                page.wait_for_selector(result, state="attached")
                times.append(time.perf_counter() - began)
    return median(times)


def new_salts(page: Page, address: str) -> float:
    """Each has a cation that is in no library, so its descriptors are computed."""
    page.goto(address)
    settle(page)
    times = []
    for carbons in range(REPEATS):
        page.get_by_role("textbox", name="Salt").fill(f"FCC(C){'C' * carbons}Cn1cc[n+](CC)c1.F[B-](F)(F)F")
        times.append(timed(page, "Enter", HEADLINE))
    return median(times)


def slider_steps(page: Page, address: str, label: str) -> float:
    page.goto(address)
    page.wait_for_selector(".js-plotly-plot .scatterlayer .trace")
    settle(page)
    page.get_by_role("slider", name=label).focus()
    return median(timed(page, "ArrowRight", CURVES) for _ in range(REPEATS))


def main() -> None:
    with chromium() as browser, visitor(browser) as page:
        start = (
            cold_start(browser, dashboard, RESULTS["Predict"]),
            cold_start(browser, lambda: dashboard_of(BARE_PAGE), ".headline"),
        )
        with dashboard_of(BARE_PAGE) as bare:
            echo, redraw = (
                new_salts(page, bare.address),
                slider_steps(page, f"{bare.address}?plot=1", "Temperature"),
            )
        with dashboard() as product:
            trends = f"{product.address}/trends"
            rows = {
                "A cold start (aim 5)": start,
                "A new salt's full prediction": (new_salts(page, product.address), echo),
                "A temperature step, one salt": (slider_steps(page, trends, "Temperature"), redraw),
                "A chain step, three salts": (
                    slider_steps(page, f"{trends}?x=temperature_K&with=BF4|PF6", "Chain"),
                    redraw,
                ),
            }
    print(f"{'Median, seconds':32}{'IL Screen':>10}{'Bare page':>11}")
    for name, (seconds, baseline) in rows.items():
        print(f"{name:32}{seconds:10.2f}{baseline:11.2f}")


if __name__ == "__main__":
    main()
