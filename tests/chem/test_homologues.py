import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.chem.homologues import chains
from core.chem.ion import Ion

BMIM, NTF2 = "CCCCn1cc[n+](C)c1", "O=S(=O)([N-]S(=O)(=O)C(F)(F)F)C(F)(F)F"
P66614, OLEATE = "CCCCCCCCCCCCCC[P+](CCCCCC)(CCCCCC)CCCCCC", r"CCCCCCCC/C=C\CCCCCCCC(=O)[O-]"


def named(smiles):
    return {chain.name: chain for chain in chains(Ion.from_smiles(smiles))}


@pytest.mark.parametrize(
    ("ion", "name", "length", "expected"),
    [
        (BMIM, "butyl on N", 8, "CCCCCCCCn1cc[n+](C)c1"),
        (BMIM, "butyl on N", 1, "Cn1cc[n+](C)c1"),
        (BMIM, "methyl on N", 2, "CCCCn1cc[n+](CC)c1"),
        ("CCCCn1cc[n+](CCCC)c1", "2 × butyl on N", 2, "CCn1cc[n+](CC)c1"),
        (P66614, "3 × hexyl on P", 1, "CCCCCCCCCCCCCC[P+](C)(C)C"),
        ("CCOS(=O)(=O)[O-]", "ethyl on O", 12, "CCCCCCCCCCCCOS(=O)(=O)[O-]"),
        ("CC(=O)[O-]", "methyl on C", 3, "CCCC(=O)[O-]"),
        ("C[N+](C)(C)CCO", "C2 spacer between N and O", 4, "C[N+](C)(C)CCCCO"),
        (OLEATE, "octyl on C", 1, r"C/C=C\CCCCCCCC(=O)[O-]"),
        (OLEATE, "C7 spacer between C and C", 1, r"CCCCCCCC/C=C\CC(=O)[O-]"),
        (NTF2, "2 × perfluoromethyl on S", 2, "FC(F)(F)C(F)(F)S(=O)(=O)[N-]S(=O)(=O)C(F)(F)C(F)(F)F"),
    ],
)
def test_a_homologue_is_the_ion_that_a_chemist_would_write(ion, name, length, expected):
    assert named(ion)[name].homologue(length) == Ion.from_smiles(expected)


def test_the_longest_tail_comes_first_and_rings_are_no_chains():
    assert list(named("CCCC[N+]1(C)CCCC1")) == ["butyl on N", "methyl on N"]
    assert named("[Cl-]") == named("c1cc[nH+]cc1") == named("F[P-](F)(F)(F)(F)F") == {}


@given(st.sampled_from([BMIM, NTF2, P66614, OLEATE, "CCCCC(CC)C(=O)[O-]", "ClCC[NH3+]"]), st.integers(1, 18))
def test_each_step_adds_one_link_and_only_the_chain_is_marked(smiles, length):
    for chain in named(smiles).values():
        link = 14.027 if chain.link == "C" else 50.007
        gained = chain.homologue(length).molar_mass - chain.ion.molar_mass
        assert gained == pytest.approx(link * chain.copies * (length - chain.length), abs=0.05)
        mol, marked = chain.marked(length)
        atoms = [mol.GetAtomWithIdx(index) for index in marked]
        assert sum(atom.GetSymbol() == "C" for atom in atoms) == length * chain.copies
        assert all(atom.GetSymbol() in "CF" and not atom.IsInRing() for atom in atoms)


def test_lengths_stop_at_the_limit_on_an_ions_size():
    ethyl = named("C" * 190 + "[N+](C)(C)CC")["ethyl on N"]
    assert ethyl.homologue(ethyl.lengths[-1]).mol.GetNumAtoms() == 200
