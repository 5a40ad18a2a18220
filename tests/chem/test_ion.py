import pytest
from hypothesis import given
from hypothesis import strategies as st
from rdkit import Chem
from rdkit.Chem.Descriptors import NumRadicalElectrons
from rdkit.Chem.rdMolDescriptors import CalcMolFormula

from core.chem.ion import Ion, parse_smiles
from core.errors import InputError

DELOCALISED = [
    "CCCCn1cc[n+](C)c1",
    "CCCCn1cc[n+](CC(C)C)c1",
    "CCOn1cc[n+](CCO)c1",
    "Cn1cc[nH+]c1",
    "CCCCn1c[n+](C)c2ccccc21",
    "CCCC[n+]1ccc(N(C)C)cc1",
    "CCCCn1c[n+](C)cn1",
    "CCn1cc(C)[n+](C)n1",
    "CN(C)C(=[NH2+])N(C)C",
    "C1CCC2=[NH+]CCCN2CC1",
    "CN(C)c1c(N(C)C)[c+]1N(CC)CC",
    "C[n+]1ccn(CCCCn2cc[n+](CC)c2)c1",
    "CCCC[n+]1ccsc1C",
    "N#C[S-]",
    "N#C[N-]C#N",
    "N#C[C-](C#N)C#N",
    "O=S(=O)([N-]S(=O)(=O)C(F)(F)F)C(F)(F)F",
    "O=C([N-]S(=O)(=O)C(F)(F)F)C(F)(F)F",
    "O=C1[N-]S(=O)(=O)c2ccccc12",
    "CC1=CC(=O)[N-]S(=O)(=O)O1",
    "CC(=O)C=C([O-])C(F)(F)F",
    "O=[N+]([O-])c1cc([N+](=O)[O-])c([O-])c([N+](=O)[O-])c1",
    "O=[N+]([O-])[N-][N+](=O)[O-]",
    "Cc1ncc([N+](=O)[O-])[n-]1",
    "Nc1nnn[n-]1",
    "N#Cc1ccc[n-]1",
    "[N-]=[N+]=[N-]",
    "CCOP(=S)([O-])OCC",
    "CCCCCCCC/C=C\\CCCCCCCC(=O)[O-]",
    "C/C=C/C=C\\C(=O)[O-]",
    "O=C([O-])/C=C\\C(=O)O",
]


@given(st.sampled_from(DELOCALISED), st.data())
def test_atom_order_does_not_change_an_ion(smiles, data):
    mol = Chem.MolFromSmiles(smiles)
    order = data.draw(st.permutations(range(mol.GetNumAtoms())))
    shuffled = Chem.MolToSmiles(Chem.RenumberAtoms(mol, order), canonical=False)
    assert Ion.from_smiles(shuffled) == Ion.from_smiles(smiles)


@pytest.mark.parametrize("smiles", [s for s in DELOCALISED if "/" not in s])
def test_every_resonance_form_is_one_ion(smiles):
    flags = Chem.UNCONSTRAINED_ANIONS | Chem.UNCONSTRAINED_CATIONS | Chem.ALLOW_CHARGE_SEPARATION
    forms = Chem.ResonanceMolSupplier(Chem.MolFromSmiles(smiles), flags | Chem.KEKULE_ALL, 30)
    drawn = [Chem.MolFromSmiles(Chem.MolToSmiles(form)) for form in forms if form is not None]
    # RDKit's enumeration also yields radicals, and forms that gain hydrogens when written out.
    formula = CalcMolFormula(Chem.MolFromSmiles(smiles))
    true_forms = [m for m in drawn if m and CalcMolFormula(m) == formula and not NumRadicalElectrons(m)]
    assert {Ion.from_mol(form) for form in true_forms} == {Ion.from_smiles(smiles)}


@pytest.mark.parametrize("smiles", DELOCALISED)
def test_an_identity_reads_back_and_keeps_the_formula(smiles):
    ion = Ion.from_smiles(smiles)
    assert Ion.from_smiles(ion.smiles) == ion
    assert ion.formula == CalcMolFormula(Chem.MolFromSmiles(smiles))


