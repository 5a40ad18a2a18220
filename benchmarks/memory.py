"""The server's start and its memory: `python -m benchmarks.memory [PART...]`. Needs Linux and Chromium."""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from playwright.sync_api import Page

from core.data.measurements import installed

from .driving import Dashboard, chromium, dashboard, visitor
from .screen import FIVE
from .touring import MAP, PLOT, RESULTS, enter, shown, tour, type_salt

LIMIT_MB = 690
ANIONS = ("F[B-](F)(F)F", "[Br-]", "CC(=O)[O-]", "N#C[N-]C#N", "CS(=O)(=O)[O-]")


def start() -> None:
    with chromium() as browser, visitor(browser) as page:
        began = perf_counter()
        with dashboard() as server:
            listening = perf_counter() - began
            page.goto(server.address)
            page.wait_for_selector(RESULTS["Predict"])
            print(f"First result after a cold start: {perf_counter() - began:.1f} s (aim 5 s)")
            print(f"  of which Streamlit takes {listening:.1f} s to listen")


def everything(page: Page, address: str) -> Iterator[str]:
    enter(page, address, RESULTS["Predict"])
    yield from tour(page)
    for tab in ("Similar salts", "What if", "Second opinions"):
        enter(page, address, RESULTS["Predict"], tab=tab)
        yield tab
    for colour in ("melting_point", "viscosity"):
        enter(page, f"{address}/screen", MAP, ions="all", colour=colour)
        yield f"The full map of {colour}"
    for key, question in product(("melting_point", "viscosity"), ("why", "reliance", "trust", "accuracy")):
        enter(page, f"{address}/diagnostics", PLOT, property=key, question=question, salt="[P66614]Cl")
        yield f"Diagnostics of {key}: {question}"


def wide_screen(page: Page, address: str) -> Iterator[str]:
    """Fills the estimates that all visitors share to their limit."""
    enter(page, f"{address}/screen", ".count", ions="all", show="candidates", where=FIVE)
    yield "Five criteria on the whole library"
    page.get_by_role("radio", name="Trade-off").click()
    shown(page, PLOT)
    yield "Their trade-off"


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
        for steps in (everything, wide_screen):
            for step in steps(page, server.address):
                print(f"  {step:43}{server.megabytes('VmRSS'):6.0f}{server.megabytes():6.0f}", flush=True)
            print(f"The server's peak so far: {server.megabytes():.0f} MB (limit {LIMIT_MB} MB)")
        if max(together):
            print(f"The server and the cleaning process together: {max(together):.0f} MB")


def thousand_salts() -> None:
    """Nearly every cation is new to the library, so each is described from scratch."""
    ends = ("F", "Cl", "N#C", "CO", "O")
    shapes = product(ends, range(2, 12), range(1, 21))
    with dashboard() as server, chromium() as browser, visitor(browser) as page:
        enter(page, server.address, RESULTS["Predict"])
        for count, (end, first, second) in enumerate(shapes, 1):
            type_salt(page, f"{end}{'C' * first}n1cc[n+]({'C' * second})c1.{ANIONS[count % len(ANIONS)]}")
            if count == 1 or count % 100 == 0:
                print(f"After {count:5} salts: {server.megabytes('VmRSS'):.0f} MB", flush=True)


PARTS = {"start": start, "visitor": one_visitor, "salts": thousand_salts}

if __name__ == "__main__":
    print(f"Measurements installed: {installed()}")
    for name in sys.argv[1:] or PARTS:
        PARTS[name]()
