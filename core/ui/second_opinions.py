"""The papers' models beside the product's, for one salt. Call it only when she asks: it loads them."""

import pandas as pd
import streamlit as st

from ..analysis.estimates import Estimates
from ..analysis.second_opinions import Opinion, SecondOpinions
from ..chem.salt import Salt
from ..figures.numbers import Units, number
from ..properties import CONDITIONS, PROPERTIES, Conditions
from .memory import remembered
from .messages import plain_errors
from .profile import salt_estimates
from .shell import current_units


def second_opinions_panel(salt: Salt, conditions: Conditions) -> None:
    with plain_errors():
        papers = remembered("second_opinions", salt, lambda: SecondOpinions(salt), room=1)
        estimates = salt_estimates(salt)
        with st.spinner("Asking the papers' models"):
            rows = [_row(each, estimates, conditions, current_units()) for each in papers.at(conditions)]
        table = pd.DataFrame(rows)
        st.dataframe(table.loc[:, (table != "").any()], hide_index=True)
        st.caption(
            "Published methods, retrained as the Studies page describes. The typical error is the mean on "
            "salts that the method never saw, among salts like those of its paper."
        )


def _row(opinion: Opinion, estimates: Estimates, conditions: Conditions, units: Units) -> dict[str, str]:
    entry, record = PROPERTIES[opinion.key], opinion.record
    ours = estimates.at(entry.key, conditions)
    low, high = (end.item() for end in ours.interval)
    error = number(opinion.error, digits=2)
    return {
        "Property": units.title(entry),
        "Model": opinion.model,
        "Its answer": units.number(entry, opinion.value),
        "Its typical error": f"× {10**opinion.error:.1f}" if entry.logarithmic else f"± {error}",
        "IL Screen (90% interval)": (
            f"{units.number(entry, ours.value.item())} ({units.interval(entry, low, high)})"
        ),
        "Against that interval": "below"
        if opinion.value < low
        else "above"
        if opinion.value > high
        else "within",
        "Trained on": f"{record.salts:,} salts",
        "Caution": "; ".join(_cautions(opinion, units)),
    }


def _cautions(opinion: Opinion, units: Units) -> list[str]:
    cautions = [f"never saw {', '.join(opinion.unseen_elements)}"] if opinion.unseen_elements else []
    for column in opinion.beyond:
        condition, (low, high) = CONDITIONS[column], opinion.record.ranges[column]
        cautions.append(f"saw only {units.number(condition, low)} to {units.quantity(condition, high)}")
    return cautions
