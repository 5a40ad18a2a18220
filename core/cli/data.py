"""`ilscreen data`: download and clean the public measurements."""

from argparse import ArgumentParser, Namespace

from .progress import progress_bar


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--report", action="store_true", help="download nothing, and print what each cleaning rule did"
    )


def run(args: Namespace) -> None:
    from ..data.download import install
    from ..data.report import report, summary
    from ..data.sources import data_folder

    if args.report:
        print(report())
        return
    with progress_bar() as show:
        install(show)
    print(f"{summary()}\n\nThe files are in {data_folder()}, each under its own source's terms.")
