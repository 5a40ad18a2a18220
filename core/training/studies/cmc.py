"""CMC of sodium anionic surfactants: ERM, then a linear model, boosting and genetic programming."""

from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import numpy as np
import pandas as pd
from rdkit import Chem

from ...analysis.fitting.validations import by_row, compound_folds, held_out_scores
from ...analysis.splits import FOLDS, hashed
from ...analysis.studies import Score, Study
from ...data.measurements import measurements
from ...features.pairs import Pairs
from ...features.tabular.sets import Inputs
from ...learners.tabular.forest import Forest
from ...models.dataset import with_compounds
from ...models.tabular import TabularModel, TabularRecipe
from ..recipes import RECIPES
from . import cmc_plots, linear_checks

_CONDITIONS = ("temperature_K", "salinity_M")
_SULFONATE = "S(=O)(=O)[O-]"
# The heads of the paper's five families: sulfates with up to four oxyethylene units, alkane and
# benzene sulfonates, and sulfosuccinates.
_HEADS = [
    Chem.MolFromSmarts(smarts + _SULFONATE)
    for smarts in (*(f"{'O[CH2][CH2]' * n}O" for n in range(5)), "", "c1ccccc1", "OC(=O)[CH2][CH](C(=O)O)")
]
_ALKYL = Chem.MolFromSmarts("[CX4;!R]")
PUBLISHED_RMSD, PUBLISHED_TREES, DESCRIPTORS = 0.05203, 2736, 5
_SETTINGS: dict[str, dict[str, float]] = {
    "sgb": {"trees": 3000, "rate": 0.09, "depth": 5},
    "genetic": {"population": 180, "generations": 180},
    "linear": {},
}
_METHODS = {"sgb": "Stochastic gradient boosting", "genetic": "Genetic programming", "linear": "Linear"}
_TENTHS = 5


def surfactants() -> pd.DataFrame:
    """Sodium salts of the paper's families, with a tail of six carbons. `value` is log10(CMC / mM)."""
    rows = measurements("cmc").query("cation == '[Na+]'")
    tailed = Pairs.listed(rows["cation"], rows["anion"]).amphiphilic
    rows = with_compounds(rows[rows["anion"].map(in_the_papers_families) & tailed])
    return rows.assign(value=np.log10(rows["value"]))


def in_the_papers_families(anion: str) -> bool:
    """One of their heads, and nothing else but alkyl chains."""
    mol = Chem.MolFromSmiles(anion)
    others = set(range(mol.GetNumAtoms())).difference(*mol.GetSubstructMatches(_ALKYL))
    return any(others <= set(match) for head in _HEADS for match in mol.GetSubstructMatches(head))


@dataclass(frozen=True)
class Trial:
    """The three models, fitted on the training side of one split."""

    training: pd.DataFrame
    test: pd.DataFrame
    models: dict[str, TabularModel]

    @classmethod
    def of(cls, recipe: TabularRecipe, rows: pd.DataFrame, tested: np.ndarray) -> "Trial":
        data = recipe.selected(rows[~tested])
        models = {
            key: replace(recipe, learner=key, settings=own).fit_selected(data)
            for key, own in _SETTINGS.items()
        }
        return cls(rows[~tested], rows[tested], models)

    def predicted(self, rows: pd.DataFrame, trees: int) -> pd.DataFrame:
        """With a column for each method."""
        models = self.models | {"sgb": first_trees(self.models["sgb"], trees)}
        columns = {key: model.predict_rows(rows)["predicted"] for key, model in models.items()}
        return rows.assign(**columns)

    @cached_property
    def best_trees(self) -> int:
        """As in the paper, the test rows choose."""
        return int(cmc_plots.error_by_trees(self.models["sgb"], self.test).idxmin())

    def product(self) -> pd.Series:
        model = RECIPES["cmc"].fit(self.training.assign(value=10 ** self.training["value"]))
        return np.log10(model.predict_rows(self.test.assign(value=10 ** self.test["value"]))["predicted"])


def first_trees(model: TabularModel, count: int) -> TabularModel:
    assert isinstance(model.predictor, Forest)
    return replace(model, predictor=replace(model.predictor, roots=model.predictor.roots[:count]))


