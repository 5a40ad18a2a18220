"""How long a local explanation takes, and how much it changes with the seed.

The baseline is the shap library's permutation explainer on the same model, background and number of
orders. Both are timed after a first call; ours includes choosing the background and the ions' shares.

    python -m benchmarks.explain [--no-page]
"""

import argparse
import statistics
import time
from collections.abc import Callable

import pandas as pd

from core.analysis.explain.salt_model import SaltModel
from core.analysis.explain.shapley import typical_rows
from core.analysis.explain.why import explain_salt
from core.features.pairs import Pairs
from core.models.storage import shipped_model
from core.names.reader import read_salt
from core.properties import Conditions

from .driving import chromium, dashboard, settle, visitor

KEYS = ("melting_point", "viscosity")  # the most training salts, and the most coefficients
SALTS = ("[C4mim][NTf2]", "[P66614]Cl", "[C2mim][OAc]", "[C8mim][PF6]")


def over_seeds(explain: Callable[[int], pd.Series]) -> str:
    explain(0)
    seconds, parts = [], []
    for seed in range(3):
        start = time.perf_counter()
        parts.append(explain(seed))
        seconds.append(time.perf_counter() - start)
    table = pd.concat(parts, axis=1)
    spread = table.std(axis=1).max() / table.mean(axis=1).abs().max()
    return f"{statistics.median(seconds):5.2f} s, worst spread over seeds {spread:5.1%} of the largest part"


def in_python(key: str) -> None:
    import shap

    salt, at = read_salt(SALTS[0]), Conditions()
    model, pair = shipped_model(key), Pairs.of_salts([salt])
    salts = SaltModel.of(model, pair)
    explainable, row = salts.explainable(salts.inputs(model.known, at)), salts.inputs(pair, at).to_numpy()
    background = typical_rows(explainable)

    def ours(seed: int) -> pd.Series:
        return explain_salt(key, salt, at, seed).by_input.parts.set_index("input")["contribution"]

    def library(seed: int) -> pd.Series:
        explainer = shap.explainers.Permutation(explainable.scores, background, seed=seed)
        return pd.Series(explainer(row, max_evals=2 * row.shape[1] + 1, silent=True).values[0])

    print(f"{key:18} {over_seeds(ours)}\n{'  shap library':18} {over_seeds(library)}", flush=True)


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
        in_python(key)
    if not options.no_page:
        on_the_page()
