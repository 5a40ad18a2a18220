import pytest

from core.chem.families import family
from core.chem.ion import Ion

EXAMPLES = {
    "imidazolium": ["CCCCN1C=CN(C)[CH+]1", "Cn1cc[nH+]c1"],
    "benzimidazolium": ["CCn1c[n+](C)c2ccccc21"],
    "pyridinium": ["CCCC[n+]1ccccc1", "CCCCN1C=CC(=[N+](C)C)C=C1"],
    "pyrrolidinium": ["CCCC[N+]1(C)CCCC1"],
    "piperidinium": ["CCC[N+]1(C)CCCCC1"],
    "morpholinium": ["CC[N+]1(C)CCOCC1"],
    "triazolium": ["CCCCn1c[n+](C)cn1", "CCn1cc[n+](C)n1"],
    "other aromatic": ["CC[n+]1cccc2ccccc21", "CC[n+]1ccsc1"],
    "guanidinium": ["CN(C)C(N)=[N+](C)C"],
    "amidinium": ["C1CCC2=[NH+]CCCN2CC1"],
    "ammonium": ["C[N+](C)(C)CCO"],
    "protic ammonium": ["CC[NH3+]"],
    "phosphonium": ["C[P+](C)(C)C"],
    "sulfonium": ["C[S+](C)C"],
    "metal": ["[Na+]"],
    "halide": ["[Cl-]", "I[I-]I"],
    "metal complex": ["Cl[Fe-](Cl)(Cl)Cl"],
    "sulfonylimide": ["[O-]S(=O)(F)=NS(=O)(=O)F"],
    "fluoroborate": ["F[B-](F)(F)F"],
    "fluorophosphate": ["F[P-](F)(F)(F)(F)F"],
    "cyano": ["[N-]=C=S", "N#C[B-](C#N)(C#N)C#N", "N#C[N-]C#N"],
    "sulfate": ["COS(=O)(=O)[O-]", "OS(=O)(=O)[O-]"],
    "sulfonate": ["CS(=O)(=O)[O-]"],
    "phosphate": ["COP(=O)([O-])OC"],
    "amino acid": ["NCC(=O)[O-]"],
    "carboxylate": ["CC(=O)[O-]"],
    "azolide": ["c1c[n-]cn1"],
    "phenolate": ["[O-]c1ccccc1"],
    "nitrate": ["[O-]N(=O)=O"],
    "other": ["[OH-]", "[O-]Cl(=O)(=O)=O"],
}


@pytest.mark.parametrize(("name", "smiles"), [(name, s) for name, ions in EXAMPLES.items() for s in ions])
def test_an_ion_is_filed_where_a_chemist_would_look(name, smiles):
    assert family(Ion.from_smiles(smiles)) == name
