from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from rdkit import Chem

from core.features.library import library
from core.features.tabular.ecfp import ecfp4
from core.features.tabular.ilnet_descriptors import ilnet_descriptors
from core.features.tabular.mordred_descriptors import mordred_descriptors
from core.features.tabular.valderrama import GROUPS, group_counts

C2MIM = "CCn1cc[n+](C)c1"
HEAVY_ATOMS = {"-COOH": 3, "HCOO-": 3, "-COO-": 3, "-NO2": 3, "-SO2": 3}
HEAVY_ATOMS |= {"-CHO": 2, ">C=O": 2, ">C=O (ring)": 2, "-CN": 2}


@pytest.mark.parametrize(
    ("smiles", "expected"),
    [
        (  # the refractive-index paper's own example
            f"{C2MIM}.F[B-](F)(F)F",
            {"-CH3": 2, "[>N=]+ (ring)": 1, "=CH- (ring)": 3, ">N- (ring)": 1, "-CH2-": 1, "-F": 4, "-B": 1},
        ),
        ("O=S(=O)([N-]S(=O)(=O)C(F)(F)F)C(F)(F)F", {"-SO2": 2, ">N-": 1, ">C<": 2, "-F": 6}),
        ("CCOS(=O)(=O)[O-]", {"-CH3": 1, "-CH2-": 1, "-O-": 2, "-SO2": 1}),
        ("[NH3+]CCO.O=C[O-]", {"-NH3": 1, "-CH2-": 2, "-OH": 1, "HCOO-": 1}),
        ("O=[N+]([O-])[O-]", {"-NO2": 1, "-O-": 1}),
        ("O=C([O-])c1ccccc1O", {"-COO-": 1, "=C< (ring)": 2, "=CH- (ring)": 4, "-OH (phenol)": 1}),
        ("N#C[S-]", {"-CN": 1, "other sulfur": 1}),
        ("Cl[Fe-](Cl)(Cl)Cl", {"-Cl": 4, "other element": 1}),
    ],
)
def test_substructures_of_known_ions(smiles, expected):
    assert {name: n for name, n in group_counts(Chem.MolFromSmiles(smiles)).items() if n} == expected


def test_there_are_44_groups_and_two_for_the_rest():
    assert len(GROUPS) == 44 + 2


@given(st.sampled_from(["cation", "anion"]), st.integers(0, 10_000))
def test_substructures_cover_each_atom_once(side, position):
    ions = library(side).smiles
    mol = Chem.MolFromSmiles(ions[position % len(ions)])
    covered = sum(n * HEAVY_ATOMS.get(name, 1) for name, n in group_counts(mol).items())
    assert covered == mol.GetNumHeavyAtoms()


def test_ecfp4_of_a_halide_has_one_bit_in_2048():
    bits = ecfp4(["[Cl-]", "CC"])
    assert bits.shape == (2, 2048)
    assert bits.sum(axis=1).tolist() == [1, 2]


def test_ilnet_has_94_descriptors_an_ion():
    table = ilnet_descriptors([C2MIM, "Cl[Fe-](Cl)(Cl)Cl"])
    assert table.columns.nunique() == 94
    assert table["MolWt"][0] == pytest.approx(111.17, abs=0.01)
    assert not np.isinf(table.to_numpy()).any()


def test_mordred_gives_known_values_and_nan_where_undefined():
    table = mordred_descriptors(["CCCC", "[Cl-]"])
    assert table[["WPath", "nAtom"]].to_numpy().tolist() == [[10, 14], [0, 1]]
    assert table["AATS7p"].isna().all()


def test_mordred_gives_the_same_numbers_under_threads():
    chains = ["C" * length + "n1cc[n+](C)c1" for length in range(1, 7)]
    with ThreadPoolExecutor(6) as pool:
        together = pd.concat(pool.map(lambda text: mordred_descriptors([text]), chains), ignore_index=True)
    pd.testing.assert_frame_equal(together, mordred_descriptors(chains))
    assert together.shape[1] == 1613


def test_mordred_leaves_out_the_paths_of_a_cage():
    dodecahedrane = "C12C3C4C5C1C1C6C2C2C3C3C4C4C5C1C1C6C2C3C41"
    row = mordred_descriptors([dodecahedrane]).iloc[0]
    assert row["nC"] == 20
    assert np.isnan(row["DetourIndex"])
