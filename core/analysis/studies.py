"""What the reproduction of a paper found, as stored in trained_models/studies/<name>/study.json.

A study holds scores and the points of plots, but never a measured value with its compound.
"""

import dataclasses
import json
import math
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from ..errors import ModelFileError
from ..paths import TRAINED_MODELS, written_whole

STUDY_FOLDERS = TRAINED_MODELS / "studies"
_FILE, _VERSION = "study.json", 1


@dataclass(frozen=True)
class Score:
    """One line of the comparison. None where there is no such figure."""

    method: str  # "CatBoost"
    metric: str  # with its unit and its rows: "MAE on the test set (K)"
    published: float | None = None
    ours: float | None = None  # under the paper's protocol
    unseen: float | None = None  # ours, on compounds that were in no training row
    product: float | None = None  # the product's own recipe, refitted on the split of `ours`
    product_unseen: float | None = None  # and on the split of `unseen`


@dataclass(frozen=True)
class Series:
    name: str
    kind: Literal[
        "points", "line", "bars"
    ]  # bars lie on their side: `x` holds their labels, `y` their lengths
    x: Iterable[float] | Iterable[str]
    y: Iterable[float]


@dataclass(frozen=True)
class Plot:
    title: str
    caption: str  # one sentence on what to see in it
    x_title: str
    y_title: str
    series: tuple[Series, ...]
    diagonal: bool = False  # draw y = x
    log_x: bool = False
    log_y: bool = False
    x_marks: tuple[float, ...] = ()  # dashed lines, such as the warning leverage
    y_marks: tuple[float, ...] = ()


@dataclass(frozen=True)
class Study:
    title: str  # two or three words, for a tab
    paper: str  # what the paper did, or its title
    finding: str  # a sentence or two: was the figure met, and what does it mean for a new compound?
    data: str  # the paper's rows, and ours
    protocol: str  # the split behind `Score.ours`
    unseen: str  # the split behind `Score.unseen`
    scores: tuple[Score, ...]  # the first is the headline
    choices: tuple[str, ...] = ()  # what we chose where the paper is silent
    misses: tuple[str, ...] = ()  # each published figure that we miss, and why
    plots: tuple[Plot, ...] = ()
    equations: tuple[tuple[str, str], ...] = ()  # label, text


def write_study(folder: Path, study: Study) -> None:
    with written_whole(folder / _FILE) as draft:
        content = json.dumps({"version": _VERSION, **_plain(study)}, ensure_ascii=False, allow_nan=False)
        draft.write_text(content + "\n", encoding="utf-8")


def study_names() -> list[str]:
    return sorted(path.parent.name for path in STUDY_FOLDERS.glob(f"*/{_FILE}"))


def read_study(folder: Path) -> Study:
    try:
        fields = json.loads((folder / _FILE).read_bytes())
        if fields.pop("version") != _VERSION:
            raise ValueError("another version")
        scores = tuple(Score(**score) for score in fields["scores"])
        plots = tuple(
            Plot(**plot | {"series": tuple(Series(**series) for series in plot["series"])})
            for plot in fields["plots"]
        )
        return Study(**fields | {"scores": scores, "plots": plots})
    except (OSError, ValueError, KeyError, TypeError, AttributeError) as error:
        raise ModelFileError(
            f"{folder / _FILE} is missing or damaged. Rebuild it with `ilscreen study {folder.name}`."
        ) from error


def _plain(value: Any) -> Any:
    """As JSON holds it, with five significant digits."""
    if dataclasses.is_dataclass(value):
        return {field.name: _plain(getattr(value, field.name)) for field in dataclasses.fields(value)}
    if value is None or isinstance(value, str | bool):
        return value
    if isinstance(value, Iterable):
        return [_plain(item) for item in value]
    return float(f"{value:.5g}") if math.isfinite(value) else None
