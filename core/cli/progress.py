"""The progress bar of a long command. It shows only on a terminal."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def progress_bar() -> Iterator[Callable[..., None]]:
    """Yields a function of the share that is done and, optionally, the step under way."""
    from tqdm import tqdm

    layout = "{percentage:3.0f}%|{bar:25}| {elapsed} {desc}"
    with tqdm(total=1.0, bar_format=layout, disable=None, leave=False) as bar:

        def show(done: float, step: str = "") -> None:
            bar.n = done
            bar.set_description_str(step)

        yield show
