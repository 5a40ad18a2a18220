import os
from pathlib import Path

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.chem.families import family
from core.chem.ion import Ion
from core.chem.salt import Salt
from core.names.common import common_ions, ilthermo_names, salt_nicknames
from core.names.labels import ion_label, ion_name, salt_label, salt_name
from core.names.reader import read_ion, read_ions, read_salt, read_salts

CHAINS = st.integers(1, 22).map(lambda n: "C" * n) | st.sampled_from(
    ["CCO", "CCOC", "COCC", "CC=C", "Cc1ccccc1", "c1ccccc1", "CCCC#N", "CC(=O)OCC", "CC(C)C", "CCCCl", "[H]"]
)
TEMPLATES = [
    "n2({})cc[n+]({})c2",
    "n2({})cc[n+]({})c2{}",
    "[n+]2({})cc({})ccc2",
    "[N+]2({})({})CCCC2",
    "[N+]2({})({})CCOCC2",
    "n2({})c[n+]({})cn2",
    "[N+]({})({})({}){}",
    "[P+]({})({})({}){}",
    "[S+]({})({}){}",
    "[O-]C(=O){}",
    "[O-]S(=O)(=O)O{}",
    "[O-]P(=O)(O{})O{}",
    "{0}n2cc[n+](c2)CCCC[n+]2ccn({0})c2",
]


@pytest.mark.parametrize(
    ("smiles", "label", "name"),
    [
        ("C" * 13 + "n1cc[n+](C)c1", "C13mim", "1-tridecyl-3-methylimidazolium"),
        ("CCCCCCC[N+]1(C)CCCC1", "C7mpyr", "1-heptyl-1-methylpyrrolidinium"),
        ("CCCCC[n+]1cccc(C)c1", "3-Me-C5py", "3-methyl-1-pentylpyridinium"),
        ("CCCCCC[N+](C)(CC)CC", "N1226", "diethylhexylmethylammonium"),
        ("OCCCn1cc[n+](C)c1", "HOC3mim", "1-(3-hydroxypropyl)-3-methylimidazolium"),
        ("CCCCCCCCC(=O)[O-]", "C8H17COO", "nonanoate"),
        ("CCCCCCCOS(=O)(=O)[O-]", "C7SO4", "heptyl sulfate"),
        ("Cn1cc[n+](CCCCCCCCCCCCC[n+]2ccn(C)c2)c1", "C13(mim)2", None),
        ("[13CH3][N+](C)(C)C", "C[N+](C)(C)[13CH3]", None),
    ],
)
def test_labels_and_names(smiles, label, name):
    ion = Ion.from_smiles(smiles)
    assert (ion_label(ion), ion_name(ion)) == (label, name)


def test_a_salt_shows_its_stoichiometry():
    salt = Salt.from_smiles("CCCCn1cc[n+](C)c1.CCCCn1cc[n+](C)c1.[O-]S(=O)(=O)[O-]")
    assert salt_label(salt) == "[C4mim]2[SO4]"
    assert salt_name(salt) == "bis(1-butyl-3-methylimidazolium) sulfate"
    assert read_salt(salt_name(salt)) == salt


@settings(max_examples=250)
@given(st.sampled_from(TEMPLATES), st.lists(CHAINS, min_size=4, max_size=4))
def test_a_label_reads_back(template, chains):
    ion = Ion.from_smiles(template.replace("{0}n2", "n2({0})").format(*chains))
    assert read_ion(ion_label(ion)) == ion


def test_the_label_of_every_named_ions_salt_reads_back():
    ions = [Ion(smiles) for smiles in {*common_ions().smiles, *ilthermo_names()}]
    choline, acetate = Ion("C[N+](C)(C)CCO"), Ion("CC(=O)[O-]")
    salts = [Salt(ion, acetate) if ion.charge > 0 else Salt(choline, ion) for ion in ions]
    assert read_salts(map(salt_label, salts)) == salts


def test_the_tables_hold_true_identities():
    table = common_ions()
    ions = [Ion.from_smiles(smiles) for smiles in table.smiles]
    assert [(i.smiles, i.charge, family(i)) for i in ions] == list(
        zip(table.smiles, table.charge, table.family, strict=True)
    )
    assert read_ions(table.name) == read_ions(table.label) == ions
    assert all(Ion.from_smiles(smiles).smiles == smiles for smiles in ilthermo_names())
    assert {label for salts in salt_nicknames().values() for salt in salts for label in salt} <= set(
        table.label
    )


@pytest.mark.java
@pytest.mark.measurements
def test_a_suppliers_names_match_its_structures():
    table = pd.read_csv(Path(os.environ["ILSCREEN_DATA"]) / "commercial_salts.tsv", sep="\t")
    both = zip(read_salts(table.name), read_salts(table.smiles), strict=True)
    pairs = [(named, drawn) for named, drawn in both if isinstance(named, Salt) and isinstance(drawn, Salt)]
    assert len(pairs) > 0.9 * len(table)
    # The file has some protic imidazoliums protonated on the wrong nitrogen.
    assert not [(named, drawn) for named, drawn in pairs if named != drawn and "[NH+]" not in drawn.smiles]
