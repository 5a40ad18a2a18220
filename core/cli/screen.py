"""ilscreen screen"""

import argparse
import sys
from dataclasses import replace
from pathlib import Path
from typing import Any

from ..analysis.screen import Request, chosen_grid
from ..analysis.screening.criteria import FILTERS, LIQUID, PRESETS
from ..analysis.screening.ions import FAMILIES, SCOPES
from ..analysis.screening.limits import EXAMPLES
from ..analysis.screening.memory import Memory
from ..errors import InputError
from ..properties import PROPERTIES
from ..tables.grids import decoded
from ..tables.read import file_content
from ..tables.write import XLSX_ROWS, check_destination, write_csv, write_table
from .conditions import add_condition_options, given_conditions
from .progress import progress_bar

_MANY: dict[str, Any] = {"nargs": "+", "action": "extend"}
_SHOWN = 20


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--property", **_MANY, metavar="KEY", help=", ".join(PROPERTIES))
    parser.add_argument(
        "--output", type=Path, metavar="FILE", help=".csv, .xlsx or .parquet; without it, a pipe gets CSV"
    )

    group = parser.add_argument_group("criteria", "With none, every pair is written.")
    words = ", ".join([LIQUID, *FILTERS])
    group.add_argument("--where", **_MANY, metavar="TERM", help=f"{words}; or, in quotes, {EXAMPLES}")
    group.add_argument("--preset", choices=PRESETS, help="criteria and conditions to start from")
    group.add_argument("--top", type=int, metavar="N", help="only the N likeliest")
    group.add_argument("--varied", action="store_true", help="one salt from each homologous series")
    group.add_argument("--near-misses", action="store_true", help="also pairs that miss one criterion")
    group.add_argument("--include-outside", action="store_true", help="also pairs outside a model's domain")

    add_condition_options(parser)

    group = parser.add_argument_group("ions", "Your own ions replace that side of the library.")
    group.add_argument("--ions", choices=SCOPES, default="all", help="the library to use (default: all)")
    for side, families in FAMILIES.items():
        group.add_argument(f"--{side}-family", **_MANY, metavar="NAME", help=", ".join(families))
        group.add_argument(f"--{side}", **_MANY, metavar="ION", help="abbreviation, name or SMILES")
        group.add_argument(f"--{side}s", type=Path, metavar="FILE", help="a text file with one a line")
    group.add_argument("--keep-library", action="store_true", help="add your ions to the library instead")


def run(options: argparse.Namespace) -> None:
    if output := options.output:
        check_destination(output, (options.cations, options.anions))
    request = Request.of(
        options.property,
        options.where,
        options.preset,
        given_conditions(options),
        options.include_outside,
        options.near_misses,
        options.varied,
        options.top,
    )
    if readable := not output and sys.stdout.isatty():
        if not request.criteria.terms:
            raise InputError("A map is too long to read here. Add --output FILE, or criteria with --where.")
        request = replace(request, top=request.top or _SHOWN)
    own = (_own(options.cation, options.cations), _own(options.anion, options.anions))
    grid = chosen_grid(options.ions, (options.cation_family, options.anion_family), own, options.keep_library)
    pairs = len(grid.cations) * len(grid.anions)
    if output and output.suffix.lower() == ".xlsx" and not request.criteria.terms and pairs > XLSX_ROWS:
        raise InputError(f"{pairs:,} pairs do not fit an xlsx sheet. Write CSV or Parquet instead.")
    # Each tile is met once, so there is no reason to keep more than one.
    grid = replace(grid, shared=(memory := Memory.of(megabytes=8)), private=memory)
    with progress_bar() as progress:
        outcome, blocks = request.run(grid, progress)
        if output:
            write_table(blocks, output)
        elif not readable:
            write_csv(blocks, sys.stdout.buffer, for_excel=False)
            sys.stdout.flush()
    if readable:
        from . import terminal

        terminal.show(terminal.candidates(blocks, [*request.criteria.keys, *request.keys]))

    summary = f"{len(grid.cations):,} cations × {len(grid.anions):,} anions"
    if outcome:
        for step, count in outcome.removed.items():
            print(f"{count:>12,} removed by {step or LIQUID}", file=sys.stderr)
        summary = f"{outcome.passing:,} of {outcome.salts:,} salts pass"
    print(f"{summary}. Wrote {output}." if output else f"{summary}.", file=sys.stderr)


def _own(typed: list[str] | None, path: Path | None) -> list[str] | None:
    if path is None:
        return typed
    lines = [line for line in decoded(file_content(path)).splitlines() if line.strip()]
    if not lines:
        raise InputError(f"{path} has no ions.")
    return [*lines, *(typed or ())]