def run(folder: Path) -> Study:
    rows = surfactants()
    inputs = Inputs(("mordred", "3d"), ("anion",), _CONDITIONS)
    recipe = TabularRecipe(
        inputs, "linear", selector="erm", selector_settings={"count": DESCRIPTORS}, by_compound=False
    )
    tenths, folds = compound_folds(by_row(rows), 10), hashed(rows["compound"])
    trials = [Trial.of(recipe, rows, tenths == tenth) for tenth in range(_TENTHS)]
    tested = [by_row(t.predicted(t.test, t.best_trees).assign(product=t.product())) for t in trials]
    each = pd.DataFrame(
        {key: [held_out_scores(t, False, key)["rmse"] for t in tested] for key in (*_METHODS, "product")}
    )
    others = [Trial.of(replace(recipe, by_compound=True), rows, folds == fold) for fold in range(FOLDS)]
    unseen = pd.concat(t.predicted(t.test, PUBLISHED_TREES).assign(product=t.product()) for t in others)
    ours, new = each.mean(), {key: held_out_scores(unseen, False, key)["rmse"] for key in each}
    unpeeked = np.mean(
        [held_out_scores(by_row(t.predicted(t.test, PUBLISHED_TREES)), False, "sgb")["rmse"] for t in trials]
    )

    first = trials[0]
    everything = first.predicted(rows, first.best_trees)
    misses = everything[list(_METHODS)].sub(rows["value"], axis=0).abs().rename(columns=_METHODS)
    boosted, rmsd = _METHODS["sgb"], "RMSD of log₁₀ CMC"
    checks = linear_checks.run(first.models["linear"], first.training, first.test, rows)
    scores = (
        Score(boosted, rmsd, PUBLISHED_RMSD, ours["sgb"], new["sgb"], ours["product"], new["product"]),
        Score(boosted, f"{rmsd}, {PUBLISHED_TREES:,} trees fixed beforehand", ours=float(unpeeked)),
        *(
            Score(_METHODS[k], rmsd, None, ours[k], new[k], ours["product"], new["product"])
            for k in ("genetic", "linear")
        ),
        Score(
            boosted,
            "Rows within 0.01, training rows included (%)",
            82.2,
            100 * (misses[boosted] < 0.01).mean(),
        ),
        Score(
            boosted, "Rows within 0.1, training rows included (%)", 99.2, 100 * (misses[boosted] < 0.1).mean()
        ),
        *checks.scores,
    )
    strangers = pd.concat(t.test[~t.test["compound"].isin(t.training["compound"])] for t in trials).index
    pooled = pd.concat(tested)
    known, unknown = (
        held_out_scores(by_row(p), False, "sgb")["rmse"]
        for p in (pooled.drop(strangers), pooled.loc[strangers])
    )
    states = rows.groupby(["anion", *_CONDITIONS])["value"]
    repeats = (rows["value"] - states.transform("mean")) ** 2
    noise = np.sqrt(repeats.sum() / (len(rows) - states.ngroups))
    return Study(
        title="CMC",
        paper="Estimates the critical micelle concentration of sodium anionic surfactants in brine from five "
        "descriptors, temperature, salinity and pH.",
        finding=f"Boosting {'meets' if ours['sgb'] <= PUBLISHED_RMSD else 'misses'} the published RMSD of "
        f"{PUBLISHED_RMSD:.3f}, with {ours['sgb']:.3f}. For a surfactant that it never saw, its RMSD is "
        f"{new['sgb']:.2f}, a factor of {10 ** new['sgb']:.1f} in CMC; IL Screen's own model gives "
        f"{new['product']:.2f}.",
        data=f"The paper has 488 rows of 111 surfactants, which are not available. We have {len(rows)} rows "
        f"of {rows['anion'].nunique()} surfactants from its five families, {(rows['salinity_M'] > 0).sum()} "
        "of them with added salt, and no pH.",
        protocol="A random tenth of the rows is tested, and also chooses the number of trees. Ours is the "
        f"mean of {_TENTHS} such tenths, which for boosting run from {each['sgb'].min():.3f} to "
        f"{each['sgb'].max():.3f}.",
        unseen="Five folds by surfactant, with the descriptors chosen anew in each. Each surfactant weighs "
        "the same.",
        scores=scores,
        choices=(
            "Dragon's descriptors are not open. ERM chooses five from Mordred's and RDKit's 3D ones, which "
            "hold the paper's CIC2 and G3s but not its EEig12x, Lop or BEHp2.",
            "Boosting has the paper's learning rate of 0.09. We chose a depth of 5, half of the rows for "
            "each tree, and at most 3,000 trees.",
            "Genetic programming has the paper's operators, 180 individuals and 180 generations. We chose at "
            "most 8 genes of depth 4, and refuse any gene with a pole near the training range.",
            "The checks of the linear model keep its descriptors fixed, as the paper does, and use the first "
            "tenth. Leave-N-out takes a tenth of the rows at a time, three times over.",
            "Our copy of the paper lacks its tables, so its linear and genetic models have no published "
            "figure here.",
            "IL Screen's own model is refitted on the same training rows, without its other surfactants.",
        ),
        misses=(
            f"Repeated measurements of one surfactant in one state scatter by {noise:.3f} in our table, so "
            "no model could score much below that on it. The same scatter keeps rows from lying within "
            "0.01.",
            f"Some of our surfactants have a single row, so {len(strangers) / len(pooled):.0%} of the "
            f"tested rows are of a surfactant with none in training. Boosting's RMSD is {unknown:.2f} on "
            f"those and {known:.3f} on the rest.",
        ),
        plots=(
            *cmc_plots.parities(everything, tenths == 0, unseen),
            cmc_plots.by_descriptor_count(recipe, first.training),
            checks.cloud,
            *cmc_plots.boosting(recipe, first.models["sgb"], first.training, first.test),
            cmc_plots.cumulative(misses),
        ),
        equations=tuple(
            (f"{_METHODS[key]}: log₁₀(CMC / mM)", first.models[key].equation) for key in ("linear", "genetic")
        ),
    )
