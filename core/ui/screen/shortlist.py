"""Her shortlist, which lives in the address and follows her from page to page."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

import streamlit as st

from ...analysis.screening.criteria import Criteria
from ...analysis.screening.tables import provenance, salt_rows
from ...chem.salt import Salt
from ...chem.traits import salt_traits
from ...errors import InputError
from ...figures.numbers import Units
from ...names.labels import salt_label
from ...properties import PROPERTIES, Conditions
from ...tables.write import table_bytes
from ..address import keep, recall
from ..downloads import file_download
from ..memory import remembered
from ..messages import plain
from .cells import liquid_answer, picture, predict_link, salt_of, value_and_note
from .criteria import liquid_label

MOST_SALTS = 30


def shortlist() -> list[Salt]:
    text = recall("shortlist", "")

    def read() -> list[Salt]:
        salts = []
        for smiles in text.split()[:MOST_SALTS]:
            with suppress(InputError):  # only an address edited by hand holds such a text
                salts.append(Salt.from_smiles(smiles))
        return list(dict.fromkeys(salts))

    return remembered("shortlist", text, read, room=1)


def toggle(salt: Salt) -> None:
    salts = shortlist()
    if salt not in salts and len(salts) >= MOST_SALTS:
        st.toast(f"The shortlist holds {MOST_SALTS} salts. Remove one first.")
        return
    salts = [other for other in salts if other != salt] if salt in salts else [*salts, salt]
    keep("shortlist", " ".join(each.smiles for each in salts))


def shortlist_button(salt: Salt, key: str, labelled: bool = False) -> None:
    listed = salt in shortlist()
    action = "Remove from shortlist" if listed else "Add to shortlist"
    st.button(
        ("★" if listed else "☆") + (" Shortlisted" if listed else " Shortlist") * labelled,
        key=key,
        help=None if labelled else action,
        on_click=toggle,
        args=(salt,),
        type="primary" if listed else "secondary",
        width="content" if labelled else 44,
    )


def export_buttons(table: Callable[[], Any], stem: str, help: str | None = None) -> None:
    """The table is made only on a click, and the page does not run again."""
    for label, extension in (("CSV", ".csv"), ("xlsx", ".xlsx")):
        content = partial(lambda extension: table_bytes(table(), extension), extension)
        file_download(label, content, stem + extension, help=help)


def shortlist_view(criteria: Criteria, conditions: Conditions, units: Units) -> None:
    if not (salts := shortlist()):
        st.info("Nothing here yet. Click a salt on the map, or press ☆ beside a candidate.")
        return
    keys = list(dict.fromkeys([*criteria.keys, *PROPERTIES]))
    table = salt_rows(salts, keys, conditions)
    table.insert(0, "salt", [salt_label(salt) for salt in salts])
    with st.container(horizontal=True, gap="xsmall"):
        export_buttons(lambda: table.assign(**provenance(criteria)), "shortlist")
        with st.popover("Remove"):
            for number, (salt, label) in enumerate(zip(salts, table["salt"], strict=True)):
                st.button(
                    plain(label),
                    f"unlist_{number}",
                    on_click=toggle,
                    args=(salt,),
                    icon=":material/close:",
                    type="tertiary",
                )

    rows = table.to_dict("records")
    lines = {
        "": [
            picture(salt, 240, 100) + predict_link(salt) + f"<small>{traits_text(salt)}</small>"
            for salt in map(salt_of, rows)
        ],
        liquid_label(conditions, units): [liquid_answer(row) for row in rows],
    }
    for key in keys:
        entry = PROPERTIES[key]
        lines[units.title(entry)] = ["".join(value_and_note(row, entry, units)) for row in rows]
    body = "".join(
        f"<tr><th>{title}</th><td>{'</td><td>'.join(cells)}</td></tr>" for title, cells in lines.items()
    )
    st.html(f'<div class="scrolls"><table class="compared">{body}</table></div>')


def traits_text(salt: Salt) -> str:
    traits = salt_traits(salt)
    words = {
        "hydrophobic" if traits.hydrophobic else "hydrophilic": True,
        "PFAS": traits.pfas,
        "may hydrolyse": traits.hydrolyses,
        "protic": traits.protic,
    }
    return ", ".join(word for word, applies in words.items() if applies)
