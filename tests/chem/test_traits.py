import pytest

from core.chem.salt import Salt
from core.chem.traits import salt_traits

IONS = {
    "C2mim": "CCn1cc[n+](C)c1",
    "C4mim": "CCCCn1cc[n+](C)c1",
    "C8mim": "CCCCCCCCn1cc[n+](C)c1",
    "C16mim": "CCCCCCCCCCCCCCCCn1cc[n+](C)c1",
    "C4mpyr": "CCCC[N+]1(C)CCCC1",
    "C4py": "CCCC[n+]1ccccc1",
    "Hmim": "Cn1cc[nH+]c1",
    "EtNH3": "CC[NH3+]",
    "TMGH": "CN(C)C(=[NH2+])N(C)C",
    "DBUH": "C1CCC2=[NH+]CCCN2CC1",
    "Ch": "C[N+](C)(C)CCO",
    "N4444": "CCCC[N+](CCCC)(CCCC)CCCC",
    "N8881": "CCCCCCCC[N+](C)(CCCCCCCC)CCCCCCCC",
    "P44414": "CCCCCCCCCCCCCC[P+](CCCC)(CCCC)CCCC",
    "P66614": "CCCCCCCCCCCCCC[P+](CCCCCC)(CCCCCC)CCCCCC",
    "Li": "[Li+]",
    "Cl": "[Cl-]",
    "Br": "[Br-]",
    "BF4": "F[B-](F)(F)F",
    "PF6": "F[P-](F)(F)(F)(F)F",
    "AlCl4": "Cl[Al-](Cl)(Cl)Cl",
    "NTf2": "FC(F)(F)S(=O)(=O)[N-]S(=O)(=O)C(F)(F)F",
    "FSI": "FS(=O)(=O)[N-]S(=O)(=O)F",
    "FAP": "FC(F)(F)C(F)(F)[P-](F)(F)(F)(C(F)(F)C(F)(F)F)C(F)(F)C(F)(F)F",
    "TCB": "N#C[B-](C#N)(C#N)C#N",
    "DCA": "N#C[N-]C#N",
    "SCN": "N#C[S-]",
    "OTf": "[O-]S(=O)(=O)C(F)(F)F",
    "TFA": "[O-]C(=O)C(F)(F)F",
    "OAc": "CC([O-])=O",
    "NO3": "[O-][N+]([O-])=O",
    "EtSO4": "CCOS([O-])(=O)=O",
    "C8SO4": "CCCCCCCCOS([O-])(=O)=O",
}
SEPARATE = """C2mim-NTf2 C4mpyr-NTf2 C2mim-FSI C4mpyr-FSI C4mim-PF6 C2mim-TCB C2mim-FAP C8mim-BF4 P66614-Cl
    P66614-DCA N8881-Cl N4444-PF6 C8mim-OTf"""
MIX = """C4mim-BF4 C4py-BF4 C4mim-Cl C8mim-Cl C16mim-Br C2mim-OAc C4mim-DCA C4mim-OTf C4mim-SCN C4mim-TFA
    C2mim-EtSO4 C4mim-C8SO4 EtNH3-NO3 Ch-Cl N4444-Br P44414-Cl Li-NTf2"""


def traits(pair):
    return salt_traits(Salt.from_smiles(".".join(IONS[ion] for ion in pair.split("-"))))


@pytest.mark.parametrize("pair", [*SEPARATE.split(), *MIX.split()])
def test_the_rule_of_thumb_agrees_with_textbook_miscibility(pair):
    assert traits(pair).hydrophobic == (pair in SEPARATE.split())


@pytest.mark.parametrize(
    ("pair", "expected"),
    [
        ("C4mim-NTf2", "pfas fluorine halogen"),
        ("C4mim-FAP", "pfas fluorine halogen"),
        ("C4mim-FSI", "fluorine halogen"),
        ("C4mim-PF6", "fluorine halogen hydrolyses"),
        ("C4mim-BF4", "fluorine halogen hydrolyses"),
        ("C4mim-AlCl4", "halogen hydrolyses"),
        ("C4mim-TCB", ""),
        ("Ch-OAc", ""),
        ("Hmim-Cl", "halogen protic"),
        ("EtNH3-NO3", "protic"),
        ("TMGH-OAc", "protic"),
        ("DBUH-TFA", "pfas fluorine halogen protic"),
    ],
)
def test_flags(pair, expected):
    found = {name for name, present in vars(traits(pair)).items() if present} - {"hydrophobic"}
    assert found == set(expected.split())
