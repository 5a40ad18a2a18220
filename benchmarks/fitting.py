"""Train on my table: time and error of the default fit, beside a plain random forest on RDKit descriptors.

Both are scored on the same five folds of 200 salts drawn from the measurements.
Run: python -m benchmarks.fitting
"""

import time
from dataclasses import dataclass

import pandas as pd
from sklearn.ensemble import RandomForestRegressor
from threadpoolctl import threadpool_limits

from core.analysis.evaluate import evaluate
from core.analysis.fitting.fit import Fit, fit_table
from core.analysis.fitting.layout import Layout
from core.analysis.fitting.model_file import model_bytes, open_user_model
from core.analysis.fitting.validations import held_out_scores
from core.chem.ion import Ion
from core.chem.salt import Salt
from core.data.measurements import measurements
from core.features.rdkit_descriptors import rdkit_descriptors
from core.models.dataset import with_compounds
from core.properties import PROPERTIES, Property, T

COMPOUNDS, ROWS_EACH = 200, 5


@dataclass(frozen=True)
class PlainForest:
    """scikit-learn's defaults."""

    entry: Property
    inputs: pd.DataFrame
    forest: RandomForestRegressor | None = None

    def fit(self, rows: pd.DataFrame) -> "PlainForest":
        forest = RandomForestRegressor(random_state=0)
        forest.fit(self.inputs.loc[rows.index].to_numpy(), self.entry.scored(rows["value"]))
        return PlainForest(self.entry, self.inputs, forest)

    def predict_rows(self, rows: pd.DataFrame) -> pd.DataFrame:
        assert self.forest
        scored = self.forest.predict(self.inputs.loc[rows.index].to_numpy())
        return pd.DataFrame({"predicted": 10**scored if self.entry.logarithmic else scored}, rows.index)


def sample(key: str) -> pd.DataFrame:
    rows = with_compounds(measurements(key).query("pressure_MPa < 0.2")).sample(frac=1, random_state=0)
    chosen = rows["compound"].drop_duplicates().sort_values().sample(COMPOUNDS, random_state=0)
    rows = rows[rows["compound"].isin(chosen)].groupby("compound").head(ROWS_EACH).reset_index(drop=True)
    salts = [Salt(Ion(cation), Ion(anion)).smiles for cation, anion in rows[["cation", "anion"]].to_numpy()]
    return rows.assign(salt=salts)


def baseline(entry: Property, rows: pd.DataFrame, fit: Fit) -> dict[str, float]:
    ions = rdkit_descriptors([*rows["cation"], *rows["anion"]]).fillna(0).clip(-1e9, 1e9)
    inputs = pd.concat(
        [*(ions.loc[rows[side]].set_axis(rows.index) for side in ("cation", "anion")), rows[T]], axis=1
    )
    tested = evaluate(PlainForest(entry, inputs), rows, fit.rows["fold"].to_numpy(int))
    return held_out_scores(tested, fit.model.model.logarithmic)


def main() -> None:
    for key in ("melting_point", "viscosity", "density"):
        entry, rows = PROPERTIES[key], sample(key)
        started = time.perf_counter()
        fit = fit_table(rows, Layout("value", ("salt",), (T,) if entry.conditions else ()))
        fitted = time.perf_counter()
        plain = baseline(entry, rows, fit)
        compared = time.perf_counter()
        saved = model_bytes(fit.model)
        open_user_model(saved).predict(rows)
        print(f"{entry.name}: {COMPOUNDS} salts, {len(rows)} rows")
        for name, scores, seconds in (
            (
                f"default fit ({fit.model.model.learner}), validated and explained",
                fit.model.summary,
                fitted - started,
            ),
            ("baseline: random forest, five folds only", plain, compared - fitted),
        ):
            print(f"  {name:58} Q² {scores['q2']:.3f}  MAE {scores['mae']:.3g}  {seconds:.1f} s")
        print(
            f"  saved ({len(saved) / 1000:.0f} kB), opened and predicted: "
            f"{time.perf_counter() - compared:.1f} s"
        )


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
