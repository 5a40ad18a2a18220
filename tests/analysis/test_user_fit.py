"""All tables here are synthetic: their values come from formulas or from a random generator."""

import json
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from core.analysis.fitting.fit import fit_table
from core.analysis.fitting.layout import Layout, guess_layout, guess_structures, guess_target, numeric_columns
from core.analysis.fitting.plan import Plan
from core.analysis.fitting.report import remarks, report_json
from core.analysis.fitting.rows import training_rows
from core.analysis.fitting.structures import read_structures
from core.cli.main import main
from core.errors import InputError
from core.tables.read import read_table

QUICK = Plan(features=("counts",), learners=("ridge",), validations=())
ENDS = ("O", "N", "Cl", "C(=O)O", "C#N")


def molecules():
    table = pd.DataFrame(
        [
            ("C" * n + end, t, n + k + t / 20)
            for n in range(2, 12)
            for k, end in enumerate(ENDS)
            for t in (20, 60)
        ],
        columns=["smiles", "T (°C)", "y"],
    )
    return table, Layout("y", ("smiles",), ("T (°C)",))


def guessed(table):
    numeric = numeric_columns(table)
    return guess_layout(table, numeric, guess_target(numeric), guess_structures(table, numeric))


def test_a_random_target_with_repeated_compounds_gives_a_q2_near_zero(tmp_path):
    random, lines = np.random.default_rng(0), ["salt,temperature_K,y"]
    for n in range(1, 15):
        for anion, other in (("Cl", "[Cl-]"), ("Br", "[Br-]"), ("SCN", "S=C=[N-]"), ("OAc", "[O-]C(C)=O")):
            value = random.normal()
            spellings = (
                f"[C{n}mim][{anion}]",
                f"{other}.C[n+]1ccn({'C' * n})c1",
                f"{'C' * n}[n+]1ccn(C)c1.{other}",
            )
            lines += [f"{text},{290 + 10 * k},{value}" for k, text in enumerate(spellings)]
    (tmp_path / "table.csv").write_text("\n".join(lines))
    words = [
        "fit",
        f"{tmp_path}/table.csv",
        "--structure",
        "salt",
        "--target",
        "y",
        "--output",
        f"{tmp_path}/fit",
    ]
    assert main([*words, "--repeats", "1", "--validation", "bootstrap"]) == 0
    report = json.loads((tmp_path / "fit/report.json").read_text())
    assert (report["compounds"], report["rows"]) == (56, 168)
    assert len(report["leaderboard"]) == 4
    assert -0.25 < report["q2"] < 0.1
    assert pd.read_csv(tmp_path / "fit/predictions.csv")["predicted_unseen"].notna().all()


def test_a_real_signal_is_learned_with_every_validation_and_steady_progress():
    table, layout = molecules()
    shares = []
    plan = Plan(features=("counts",), learners=("knn", "ridge"), repeats=2)
    fit = fit_table(table, layout, plan, lambda done, step: shares.append(done))
    assert fit.model.summary["q2"] > 0.9
    assert fit.leaderboard.index[0] == fit.model.model.learner == "ridge"
    q2 = {title: runs["q2"].mean() for title, runs in fit.validations.items()}
    assert q2.pop("y-randomisation") < 0.2
    assert len(q2) == 5
    assert min(q2.values()) > 0.8
    assert {"shap", "permutation", "curves", "williams", "parity", "calibration"} <= set(
        fit.diagnostics.tables
    )
    assert shares == sorted(shares)
    assert shares[-2] > 0.9


def test_plots_name_rdkits_descriptors_in_words_and_hers_as_she_did():
    table, layout = molecules()
    table["TPSA"] = np.arange(len(table)) % 3
    plan = Plan(features=("rdkit",), learners=("ridge",), selector=None, validations=())
    fit = fit_table(table, replace(layout, descriptors=("TPSA",)), plan)
    assert {"lipophilicity (MolLogP)", "TPSA"} <= set(fit.diagnostics.tables["correlations"]["input"])
    assert "MolLogP" in fit.model.model.columns.names


