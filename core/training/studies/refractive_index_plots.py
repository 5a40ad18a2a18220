"""The refractive-index paper's plots, and the figures that it reads from them."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from ...analysis.explain.inputs import Explainable, Target
from ...analysis.explain.reliance import correlations
from ...analysis.explain.trust import LEVERED, RESIDUAL_LIMIT, SUSPECT, VALID, InputSpace, williams_tables
from ...analysis.studies import Plot, Score, Series
from ...chem.families import family
from ...chem.ion import Ion
from ...models.tabular import TabularModel
from ...properties import CONDITIONS, PROPERTIES, WAVELENGTH, T
from .salt_rows import points

_MODEL, _INDEX = "CatBoost", "Refractive index"
_ANIONS = {"BF₄": "F[B-](F)(F)F", "PF₆": "F[P-](F)(F)(F)(F)F", "OTf": "O=S(=O)([O-])C(F)(F)F"}
_LEADING = 15


def explained(
    model: TabularModel, predictions: Mapping[str, pd.DataFrame]
) -> tuple[list[Score], tuple[Plot, ...]]:
    """`predictions` has every row for each learner, and `model` is CatBoost."""
    relative = {label: 100 * (1 - rows["predicted"] / rows["value"]) for label, rows in predictions.items()}
    matrix = model.matrix(predictions[_MODEL])
    target = Target.of(PROPERTIES["refractive_index"])
    ranked = correlations(Explainable(target, model.predict_matrix, matrix)).set_index("input")
    space = InputSpace.fit(matrix)
    rows = predictions[_MODEL].join(space.place(matrix)).assign(relative=relative[_MODEL])
    williams = williams_tables(rows, False, space.limits)["williams"]
    shares = 100 * williams["status"].value_counts(normalize=True)
    lines = [
        Score(_MODEL, "Relevancy factor of -F", -0.75, ranked["relevancy"]["-F"]),
        Score(_MODEL, "Relevancy factor of >C<", -0.47, ranked["relevancy"][">C<"]),
        Score(_MODEL, "Rank of -F by relevancy", 1, ranked.index.get_loc("-F") + 1),
        Score(
            _MODEL, "Error that 90% of the rows stay under (%)", 0.13, rows["relative"].abs().quantile(0.9)
        ),
        Score(_MODEL, "Valid rows in the Williams plot (%)", 94, shares[VALID]),
        Score(_MODEL, "Rows of high leverage (%)", 4.5, shares.get(LEVERED, 0)),
        Score(_MODEL, "Suspect rows (%)", 1.5, shares.get(SUSPECT, 0)),
    ]
    percent, leading = np.arange(30, 100), ranked[:_LEADING]
    plots = (
        Plot("Cross plot", "CatBoost's predictions lie on the diagonal where they are right.",
             "Measured refractive index", "Predicted", _both(rows, "predicted"), diagonal=True),
        Plot("Relative error", "CatBoost's errors across the range of the index.",
             "Measured refractive index", "Relative error (%)", _both(rows, "relative"), y_marks=(0,)),
        Plot("Cumulative error", "Over all rows, the better learner is the one further to the left.",
             "Absolute relative error (%)", "Rows within it (%)",
             tuple(Series(label, "line", np.percentile(errors.abs(), percent), percent)
                   for label, errors in relative.items()), log_x=True),
        Plot("Relevancy", "The inputs that correlate most with CatBoost's answer; negative ones lower it.",
             "Correlation with the prediction", "",
             (Series("Relevancy factor", "bars", leading.index, leading["relevancy"]),
              Series("Kendall's τ", "bars", leading.index, leading["tau"]))),
        Plot("Williams plot", "Rows between the level lines and left of the upright one are valid.",
             "Leverage", "Standardised residual",
             tuple(points(status, own["leverage"], own["residual"])
                   for status, own in williams.groupby("status")),
             log_x=True, x_marks=(space.limits.leverage,), y_marks=(-RESIDUAL_LIMIT, RESIDUAL_LIMIT)),
        *(_by_family(rows, side) for side in ("cation", "anion")),
        _trend(model, "Chain length", "[Cₙmim] salts at 298.15 K and 589.3 nm, as CatBoost predicts them.",
               "Carbons in the chain", "carbons", np.arange(2, 13)),
        _trend(model, "Temperature", "[C₄mim] salts: trees draw a staircase where the liquid has a line.",
               "Temperature (K)", T, np.arange(283, 354)),
        _trend(model, "Wavelength", "[C₄mim] salts: trees know only the few wavelengths that were measured.",
               "Wavelength (nm)", WAVELENGTH, np.arange(430, 825, 5)),
    )  # fmt: skip
    return lines, plots


def _both(rows: pd.DataFrame, column: str) -> tuple[Series, ...]:
    parts = {"Training": rows[~rows["tested"]], "Test": rows[rows["tested"]]}
    return tuple(points(name, part["value"], part[column]) for name, part in parts.items())


def _by_family(rows: pd.DataFrame, side: str) -> Plot:
    families = rows[side].map({smiles: family(Ion(smiles)) for smiles in rows[side].unique()})
    errors = rows["relative"].abs().groupby(families).mean().sort_values(ascending=False)
    bars = Series(_MODEL, "bars", errors.index, errors)
    return Plot(f"Error by {side} family", "CatBoost's mean error over all rows.", "AAPRE (%)", "", (bars,))


def _trend(model: TabularModel, title: str, caption: str, axis: str, column: str, grid: np.ndarray) -> Plot:
    rows = pd.DataFrame({"carbons": 4, **{c: CONDITIONS[c].default for c in (T, WAVELENGTH)}, column: grid})
    cations = pd.Series(["C" * carbons + "n1cc[n+](C)c1" for carbons in rows["carbons"]])
    curves = (
        Series(name, "line", grid, model.predict_rows(rows.assign(salt=cations + "." + anion))["predicted"])
        for name, anion in _ANIONS.items()
    )
    return Plot(title, caption, axis, _INDEX, tuple(curves))
