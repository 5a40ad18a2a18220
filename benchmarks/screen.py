"""Screening, each figure beside its baseline: `python -m benchmarks.screen [PART...]`.

Needs Linux, which reports a process's peak memory, and Chromium for the `page` part.
"""

import os
import subprocess
import sys
import tempfile
from statistics import median
from time import perf_counter

import numpy as np
import pandas as pd
from playwright.sync_api import Page

from core.analysis.estimates import Estimates
from core.analysis.screening.grid import Axis, Grid
from core.data.measurements import installed, measurements
from core.features.library import library
from core.features.pairs import Pairs
from core.features.rdkit_descriptors import rdkit_descriptors
from core.models.storage import shipped_model
from core.properties import Conditions

from .driving import ILSCREEN, chromium, dashboard, settle, visitor
from .timing import seconds
from .touring import FIVE, MAP, enter

KEY = "melting_point"
CORES = 2


def predict(pairs: Pairs) -> object:
    prediction = Estimates(pairs).at(KEY, Conditions())
    return prediction.value, prediction.interval, prediction.domain


def whole_map() -> None:
    shipped_model(KEY)
    tiles = [tile.pairs for tile in Grid(Axis.of("cation"), Axis.of("anion")).tiles()]
    pairs = sum(np.prod(tile.shape) for tile in tiles)
    rate = pairs / seconds(lambda: [predict(tile) and None for tile in tiles])
    # Scattered, since a list that nearly fills a map is worked out as one.
    rows = tiles[0].take(np.arange(0, np.prod(tiles[0].shape), 37))
    by_row = rows.shape[0] / seconds(lambda: predict(rows))
    print(f"Map of {pairs:,} pairs, with intervals and domain: {rate:,.0f} pairs/s")
    print(f"  the same model row by row, descriptors ready: {by_row:,.0f} pairs/s ({rate / by_row:.0f}×)")


def plain_booster_rate() -> float:
    """LightGBM at its defaults, with 700 trees, on both ions' RDKit descriptors."""
    import lightgbm

    if installed():
        rows = measurements(KEY)
    else:  # the model's own values for its training salts grow trees of the same size
        known = shipped_model(KEY).known
        values = Estimates(known).at(KEY, Conditions()).value
        rows = pd.DataFrame({"cation": known.smiles[0], "anion": known.smiles[1], "value": values})
    by_ion = rdkit_descriptors({*rows["cation"], *rows["anion"]})
    cations, anions = (by_ion.loc[rows[side]].to_numpy(np.float32) for side in ("cation", "anion"))
    settings = {"num_threads": CORES, "verbose": -1}
    booster = lightgbm.train(settings, lightgbm.Dataset(np.hstack([cations, anions]), rows["value"]), 700)
    first, second = np.random.default_rng(0).integers(len(rows), size=(2, 100_000))
    ready = np.hstack([cations[first], anions[second]])
    return len(ready) / seconds(lambda: booster.predict(ready, num_threads=CORES))


def run_command(*arguments: str) -> tuple[float, float]:
    """Seconds and peak MB, with start-up and writing."""
    with tempfile.TemporaryDirectory() as folder:
        command = [ILSCREEN, "screen", "--property", KEY, "--output", f"{folder}/map.parquet", *arguments]
        # Through a small launcher: a child's peak starts from its parent's.
        launch = (
            "import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True);"
            "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
        )
        start = perf_counter()
        done = subprocess.run([sys.executable, "-c", launch, *command], capture_output=True, check=True)
        return perf_counter() - start, int(done.stdout) / 1024


def command_line() -> None:
    cations, anions = library("cation").smiles, len(library("anion"))
    took, peak = run_command()
    rate, plain = len(cations) * anions / took, plain_booster_rate()
    print(
        f"ilscreen screen, {len(cations) * anions:,} pairs: {took:.1f} s, {rate:,.0f} pairs/s, {peak:.0f} MB"
    )
    print(f"  a 700-tree LightGBM on ready descriptors: {plain:,.0f} pairs/s ({rate / plain:.1f}×)")
    tenth, small = run_command("--cation", *cations[::10])
    print(f"  a tenth of the pairs: {tenth:.1f} s, {small:.0f} MB")


def change(page: Page, label: str, text: str) -> float:
    """Seconds from pressing Enter until the new count and list are drawn."""
    count, box = page.locator(".count"), page.get_by_label(label, exact=True)
    before = count.inner_text()
    box.fill(text)
    start = perf_counter()
    box.press("Enter")
    page.wait_for_function("text => document.querySelector('.count').innerText !== text", arg=before)
    settle(page)
    return perf_counter() - start


def in_the_browser() -> None:
    with dashboard() as server, chromium() as browser, visitor(browser) as page:
        address = f"{server.address}/screen"
        enter(page, address, MAP)
        took = seconds(lambda: enter(page, address, ".count", show="candidates", ions="all", where=FIVE))
        print(f"Five properties and being liquid, whole library, first time: {took:.1f} s (aim 10 s)")
        for label, values in (("Viscosity, to", range(50, 100, 10)), ("Temperature (°C)", range(30, 55, 5))):
            took = median(change(page, label, str(value)) for value in values)
            print(f"  changing {label!r}: {took:.2f} s (median of {len(values)}; aim 0.5 s)")


PARTS = {"map": whole_map, "command": command_line, "page": in_the_browser}

if __name__ == "__main__":
    print(f"{len(os.sched_getaffinity(0))} cores")
    for name in sys.argv[1:] or PARTS:
        PARTS[name]()
