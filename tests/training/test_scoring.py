import json

import numpy as np
import pandas as pd
import pytest

from core.analysis.evaluate import evaluate, scores
from core.analysis.splits import HEADLINE, SPLITS
from core.features.library import library
from core.models.dataset import with_compounds
from core.models.storage import EVALUATION
from core.paths import TRAINED_MODELS
from core.training import rebuild
from core.training.recipes import RECIPES


@pytest.fixture(scope="module")
def rows():
    rng = np.random.default_rng(0)
    ions = {side: rng.choice(library(side).smiles[::40], 600) for side in ("cation", "anion")}
    return with_compounds(pd.DataFrame(ions | {"value": 1.0, "source": rng.choice(["a", "a", "b"], 600)}))


@pytest.mark.parametrize(
    ("split", "held_out"),
    [
        ("unseen salts", "compound"),
        ("unseen cations", "cation"),
        ("unseen anions", "anion"),
        ("unseen cation clusters", "cation"),
        ("other compilations", "compound"),
    ],
)
def test_what_a_split_holds_out_is_never_on_both_sides(rows, split, held_out):
    folds = pd.Series(SPLITS[split](rows))
    assert folds.nunique() > 1
    assert (folds.groupby(rows[held_out]).nunique() == 1).all()


def test_a_salt_has_the_same_fold_in_any_table(rows):
    assert (SPLITS[HEADLINE](rows)[::-3] == SPLITS[HEADLINE](rows.iloc[::-3])).all()


def test_neither_test_salts_nor_dropped_rows_are_trained_on(rows):
    class Memory:
        def __init__(self, seen=None):
            self.seen = seen

        def fit(self, training):
            return Memory(training)

        def predict_rows(self, test):
            leaked = test["compound"].isin(self.seen["compound"]) | (self.seen["dropped"] != "").any()
            return pd.DataFrame({"predicted": leaked})

    marked = rows.assign(dropped=np.where(rows.index % 9, "", "unit slip"))
    held_out = evaluate(Memory(), marked, SPLITS[HEADLINE](marked))
    assert len(held_out) == len(rows)
    assert not held_out["predicted"].any()


def test_errors_are_averaged_within_each_salt_first():
    table = pd.DataFrame(
        {"compound": list("aaab"), "value": [1, 10, 100, 10], "predicted": [10, 100, 1000, 10]}
    )
    assert scores(table, logarithmic=True)["mae"] == pytest.approx(0.5)


@pytest.mark.measurements
def test_training_again_gives_the_shipped_scores(tmp_path, monkeypatch):
    key = "thermal_conductivity"
    monkeypatch.setattr(rebuild, "TRAINED_MODELS", tmp_path)
    monkeypatch.setattr(rebuild, "write_diagnostics", lambda *_: None)
    for name in set(SPLITS) - {HEADLINE}:
        monkeypatch.delitem(SPLITS, name)
    rebuild.rebuild_property(RECIPES[key])
    fresh, shipped = (
        json.loads((root / key / EVALUATION).read_bytes())["splits"][HEADLINE]
        for root in (tmp_path, TRAINED_MODELS)
    )
    assert fresh["rows"] == shipped["rows"]
    for model in ("model", "baseline"):
        assert fresh[model]["mae"] == pytest.approx(shipped[model]["mae"], rel=0.01)
