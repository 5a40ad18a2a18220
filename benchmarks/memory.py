"""The server's memory: `python -m benchmarks.memory [PART...]`. Needs Linux and Chromium.

Ends with an error if the server passes its limit, or keeps growing.
"""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import cycle, product
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlencode

from playwright.sync_api import Page

from core.data.measurements import installed

from .driving import Dashboard, chromium, dashboard, visitor
from .touring import FIVE, MAP, PLOT, RESULTS, enter, new_headline, shown, tour

LIMIT_MB = 690
MOST_GROWTH_MB = 20  # over the second half of a thousand salts
ANIONS = ("F[B-](F)(F)F", "[Br-]", "CC(=O)[O-]", "N#C[N-]C#N", "CS(=O)(=O)[O-]")
_CLEANING_S = 600  # the first page waits for it
_BOXES = ("salt", "vs1", "vs2", "vs3")


def everything(page: Page, address: str) -> Iterator[str]:
    """The wide screen comes early, so that all the rest is done with the shared estimates at their limit."""
    page.set_default_timeout(1000 * _CLEANING_S)
    enter(page, address, RESULTS["Predict"])
    yield from tour(page)
    enter(page, f"{address}/screen", ".count", ions="all", show="candidates", where=FIVE)
    yield "Five properties on the whole library"
    page.get_by_role("radio", name="Trade-off").click()
    shown(page, PLOT)
    yield "Their trade-off"
    for tab in ("Similar salts", "What if", "Second opinions"):
        enter(page, address, RESULTS["Predict"], tab=tab)
        yield tab
    for key in ("melting_point", "viscosity", "refractive_index"):
        enter(page, f"{address}/screen", MAP, ions="all", colour=key)
        yield f"The full map of {key}"
    for key, question in product(("melting_point", "viscosity"), ("why", "reliance", "trust", "accuracy")):
        enter(page, f"{address}/diagnostics", PLOT, property=key, question=question, salt="[P66614]Cl")
        yield f"Diagnostics of {key}: {question}"


@contextmanager
def with_children(server: Dashboard) -> Iterator[list[float]]:
    """Samples the megabytes of the server and the processes it starts. Shared pages count once."""
    samples, over, tasks = [0.0], threading.Event(), Path(f"/proc/{server.process.pid}/task")

    def sample() -> None:
        while not over.wait(0.2):
            with suppress(OSError, IndexError):  # a thread or a child has just ended
                children = [pid for file in tasks.glob("*/children") for pid in file.read_text().split()]
                rollups = [Path(f"/proc/{pid}/smaps_rollup") for pid in (server.process.pid, *children)]
                if children:
                    samples.append(
                        sum(int(r.read_text().split("Pss:")[1].split()[0]) for r in rollups) / 1024
                    )

    threading.Thread(target=sample, daemon=True).start()
    try:
        yield samples
    finally:
        over.set()


def one_visitor() -> None:
    """With an empty cache, so that the measurements are cleaned first if ILSCREEN_DATA names them."""
    with (
        TemporaryDirectory() as cache,
        dashboard({"ILSCREEN_CACHE": cache}) as server,
        with_children(server) as together,
        chromium() as browser,
        visitor(browser) as page,
    ):
        print(f"{'One visitor, MB':45}{'now':>6}{'peak':>6}")
        for step in everything(page, server.address):
            print(f"  {step:43}{server.megabytes('VmRSS'):6.0f}{server.megabytes():6.0f}", flush=True)
        print(f"The server's peak: {server.megabytes():.0f} MB (limit {LIMIT_MB} MB)")
        if max(together):
            print(f"The server and the cleaning process together: {max(together):.0f} MB")
        if server.megabytes() > LIMIT_MB:
            sys.exit("The server passed its memory limit.")


def side_by_side(page: Page, salts: list[str]) -> None:
    """Through the browser's history, which is one run of the page in the same session."""
    query = urlencode({"tab": "Side by side", **dict(zip(_BOXES, salts, strict=True))})
    before, heads = page.locator(".headline").text_content(), page.locator(".side-by-side thead b")
    earlier = set(heads.all_inner_texts())
    page.evaluate(
        "to => { history.pushState({}, '', to); dispatchEvent(new PopStateEvent('popstate')) }", f"?{query}"
    )
    new_headline(page, before)
    if len(set(heads.all_inner_texts()) - earlier) < len(salts):
        raise RuntimeError(f"{salts} gave only {heads.all_inner_texts()}.")


def thousand_salts() -> None:
    """In one session. Nearly every cation is new to the library, so each is described from scratch."""
    shapes = product(("F", "Cl", "N#C", "CO", "O"), range(2, 12), range(1, 21))
    salts = [
        f"{end}{'C' * first}n1cc[n+]({'C' * second})c1.{anion}"
        for (end, first, second), anion in zip(shapes, cycle(ANIONS))
    ]
    lowest = []
    with dashboard() as server, chromium() as browser, visitor(browser) as page:
        enter(page, server.address, RESULTS["Predict"], tab="Side by side")
        for hundred in range(0, len(salts), 100):
            now = []
            for start in range(hundred, hundred + 100, len(_BOXES)):
                side_by_side(page, salts[start : start + len(_BOXES)])
                now.append(server.megabytes("VmRSS"))
            lowest.append(min(now))
            print(f"Salts {hundred + 1} to {hundred + 100}: {min(now):.0f} to {max(now):.0f} MB", flush=True)
    growth = lowest[-1] - lowest[len(lowest) // 2 - 1]
    print(f"Growth over the second half: {growth:.0f} MB (limit {MOST_GROWTH_MB} MB)")
    if growth > MOST_GROWTH_MB:
        sys.exit("The server's memory does not level off.")


PARTS = {"visitor": one_visitor, "salts": thousand_salts}

if __name__ == "__main__":
    print(f"Measurements installed: {installed()}")
    for name in sys.argv[1:] or PARTS:
        PARTS[name]()
