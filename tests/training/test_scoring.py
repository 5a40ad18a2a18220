import json
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest

from core.analysis.evaluate import evaluate, scores
from core.analysis.splits import HEADLINE, SPLITS
from core.data.measurements import cleaned
from core.features.library import library
from core.features.pairs import Pairs
from core.models.dataset import with_compounds
from core.models.storage import EVALUATION
from core.paths import TRAINED_MODELS
from core.properties import CONDITIONS, PROPERTIES
from core.training import network, rebuild
from core.training.folds import property_folds, salt_folds
from core.training.recipes import RECIPES
from core.training.scoring import held_out_predictions, scorable

EVERY_SPLIT = pytest.mark.parametrize(
    ("split", "held_out"),
    [
        ("unseen salts", "compound"),
        ("unseen cations", "cation"),
        ("unseen anions", "anion"),
        ("unseen cation clusters", "cation"),
        ("other compilations", "compound"),
    ],
)


@pytest.fixture(scope="module")
def rows():
    rng = np.random.default_rng(0)
    ions = {side: rng.choice(library(side).smiles[::40], 600) for side in ("cation", "anion")}
    return with_compounds(pd.DataFrame(ions | {"value": 1.0, "source": rng.choice(["a", "a", "b"], 600)}))


@EVERY_SPLIT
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


@pytest.fixture(scope="module")
def two_tables(rows):
    """Made-up transitions of overlapping salts."""
    defaults = {column: condition.default for column, condition in CONDITIONS.items()}
    table = rows.assign(value=200.0 + rows["cation"].str.len(), series="one", dropped="", **defaults)
    return {"glass_transition": table[:150], "decomposition": table[75:].reset_index(drop=True)}


@EVERY_SPLIT
def test_the_network_never_meets_what_is_held_out_in_any_property(two_tables, split, held_out, monkeypatch):
    def predicting_leaks(recipe, data, seen):
        def predict_rows(test):
            return pd.DataFrame({"predicted": test[held_out].isin(seen[held_out]), "taught": len(seen)})

        return SimpleNamespace(model=SimpleNamespace(predict_rows=predict_rows))

    monkeypatch.setattr(network, "fit_network_apart", lambda given: dict.fromkeys(given, pd.concat(given)))
    monkeypatch.setattr(network, "fit_law", predicting_leaks)
    monkeypatch.setattr("core.training.scoring.rdkit_descriptors", lambda _: None)
    monkeypatch.setattr("core.training.scoring.evaluate", lambda *_: {"predicted": np.nan})
    own = two_tables["glass_transition"]
    folds = {split: property_folds(own, salt_folds(two_tables.values()))[split]}
    found = held_out_predictions(network.Trainer(two_tables), RECIPES["glass_transition"], own, folds, int)[
        split
    ]
    assert (found["taught"] > len(own)).all()
    assert not found["predicted"].any()


def test_a_network_fitted_in_its_own_process_comes_back_able_to_predict(two_tables):
    pytest.importorskip("torch")
    tables = {key: table[:40] for key, table in two_tables.items()}
    for key, regressor in network.fit_network_apart(tables, steps=100).items():
        pairs = Pairs.listed(tables[key]["cation"], tables[key]["anion"])
        assert (
            np.abs(regressor.predict(pairs) - tables[key]["value"]).mean() < 0.15 * tables[key]["value"].std()
        )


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
    rows = scorable(PROPERTIES[key], cleaned(key))
    trainer = network.Trainer({key: rows[rows["dropped"] == ""]})
    rebuild.rebuild_property(trainer, RECIPES[key], rows, {HEADLINE: salt_folds([rows])[HEADLINE]})
    fresh, shipped = (
        json.loads((root / key / EVALUATION).read_bytes())["splits"][HEADLINE]
        for root in (tmp_path, TRAINED_MODELS)
    )
    assert fresh["rows"] == shipped["rows"]
    for model in ("model", "baseline"):
        assert fresh[model]["mae"] == pytest.approx(shipped[model]["mae"], rel=0.01)
