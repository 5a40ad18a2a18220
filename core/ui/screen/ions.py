"""Which cations and anions are screened."""

import streamlit as st

from ...analysis.screen import read_own_ions
from ...analysis.screening.grid import Axis, Grid
from ...analysis.screening.ions import FAMILIES, SCOPES
from ...chem.ion import Ion
from ..address import bound, recall
from ..choices import recalled_choice
from ..memory import remembered
from ..messages import plain

MOST_OWN_IONS, _MOST_CHARACTERS = 200, 20_000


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

    def chosen() -> tuple[Grid, list[str]]:
        axes, problems = [], []
        for side, (families, text) in zip(FAMILIES, picks, strict=True):
            ions, unread = _own_ions(side, text)
            axes.append(Axis.of(side, None if alone and ions else scope, families, ions))
            problems += unread
        return Grid(axes[0], axes[1]), problems

    return remembered("grid", (scope, alone, *picks), chosen, room=1)


def show_problems(problems: list[str]) -> None:
    if problems:
        more = [f"And {len(problems) - 5} more."] * (len(problems) > 5)
        st.warning("  \n".join(map(plain, ["Left out:", *problems[:5], *more])), icon=":material/warning:")


def _side_input(side: str) -> tuple[tuple[str, ...], str]:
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
    return tuple(families), text or ""


def _own_ions(side: str, text: str) -> tuple[list[Ion], list[str]]:
    lines = [line for line in text.splitlines() if line.strip()]
    if len(lines) > MOST_OWN_IONS or len(text) > _MOST_CHARACTERS:
        limit = f"{MOST_OWN_IONS} {side}s in {_MOST_CHARACTERS:,} characters"
        return [], [
            f"All your {side}s: the page takes {limit}. The command ilscreen screen takes any number."
        ]
    return read_own_ions(lines, side)
