"""The trade-off between two properties."""

import numpy as np
import streamlit as st

from ...analysis.screening.judging import Outcome
from ...analysis.screening.tradeoff import Aim, tradeoff
from ...figures.numbers import Units
from ...figures.tradeoff import tradeoff_figure
from ...properties import PROPERTIES
from ..address import bound
from ..choices import recalled_choice
from ..plots import show_plot
from .candidates import candidate_list
from .progress import progress_bar

_AIMS = {f"{side}_{key}": Aim(key, side == "high") for key in PROPERTIES for side in ("low", "high")}
_DEFAULTS = {"across": "low_viscosity", "up": "high_decomposition"}
_MOST_LISTED = 40


def recalled_aims() -> dict[str, str]:
    return {axis: recalled_choice(axis, _AIMS, default) for axis, default in _DEFAULTS.items()}


def aimed_keys() -> list[str]:
    return [_AIMS[name].key for name in recalled_aims().values()]


def tradeoff_view(outcome: Outcome, units: Units) -> None:
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        across, up = (
            _AIMS[
                st.selectbox(
                    axis.capitalize(),
                    _AIMS,
                    format_func=_aim_label,
                    label_visibility="collapsed",
                    **bound(axis, name),
                )
            ]
            for axis, name in recalled_aims().items()
        )
    if across.key == up.key:
        st.info("Choose two different properties.")
        return
    with progress_bar(outcome.grid) as progress:
        points, total = tradeoff(outcome, (across, up), progress)
    if not total:
        st.info("No salt that passes is inside the domain of both these models.")
        return
    drawn = f"{total:,}" if len(points) == total else f"a sample of {len(points):,} from {total:,}"
    event = show_plot(
        tradeoff_figure(points, (across, up), units),
        f"Nothing beats a salt on the front in both. Shown: {drawn}. Click a point to list it below.",
        points.drop(columns="cell"),
        "trade-off",
        on_select="rerun",
        selection_mode="points",
    )
    clicked = points["cell"].isin([point.get("customdata") for point in event.selection.points])
    cells = dict.fromkeys([*points["cell"][clicked], *points["cell"][points["on_front"]]])
    candidate_list(outcome, np.array(list(cells)[:_MOST_LISTED]), units, (across.key, up.key))


def _aim_label(name: str) -> str:
    return f"{PROPERTIES[_AIMS[name].key].name}: {'higher' if _AIMS[name].high else 'lower'} is better"
