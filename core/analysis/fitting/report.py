"""What a fit found, as tables and words for the page and the terminal, and as report.json."""

import json
from dataclasses import asdict
from typing import Any

import pandas as pd

from ...learners.tabular.catalogue import LEARNERS
from ...quoting import quoted
from .contest import MEMBER
from .fit import Fit
from .layout import listed
from .plan import VALIDATIONS

_TITLES = {"q2": "Q²", "rmse": "RMSE", "mae": "MAE"}
# The usual bars of QSPR practice.
_USEFUL_Q2, _GOOD_Q2, _CHANCE_Q2 = 0.5, 0.8, 0.2
_FEW_COMPOUNDS = 30


def leaderboard_table(fit: Fit) -> pd.DataFrame:
    labels = {key + end: learner.label + end for key, learner in LEARNERS.items() for end in ("", MEMBER)}
    return fit.leaderboard.rename(index=labels, columns=_TITLES).reset_index(names="Learner")


def validation_table(fit: Fit) -> pd.DataFrame:
    """Means over the runs, with the standard deviation of Q²."""
    return pd.DataFrame(
        {"Validation": title, "Runs": len(runs), "Q²": runs["q2"].mean(), "± Q²": runs["q2"].std()}
        | {"RMSE": runs["rmse"].mean(), "MAE": runs["mae"].mean()}
        for title, runs in fit.validations.items()
    )


def row_table(fit: Fit) -> pd.DataFrame:
    """Each row's prediction from a model that never saw its compound, or why it was left out."""
    rows = fit.rows
    folds = rows["fold"].map(lambda fold: "external" if fold < 0 else f"{fold + 1:.0f}", na_action="ignore")
    columns = {"row": rows.index + 1, "compound": rows["label"], "measured": rows["value"]}
    return pd.DataFrame(
        columns | {"predicted_unseen": rows["predicted"], "fold": folds, "problem": rows["problem"]}
    )


def verdict(q2: float) -> str:
    if q2 >= _GOOD_Q2:
        return "It predicts new compounds well"
    if q2 >= _USEFUL_Q2:
        return "It is a rough guide to new compounds"
    return (
        "It is too weak to rely on for new compounds"
        if q2 >= _CHANCE_Q2
        else "It cannot predict new compounds"
    )


def remarks(fit: Fit) -> list[str]:
    """What she should know before she trusts the score."""
    layout, summary, found = fit.model.reading.layout, fit.model.summary, []
    if len(problems := fit.rows.loc[fit.rows["problem"] != "", "problem"]):
        found.append(
            f"{len(problems):,} of {len(fit.rows):,} rows were left out. "
            f"Row {problems.index[0] + 1}: {problems.iloc[0]}"
        )
    if fit.model.model.logarithmic:
        found.append(f"It learns log₁₀ of {quoted(layout.target)}, so Q², RMSE and MAE are of that.")
    if not (layout.structures or layout.group):
        found.append(
            "Rows count as one compound where all their descriptors agree. If a descriptor is really a "
            "condition, name it as one, or the score will be too good."
        )
    inputs, target = fit.explainable.inputs, fit.explainable.target
    own = inputs[[name for name in inputs if name.strip() in layout.inputs and inputs[name].nunique() > 1]]
    alike = own.rank().corrwith(
        pd.Series(target.scored(fit.rows["value"][inputs.index]), inputs.index).rank()
    )
    if copies := list(alike.index[alike.abs() > 0.9999]):
        found.append(f"{listed(copies)} ranks the rows just as the target does. Is it a copy of it?")
    shuffled = fit.validations.get(VALIDATIONS["y-randomisation"])
    if shuffled is not None and shuffled["q2"].mean() > _CHANCE_Q2:
        found.append("Shuffled values also score well, so the fit may be chance.")
    if summary["compounds"] < _FEW_COMPOUNDS:
        found.append(f"With {summary['compounds']:.0f} compounds, the scores themselves are uncertain.")
    return found


def report_json(fit: Fit) -> str:
    model = fit.model.model
    report: dict[str, Any] = {
        **fit.model.summary,
        "split": "five folds by compound; a fold has no say in its learner, descriptors or settings",
        "scale": "log10" if model.logarithmic else "linear",
        "learner": model.learner,
        "settings": dict(model.settings),
        "descriptors": list(model.columns.names),
        "equation": model.equation or None,
        "interval_half_width": fit.model.half_width,
        "leaderboard": fit.leaderboard.reset_index(names="learner").to_dict("records"),
        "validations": {
            title: {**runs.mean(), "runs": runs.to_dict("records")} for title, runs in fit.validations.items()
        },
        "rows_left_out": int((fit.rows["problem"] != "").sum()),
        "remarks": remarks(fit),
        "columns": asdict(fit.model.reading.layout),
        "plan": asdict(fit.plan),
        "versions": dict(fit.model.versions),
    }
    # JSON has no NaN, and an undefined score is null.
    plain = json.loads(json.dumps(report), parse_constant=lambda name: None)
    return json.dumps(plain, indent=2, ensure_ascii=False) + "\n"
