"""`ilscreen data`: download and clean the public measurements."""

from argparse import ArgumentParser, Namespace


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--report", action="store_true", help="download nothing, and print what each cleaning rule did"
    )


def run(args: Namespace) -> None:
    from tqdm import tqdm

    from ..data.download import install
    from ..data.report import report, summary
    from ..data.sources import data_folder

    if args.report:
        print(report())
        return
    with tqdm(total=1.0, bar_format="{percentage:3.0f}%|{bar:25}| {desc}", disable=None, leave=False) as bar:

        def show(done: float, step: str) -> None:
            bar.n = done
            bar.set_description_str(step)

        install(show)
    print(f"{summary()}\n\nThe files are in {data_folder()}, each under its own source's terms.")
