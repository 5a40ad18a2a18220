"""The one salt box. Her salt follows her from page to page, and lives in the address as `?salt=`."""

from functools import cache

import streamlit as st
from rdkit import Chem

from ..analysis.row_salts import salts_by_cas
from ..chem.drawing import drawing
from ..chem.ion import MAX_SMILES_LENGTH, Ion
from ..chem.salt import Salt
from ..errors import InputError
from ..names.common import common_ions
from ..names.labels import salt_label
from ..names.reader import AmbiguousInput, read_salt
from ..names.readings import described
from .address import bound, keep, recall
from .memory import remembered
from .messages import plain, show_error
from .structures import show_salt

DEFAULT_SALT = "[C4mim][NTf2]"


def salt_input(drawn: bool = True) -> Salt:
    """Draws the box and gives its salt. If the text is no one salt, says why and ends the page.

    A page that draws the salt itself passes `drawn=False`.
    """
    with st.container(horizontal=True, vertical_alignment="center"):
        reading = salt_box()
        if drawn and isinstance(reading, Salt):
            show_salt(reading)
    return require_salt(reading)


def salt_box() -> Salt | InputError:
    """The box, the pickers and the editor's button, for a row that the page lays out."""
    text = recall("salt", DEFAULT_SALT)[: MAX_SMILES_LENGTH + 1]
    reading = read_typed(text)
    st.text_input(
        "Salt",
        placeholder="Abbreviation, name, SMILES, InChI or CAS number",
        icon=":material/search:",
        label_visibility="collapsed",
        **bound("salt", text),
    )
    pickers = st.popover("Pick ions", key="ion_pickers", on_change="rerun")
    if pickers.open:
        with pickers:
            _pickers(reading if isinstance(reading, Salt) else read_salt(DEFAULT_SALT))
    if st.button("Draw", icon=":material/draw:"):
        _editor(_kekule(reading) if isinstance(reading, Salt) else "")
    return reading


def require_salt(reading: Salt | InputError) -> Salt:
    if not isinstance(reading, Salt):
        offered = reading.readings if isinstance(reading, AmbiguousInput) else ()
        if salts := [salt for salt in offered if isinstance(salt, Salt)]:
            reason = str(reading).partition(" Did you mean")[0]  # the drawings take the list's place
            st.warning(plain(f"{reason} Choose the salt that you mean."), icon=":material/help:")
            _offer(salts)
        else:
            show_error(reading)
        st.stop()
    for remark in _remarked(recall("salt", DEFAULT_SALT))[1]:
        st.info(plain(remark), icon=":material/info:")
    return reading


def choose_salt(salt: Salt) -> None:
    """Makes this her salt, on every page. Call it from a callback, or before the box is drawn."""
    keep("salt", salt_text(salt))


def salt_text(salt: Salt) -> str:
    """For a box: its label, or its SMILES should the label not read back as this very salt."""
    label = salt_label(salt)
    return label if read_typed(label) == salt else salt.smiles


def current_salt() -> Salt | None:
    """Her salt, for a page that has no box."""
    reading = read_typed(recall("salt", DEFAULT_SALT))
    return reading if isinstance(reading, Salt) else None


def read_typed(text: str) -> Salt | InputError:
    try:
        return _remarked(text)[0]
    except InputError as error:
        return error


def _remarked(text: str) -> tuple[Salt, list[str]]:
    """A systematic name takes a second, so her session remembers the last few salts."""

    def read() -> tuple[Salt, list[str]]:
        remarks: list[str] = []
        salt = read_salt(text, salts_by_cas, lambda ion, remark: remarks.append(remark))
        return salt, list(filter(None, remarks))

    return remembered("readings", text, read)


@cache
def named_ions(side: str) -> dict[str, str]:
    """What a picker shows for each common "cation" or "anion", by `Ion.smiles`."""
    ions = common_ions()
    ions = ions[(ions["charge"] > 0) == (side == "cation")]
    return dict(zip(ions["smiles"], ions["label"] + " · " + ions["name"], strict=True))


def _offer(salts: list[Salt]) -> None:
    with st.container(horizontal=True):
        for position, salt in enumerate(salts):
            with st.container(border=True, width=286, height="stretch"):
                st.image(drawing(salt, 250, 120), alt=f"Structure of {salt_label(salt)}")
                st.text(described(salt))
                st.button("Use this one", key=f"reading_{position}", on_click=choose_salt, args=(salt,))


def _pickers(salt: Salt) -> None:
    def picked() -> None:
        cation, anion = (Ion(st.session_state[f"pick_{side}"]) for side in ("cation", "anion"))
        try:
            choose_salt(Salt(cation, anion))
        except InputError:  # the box then gives the reason, as for anything typed
            keep("salt", f"{cation.smiles}.{anion.smiles}")

    for side, ion in (("cation", salt.cation), ("anion", salt.anion)):
        names = named_ions(side)
        names = names if ion.smiles in names else {ion.smiles: described(ion)} | names
        st.session_state[f"pick_{side}"] = ion.smiles
        st.selectbox(
            side.capitalize(),
            names,
            format_func=names.__getitem__,
            key=f"pick_{side}",
            on_change=picked,
            width=480,
            filter_mode="contains",
        )


def _kekule(salt: Salt) -> str:
    """With its double bonds written out, which are easier to edit than a circle."""
    return Chem.MolToSmiles(Chem.MolFromSmiles(salt.smiles), kekuleSmiles=True)


@st.dialog("Draw a salt", width="large")
def _editor(smiles: str) -> None:
    """The editor covers the page until it is applied or closed, so no result stands beside a draft."""
    from streamlit_ketcher import st_ketcher

    st.caption(
        "Draw both ions with their charges, then press Apply. Closing this window discards the drawing."
    )
    drawn = st_ketcher(smiles, height=440)
    if drawn != smiles:
        reading = read_typed(drawn.partition(" |")[0])  # after the bar come Ketcher's stereo groups
        if isinstance(reading, Salt):
            choose_salt(reading)
            st.rerun()
        show_error(reading)