def test_predictions_keep_her_rows_and_say_what_is_wrong_or_far():
    model = fit_table(*molecules(), QUICK).model
    smiles = ["OCCCC", "CC(C)CCCO", "not one", "CCCCO", "CCCCO", "CCCC[SiH3]"]
    table = pd.DataFrame(
        {"smiles": smiles, "T (°C)": [40, 40, 40, None, 300, 40], "problem": "hers"}, [9, 9, 3, 2, 1, 0]
    )
    result = model.predict(table)
    assert result.iloc[:, :3].equals(table)
    assert result["y_predicted"].iloc[0] == pytest.approx(6, abs=0.2)
    assert (result["y_low"] < result["y_high"]).tolist() == [True, True, False, False, True, True]
    assert result["y_domain"].iloc[[0, 2, 4, 5]].tolist() == ["in training data", "", "outside", "outside"]
    assert "is blank" in result.iloc[3, -1]
    with pytest.raises(InputError, match=r"no column “T \(°C\)”"):
        model.predict(table[["smiles"]])


def test_the_interval_covers_nine_in_ten_new_compounds():
    random = np.random.default_rng(0)
    table = pd.DataFrame(random.normal(size=(1300, 2)), columns=["a", "b"])
    table["y"] = 10 ** (table["a"] + random.normal(0, 0.2, len(table)))
    model = fit_table(table[:300], Layout("y", descriptors=("a", "b")), QUICK).model
    new = model.predict(table[300:])
    assert model.model.logarithmic
    assert new["y"].between(new["y_low"], new["y_high"]).mean() == pytest.approx(0.9, abs=0.04)


def test_marked_compounds_stay_out_of_all_training():
    table, layout = molecules()
    table["set"] = np.where(table.index < 9, "test", "train")  # the tenth row's compound is marked too
    layout = Layout("y", layout.structures, layout.conditions, external="set")
    fits = [
        fit_table(table.assign(y=table["y"] + shift * (table.index < 10)), layout, QUICK) for shift in (0, 50)
    ]
    assert fits[0].rows["predicted"].equals(fits[1].rows["predicted"])
    assert [fit.validations["External set"]["mae"][0] for fit in fits] == pytest.approx([0, 50], abs=0.5)


@pytest.mark.parametrize("names", [("value", "compound", "fold"), ("predicted", "C atoms", "problem")])
def test_her_headers_may_be_any_of_ours(names):
    table, layout = molecules()
    expected = fit_table(table, layout, QUICK).model.summary["q2"]
    fit = fit_table(table.set_axis(names, axis=1), Layout(names[2], names[:1], names[1:2]), QUICK)
    assert fit.model.summary["q2"] == pytest.approx(expected, abs=0.01)


def test_complexes_and_mixed_surfactants_are_read_whole():
    smiles = [f"{'C' * n}[P](C)(C)->[{metal}](Cl)Cl" for n in range(1, 7) for metal in ("Ni", "Pd")]
    smiles += ["CCCCCCCCOS(=O)(=O)[O-].[Na+]", "CCCCCCCCOCCO", "C[C@H](O)CC", "C[C@@H](O)CC"]
    table = pd.DataFrame({"structure": smiles, "y": range(16)})
    fit = fit_table(table, guessed(table), Plan(learners=("extra_trees",), validations=()))
    assert (fit.model.summary["rows"], fit.model.summary["compounds"]) == (16, 15)
    assert {"Ni", "Pd", "Na"} < set(fit.model.elements)


def test_unusable_rows_are_left_out_with_their_reason():
    table, layout = molecules()
    table = table.astype(str)
    table.loc[0, "smiles"], table.loc[1, "y"], table.loc[2, "T (°C)"] = "C(", "<5", ""
    fit = fit_table(table, layout, QUICK)
    assert fit.model.summary["rows"] == 97
    assert fit.rows["problem"][1] == "“y” holds “<5”, which is not a plain number."
    assert remarks(fit)[0].startswith("3 of 100 rows were left out. Row 1:")
    assert json.loads(report_json(fit))["rows_left_out"] == 3


