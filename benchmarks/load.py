"""Ten visitors at once, each checked against what she gets alone: `python -m benchmarks.load`.

Each has her own salts, map, criteria and upload. The baseline is the same visit, by herself, on a server
that has never had two. Ends with an error if anything differs, leaks or raises, or passes a limit.
"""

import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from statistics import median
from tempfile import TemporaryFile
from threading import Barrier
from time import monotonic

from playwright.sync_api import Browser, Error, Page

from core.properties import PROPERTIES

from .driving import PATIENCE_S, chromium, dashboard, visitor
from .touring import MAP, PLOT, RESULTS, downloaded, enter, follow, shown, type_salt

LIMIT_MB, LIMIT_S = 1000, 600
ANIONS = ("NTf2", "BF4", "PF6", "OTf", "DCA", "SCN", "OAc", "FSI", "Br", "NO3")
VISITORS = range(len(ANIONS))
_ROWS, _ONE_FULL_MAP_IN = 300, 4
_CURVES = f"JSON.stringify(document.querySelector('{PLOT}').data.map(trace => [trace.x, trace.y]))"


@dataclass(frozen=True)
class Visit:
    seen: dict[str, str]  # the numbers of each step
    text: str  # all that her pages said
    seconds: float
    error: str = ""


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


def steps(page: Page, address: str, number: int, deadline: float) -> dict[str, tuple[str, str]]:
    found, key = {}, list(PROPERTIES)[number]

    def note(step: str, numbers: str) -> None:
        found[step] = numbers, page.content()
        page.set_default_timeout(1000 * max(deadline - monotonic(), 1))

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


def visit(browser: Browser, address: str, number: int, deadline: float) -> Visit:
    began = monotonic()
    with visitor(browser) as page:
        try:
            found = steps(page, address, number, deadline)
        except (Error, RuntimeError) as error:
            return Visit({}, "", monotonic() - began, str(error))
    seen = {step: numbers for step, (numbers, _) in found.items()}
    return Visit(seen, "".join(map("".join, found.values())), monotonic() - began)


def one_by_one(address: str) -> list[Visit]:
    deadline = monotonic() + LIMIT_S
    with chromium() as browser:
        return [visit(browser, address, number, deadline) for number in VISITORS]


def together(address: str) -> list[Visit]:
    ready, deadline = Barrier(len(VISITORS)), monotonic() + LIMIT_S

    def hers(number: int) -> Visit:
        with chromium() as browser:  # Playwright belongs to one thread
            ready.wait(PATIENCE_S)
            return visit(browser, address, number, deadline)

    with ThreadPoolExecutor(len(VISITORS)) as pool:
        return list(pool.map(hers, VISITORS))


def faults(number: int, alone: list[Visit], crowded: Visit) -> Iterator[str]:
    if error := alone[number].error or crowded.error:
        yield f"did not finish: {error}"
        return
    for step, numbers in crowded.seen.items():
        # Also fails if two visitors get the same alone, since a mix-up could then not be seen.
        if (whose := [other for other in VISITORS if alone[other].seen.get(step) == numbers]) != [number]:
            yield f"{step} is what visitors {whose} get alone"
    if (whose := [other for other in VISITORS if secret(other) in crowded.text]) != [number]:
        yield f"saw the uploads of {whose}"


def main() -> None:
    runs = []
    with TemporaryFile() as log:
        for name, run in (("One by one", one_by_one), ("All at once", together)):
            with dashboard(log=log) as server:
                runs.append(run(server.address))
                peak, seconds = server.megabytes(), median(each.seconds for each in runs[-1])
            print(f"{name}: {seconds:.0f} s a visit, peak {peak:.0f} MB (limit {LIMIT_MB} MB)", flush=True)
        log.seek(0)
        logged = log.read().decode(errors="replace")
    alone, crowd = runs
    found = [f"Visitor {n}: {fault}" for n in VISITORS for fault in faults(n, alone, crowd[n])]
    found += [f"The server raised:\n{logged}"] * ("Traceback" in logged)
    found += ["The server passed its memory limit."] * (peak > LIMIT_MB)
    if found:
        sys.exit("\n".join(found))
    print(f"All {sum(len(each.seen) for each in crowd)} results are those that each gets alone.")
    print("None saw another's upload, and nothing raised.")


if __name__ == "__main__":
    main()
