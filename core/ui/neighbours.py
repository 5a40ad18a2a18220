"""The tabs of Predict: similar salts, swaps of one ion, salts side by side, and second opinions."""

from collections.abc import Callable
from functools import partial
from html import escape

import streamlit as st

from ..analysis.neighbours import Neighbour, best_swaps, similar_salts, swap_candidates
from ..analysis.profile import Finding, Profile
from ..chem.salt import Salt
from ..figures import markup
from ..figures.numbers import Units, number
from ..figures.sheet import findings_table, profiles_table, side_by_side
from ..names.labels import salt_label, salt_name
from .address import bound, keep, recall
from .choices import choice, property_select
from .downloads import table_download
from .memory import remembered
from .messages import show_error
from .profile import salt_profile
from .salt_input import choose_salt, read_typed, salt_text

_COMPARED = {"vs1": "[C2mim][BF4]", "vs2": "", "vs3": ""}  # in the address, with their defaults
COMPARE_TAB = "Side by side"


def similar_panel(found: Profile, units: Units) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        entry = property_select("about", "viscosity", width=280)
        st.caption("The five salts most like yours among those that this property's model learned from.")
        neighbours = similar_salts(found.salt, entry.key, found.conditions)
        _download(neighbours, found, units, "similar_salts")
    _cards(neighbours, units, "similar", lambda each: f"{each.similarity:.0%} similar")


def swaps_panel(found: Profile, units: Units) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        higher = choice("Direction", "make", {"lower": "Lower", "higher": "Raise"}) == "higher"
        entry = property_select("about", "viscosity", width=280)
        liquid_only = (
            entry.of_liquid
            and choice("Keep", "among", {"liquids": "Liquids only", "all": "Solids too"}) == "liquids"
        )
        now = found.findings[entry.key]
        st.html(f"Now {markup.value(now, units)}")
    for side in ("anion", "cation"):
        candidates = remembered(
            "swaps", (found.salt, side), partial(swap_candidates, found.salt, side), room=4
        )
        swaps = best_swaps(found.salt, candidates, now, found.conditions, higher, liquid_only)
        with st.container(horizontal=True, vertical_alignment="center"):
            st.subheader(f"Swap the {side}", anchor=False)
            if swaps:
                _download(swaps, found, units, f"{side}_swaps")
        _cards(swaps, units, side, lambda each: _change(now, each.finding, units))
        if not swaps:
            st.caption(f"No common {side} does that within the model's domain.")


def compare_panel(found: Profile, units: Units) -> None:
    salts = [found.salt]
    for place, (column, (name, default)) in enumerate(
        zip(st.columns(len(_COMPARED)), _COMPARED.items(), strict=True)
    ):
        text = recall(name, default)
        column.text_input(
            f"Salt {place + 2}", placeholder="Another salt", label_visibility="collapsed", **bound(name, text)
        )
        if isinstance(reading := read_typed(text), Salt):
            salts.append(reading)
        elif text.strip():
            with column:
                show_error(reading)
    profiles = [found, *(salt_profile(salt, found.conditions) for salt in salts[1:])]
    st.html(side_by_side(profiles, units))
    table_download(lambda: profiles_table(profiles, units), "side_by_side")


def opinions_panel(found: Profile, units: Units) -> None:
    from .second_opinions import second_opinions_panel  # loads the papers' models, so only on request

    second_opinions_panel(found.salt, found.conditions)


def _cards(neighbours: list[Neighbour], units: Units, kind: str, remark: Callable[[Neighbour], str]) -> None:
    for place, (column, each) in enumerate(zip(st.columns(5), neighbours, strict=False)):
        with column.container(border=True, height="stretch", gap="xsmall"):
            label, name = escape(salt_label(each.salt)), escape(salt_name(each.salt) or "")
            st.html(
                f'<div class="card" title="{name}">{markup.salt_picture(each.salt, 230, 100)}'
                f'<b class="label">{label}</b><span class="quiet">{remark(each)}</span>'
                f"{markup.summary(each.finding, units)}</div>"
            )
            with st.container(horizontal=True, height="stretch", vertical_alignment="bottom"):
                for verb, action in (("Open", choose_salt), ("Compare", _compare)):
                    st.button(
                        verb, key=f"{verb}_{kind}_{place}", on_click=action, args=(each.salt,), size="small"
                    )


def _compare(salt: Salt) -> None:
    """Into the first free box, or else the last."""
    texts, label = {name: recall(name, default) for name, default in _COMPARED.items()}, salt_text(salt)
    if label not in texts.values():
        keep(next((name for name, text in texts.items() if not text.strip()), list(texts)[-1]), label)
    st.session_state["tab"] = COMPARE_TAB


def _change(now: Finding, then: Finding, units: Units) -> str:
    if not now.applies:
        return ""
    if now.entry.logarithmic:
        ratio = then.value / now.value
        return f"{number(max(ratio, 1 / ratio), digits=2)} times {'higher' if ratio > 1 else 'lower'}"
    step = number(abs(then.value - now.value), now.entry.decimals, digits=2)
    return f"{step} {units.unit(now.entry)} {'higher' if then.value > now.value else 'lower'}"


def _download(neighbours: list[Neighbour], found: Profile, units: Units, stem: str) -> None:
    labelled = [(salt_label(each.salt), each.finding) for each in neighbours]
    similarities = [each.similarity for each in neighbours]
    table_download(
        lambda: findings_table(labelled, found.conditions, units).assign(Similarity=similarities), stem
    )
