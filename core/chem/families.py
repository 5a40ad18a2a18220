"""The family of an ion, as a chemist would file it."""

from rdkit import Chem

from .ion import Ion

# The first pattern that matches wins, and this is also the order on a map's axes.
CATION_FAMILIES = {
    "benzimidazolium": "[n+]1cnc2ccccc12",
    "imidazolium": "[n+]1cncc1",
    "pyridinium": "[n+;R1]1[cR1][cR1][cR1][cR1][cR1]1",
    "pyrrolidinium": "[NX4+;R1]1CCCC1",
    "piperidinium": "[NX4+;R1]1CCCCC1",
    "morpholinium": "[NX4+]1CCOCC1",
    "triazolium": "[$([n+]1nncc1),$([n+]1ncnc1),$([n+]1cnnc1),$([n+]1cncn1)]",
    "other aromatic": "[a+;!$(*[O-])]",
    "guanidinium": "[NX3+]=C([NX3])[NX3]",
    "amidinium": "[NX3+]=C[NX3]",
    "ammonium": "[NX4+;H0]",
    "protic ammonium": "[NX4+;!H0]",
    "phosphonium": "[P+]",
    "sulfonium": "[S+]",
    "metal": "[D0;H0]",
}
_METAL = "[!#1;!#5;!#6;!#7;!#8;!#9;!#14;!#15;!#16;!#17;!#33;!#34;!#35;!#51;!#53]"
ANION_FAMILIES = {
    "halide": "[F,Cl,Br,I;-]",
    "metal complex": _METAL,
    "sulfonylimide": "[N-]S(=O)=O",
    "fluoroborate": "[B-]F",
    "fluorophosphate": "[P,As,Sb;-]F",
    "cyano": "[$([B,C,N,S,Se,O;-]C#N),$([C-]#N)]",
    "other borate": "[B-]",
    "sulfate": "[O-]S(=O)(=O)O",
    "sulfonate": "[O-]S(=O)=O",
    "phosphate": "[O-,S-]P",
    "amino acid": "[O-]C(=O)[CX4][NX3;!$(NC=O)]",
    "carboxylate": "[O-]C=O",
    "azolide": "[n-]",
    "phenolate": "[O-]c",
    "nitrate": "[O-][N+](=O)[O-]",
}
OTHER = "other"
HALIDES = ("[F-]", "[Cl-]", "[Br-]", "[I-]")
_CATION_PATTERNS = {name: Chem.MolFromSmarts(smarts) for name, smarts in CATION_FAMILIES.items()}
_ANION_PATTERNS = {name: Chem.MolFromSmarts(smarts) for name, smarts in ANION_FAMILIES.items()}


def family(ion: Ion) -> str:
    mol = ion.mol
    patterns = _CATION_PATTERNS if ion.charge > 0 else _ANION_PATTERNS
    return next((name for name, pattern in patterns.items() if mol.HasSubstructMatch(pattern)), OTHER)