@pytest.mark.parametrize(
    ("drawn", "usual"),
    [
        ("[N-]=C=S", "N#C[S-]"),
        ("[O-]S(=O)(=NS(=O)(=O)C(F)(F)F)C(F)(F)F", "O=S(=O)([N-]S(=O)(=O)C(F)(F)F)C(F)(F)F"),
        ("[O-][S+2]([O-])([O-])C(F)(F)F", "O=S(=O)([O-])C(F)(F)F"),
        ("CCCCN1C=CN(C)[CH+]1", "CCCCn1cc[n+](C)c1"),
        ("[N-]=C=NC#N", "N#C[N-]C#N"),
        ("C[C@H](O)C(=O)[O-]", "CC(O)C(=O)[O-]"),
        ("CO[P-](=O)(=O)OC", "COP(=O)([O-])OC"),
        ("C[N+](C)(C)CC[N-][N+]#N", "C[N+](C)(C)CCN=[N+]=[N-]"),
        ("[O-]N([O-])C1=CN=[N+]=C1", "O=[N+]([O-])c1cn[n-]c1"),
        ("O=C1C=CC(=[N+]([O-])[O-])C=C1", "O=[N+]([O-])c1ccc([O-])cc1"),
        ("N#[N+]N=c1[nH]cc[nH]1", "[N-]=[N+]=Nc1[nH]cc[nH+]1"),
        ("[O-]N(=O)=O", "O=[N+]([O-])[O-]"),
    ],
)
def test_the_chosen_form_is_the_one_chemists_draw(drawn, usual):
    assert Ion.from_smiles(drawn).smiles == usual


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("CCCCCCCC/C=C\\CCCCCCCC(=O)[O-]", "CCCCCCCC/C=C/CCCCCCCC(=O)[O-]"),
        ("Cl[Fe-](Cl)(Cl)Cl", "Cl[Fe-2](Cl)(Cl)Cl"),
        ("Cn1cc[nH+]c1", "C[NH+]1C=CN=C1"),
        ("CCCCn1cc[n+](C)c1", "CCCCN1C=C[NH+](C)C1"),
    ],
)
def test_different_ions_stay_apart(one, other):
    assert Ion.from_smiles(one) != Ion.from_smiles(other)


def test_charge_and_mass():
    ion = Ion.from_smiles("CCCCn1cc[n+](C)c1")
    assert (ion.charge, ion.formula, ion.has_carbon) == (1, "C8H15N2+", True)
    assert ion.molar_mass == pytest.approx(139.22, abs=0.01)


@pytest.mark.parametrize(
    ("smiles", "cause"),
    [
        ("", "No structure"),
        ("CCO", "neutral"),
        ("[Na+].[Cl-]", "single ion"),
        ("*C[NH3+]", "unspecified"),
        ("[H+]", "hydrogen"),
        ("CC[N+]", "unpaired"),
        ("CCCCN(C)(C)C", r"\[N\+\]"),
        ("Cn1ccn(C)c1", "aromatic"),
        ("CC[NH3+] chloride", "not a valid"),
        ("C" * 200 + "[NH3+]", "200 heavy"),
        ("C" * 5001, "longer"),
    ],
    ids=range(11),
)
def test_refusals_name_the_cause(smiles, cause):
    with pytest.raises(InputError, match=cause):
        Ion.from_smiles(smiles)


@given(
    st.lists(st.sampled_from(["C", "N", "O", "S", "[N+]", "[O-]", "[Fe-]", "[B-]", "=", "(C)", "(=O)", "F"]))
)
def test_any_structure_gives_an_ion_with_its_charge_or_a_refusal(pieces):
    try:
        ion = Ion.from_smiles("".join(pieces))
    except InputError:
        return
    assert ion.charge == Chem.GetFormalCharge(parse_smiles("".join(pieces)))
