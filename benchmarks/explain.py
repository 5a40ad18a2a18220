"""How long a local explanation takes, and how much it changes with the seed.

The baseline is the shap library's permutation explainer on the same model, background and number of
orders. It is timed after a first call, which compiles it.

    python -m benchmarks.explain [--no-page]
"""

import argparse
import statistics
import time

import numpy as np

from benchmarks.driving import chromium, dashboard, settle, visitor
from core.analysis.explain.salt_model import SaltModel
from core.analysis.explain.shapley import typical_rows
from core.analysis.explain.why import explain_salt
from core.features.pairs import Pairs
from core.models.storage import shipped_model
from core.names.reader import read_salt
from core.properties import Conditions

KEYS = ("melting_point", "density", "viscosity", "refractive_index")
SALTS = ("[C4mim][NTf2]", "[P66614]Cl", "[C2mim][OAc]", "[C8mim][PF6]", "[N4444]Br")


def in_python(key: str) -> str:
    import shap

    salt, at, seconds, parts = read_salt(SALTS[0]), Conditions(), [], []
    for seed in range(3):
        start = time.perf_counter()
        parts.append(explain_salt(key, salt, at, seed).by_input.parts.set_index("input")["contribution"])
        seconds.append(time.perf_counter() - start)

    model, pair = shipped_model(key), Pairs.of_salts([salt])
    salts = SaltModel.of(model, pair)
    explainable, row = salts.explainable(salts.inputs(model.known, at)), salts.inputs(pair, at)
    library = shap.explainers.Permutation(explainable.scores, typical_rows(explainable), seed=0)
    for _ in range(2):
        start = time.perf_counter()
        theirs = library(row.to_numpy(), max_evals=2 * row.shape[1] + 1, silent=True).values[0]
    baseline, largest = time.perf_counter() - start, parts[0].abs().max()
    between_seeds = max((part - parts[0]).abs().max() for part in parts[1:]) / largest
    from_library = np.abs(parts[0][row.columns] - theirs).max() / largest
    return (
        f"{key:18} {statistics.median(seconds):5.2f} s, shap {baseline:5.2f} s; worst change as a share of "
        f"the largest part: {between_seeds:.1%} between seeds, {from_library:.1%} from shap"
    )


def on_the_page() -> None:
    with dashboard() as running, chromium() as browser, visitor(browser) as page:
        for key in KEYS:
            page.goto(f"{running.address}/diagnostics?property={key}&salt={SALTS[0]}")
            settle(page)
            seconds = []
            for salt in SALTS[1:]:
                before = page.locator("h3").inner_text()
                page.get_by_label("Salt", exact=True).fill(salt)
                start = time.perf_counter()
                page.keyboard.press("Enter")
                page.wait_for_function("old => document.querySelector('h3')?.innerText !== old", arg=before)
                settle(page)
                seconds.append(time.perf_counter() - start)
            print(f"{key:18} {statistics.median(seconds):5.2f} s from Enter to the finished page")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--no-page", action="store_true")
    options = parser.parse_args()
    for key in KEYS:
        print(in_python(key), flush=True)
    if not options.no_page:
        on_the_page()
