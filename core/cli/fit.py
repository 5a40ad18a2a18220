"""ilscreen fit"""

import argparse
import sys
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from ..analysis.fitting.plan import SCALES, VALIDATIONS, Plan
from ..errors import InputError
from ..features.tabular.sets import FEATURES
from ..learners.tabular.catalogue import LEARNERS, SELECTORS
from ..paths import require_writable, write_together
from ..quoting import printable, quoted
from .progress import progress_bar
from .table_options import add_file_options, questions_as_options, read_input

if TYPE_CHECKING:
    import pandas as pd

    from ..analysis.fitting.fit import Fit
    from ..analysis.fitting.layout import Layout

NONE, ALL = "none", "all"
_MODEL, _REPORT, _ROWS, _DIAGNOSTICS = "model.ilmodel", "report.json", "predictions.csv", "diagnostics.xlsx"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add, usual = parser.add_argument, Plan()
    add("file", type=Path, metavar="FILE", help="CSV, TSV, xlsx or Parquet; - for stdin")
    add("--target", required=True, metavar="COLUMN", help="what to predict")
    add("--output", required=True, type=Path, metavar="DIR", help=f"gets {_MODEL}, {_REPORT} and tables")

    add = parser.add_argument_group("columns").add_argument
    for option, text in (
        ("structure", "salts in any notation, or SMILES of molecules or complexes; default: found, or none"),
        ("condition", "default: those headed like temperature, pressure, wavelength, salinity or pH"),
        ("descriptor", f"ready-made numbers, or {ALL} of them; default: {ALL} if there are no structures"),
    ):
        add(f"--{option}", action="extend", nargs="+", metavar="COLUMN", help=text)
    add("--group", metavar="COLUMN", help="rows that agree in it stay on one side of every split")
    add("--external", metavar="COLUMN", help="'test', 'yes' or 1 in it keeps a compound out of all training")

    add = parser.add_argument_group("method").add_argument
    for option, known, default in (
        ("features", FEATURES, " ".join(usual.features)),
        ("learner", LEARNERS, " ".join(usual.learners)),
        ("validation", [*VALIDATIONS, NONE], "all, but leave-one-out only up to 50 compounds"),
    ):
        text = f"any of {', '.join(known)}; default: {default}"
        add(f"--{option}", action="extend", nargs="+", metavar="NAME", help=text)
    add("--selector", choices=[*SELECTORS, NONE], default=usual.selector, help="default: %(default)s")
    add("--count", type=int, metavar="N", help="descriptors for the selector to keep")
    add("--tune", type=int, metavar="N", help="settings to try for each learner, inside each fold")
    add(
        "--repeats",
        type=int,
        default=usual.repeats,
        metavar="N",
        help="of each validation; default: %(default)s",
    )
    add("--scale", choices=SCALES, default=usual.scale, help="of the target; default: %(default)s")
    add("--seed", type=int, default=usual.seed, metavar="N")
    add_file_options(parser)


def run(options: argparse.Namespace) -> None:
    plan = _plan(options)
    plan.check()
    _check_folder(options.output, options.file)
    from threadpoolctl import threadpool_limits

    from ..analysis.fitting.fit import fit_table

    with questions_as_options():
        table = read_input(options.file, options)
        layout = _layout(table, options)
        with progress_bar() as progress, threadpool_limits(1):  # folds run side by side
            fit = fit_table(table, layout, plan, progress, options.decimal)
    _write(fit, options.output)
    _print(fit, options.output)


def _plan(options: argparse.Namespace) -> Plan:
    usual = Plan()
    return Plan(
        features=tuple(options.features or usual.features),
        learners=tuple(options.learner or usual.learners),
        selector=None if options.selector == NONE else options.selector,
        count=options.count,
        trials=options.tune,
        scale=options.scale,
        validations=options.validation and _named(options.validation),
        repeats=options.repeats,
        seed=options.seed,
    )


def _named(words: list[str]) -> tuple[str, ...]:
    return () if words == [NONE] else tuple(dict.fromkeys(words))


def _check_folder(folder: Path, source: Path) -> None:
    """Before the long work. An earlier fit may be replaced, but no other file."""
    require_writable(folder)
    taken = [path for name in (_MODEL, _REPORT, _ROWS, _DIAGNOSTICS) if (path := folder / name).exists()]
    if taken and (not (folder / _MODEL).is_file() or (source.exists() and any(map(source.samefile, taken)))):
        raise InputError(f"{folder} holds files that a fit would overwrite. Choose another folder.")


def _layout(table: "pd.DataFrame", options: argparse.Namespace) -> "Layout":
    from ..analysis.fitting.layout import guess_layout, guess_structures, listed, numeric_columns

    numeric = numeric_columns(table)
    said = options.structure
    structures = guess_structures(table, numeric) if said is None else _named(said)
    explicit = {*(options.condition or ()), *(options.descriptor or ()), options.group, options.external}
    free = [name for name in numeric if name not in explicit]
    layout = guess_layout(table, free, options.target, structures)
    if options.condition:
        layout = replace(layout, conditions=_named(options.condition))
    if options.descriptor == [ALL]:
        every = guess_layout(table, free, options.target, ()).descriptors
        layout = replace(layout, descriptors=every)
    elif options.descriptor:
        layout = replace(layout, descriptors=_named(options.descriptor))
    layout = replace(layout, group=options.group or layout.group, external=options.external)
    layout.check(table)
    unused = [name for name in free if name not in (layout.target, layout.group, *layout.inputs)]
    for title, names in (
        ("Structures", layout.structures),
        ("Conditions", layout.conditions),
        ("Descriptors", layout.descriptors),
        ("Grouped by", [layout.group] if layout.group else []),
        ("Not used (see --condition and --descriptor)", unused),
    ):
        if names:
            print(f"{title}: {listed(names)}", file=sys.stderr)
    return layout


def _write(fit: "Fit", folder: Path) -> None:
    from ..analysis.fitting.model_file import model_bytes
    from ..analysis.fitting.report import report_json, row_table
    from ..tables.write import table_bytes, workbook_bytes

    files = {
        _MODEL: model_bytes(fit.model),
        _ROWS: table_bytes(row_table(fit), ".csv"),
        _DIAGNOSTICS: workbook_bytes(fit.diagnostics.tables),
        _REPORT: report_json(fit).encode(),
    }
    folder.mkdir(parents=True, exist_ok=True)
    write_together({folder / name: content for name, content in files.items()})


def _print(fit: "Fit", folder: Path) -> None:
    from ..analysis.fitting.report import leaderboard_table, remarks, validation_table, verdict

    model, summary, target = fit.model.model, fit.model.summary, fit.model.reading.layout.target
    print(f"\n{LEARNERS[model.learner].label} for {quoted(target)}. {verdict(summary['q2'])}:")
    print("Q² {q2:.3f}, MAE {mae:.3g} on {compounds:,} compounds, each while unseen.".format_map(summary))
    for table in (leaderboard_table(fit), validation_table(fit)):
        print(f"\n{table.to_string(index=False, float_format='{:.3g}'.format, na_rep='')}")
    print()
    for line in filter(None, (model.equation, *remarks(fit))):
        print(printable(line))
    print(f"Wrote {folder}. Predict with: ilscreen predict --model {folder / _MODEL} --input FILE")
