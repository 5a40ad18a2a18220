"""Move protons, to offer the protic salt of an acid and a base."""

from rdkit import Chem

from ..chem.ion import Ion

# The strongest first; only the first kind that is present is used.
_BASIC = [
    "[NX2;$(N=C[NX3])]",
    "[NX3;+0;!$(N[!C]);!$(NC=*);!$(NC#*)]",
    "[nX2;+0]",
    "[NX3;+0;$(Nc);!$(N[!#6]);!$(NC=O)]",
]
_ACIDIC = [
    "[$([F,Cl,Br,I;H1]),$([OH][S,Cl,N+]~[OX1]),$([NH](S(=O)=O)[S,C]=O)]",
    "[OH;$(O[C,P]=O)]",
    "[$([OH]c),$([SH]C#N),$([NH]=C=S),$([NH](C#N)C#N)]",
]


def protonated(base: Chem.Mol) -> tuple[Ion, ...]:
    return _shifted(base, _BASIC, 1)


def deprotonated(acid: Chem.Mol) -> tuple[Ion, ...]:
    return _shifted(acid, _ACIDIC, -1)


def hydrogen_forms(anion: Ion) -> tuple[Ion, ...]:
    """Hydrogen sulfate for sulfate, dihydrogen phosphate for phosphate: the singly charged forms."""
    forms: tuple[Ion, ...] = (anion,)
    for _ in range(-anion.charge - 1):
        shifted = (ion for form in forms for ion in _shifted(form.mol, ["[O-;$(O[C,P,S]=O)]"], 1))
        forms = tuple(dict.fromkeys(shifted))[:3]
    return forms


def _shifted(mol: Chem.Mol, patterns: list[str], protons: int) -> tuple[Ion, ...]:
    matches = (mol.GetSubstructMatches(Chem.MolFromSmarts(pattern), maxMatches=6) for pattern in patterns)
    ions = []
    for (index,) in next(filter(None, matches), ()):
        changed = Chem.Mol(mol)
        atom = changed.GetAtomWithIdx(index)
        atom.SetNumExplicitHs(atom.GetTotalNumHs() + protons)
        atom.SetNoImplicit(True)
        atom.SetFormalCharge(atom.GetFormalCharge() + protons)
        Chem.SanitizeMol(changed)
        ions.append(Ion.from_mol(changed))
    return tuple(dict.fromkeys(ions))
