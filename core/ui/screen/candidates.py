"""What passes, what each criterion removes, and the ranked list."""

from collections.abc import Iterable
from html import escape

import pandas as pd
import streamlit as st

from ...analysis.screening.criteria import FILTERS, LIQUID, MELTING
from ...analysis.screening.judging import DOMAIN, Outcome, Step, judge
from ...analysis.screening.ranking import Cells, ranked, varied
from ...analysis.screening.tables import candidate_blocks
from ...figures.numbers import Units, percent
from ...properties import PROPERTIES, Conditions
from ..choices import choice
from .cells import is_solid, picture, predict_link, salt_of, value_and_note
from .criteria import liquid_label
from .shortlist import export_buttons, shortlist_button

ORDERS = {"chance": "Best chance", "varied": "Varied", "near": "Near misses"}
MOST_EXPORTED, _PAGE, _MOST_SHOWN = 5_000, 15, 150
_BESIDE_THE_NAME = 4  # with more properties than this, the name goes under the structures


def show_counts(outcome: Outcome, units: Units) -> None:
    steps = "".join(
        f"<span>{escape(step_label(step, outcome.conditions, units))} <b>{count:,}</b></span>"
        for step, count in outcome.removed.items()
        if count or step != DOMAIN
    )
    st.html(
        f'<div class="count"><b>{outcome.passing:,}</b> of {outcome.salts:,} salts pass</div>'
        '<div class="funnel" title="What each criterion removes from those left before it">'
        f"{steps and 'Removed by'}{steps}</div>"
    )


def step_label(step: Step, conditions: Conditions, units: Units) -> str:
    if step is None:
        return liquid_label(conditions, units)
    if isinstance(step, str):
        return "Model domain" if step == DOMAIN else FILTERS[step].label
    entry, (middle, tolerance) = PROPERTIES[step.key], step.target

    def shown(end: float | None) -> str:
        return f"{round(units.shown(entry, end), 8):zg}".replace("-", "−")

    if step.is_target:
        span = f"{shown(middle)} ± {tolerance:g}"
    elif step.low is None or step.high is None:
        span = f"< {shown(step.high)}" if step.low is None else f"> {shown(step.low)}"
    else:
        span = f"{shown(step.low)} to {shown(step.high)}"
    return f"{entry.name} {span} {units.unit(entry)}".strip()


def candidates_view(outcome: Outcome, units: Units) -> None:
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        order = choice("Order", "order", ORDERS)
        st.space("stretch")
        # Judged again on a click, so that no visitor keeps a whole library's outcome.
        question = (outcome.grid, outcome.criteria, outcome.conditions)
        export_buttons(
            lambda: candidate_blocks(again := judge(*question), _ordered(again, order, MOST_EXPORTED)),
            "candidates",
            f"The first {MOST_EXPORTED:,} of this list, with the criteria and the model version.",
        )
    asked = (outcome.criteria, order)
    shown = st.session_state["more"][1] if st.session_state.get("more", (None,))[0] == asked else _PAGE
    cells = _ordered(outcome, order, shown + 1)
    if not len(cells):
        st.info("Nothing here. Loosen the criterion that removes most, or choose more ions.")
        return
    candidate_list(outcome, cells[:shown], units)
    if shown < min(len(cells), _MOST_SHOWN):
        st.button("Show more", on_click=st.session_state.update, kwargs={"more": (asked, shown + 3 * _PAGE)})
    st.caption("Ranked by the chance of meeting every criterion. Under each prediction is its 90% interval.")


def candidate_list(outcome: Outcome, cells: Cells, units: Units, also: tuple[str, ...] = ()) -> None:
    entries = [PROPERTIES[key] for key in dict.fromkeys([*outcome.criteria.keys, *also])]
    table = pd.concat(candidate_blocks(outcome, cells, [MELTING, *also]))
    unchecked = not outcome.criteria.liquid and any(entry.of_liquid for entry in entries)
    look = "candidate stacked" if len(entries) > _BESIDE_THE_NAME else "candidate"

    def line(salt: str, chance: str, values: Iterable[str], extra: str = "") -> None:
        boxes = "".join(f"<div>{value}</div>" for value in values)
        st.html(f'<div class="{look} {extra}"><div>{salt}</div>{chance}<div>{boxes}</div></div>')

    with st.container(key="candidates", gap="xxsmall"):
        line("", "<span>Chance</span>", map(units.title, entries), "heading")
        for number, row in enumerate(table.to_dict("records")):
            salt, missed = salt_of(row), MELTING if row["missed"] == LIQUID else row["missed"]
            remarks = [f"Misses: {PROPERTIES[missed].name}"] if row["missed"] in PROPERTIES else []
            if row["missed"] == LIQUID or (unchecked and is_solid(row)):
                remarks.append("Probably solid")
            name = f'<div>{predict_link(salt)}<small class="missed">{". ".join(remarks)}</small></div>'
            values = ("".join(value_and_note(row, entry, units, entry.key == missed)) for entry in entries)
            with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", wrap=False):
                line(picture(salt, 246, 80) + name, f"<b>{percent(row['chance'])}</b>", values)
                shortlist_button(salt, f"star_{number}")


def _ordered(outcome: Outcome, order: str, top: int) -> Cells:
    """A near miss keeps its place by chance: no one is cut for a value that is itself uncertain."""
    return (
        varied(outcome, top) if order == "varied" else ranked(outcome, top, order != "near", near_misses=True)
    )
