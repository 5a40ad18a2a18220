import numpy as np
import pytest
from rdkit import Chem

from core.chem.ion import Ion
from core.chem.salt import Salt
from core.features.fingerprints import tanimoto
from core.features.library import describe, library
from core.features.pairs import Pairs
from core.features.table import GROUP_COLUMNS, IonTable
from core.models.storage import shipped_model
from core.properties import PROPERTIES

P66614 = Ion.from_smiles("CCCCCC[P+](CCCCCC)(CCCCCC)CCCCCCCCCCCCCC").smiles


@pytest.mark.parametrize("side", ["cation", "anion"])
def test_the_shipped_descriptors_are_those_of_todays_code(side):
    shipped = library(side).take(slice(None, None, 23))
    fresh = IonTable.compute([Ion.from_smiles(smiles).smiles for smiles in shipped.smiles])
    assert list(fresh.smiles) == list(shipped.smiles)
    assert list(fresh.families) == list(shipped.families)
    assert fresh.descriptors == pytest.approx(shipped.descriptors, rel=1e-5, abs=1e-5)
    assert (fresh.fingerprints != shipped.fingerprints).nnz == 0


@pytest.mark.parametrize("side", ["cation", "anion"])
def test_every_ion_has_every_descriptor_and_each_atom_one_group(side):
    ions = library(side)
    assert np.isfinite(ions.descriptors).all()
    assert (ions.descriptors[:, GROUP_COLUMNS].sum(axis=1) == ions.column("heavy atoms")).all()


@pytest.mark.parametrize("key", PROPERTIES)
def test_the_library_holds_every_ion_that_a_model_knows(key):
    known = shipped_model(key).known
    assert (library("cation").positions(known.cations.smiles) >= 0).all()
    assert (library("anion").positions(known.anions.smiles) >= 0).all()


def test_descriptors_mean_what_their_names_say():
    ion = IonTable.compute([P66614])
    chains = (
        "longest alkyl chain",
        "second-longest alkyl chain",
        "carbon atoms",
        "atoms bonded to the charge",
    )
    assert [ion.column(name)[0] for name in chains] == [14, 6, 32, 4]
    # McGowan's volume of tetramethylammonium: 4 C, N and 12 H, less 16 bonds.
    assert IonTable.compute(["C[N+](C)(C)C"]).column("volume")[0] == pytest.approx(79.35)


def test_new_and_known_ions_come_back_in_order():
    new = Ion.from_smiles("C[Si](C)(C)CCC[P+]1(CCC#N)CCOCC1").smiles
    table = describe([new, P66614, new], "cation")
    assert list(table.column("heavy atoms")) == [
        Chem.MolFromSmiles(s).GetNumAtoms() for s in (new, P66614, new)
    ]


def test_longer_homologues_are_less_alike():
    series = IonTable.compute([f"{'C' * n}n1cc[n+](C)c1" for n in (6, 8, 12, 18)]).fingerprints
    similarity = tanimoto(series, series)[0]
    assert similarity[0] == 1
    assert (np.diff(similarity) < 0).all()


def test_a_formula_unit_follows_the_charges():
    salt = Salt.from_smiles("C[N+](C)(C)C.C[N+](C)(C)C.[O-]S(=O)(=O)[O-]")
    assert Pairs.of_salts([salt]).molar_mass[0] == pytest.approx(244.35, abs=0.02)
