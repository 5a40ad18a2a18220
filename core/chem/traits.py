"""What a chemist reads off a structure: PFAS, halogens, hydrolysis, protons, and mixing with water."""

from dataclasses import dataclass

import numpy as np
from rdkit import Chem

from .ion import Ion
from .salt import Salt

PFAS_RULE = "PFAS here means that either ion has a CF₃ or CF₂ group."
HYDROPHOBIC_RULE = (
    "A rule of thumb for forming a second phase with water: the cation must have enough carbons "
    "for its anion, from 3 for NTf₂ and 10 for BF₄ to 24 for chloride. Polar groups count against."
)

_CENTRE = "[B,P,As,Sb,Bi,Al,Ga,In,Si,Ge,Sn,Ti,Zr,V,Nb,Ta,Mo,W,Fe,Zn]"
_FLAGS = {
    "pfas": "[CX4](F)F",
    "fluorine": "[#9]",
    "halogen": "[#9,#17,#35,#53]",
    # A centre that holds halogens and no carbon, as in PF6, BF4 and AlCl4; or a boron ester, as in BOB.
    "hydrolyses": f"[$({_CENTRE[:-1]};!$(*~[#6])]~[F,Cl,Br,I]),$([B-]O)]",
    # The proton may sit on any nitrogen that shares the charge.
    "protic": "[$([#7,#8,#15,#16;+;!H0]),$([nH]:[n+]),$([nH]:a:[n+]),$([nH]:a:a:[n+]),$([NX3;!H0]C=[N+])]",
}

# The carbons that a cation needs to leave water with an anion of this head group. The first match wins.
# Set from where series stop mixing with water: [Cnmim][BF4] at n = 6, chlorides at trioctylmethylammonium.
_FLUOROSULFONYL = "S(=O)(=O)[$(F),$(C(F)F)]"
_CARBONS_NEEDED = {
    f"[N,C;-]({_FLUOROSULFONYL}){_FLUOROSULFONYL}": 5,
    f"[N,C;-]{_FLUOROSULFONYL}": 8,
    "[P,As,Sb,Nb,Ta](F)(F)F": 6,
    "[B-](C#N)(C#N)C#N": 6,
    "[$([C-](C#N)(C#N)C#N),$([Fe,Ga,In,Au]~[Cl,Br,I]),$(I[I-]I)]": 8,
    "[$([B-]F),$([B-][#6]),$([Cl+3]),Re]": 10,
    "[$([O-]S(=O)(=O)C(F)F),$([S,Se;-]C#N),$([B-]O),$([O-]c:c[N+](=O)[O-])]": 13,
    "[$([N-]C#N),$([I-])]": 15,
    "[$([O-]C(=O)C(F)F),$([O-][N+](=O)[O-]),$([n-]),$([N-]S(=O)=O),$([O-]C(=O)c:c[OH])]": 19,
    "[$([Br-]),$([O-]S(=O)(=O)[#6,OX2H0])]": 22,
    "[Cl-]": 24,
    "*": 26,
}
# In carbons. Past the eighth, a chain's carbons count half: one long tail makes micelles, not a second phase.
_CARBON = "[#6;!$(C#N);!$(C=O);!$(CF)]"
_LIPOPHILIC = {"[CX4](F)F": 2.0, "[Cl,Br,I;$(*[#6])]": 1.0, "[Si]": 1.0}
_POLAR = {
    "[OH]": 2.0,
    "[#7;!H0]": 2.0,
    "[OX2H0;$(O([#6])[#6])]": 1.0,
    "[OX1;$(O=[#6]);!$(O=C[O-,N-])]": 1.0,
    "[NX4+;H2,H3,H4]": 1.0,
    "[SX4;$(S[OH])]": 4.0,
}
_ANION_CARBON, _FULL_CHAIN = 0.6, 8
_QUERIES = {
    smarts: Chem.MolFromSmarts(smarts)
    for smarts in (*_FLAGS.values(), *_CARBONS_NEEDED, _CARBON, *_LIPOPHILIC, *_POLAR, "[CX4;!R;H2,H3]")
}


@dataclass(frozen=True)
class IonTraits:
    pfas: bool
    fluorine: bool
    halogen: bool
    hydrolyses: bool  # anions only
    protic: bool  # cations only
    water_avoidance: float  # in carbons; a salt is hydrophobic where its two ions' add up to zero or more


@dataclass(frozen=True)
class SaltTraits:
    pfas: bool
    fluorine: bool
    halogen: bool
    hydrolyses: bool
    protic: bool
    hydrophobic: bool


def ion_traits(ion: Ion) -> IonTraits:
    mol = ion.mol
    flags = {name: mol.HasSubstructMatch(_QUERIES[smarts]) for name, smarts in _FLAGS.items()}
    flags["protic" if ion.charge < 0 else "hydrolyses"] = False
    return IonTraits(**flags, water_avoidance=round(_water_avoidance(mol, ion.charge), 2))


def salt_traits(salt: Salt) -> SaltTraits:
    cation, anion = (vars(ion_traits(ion)) for ion in (salt.cation, salt.anion))
    return SaltTraits(**{name: bool(value) for name, value in combined_traits(cation, anion).items()})


def combined_traits(cation: dict, anion: dict) -> dict:
    """The fields of SaltTraits from those of IonTraits, which may be arrays that broadcast."""
    either = {name: cation[name] | anion[name] for name in _FLAGS}
    return either | {"hydrophobic": cation["water_avoidance"] >= -anion["water_avoidance"]}


def _water_avoidance(mol: Chem.Mol, charge: int) -> float:
    def atoms(smarts: str) -> set[int]:
        return {match[0] for match in mol.GetSubstructMatches(_QUERIES[smarts])}

    groups = sum(worth * len(atoms(smarts)) for smarts, worth in _LIPOPHILIC.items())
    groups -= sum(cost * len(atoms(smarts)) for smarts, cost in _POLAR.items())
    carbons = len(atoms(_CARBON))
    if charge > 0:
        charged = [atom.GetIdx() for atom in mol.GetAtoms() if atom.GetFormalCharge() > 0]
        reach = Chem.GetDistanceMatrix(mol)[charged].min(axis=0)[list(atoms("[CX4;!R;H2,H3]"))]
        return (carbons - np.count_nonzero(reach > _FULL_CHAIN) / 2 + groups) / charge
    heads = (need for smarts, need in _CARBONS_NEEDED.items() if mol.HasSubstructMatch(_QUERIES[smarts]))
    needed = next(heads) if charge == -1 else max(_CARBONS_NEEDED.values())
    # However greasy the anion, its sodium or ammonium salt dissolves.
    return min((_ANION_CARBON * carbons + groups) / -charge - needed, -3.0)
