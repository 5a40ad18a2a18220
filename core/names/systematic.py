"""Put one ion's name in the form that OPSIN reads, and judge its answer."""

import re

from rdkit import Chem
from rdkit.Chem import rdChemReactions

from ..chem.homologues import STEMS
from ..chem.ion import Ion, parse_smiles
from .opsin import Parsed
from .protons import deprotonated, protonated
from .readings import Readings
from .text import respelled

_CATION_NAME = re.compile(r"[a-z]{2}.*(?:ium|ine$|azole$)|onia", re.IGNORECASE)
_ANION_NAME = re.compile(r"[a-z].*(?:ate|ide|ite)\)?(?: ?\([iv]+\))?$", re.IGNORECASE)
_AROMATIC_NAME = re.compile(r"(?:azol|pyridin|quinolin)(?:-\d-)?ium", re.IGNORECASE)
_SATURATED_NAME = re.compile(r"hydro(?!xy)|oxo", re.IGNORECASE)
_UNPLACED = re.compile(
    r"(?<!\d-)(?<!\d-di)(?:hydroxy|amino|methoxy|(?<!m)ethoxy|cyano|chloro|bromo|sulfo|carboxy)(?:prop|but|pent|hex)",
    re.IGNORECASE,
)
# OPSIN takes an azolide's proton from carbon, where chemists mean the nitrogen's.
_CARBANION_TO_AZOLIDE = "([c-:1].[nH:2])>>([cH+0:1].[nH0-:2])"
_DIHYDRO_TO_IMIDAZOLIUM = "[NH+:1]1[C:2]=[C:3][N:4][CH2:5]1>>[NH0+:1]1[C:2]=[C:3][N:4][CH:5]=1"
# OPSIN hangs one group on the next in allylethyldimethylammonium, and fills the gap with a proton.
_RUN_ON = re.compile(rf"yl\)?(?:{'|'.join(STEMS.values())})yl(?![^(]*\))", re.IGNORECASE)
_MISPLACED_PROTON = Chem.MolFromSmarts("[NH+;X4;R]@[C,N]=N")
_IMIDE = Chem.MolFromSmarts("[NH](S(=O)=O)[S,C]=O")


def opsin_name(text: str, sign: int) -> str | None:
    """None if the text does not look like the name of such an ion."""
    name = respelled(text)
    if sign >= 0 and _CATION_NAME.search(name) and not _ANION_NAME.search(name):
        return name.replace(" ", "") if "ium " not in name else None
    if sign <= 0 and _ANION_NAME.search(name) and "ium " not in name:
        return re.sub(r"(sulfonyl[])]*) ?[ai]mide$", r"\1amide", name, flags=re.IGNORECASE)
    return None


def judged(name: str, parsed: Parsed) -> Readings:
    mol = parse_smiles(parsed.smiles)
    if "." in parsed.smiles:
        return Readings()
    if re.search(r"(?:azol|pyrrol|indol)ide$", name, re.IGNORECASE):
        mol = _rearranged(mol, _CARBANION_TO_AZOLIDE) or mol
    if aromatic := _rearranged(mol, _DIHYDRO_TO_IMIDAZOLIUM):
        return Readings((Ion.from_mol(aromatic), Ion.from_mol(mol)), f"As written, {name} is not aromatic.")
    if Chem.GetFormalCharge(mol):
        ion = Ion.from_mol(mol)
        return Readings((ion,), _doubt(name, ion, parsed.warnings))
    if not _ANION_NAME.search(name):
        return Readings(protonated(mol), f"{name} is a neutral base.")
    # Indexes name an imide's salts after its acid.
    if len(mol.GetSubstructMatches(_IMIDE)) in (1, 2) and len(anions := deprotonated(mol)) == 1:
        return Readings(anions, _doubt(name, anions[0], parsed.warnings))
    return Readings()


def _rearranged(mol: Chem.Mol, reaction: str) -> Chem.Mol | None:
    products = rdChemReactions.ReactionFromSmarts(reaction).RunReactants((mol,), maxProducts=1)
    return parse_smiles(Chem.MolToSmiles(products[0][0])) if products else None


def _doubt(name: str, ion: Ion, warnings: str) -> str:
    aromatic = bool(re.search(r"\[[ns]H?\+\]", ion.smiles))
    if _AROMATIC_NAME.search(name) and not aromatic and not _SATURATED_NAME.search(name):
        return f"As written, {name} has no aromatic cation."
    # With no proton to place, the charge of an aromatic ring is a matter of resonance.
    if aromatic and "H" not in re.sub(r"\[C@*H\]", "", ion.smiles):
        warnings = re.sub(r"APPEARS_AMBIGUOUS: Addition of charge suffix[^;]*;? ?", "", warnings)
    run_on = re.search(r"\[[NPS]H", ion.smiles) and _RUN_ON.search(name.replace("]", ")").replace("[", "("))
    if warnings or run_on or _UNPLACED.search(name):
        return f"{name} does not say where every group sits."
    # OPSIN reads thiopyrylium as a thio-substituted pyrylium, and phosphorylcholine as a carbocation.
    if re.search(r"\[(?:O|CH?\d?)\+\]", ion.smiles) or ion.mol.HasSubstructMatch(_MISPLACED_PROTON):
        return f"As read, {name} has an unusual structure."
    if re.search(r"(?<![-\d(])(?:tri|tetra)decyl", name, re.IGNORECASE) and re.search(r"\[[NP]H", ion.smiles):
        return f"In {name}, tri- or tetradecyl may also mean several decyl groups."
    return ""
