from argparse import Namespace

import pandas as pd
import pytest

from core.chem.ion import Ion
from core.chem.salt import Salt
from core.cli import data as command
from core.data.catalogue import catalogue, neutral_melting_points
from core.data.corrections import CORRECTIONS
from core.data.measurements import cleaned, data_hashes, installed, measured, measured_pairs, measurements
from core.data.report import DROPS, REPAIRS
from core.data.sources import sources
from core.errors import DataError, InputError
from core.paths import ROOT
from core.properties import CONDITIONS, PROPERTIES, Conditions

NTF2 = "O=S(=O)([N-]S(=O)(=O)C(F)(F)F)C(F)(F)F"
BMIM_NTF2 = f"CCCCn1cc[n+](C)c1.{NTF2}"


def literature(key, smiles, **conditions):
    salt = Salt.from_smiles(smiles)
    return measured(key, [salt.cation.smiles], [salt.anion.smiles], Conditions(**conditions)).iloc[0]


def test_without_the_files_there_are_no_values_and_no_error(tmp_path, monkeypatch):
    monkeypatch.delenv("ILSCREEN_DATA", raising=False)
    monkeypatch.setenv("ILSCREEN_CACHE", str(tmp_path))
    assert not installed()
    assert literature("density", BMIM_NTF2).fillna(-1).tolist() == [-1, ""]
    assert measured_pairs("density", Conditions()).empty
    assert catalogue().empty
    with pytest.raises(DataError, match="Run `ilscreen data`"):
        cleaned("density")
    with pytest.raises(InputError, match="no property"):
        cleaned("colour")


@pytest.mark.measurements
@pytest.mark.parametrize("key", PROPERTIES)
def test_every_table_is_whole(key):
    rows, left = cleaned(key), measurements(key)
    assert not rows.isna().any(axis=None)
    assert set(rows["dropped"]) <= {"", *DROPS}
    assert set(rows["repaired"].str.split(", ").explode()) <= {"", *REPAIRS}
    assert left["value"].between(*PROPERTIES[key].bounds).all()
    for column, condition in CONDITIONS.items():
        assert condition.accepts(left[column]).all()
        assert column in PROPERTIES[key].conditions or (left[column] == condition.default).all()
    assert (left.groupby("series")[["cation", "anion"]].nunique() == 1).all(axis=None)
    assert all(Ion.from_smiles(anion).smiles == anion for anion in left["anion"].unique()[:40])
    assert set(rows["source"]) <= set(data_hashes(key))
    assert all(sources()[file].sha256 == digest for file, digest in data_hashes(key).items())


@pytest.mark.measurements
@pytest.mark.parametrize(
    ("key", "smiles", "conditions", "textbook", "within"),
    [
        ("melting_point", BMIM_NTF2, {}, 268, 3),
        ("density", BMIM_NTF2, {}, 1436, 2),
        ("viscosity", BMIM_NTF2, {}, 50, 2),
        ("heat_capacity", BMIM_NTF2, {}, 567, 5),
        ("refractive_index", BMIM_NTF2, {}, 1.427, 0.001),
        ("conductivity", BMIM_NTF2, {}, 0.4, 0.02),
        ("co2_solubility", BMIM_NTF2, {}, 0.03, 0.004),
        ("melting_point", "CCCC[N+](CCCC)(CCCC)CCCC.[Cl-]", {}, 348, 4),
        ("cmc", "CCCCCCCCCCCCOS(=O)(=O)[O-].[Na+]", {}, 8.2, 0.3),
        ("cmc", "CCCCCCCCCCCCOS(=O)(=O)[O-].[Na+]", {"salinity_M": 0.1}, 1.5, 0.2),
        ("cmc", "CCCCCCCCCC[N+](C)(C)C.[Br-]", {}, 65, 5),
    ],
)
def test_well_known_values(key, smiles, conditions, textbook, within):
    found = literature(key, smiles, **conditions)
    assert found["value"] == pytest.approx(textbook, abs=within)
    assert found["reference"]


@pytest.mark.measurements
def test_well_known_faults_are_not_shown():
    assert not literature("melting_point", "CCCCCCCCn1cc[n+](C)c1.F[B-](F)(F)F")["reference"]
    assert not literature("melting_point", "CCCCCCCCCCCCCCn1cc[n+](C)c1.[Cl-]")["reference"]
    assert literature("conductivity", "CCCCCCn1cc[n+](C)c1.[Br-]")["value"] < 0.1


@pytest.mark.measurements
def test_every_correction_finds_its_ion():
    rows = pd.concat(cleaned(key) for key in PROPERTIES)
    ions = rows.loc[rows["repaired"].str.contains("another ion drawn"), ["cation", "anion"]]
    assert {Ion.from_smiles(correction.meant).smiles for correction in CORRECTIONS} <= set(ions.stack())


@pytest.mark.measurements
def test_all_pairs_at_once_equal_one_by_one():
    conditions = Conditions(315, 12)
    pairs = measured_pairs("density", conditions)
    assert len(pairs) > 50
    again = measured("density", pairs["cation"], pairs["anion"], conditions)
    assert again.equals(pairs[["value", "reference"]])


@pytest.mark.measurements
def test_the_catalogue_is_repaired():
    salts = catalogue().set_index("name")
    assert salts.loc["1-Ethylimidazolium chloride", "cation"] == Ion.from_smiles("CCn1cc[nH+]c1").smiles
    assert not salts.duplicated(["cation", "anion"]).any()


@pytest.mark.measurements
def test_neutral_melting_points_are_in_kelvin_and_one_a_molecule():
    points = neutral_melting_points().set_index("smiles")["value"]
    assert points["c1ccc2ccccc2c1"] == pytest.approx(353.4, abs=1.5)
    assert points.index.is_unique
    assert not points.index.str.contains(".", regex=False).any()


@pytest.mark.measurements
def test_the_manual_holds_what_the_command_prints(capsys):
    command.run(Namespace(report=True))
    assert capsys.readouterr().out in (ROOT / "docs" / "data.md").read_text(encoding="utf-8")
