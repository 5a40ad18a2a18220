"""Plain words for RDKit's descriptors."""

import re

# A pattern for the name, and what it measures.
_WORDS = {
    r"(Exact)?MolWt": "molar mass",
    r"HeavyAtomMolWt": "mass without hydrogens",
    r"HeavyAtomCount": "heavy atoms",
    r"MolLogP": "lipophilicity",
    r"MolMR": "molar refraction",
    r"TPSA": "polar surface area",
    r"LabuteASA": "surface area",
    r"FractionCSP3": "share of sp³ carbons",
    r"NHOHCount": "hydrogens on N and O",
    r"NOCount": "N and O atoms",
    r"RingCount": "rings",
    r"NumHAcceptors": "hydrogen-bond acceptors",
    r"NumHDonors": "hydrogen-bond donors",
    r"MaxPartialCharge": "most positive charge",
    r"MinPartialCharge": "most negative charge",
    r"MaxAbsPartialCharge": "larger extreme charge",
    r"MinAbsPartialCharge": "smaller extreme charge",
    r"Max(Abs)?EStateIndex": "highest E-state",
    r"MinEStateIndex": "lowest E-state",
    r"MinAbsEStateIndex": "E-state nearest zero",
    r"PEOE_VSA\d+": "surface in a charge band",
    r"SMR_VSA\d+": "surface in a refraction band",
    r"SlogP_VSA\d+": "surface in a lipophilicity band",
    r"EState_VSA\d+": "surface in an E-state band",
    r"VSA_EState\d+": "E-state in a surface band",
    r"BCUT2D_MW\w+": "pattern of masses",
    r"BCUT2D_CHG\w+": "pattern of charges",
    r"BCUT2D_LOGP\w+": "pattern of lipophilicity",
    r"BCUT2D_MR\w+": "pattern of refraction",
    r"FpDensityMorgan\d": "variety of substructures",
    r"Chi\d[nv]?": "connectivity index",
    r"Kappa\d": "shape index",
    r"HallKierAlpha": "atom size against sp³ carbon",
    r"BalabanJ": "branching index",
    r"BertzCT|AvgIpc": "complexity",
    r"SPS": "spatial complexity",
    r"Phi": "flexibility",
}
_LONGEST_GROUP = 32


def in_words(name: str) -> str:
    """Such as "anion: lipophilicity (MolLogP)". A name with no plainer form comes back as it is."""
    side, colon, key = name.rpartition(": ")
    return f"{side}{colon}{words} ({key})" if (words := _words(key)) else name


def _words(key: str) -> str:
    if words := next((words for pattern, words in _WORDS.items() if re.fullmatch(pattern, key)), ""):
        return words
    if key.startswith("Num"):
        return " ".join(re.findall("[A-Z][a-z]+", key)[1:]).lower()
    if key.startswith("fr_"):
        from rdkit.Chem import Fragments

        # RDKit says what each counts: "Number of ether oxygens (including phenoxy)".
        about = re.match(
            r"Number of (.+?)(?:,| \(| excluding|  |$)", getattr(Fragments, key, None).__doc__ or ""
        )
        return about[1] if about and len(about[1]) <= _LONGEST_GROUP else ""
    return ""
