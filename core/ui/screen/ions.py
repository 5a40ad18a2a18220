"""Which cations and anions are screened."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from time import monotonic

import streamlit as st

from ...analysis.screen import read_own_ions
from ...analysis.screening.grid import Axis, Grid, Progress
from ...analysis.screening.ions import FAMILIES, SCOPES
from ...chem.ion import Ion
from ..address import bound, recall
from ..messages import plain

MOST_OWN_IONS, _MOST_CHARACTERS = 200, 20_000
_PATIENCE_S = 0.6


def recalled_choice(name: str, choices: Mapping[str, object]) -> str:
    """The first choice stands in for anything else in the address."""
    default = next(iter(choices))
    return text if (text := recall(name, default)) in choices else default


def switch(label: str, name: str, help: str | None = None) -> bool:
    return st.checkbox(label, help=help, **bound(name, recall(name, "0") == "1", lambda on: str(int(on))))


def grid_input() -> tuple[Grid, list[str]]:
    """Draws the choice of ions. Gives the grid, and a sentence for each of her lines that cannot be read."""
    scope = st.selectbox(
        "Ions",
        SCOPES,
        format_func=SCOPES.__getitem__,
        width=160,
        **bound("ions", recalled_choice("ions", SCOPES)),
    )
    with st.popover("Families, your ions"), st.container(width=560):
        picks = []
        for side, column in zip(FAMILIES, st.columns(2), strict=True):
            with column:
                picks.append(_side_input(side))
        alone = switch("Only my ions, on a side where I gave some", "only_mine")

    choice = (scope, alone, *picks)
    if st.session_state.get("screen_choice") != choice:
        axes, problems = [], []
        for side, (families, text) in zip(FAMILIES, picks, strict=True):
            ions, unread = _own_ions(side, text)
            axes.append(Axis.of(side, None if alone and ions else scope, families, ions))
            problems += unread
        st.session_state.update(screen_choice=choice, screen_grid=(Grid(axes[0], axes[1]), problems))
    return st.session_state["screen_grid"]


def show_problems(problems: list[str]) -> None:
    if problems:
        more = [f"And {len(problems) - 5} more."] * (len(problems) > 5)
        st.warning("  \n".join(map(plain, ["Left out:", *problems[:5], *more])), icon=":material/warning:")


@contextmanager
def progress_bar(grid: Grid) -> Iterator[Progress]:
    """Appears only once the work proves slow."""
    place, start = st.empty(), monotonic()
    text = f"Predicting {len(grid.cations) * len(grid.anions):,} pairs. Changes will be quick after this."
    yield lambda done: monotonic() - start > _PATIENCE_S and done < 1 and place.progress(done, text)
    place.empty()


def _side_input(side: str) -> tuple[list[str], str]:
    name = f"{side}_families"
    families = [family for family in FAMILIES[side] if family in recall(name, "").split(",")]
    st.multiselect(
        f"{side.capitalize()} families", FAMILIES[side], placeholder="All", **bound(name, families, ",".join)
    )
    text = st.text_area(
        f"Your {side}s, one a line",
        placeholder="Abbreviation, name or SMILES",
        **bound(f"my_{side}s", recall(f"my_{side}s", "")),
    )
    return families, text


def _own_ions(side: str, text: str) -> tuple[list[Ion], list[str]]:
    lines = [line for line in text.splitlines() if line.strip()]
    if len(lines) > MOST_OWN_IONS or len(text) > _MOST_CHARACTERS:
        limit = f"{MOST_OWN_IONS} {side}s in {_MOST_CHARACTERS:,} characters"
        return [], [
            f"All your {side}s: the page takes {limit}. The command ilscreen screen takes any number."
        ]
    return read_own_ions(lines, side)
