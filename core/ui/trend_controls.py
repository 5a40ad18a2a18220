"""The controls of Trends: the chain, the sliders, the overlaid salts, and the ready-made views."""

from functools import partial

import streamlit as st

from ..analysis.trends import CHAIN, Series, matching_chain, salt_chains, span, swapped
from ..chem.drawing import MARKER, molecules_drawing
from ..chem.homologues import Chain
from ..chem.salt import Salt
from ..errors import InputError
from ..figures import markup
from ..figures.numbers import Units
from ..names.reader import AmbiguousInput, read_ion
from ..properties import SALINITY, WAVELENGTH, Conditions, P, Property, T
from .address import bound, forget, keep, recall
from .choices import recalled_choice
from .conditions import condition_slider, recalled_conditions
from .memory import remembered
from .messages import show_error
from .salt_input import named_ions, read_typed
from .structures import show_salt

MAX_OVERLAID = 5
_STEPS = {T: 1.0, P: 0.1, WAVELENGTH: 1.0, SALINITY: 0.01}
_SEPARATOR = "|"  # in no SMILES or name
_PAPER = (
    "Insights into modeling refractive index of ionic liquids "
    "using chemical structure-based machine learning methods"
)
PAPER_VIEWS = {
    "Figure 19: chain length": {"x": CHAIN, "salt": "[C4mim][BF4]", "with": "PF6|OTf"},
    "Figure 20: temperature": {"x": T, "salt": "[C4mim][BF4]", "with": "[C2mim][OAc]|[P1444][MeSO4]"},
    "Figure 21: wavelength": {"x": WAVELENGTH, "salt": "[C2mim][BF4]", "with": "NTf2|[C4mim][OTf]"},
}


def paper_views() -> None:
    def show() -> None:
        forget(T, WAVELENGTH, "chain", "n")
        view = PAPER_VIEWS[st.session_state["paper_view"]]
        for name, text in (view | {"y": "refractive_index"}).items():
            keep(name, text)

    st.menu_button(
        "Paper's figures",
        list(PAPER_VIEWS),
        key="paper_view",
        on_click=show,
        icon=":material/menu_book:",
        help=f"The salts and axes of “{_PAPER}”, with this product's model.",
    )


def chain_controls(salt: Salt) -> tuple[Chain | None, int]:
    """The salt drawn with her chain marked, and the choice of that chain and its length."""
    if st.session_state.get("chain_salt", salt) != salt:
        forget("chain", "n")
    st.session_state["chain_salt"] = salt
    chains = {
        str(place + 1): chain
        for place, chain in enumerate(remembered("chains", salt, lambda: salt_chains(salt)))
    }
    if not chains:
        show_salt(salt)
        st.caption("Neither ion has an alkyl chain to vary.")
        return None, 0
    key = recalled_choice("chain", chains)
    chain = chains[key]
    length = int(recalled_choice("n", dict.fromkeys(map(str, chain.lengths)), str(chain.length)))
    picture = markup.image(_marked(salt, chain, length), f"The salt, with its {chain.name} marked")
    st.html(f'<div class="card">{picture}</div>')
    names = {
        place: f"{'Cation' if each.ion.charge > 0 else 'Anion'}: {each.name}"
        for place, each in chains.items()
    }
    repeated = {name for name in names.values() if list(names.values()).count(name) > 1}
    names = {place: f"{name} ({place})" if name in repeated else name for place, name in names.items()}
    # A new widget for a new salt: an old one would keep showing the old chain's name.
    select = bound("chain", key, variant=salt.smiles)
    select["on_change"] = lambda: _choose_chain(st.session_state[select["key"]])
    st.selectbox("Chain", list(chains), format_func=names.__getitem__, label_visibility="collapsed", **select)
    ends = chain.lengths[0], chain.lengths[-1]
    st.slider("Chain length (carbons)", *ends, **bound("n", length, variant=str(ends)))
    return chain, length


def condition_sliders(entry: Property, units: Units) -> Conditions:
    for column in entry.conditions:
        condition_slider(units, column, span(entry, column), _STEPS[column])
    return recalled_conditions()


def overlay_select() -> list[str]:
    chosen = list(dict.fromkeys(filter(None, recall("with", "").split(_SEPARATOR))))[:MAX_OVERLAID]
    named = [words for side in ("anion", "cation") for words in named_ions(side).values()]
    options = {words.partition(" · ")[0]: words for words in named}
    st.multiselect(
        "Overlay",
        list(dict.fromkeys([*options, *chosen])),
        format_func=lambda text: options.get(text, text),
        placeholder="Pick ions, or type a salt",
        accept_new_options=True,
        max_selections=MAX_OVERLAID,
        select_all=False,
        filter_mode="contains",
        wrap=True,
        **bound("with", chosen, _SEPARATOR.join),
    )
    return chosen


def overlaid_series(salt: Salt, chain: Chain | None, texts: list[str]) -> list[Series]:
    """Hers first. A text that cannot be read gets its reason, and the others still show."""
    salts = [salt]
    for text in texts:
        try:
            salts.append(remembered("overlays", (salt, text), partial(_overlaid, salt, text)))
        except InputError as error:
            show_error(error)
    return [_series(each, chain) for each in dict.fromkeys(salts)]


def _series(salt: Salt, chain: Chain | None) -> Series:
    return remembered("series", (salt, chain), lambda: Series(salt, matching_chain(salt, chain)))


def _overlaid(salt: Salt, text: str) -> Salt:
    """An ion takes the place of hers; a salt stands as it is."""
    try:
        ion = read_ion(text)
    except InputError as as_ion:
        if isinstance(reading := read_typed(text), Salt):
            return reading
        raise (as_ion if isinstance(as_ion, AmbiguousInput) else reading) from None
    return swapped(salt, ion)


def _choose_chain(key: str) -> None:
    keep("chain", key)
    forget("n")


def _marked(salt: Salt, chain: Chain, length: int) -> str:
    mol, atoms = chain.marked(length)
    mols = [mol, salt.anion.mol] if chain.ion.charge > 0 else [salt.cation.mol, mol]
    before = 0 if chain.ion.charge > 0 else mols[0].GetNumAtoms()
    return molecules_drawing(mols, 320, 120, {before + atom: MARKER for atom in atoms})
