"""What a header such as "Ionic liquid", "T / °C" or "η at 40 °C (cP)" says about its column."""

import re
import unicodedata
from dataclasses import dataclass

from ..properties import PROPERTIES, ZERO_CELSIUS
from .units import QUANTITIES, UNITS, find_unit

STRUCTURE_ROLES = ("salt", "cation", "anion")
ROLES = (*STRUCTURE_ROLES, *QUANTITIES)
_FORMS = (
    r"(canonical |isomeric )?smiles|inchi|structures?|names?|abbr(ev(iation)?)?|cas( ?(no|nr|rn|number))?"
)
_SALTS = (
    r"salts?|ionic ?liquids?|(rt)?ils?|compounds?|substances?|samples?|chemical|molecule|surfactant|solvent"
    r"|salz|ionische fl\w+|substanz|verbindung|liquides? ioniques?|sel|l[ií]quido i[oóô]nico"
)
_STRUCTURES = {
    "salt": rf"({_SALTS})( ?({_FORMS}))?|(full |iupac |short )?({_FORMS})( ({_SALTS}))?",
    "cation": rf"(({_FORMS}) )?[ck]ati[oó]n[se]?( ?({_FORMS}))?",
    "anion": rf"(({_FORMS}) )?ani[oó]n[se]?( ?({_FORMS}))?",
}
_NAMES = {
    "melting_point": r"melting ?(point|temp\w*)?|m\.? ?pt?\.?|t ?(m|fus|melt)|schmelzpunkt|point de fusion",
    "glass_transition": r"glass ?(transition)?( temp\w*)?|t ?g",
    "decomposition": r"(thermal )?decomp\w*\.?( temp\w*)?|t ?(d|dec|decomp|onset)",
    "temperature": r"\w*temp[eé]ratu\w+|temp\.?|t|θ",
    "pressure": r"(co2 )?pressure|press\.?|druck|pression|presi[oó]n|p ?(co2)?",
    "wavelength": r"wave ?length|wellenlänge|longueur d.onde|lambda|λ",
    "salinity": r"salinity|(c ?)?\W?nacl\]?( conc\w*)?|salt conc\w*",
    "density": r"density|dichte|densit[eé]|densidad|rho|ρ|d",
    "viscosity": r"(dynamic |kinematic )?(vis[ck]osi\w+|visc\.?)|eta|η|μ|ν",
    "heat_capacity": r"(molar |specific )?heat capacity|specific heat|c ?p",
    "refractive_index": r"refractive ?index|brechungsindex|ri|n ?d",
    "thermal_conductivity": r"thermal conductivity|λ|k",
    "conductivity": r"(ionic |electric(al)? |specific )?conductivity|leitfähigkeit|κ|σ",
    "surface_tension": r"surface tension|oberflächenspannung|γ|σ",
    "co2_solubility": r"co2 solubility|x ?co2",
    "water_affinity": r"water (affinity|activity coefficient)",
    "cytotoxicity": r"cytotoxicity( ec50)?|ec50",
    "cmc": r"critical micelle concentration|cmc",
}
_FILLER = r"\b(measurement|measured|meas|operating|experimental|exptl|expt|exp|observed|obs|my|our|in)\b\.?"
# Not the "-1 K" of "J mol-1 K-1".
_STATED_TEMPERATURE = r"(?:\bat\b|@)? ?(?<![\d.,^-])(?!-?1 ?k)(-?\d+(?:[.,]\d+)?) ?(?:°|o|deg)? ?([ck])\b"
_LONGEST_SYMBOL = 2


@dataclass(frozen=True)
class Meaning:
    role: str
    unit: str | None = None  # None where the header gives none that is known


def meaning(header: object, said: str | None = None) -> Meaning | None:
    """`said` is the quantity that she says the column holds, which leaves only its unit to find."""
    if said and not ((found := meaning(header)) and found.role == said and found.unit is not None):
        ending = re.search(r"[/(\[,_].*", re.sub(_STATED_TEMPERATURE, "", str(header)[:200].lower()))
        return Meaning(said, find_unit(ending[0], said) if ending else None)
    text = unicodedata.normalize("NFKC", str(header)[:200]).strip()
    for role, column in QUANTITIES.items():
        if text.lower() == column.lower():
            return Meaning(role, UNITS[role][0])
    text = re.sub(r"(?<=[a-z]{3})(?=[CK]$)", " ", text).lower().replace("−", "-")  # TempC
    words = " ".join(re.sub(r"[\W_]+", " ", text).split())
    for role, pattern in _STRUCTURES.items():
        if re.fullmatch(pattern, words):
            return Meaning(role)
    text = " ".join(re.sub(_FILLER, " ", text.replace("_", " ")).split())
    return next(filter(None, (_quantity(text, role) for role in _NAMES)), None)


def stated_temperature(header: object) -> float | None:
    """In K, from "viscosity at 40 °C", or from the customary nD20 and d25."""
    text = unicodedata.normalize("NFKC", str(header)[:200]).lower().replace("−", "-").replace("_", " ")
    if match := re.search(_STATED_TEMPERATURE, text):
        return float(match[1].replace(",", ".")) + (ZERO_CELSIUS if match[2] == "c" else 0)
    match = re.match(r"(?:n ?d|n|d|ρ|η) ?(\d\d)(?!\d)", text)
    return float(match[1]) + ZERO_CELSIUS if match else None


def _quantity(text: str, role: str) -> Meaning | None:
    name = re.match(rf"({_NAMES[role]})(?![^\W\d])", text)
    if not name:
        return None
    rest = text[name.end() :]
    if role in PROPERTIES and stated_temperature(text) is not None:
        rest = re.sub(r"^ ?\d\d(?!\d)", "", re.sub(_STATED_TEMPERATURE, "", rest))
    rest = re.sub(
        rf"\(({_NAMES[role]})\)|^,? ({_NAMES[role]})(?= ?[/(\[])", "", rest, count=1
    )  # "density, ρ"
    unit = find_unit(rest, role)
    bare = not re.search(r"[\w%]", rest)
    # "T / °C" is a temperature and "t / min" is not, but "Pressure (psig)" is a pressure in an unknown unit.
    odd_unit = len(name[0]) > _LONGEST_SYMBOL and re.match(r" ?[/(\[,]", rest)
    if bare and len(name[0]) == 1 and role in PROPERTIES and name[0] not in "ρη":
        return None
    return Meaning(role, unit) if unit is not None or bare or odd_unit else None
