"""How long a table takes from Python, from the command line and on the page.

The baseline is the usual script: RDKit descriptors for every row, then one LightGBM model of 600 trees
for each property. It reads SMILES only, and gives no interval, domain or measured value. Its models are
fitted to random numbers, which take as long to predict as real ones. Above 200 rows it is timed on 200
and scaled.

    python -m benchmarks.tables [--no-page]
"""

import argparse
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

import lightgbm
import numpy as np
import pandas as pd
from playwright.sync_api import Page
from rdkit import Chem
from rdkit.Chem import Descriptors

from core import predict
from core.data.measurements import installed
from core.features.library import library
from core.properties import PROPERTIES

from .driving import ILSCREEN, chromium, dashboard, settle, visitor
from .timing import seconds

SIZES = (1, 40, 100_000)
_BASELINE_ROWS = 200


def salts(count: int) -> pd.DataFrame:
    """Random pairs of the library's singly charged ions, each at its own temperature."""
    random, sides = np.random.default_rng(0), []
    for side in ("cation", "anion"):
        ions = library(side)
        usable = (ions.column("charge") == 1) & ((ions.column("carbon atoms") > 0) | (side == "anion"))
        sides.append(random.choice(ions.smiles[usable], count))
    return pd.DataFrame(
        {"salt": sides[0] + "." + sides[1], "temperature_K": random.uniform(290, 360, count).round(1)}
    )


def baseline(table: pd.DataFrame, booster: lightgbm.Booster) -> None:
    molecules = [[Chem.MolFromSmiles(ion) for ion in salt.split(".")] for salt in table["salt"]]
    rows = [
        [value for ion in ions for value in Descriptors.CalcMolDescriptors(ion).values()]
        for ions in molecules
    ]
    for _ in PROPERTIES:
        booster.predict(np.array(rows))


def stand_in() -> lightgbm.Booster:
    numbers = np.random.default_rng(0).normal(size=(500, 2 * len(Descriptors.descList) + 1))
    settings = {"verbose": -1, "min_data_in_leaf": 5, "max_bin": 63, "feature_fraction": 0.3}
    return lightgbm.train(settings, lightgbm.Dataset(numbers[:, 1:], numbers[:, 0]), 600)


def on_page(tab: Page, address: str, path: Path, rows: int) -> float:
    """From the upload until the results are drawn, on a server that has already served the page."""
    tab.goto(f"{address}/your_data")
    tab.get_by_text("of 12 rows predicted").wait_for()
    settle(tab)
    start = time.perf_counter()
    tab.locator("input[type=file]").set_input_files(path)
    tab.get_by_text(f"of {rows:,} rows predicted").wait_for()
    settle(tab)
    return time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--no-page", action="store_true", help="leave out the browser")
    options, booster = parser.parse_args(), stand_in()
    predict("[C4mim][NTf2]")
    results: dict[str, dict[int, float]] = {name: {} for name in ("Python", "command", "page", "baseline")}
    with tempfile.TemporaryDirectory() as folder:
        paths = {size: Path(folder, f"{size}.csv") for size in SIZES}
        for size, path in paths.items():
            table, repeats = salts(size), 3 if size < 1000 else 1
            table.to_csv(path, index=False)
            given = ["[C4mim][NTf2]"] if size == 1 else ["--input", str(path)]
            command = partial(subprocess.run, [ILSCREEN, "predict", *given], check=True, capture_output=True)
            sample = table.head(_BASELINE_ROWS)
            results["Python"][size] = seconds(partial(predict, table), repeats)
            results["command"][size] = seconds(command, repeats)
            results["baseline"][size] = seconds(partial(baseline, sample, booster)) * size / len(sample)
        if not options.no_page:
            with dashboard() as server, chromium() as browser:
                for size, path in paths.items():
                    with visitor(browser) as tab:
                        results["page"][size] = on_page(tab, server.address, path, size)
                print(f"The server's peak: {server.megabytes():.0f} MB")
    print(f"Seconds for all {len(PROPERTIES)} properties; measurements installed: {installed()}")
    print("The command includes starting Python; the others are warm.")
    pd.DataFrame(results).rename_axis("rows").round(2).to_string(sys.stdout, na_rep="–")
    print()


if __name__ == "__main__":
    main()
