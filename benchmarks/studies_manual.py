"""Writes docs/studies.md from the studies in trained_models/. Run: python -m benchmarks.studies_manual"""

import textwrap
from collections.abc import Iterator
from functools import partial

from core.analysis.studies import STUDY_FOLDERS, Study, read_study, study_names
from core.figures.studies import score_table
from core.paths import ROOT, written_whole

INTRODUCTION = """\
# The papers' methods, reproduced

Each study runs one paper's methods on public data. The Studies page shows the same figures with their
plots. `ilscreen study [NAME...]` rebuilds a study from the measurements (`ilscreen data`), and
`python -m benchmarks.studies_manual` then rewrites this page. [Training on your own table](fitting.md)
describes the learners, selectors and validations.

| Column | Meaning |
|---|---|
| Published | The paper's figure, on the paper's data |
| Reproduced, paper's split | Its method on our data. A split by row can put a compound on both sides |
| Reproduced, unseen | Its method on compounds that were in no training row: what to expect for a new one |
| IL Screen | The recipe behind the Predict page, refitted on the same training rows |

IL Screen's recipe is refitted here without its network, which learns from the other properties' rows.
"""
wrapped = partial(textwrap.fill, width=110, break_on_hyphens=False)


def section(name: str, study: Study) -> Iterator[str]:
    table = score_table(study)
    lines = [table.columns, ["---"] * table.shape[1], *table.to_numpy()]
    yield f"## {study.title}"
    yield wrapped(f"The paper: {study.paper.rstrip('.')}. Rebuild with `ilscreen study {name}`.")
    yield wrapped(study.finding)
    yield "\n".join(f"| {' | '.join(line)} |" for line in lines)
    facts = {"Data": study.data, "The paper's split": study.protocol, "Unseen": study.unseen}
    yield bullets([f"**{title}.** {text}" for title, text in facts.items()])
    for title, notes in (
        ("Where we differ from the published figures", study.misses),
        ("What we chose", study.choices),
    ):
        if notes:
            yield f"{title}:\n\n{bullets(list(notes))}"


def bullets(notes: list[str]) -> str:
    return "\n".join(wrapped(note, initial_indent="- ", subsequent_indent="  ") for note in notes)


if __name__ == "__main__":
    parts = [part for name in study_names() for part in section(name, read_study(STUDY_FOLDERS / name))]
    with written_whole(ROOT / "docs" / "studies.md") as draft:
        draft.write_text("\n\n".join([INTRODUCTION.rstrip(), *parts]) + "\n", encoding="utf-8")
