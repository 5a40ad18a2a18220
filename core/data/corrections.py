"""Ions that a file draws as another, sound ion, so that only a name or a second file gives them away."""

from dataclasses import dataclass

import pandas as pd

from ..chem.ion import Ion

_NTF2 = "FC(F)(F)S(=O)(=O)[N-]S(=O)(=O)C(F)(F)F"
_SWAPPED = "Deive et al. (2011) J. Chem. Thermodyn. 1-benzyl"
_BY_SWAP = "the other compilation and a second laboratory: one paper's two benzyl salts are swapped"
_BY_NAME = "the name"
_BY_TWIN = "the same numbers in the other compilation"


@dataclass(frozen=True)
class Correction:
    """Applies where a row's file, reference and name, joined by spaces, contain `where`."""

    where: str
    drawn: str
    meant: str
    name: str
    evidence: str


# fmt: off
CORRECTIONS = (
    Correction("ilbert", "CC1(C)C2CCC1C(S(=O)(=O)[O-])C2=O", "CC1(C)C2CCC1(CS(=O)(=O)[O-])C(=O)C2",
               "camphorsulfonate", "the viscosity file's abbreviation"),
    Correction("ilbert", "CP(=O)([O-])O", "CO[PH](=O)[O-]", "methyl phosphonate", _BY_TWIN),
    Correction("ilbert", "CC[P+](CC(C)C)(CC(C)C)CC(C)C", "C[P+](CC(C)C)(CC(C)C)CC(C)C",
               "triisobutylmethylphosphonium", _BY_TWIN),
    Correction("asn", "NC(CC(=O)O)C(=O)[O-]", "NC(CC(N)=O)C(=O)[O-]", "asparaginate", _BY_TWIN),
    Correction("ilthermo", "[O-]C(=O)c1ncc[nH]1", "c1c[n-]cn1", "imidazolide", _BY_TWIN),
    Correction("ilthermo", "CCC[n+]1ccccc1Oc1ccc(Cl)c[n+]1CCOS(=O)(=O)[O-]", "CCC[n+]1ccccc1",
               "1-propylpyridinium", _BY_TWIN),
    Correction(_SWAPPED, "[Cl-]", "COS(=O)(=O)[O-]", "methyl sulfate", _BY_SWAP),
    Correction(_SWAPPED, "COS(=O)(=O)[O-]", "[Cl-]", "chloride", _BY_SWAP),
    Correction("3-(3-cyanopropyl)-1-methylimidazolium", "CCCC[n+]1cccc(C)c1", "N#CCCCn1cc[n+](C)c1",
               "1-(3-cyanopropyl)-3-methylimidazolium", _BY_NAME),
    Correction("dihexyloxymethyl", "CCCCCCOn1cc[n+](OCCCCCC)c1C", "CCCCCCOCn1cc[n+](COCCCCCC)c1",
               "1,3-bis(hexyloxymethyl)imidazolium", _BY_NAME),
    Correction("hexahydro-1-methyl", "CN1C(=O)CCN2CCC[NH+]=C21", "CN1CCCN2CCC[NH+]=C21",
               "protonated MTBD", "the density file's drawing of the same name"),
    Correction("bis(pentafluoroethyl)sulfonamide", _NTF2, _NTF2.replace("C(F)(F)", "C(F)(F)C(F)(F)"),
               "bis(pentafluoroethylsulfonyl)imide", "the density file's drawing of the same name"),
    Correction("ethoxycarbonylmethyl", "CC(=O)OCC[N+]1(C)CCCC1", "CCOC(=O)C[N+]1(C)CCCC1",
               "1-(ethoxycarbonylmethyl)-1-methylpyrrolidinium", _BY_NAME),
    Correction("ethyl(2-ethoxyethyl)", "CCOCC[NH+](C)C", "CCOCC[N+](C)(C)CC",
               "(2-ethoxyethyl)ethyldimethylammonium", _BY_NAME),
    Correction("co2", "CCCCCCC(C)(C)C1=[N+](C)CCN1CCO", "OCCn1cc[n+](C)c1",
               "1-(2-hydroxyethyl)-3-methylimidazolium", _BY_NAME),
    Correction("co2", "CCCC(c1[nH]cc[n+]1C)S(=O)(=O)O", "OS(=O)(=O)CCCCn1cc[n+](C)c1",
               "1-methyl-3-(4-sulfobutyl)imidazolium", _BY_NAME),
    Correction("co2", "CC[N+](C)(CCO)CCO", "C[NH+](CCO)CCO", "bis(2-hydroxyethyl)methylammonium", _BY_NAME),
    Correction("OCTADECYLAMMONIUM", "C" * 16 + "/C=C/[NH3+]", "C" * 18 + "[NH3+]",
               "octadecylammonium", _BY_NAME),
    Correction("2-PHENYLETHYL", "C" * 12 + "[N+](C)(C)C=Cc1ccccc1", "C" * 12 + "[N+](C)(C)CCc1ccccc1",
               "dodecyldimethyl(2-phenylethyl)ammonium", _BY_NAME),
    Correction("DODECYL PYRIDINIUM", "C" * 12 + "c1cccc[nH+]1", "C" * 12 + "[n+]1ccccc1",
               "1-dodecylpyridinium", _BY_NAME),
)
# fmt: on


def corrected(rows: pd.DataFrame) -> pd.DataFrame:
    """Each row's cation, anion and name. The file's name goes with its drawing, as it may be as wrong."""
    ions = rows[["cation", "anion", "name"]].copy()
    for correction in CORRECTIONS:
        drawn, meant = Ion.from_smiles(correction.drawn), Ion.from_smiles(correction.meant)
        side = "cation" if drawn.charge > 0 else "anion"
        suspects = rows[rows[side] == drawn.smiles]
        labels = suspects["source"] + " " + suspects["reference"] + " " + suspects["name"]
        found = suspects.index[labels.str.contains(correction.where, regex=False)]
        ions.loc[found, [side, "name"]] = meant.smiles, correction.name
    return ions