def test_a_copy_of_the_target_is_pointed_out():
    table, layout = molecules()
    layout = Layout("y", layout.structures, descriptors=("y in K",))
    plan = Plan(features=("counts",), learners=("ridge",), selector=None, validations=())
    assert (
        "“y in K” ranks" in remarks(fit_table(table.assign(**{"y in K": table["y"] + 273}), layout, plan))[0]
    )


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "No.,name,SMILES,T / °C,pH,mass,CMC (mM)\n1,A1,CCO,25,7,46,3\n2,A2,CCCO,30,7,60,2",
            Layout("CMC (mM)", ("SMILES",), ("T / °C", "pH")),
        ),
        ("cation,anion,y\nC4mim,BF4,1\nC2mim,NTf2,2", Layout("y", ("cation", "anion"))),
        (
            "index,name,a,b,T (K),y\n1,A1,1,2,300,5\n2,A2,3,4,310,6",
            Layout("y", (), ("T (K)",), ("a", "b"), "name"),
        ),
    ],
)
def test_columns_are_guessed(text, expected):
    assert guessed(read_table(text)) == expected


def test_a_group_never_splits_a_compound():
    table = pd.DataFrame(
        {"s": ["CO", "OC", "CCO", "CCCO", "CN", "CCN"], "paper": [*"abbc", "", ""], "y": range(6)}
    )
    rows = training_rows(table, Layout("y", ("s",), group="paper"))[0]
    assert list(pd.factorize(rows["compound"])[0]) == [0, 0, 0, 1, 2, 3]


@pytest.mark.parametrize(
    ("change", "plan", "message"),
    [
        (lambda table: table[:18], QUICK, "at least 10 compounds"),
        (lambda table: table.assign(y=1), QUICK, "same in every row"),
        (lambda table: table.assign(y="high"), QUICK, "not a plain number"),
        (lambda table: table.drop(columns="y"), QUICK, "no column “y”"),
        (lambda table: table.assign(y=table["y"] - 5), Plan(scale="log"), "no logarithm"),
        (lambda table: table.sample(20_001, replace=True), QUICK, "at most 20,000 rows"),
        (
            lambda table: table.sample(5001, replace=True).assign(smiles=range(5001)),
            QUICK,
            "at most 5,000 compounds",
        ),
        (lambda table: table.sample(20_000, replace=True), Plan(features=("ecfp4", "3d")), "too much memory"),
        (lambda table: table, Plan(learners=("oracle",)), "no learner 'oracle'"),
        (lambda table: table, Plan(count=5), "needs one of these selectors"),
    ],
)
def test_what_cannot_be_fitted_is_refused_with_its_cause(change, plan, message):
    table, layout = molecules()
    with pytest.raises(InputError, match=message):
        fit_table(change(table), layout, plan)


def test_without_torch_a_network_says_how_to_get_it(monkeypatch):
    monkeypatch.setattr("core.analysis.fitting.plan.find_spec", lambda name: None)
    with pytest.raises(InputError, match=r"pip install .*networks"):
        Plan(learners=("pscnn",)).check()


def test_the_command_overwrites_no_file_of_hers(tmp_path, capsys):
    molecules()[0].to_csv(tmp_path / "predictions.csv", index=False)
    before = (tmp_path / "predictions.csv").read_bytes()
    assert main(["fit", f"{tmp_path}/predictions.csv", "--target", "y", "--output", str(tmp_path)]) == 1
    assert "would overwrite" in capsys.readouterr().err
    assert (tmp_path / "predictions.csv").read_bytes() == before


@pytest.mark.measurements
def test_a_structure_column_may_hold_cas_numbers():
    found = read_structures(["174899-83-3", "[C4mim][NTf2]"])
    assert found["174899-83-3"] == found["[C4mim][NTf2]"]
