"""ilscreen predict"""

import argparse
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from ..errors import InputError
from ..properties import CONDITIONS, PROPERTIES, Conditions
from ..quoting import printable, quoted
from .conditions import add_condition_options, given_conditions
from .table_options import add_file_options, assignment, questions_as_options, read_input

if TYPE_CHECKING:
    import pandas as pd

_MOST_PROBLEMS = 5


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "salts",
        nargs="*",
        metavar="SALT",
        help='an abbreviation such as "[C4mim][NTf2]", a name, a SMILES...',
    )
    add("--input", type=Path, metavar="FILE", help="a table of salts: CSV, TSV, xlsx or Parquet; - for stdin")
    add("--property", action="append", metavar="KEY", help=f"default: all of {', '.join(PROPERTIES)}")
    add_condition_options(parser)
    add("--output", type=Path, metavar="FILE", help="CSV, xlsx or Parquet; without it, a pipe gets CSV")
    instead = parser.add_mutually_exclusive_group().add_argument
    instead("--check", action="store_true", help="compare the table's own measurements with the predictions")
    instead("--model", type=Path, metavar="FILE", help="use a model saved by `ilscreen fit`")
    add = add_file_options(parser).add_argument
    add("--column", action="append", type=assignment, metavar="ROLE=HEADER", help="as in salt=Sample")
    add("--unit", action="append", type=assignment, metavar="ROLE=UNIT", help="as in temperature=C")


def run(options: argparse.Namespace) -> None:
    if bool(options.salts) == bool(options.input):
        raise InputError('Give either salts, as in ilscreen predict "[C4mim][NTf2]", or --input FILE.')
    import pandas as pd

    from ..tables.read import with_numbers
    from ..tables.write import check_destination, write_csv, write_table

    if output := options.output:
        check_destination(output, (options.input, options.model))
    with questions_as_options():
        table = read_input(options.input, options) if options.input else pd.DataFrame({"salt": options.salts})
        added, problems, view = (_from_saved if options.model else _results)(table, options)
    from ..analysis.predict import OURS, joined

    result = joined(with_numbers(table), added)
    if shared := [name for name in added if name in table]:
        _remark(f"The table already has {quoted(shared[0])}: added columns of such a name end in {OURS}.")
    bad = problems[problems != ""]
    readable = not output and sys.stdout.isatty()
    if output:
        write_table(result, output)
        _remark(f"Wrote {len(result):,} {'row' if len(result) == 1 else 'rows'} to {output}.")
    elif not readable:
        write_csv(result, sys.stdout.buffer, for_excel=False)
        sys.stdout.flush()
    elif len(bad) < len(table):
        from . import terminal

        terminal.show(view)
    if len(bad) == len(table):
        raise InputError(printable(("No row could be used. Row 1: " if len(table) > 1 else "") + bad.iloc[0]))
    for row, problem in bad.head(_MOST_PROBLEMS).items():
        _remark(f"Row {row + 1}: {problem}")
    if len(bad):
        _remark(f"{len(bad):,} of {len(table):,} rows could not be used.")


def _from_saved(
    table: "pd.DataFrame", options: argparse.Namespace
) -> tuple["pd.DataFrame", "pd.Series", str]:
    from ..analysis.fitting.model_file import read_user_model
    from . import terminal

    for option in ("property", "column", "unit", *(condition.key for condition in CONDITIONS.values())):
        if getattr(options, option):
            raise InputError(
                f"--{option} is for the shipped models. Yours reads the columns that it was fitted on."
            )
    model = read_user_model(options.model)
    added = model.added_columns(model.rows(table, options.decimal))
    return added, added["problem"], terminal.beside(table.iloc[:, 0], added.drop(columns="problem"))


def _results(table: "pd.DataFrame", options: argparse.Namespace) -> tuple["pd.DataFrame", "pd.Series", str]:
    """The columns to add, each row's problem, and the same for a person to read."""
    import pandas as pd

    from ..analysis.checking.export import check_columns
    from ..analysis.checking.verdicts import check_table
    from ..analysis.predict import added_columns
    from ..analysis.results import conditions_for, property_keys
    from ..analysis.rows import read_rows
    from ..tables.columns import Answers
    from . import terminal

    keys = property_keys(options.property)
    given = given_conditions(options)
    defaults = Conditions(**given)
    answers = Answers(dict(options.column or ()), dict(options.unit or ()), options.decimal)
    if options.check:
        rows, checks = check_table(table, keys, defaults, answers)
        added, view = check_columns(rows, checks), terminal.checked(rows, checks)
    else:
        rows, checks = read_rows(table, conditions_for(keys), defaults, answers), []
        added = added_columns(rows, keys)
        view = terminal.predicted(rows, added, keys) if sys.stdout.isatty() else ""
    if options.input:
        _remark(rows.reading(answers))
    for column in given:
        if (key := CONDITIONS[column].key) in rows.columns:
            _remark(f"The table has its own {key}, so --{key} fills only its blank cells.")
    for each in checks:
        _remark(" ".join([f"{each.entry.name}, from {quoted(each.header)}:", each.summary, *each.remarks]))
    return added, pd.Series(rows.problems), view


def _remark(text: str) -> None:
    print(printable(text), file=sys.stderr)
