import numpy as np
import pandas as pd
import pytest
from rdkit import Chem
from rdkit.Chem import rdMolDescriptors

from core.features.tabular.geometry import embedded
from core.features.tabular.sets import FEATURES, FeatureSet, FeatureStore, Inputs
from core.features.tabular.words import in_words

NICKEL = "CC1=[N](c2ccccc2)->[Ni](Br)(Br)<-[N](c2ccccc2)=C1C"
DODECYL_SULFATE = "CCCCCCCCCCCCOS(=O)(=O)[O-]"


def test_counts_see_chains_and_the_metals_surroundings():
    table = FEATURES["counts"].compute([NICKEL, DODECYL_SULFATE])
    around = ["Ni atoms", "N bound to the metal", "Br bound to the metal", "atoms in shell 2 of the metal"]
    assert list(table.loc[NICKEL, around]) == [1, 2, 2, 4]
    tail = ["longest alkyl chain", "chain CH2 groups", "net charge", "reach from the charge"]
    assert list(table.loc[DODECYL_SULFATE, tail]) == [12, 11, -1, 14]


def test_3d_descriptors_are_repeatable_and_missing_for_one_atom():
    table = FEATURES["3d"].compute([NICKEL, "[Cl-]", "C#CC#C", "c1ccccc1"])
    assert table.loc[NICKEL].equals(FEATURES["3d"].compute([NICKEL]).loc[NICKEL])
    assert table.loc[NICKEL].notna().all()
    assert table.loc["[Cl-]"].isna().all()
    assert list(table["PMI2/PMI3"].iloc[2:]) == pytest.approx([1, 0.5], abs=0.02)  # a rod and a disc


def test_rdf_columns_have_the_radius_and_weight_that_their_names_say():
    mol = embedded(NICKEL)
    masses = np.array([atom.GetMass() for atom in mol.GetAtoms()]) / 12.011
    by_formula = [
        np.triu(
            np.outer(masses, masses) * np.exp(-100 * (6.5 - Chem.Get3DDistanceMatrix(mol, n)) ** 2), 1
        ).sum()
        for n in range(mol.GetNumConformers())
    ]
    assert FEATURES["3d"].compute([NICKEL])["RDF065m"].item() == pytest.approx(np.mean(by_formula), rel=0.01)


def test_a_structure_is_described_once_and_a_matrix_keeps_its_order(monkeypatch):
    asked, real = [], FeatureSet.compute
    monkeypatch.setattr(
        FeatureSet, "compute", lambda self, smiles: asked.extend(smiles) or real(self, smiles)
    )
    rows = pd.DataFrame({"structure": ["CCO", "CCCCO", "CCO"], "T": [1.0, 2.0, 3.0]})
    store, inputs = FeatureStore(), Inputs(("rdkit",), ("structure",), ("T",))
    store.matrix(inputs, rows)
    values = store.matrix(inputs, rows, np.array(["T", "ExactMolWt"], dtype=object)).values
    masses = [rdMolDescriptors.CalcExactMolWt(Chem.MolFromSmiles(text)) for text in rows["structure"]]
    assert values == pytest.approx(np.column_stack([rows["T"], masses]))
    assert asked == ["CCO", "CCCCO"]


def test_rdkits_names_get_plain_words_and_stay_distinct():
    assert in_words("anion: MolLogP") == "anion: lipophilicity (MolLogP)"
    assert in_words("NumRotatableBonds") == "rotatable bonds (NumRotatableBonds)"
    assert in_words("cation: fr_ether") == "cation: ether oxygens (fr_ether)"
    assert in_words("cation: CH3 groups") == "cation: CH3 groups"
    names = FEATURES["rdkit"].compute(["CCO"]).columns
    assert len(set(map(in_words, names))) == len(names)
    assert all(in_words(name) != name or name.startswith("fr_") for name in names)
