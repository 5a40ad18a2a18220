"""Ten visitors at once, each checked against what she gets alone: `python -m benchmarks.load`.

Each has her own salts, map, criteria and upload. The baseline is the same visit, by herself, on a server
that has never had two. Ends with an error if anything differs, leaks or raises, or memory passes the limit.
"""

import argparse
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from statistics import median
from tempfile import TemporaryFile
from threading import Barrier
from time import monotonic

from playwright.sync_api import Browser, Page

from core.properties import PROPERTIES

from .driving import PATIENCE_S, chromium, dashboard, visitor
from .touring import MAP, PLOT, RESULTS, downloaded, enter, follow, shown, type_salt

LIMIT_MB = 1000
ANIONS = ("NTf2", "BF4", "PF6", "OTf", "DCA", "SCN", "OAc", "FSI", "Br", "NO3")
_ROWS, _ONE_FULL_MAP_IN = 300, 4
_CURVES = f"JSON.stringify(document.querySelector('{PLOT}').data.map(trace => [trace.x, trace.y]))"


@dataclass(frozen=True)
class Visit:
    seen: dict[str, str]  # the numbers of each step
    text: str  # all that her pages said
    seconds: float


def secret(number: int) -> str:
    return f"notebook-{number}-only"


def own_cation(number: int) -> str:
    return f"FCC(C){'C' * (number + 1)}n1cc[n+](CC)c1"


def upload(number: int) -> bytes:
    rows = (
        f"[C{2 + row % 15}mim][{ANIONS[number]}],{290 + number + row / 5},{secret(number)}"
        for row in range(_ROWS)
    )
    return "\n".join(["salt,temperature_K,note", *rows]).encode()


def steps(page: Page, address: str, number: int) -> dict[str, tuple[str, str]]:
    found, key = {}, list(PROPERTIES)[number]

    def note(step: str, numbers: str) -> None:
        found[step] = numbers, page.content()

    enter(page, address, RESULTS["Predict"], salt=f"[C{number + 2}mim][{ANIONS[number]}]")
    note("a known salt", page.inner_text(".sheet"))
    type_salt(page, f"{own_cation(number)}.[Br-]")
    note("a new salt", page.inner_text(".sheet"))
    for name in ("Trends", "Diagnostics"):
        follow(page, name)
        note(name, page.evaluate(_CURVES))
    follow(page, "Your data")
    page.locator("input[type=file]").set_input_files(
        {"name": f"{secret(number)}.csv", "mimeType": "text/csv", "buffer": upload(number)}
    )
    shown(page, f':text("of {_ROWS} rows predicted")')
    note("her upload", downloaded(page, "CSV"))
    enter(page, f"{address}/screen", MAP, colour=key, my_cations=own_cation(number))
    note("her map", downloaded(page, "Table"))
    where = f"liquid,viscosity<{50 + 20 * number}"
    enter(page, f"{address}/screen", ".count", ions="all", show="candidates", where=where)
    note("her candidates", "\n".join(page.locator(".count, .candidate").all_inner_texts()))
    if number % _ONE_FULL_MAP_IN == 0:
        enter(page, f"{address}/screen", MAP, ions="all", colour=key)
        note("the full map", page.locator(MAP).evaluate("canvas => canvas.toDataURL()"))
    return found


def visit(browser: Browser, address: str, number: int, patience_s: float = PATIENCE_S) -> Visit:
    began = monotonic()
    with visitor(browser) as page:
        page.set_default_timeout(1000 * patience_s)
        found = steps(page, address, number)
    seen = {step: numbers for step, (numbers, _) in found.items()}
    return Visit(seen, "".join(map("".join, found.values())), monotonic() - began)


def together(address: str, count: int, seconds: float) -> list[list[Visit]]:
    """Each starts her visit again until the time is up."""
    ready = Barrier(count)

    def visits(number: int) -> list[Visit]:
        with chromium() as browser:  # Playwright belongs to one thread
            ready.wait(PATIENCE_S)
            made: list[Visit] = []
            deadline = monotonic() + seconds
            while not made or monotonic() < deadline:
                made.append(visit(browser, address, number, 3 * PATIENCE_S))
            return made

    with ThreadPoolExecutor(count) as pool:
        return list(pool.map(visits, range(count)))


def faults(number: int, alone: Visit, crowded: Visit) -> list[str]:
    differing = [f"{step} differs" for step in alone.seen if alone.seen[step] != crowded.seen[step]]
    whose = [other for other in range(len(ANIONS)) if secret(other) in crowded.text]
    leaks = [f"saw the uploads of {whose}"] * (whose != [number])
    return [f"Visitor {number}: {fault}" for fault in differing + leaks]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--visitors", type=int, choices=range(1, len(ANIONS) + 1), default=len(ANIONS))
    parser.add_argument("--seconds", type=float, default=60, help="no visit starts after this")
    options = parser.parse_args()
    with TemporaryFile() as log:
        with dashboard(log=log) as server, chromium() as browser:
            alone = [visit(browser, server.address, number) for number in range(options.visitors)]
            print(
                f"One by one: {median(v.seconds for v in alone):.0f} s a visit, {server.megabytes():.0f} MB",
                flush=True,
            )
        with dashboard(log=log) as server:
            crowd, peak = together(server.address, options.visitors, options.seconds), server.megabytes()
        log.seek(0)
        logged = log.read().decode(errors="replace")
    made = [(number, each) for number, hers in enumerate(crowd) for each in hers]
    print(
        f"{options.visitors} at once: {median(each.seconds for _, each in made):.0f} s a visit, "
        f"{peak:.0f} MB (limit {LIMIT_MB} MB); {sum(len(each.seen) for _, each in made)} results compared"
    )
    found = [fault for number, each in made for fault in faults(number, alone[number], each)]
    found += [f"The server raised:\n{logged}"] * ("Traceback" in logged)
    found += ["The server passed its memory limit."] * (peak > LIMIT_MB)
    if found:
        sys.exit("\n".join(found))
    print("Each got what she gets alone, none saw another's upload, and nothing raised.")


if __name__ == "__main__":
    main()
