"""What suppliers and indexes write around a name: grades, ratios, inverted names, CAS numbers."""

import re
from collections.abc import Callable, Mapping

from ..chem.salt import Salt
from ..errors import InputError
from ..quoting import quoted

Catalogue = Callable[[], Mapping[str, Salt]]
CAS_NUMBER = re.compile(r"(?:CAS(?: ?(?:No\.?|RN|number|#))?:? ?)?\[?(\d{2,7}-\d\d-\d)\]?", re.IGNORECASE)
_PURITY = r"(?:(?:purity|assay|min\.?|ca\.) ?)?[>≥=~ ]{0,3}(?:9\d|100)(?:[.,]\d+)?\+? ?%\+?(?: min\.?)?"
_QUALITY = (
    r"(?-i:HPLC|H?NMR|A?T)\)|for (?:synthesis|electrochemistry|catalysis)|anhydrous|dry|ionic liquid|salt"
    r"|(?:ultra|high[- ])?pur(?:e|ity|um|iss\.?)|(?:electro(?:chemical|nic)|technical|reagent|battery) grade"
)
_GRADE = re.compile(rf"(?:[,;]? \(?|,|\(){_PURITY}\)?$|,? \(?(?:{_QUALITY})\)?$", re.IGNORECASE)
_MIXTURE = re.compile(
    r"hydrate\b|\bH2O\b|\bwater\b|\baq(?:ueous)?\b|\bsolution\b|\bin \w|%|\burea\b|\bglycerol\b|\bglycol$"
    r"|\bmixture\b|\beutectic\b| and | \+ ",
    re.IGNORECASE,
)
_INVERTED = re.compile(r"(\S+ium), (\S+?)-(?:,? (?:salt with )?(.+))?", re.IGNORECASE)


def without_grade(text: str) -> str:
    for _ in range(4):
        text = _GRADE.sub("", text).rstrip(",; ")
    return text


def is_mixture(text: str) -> bool:
    return bool(_MIXTURE.search(text))


def without_ratio(text: str) -> tuple[str, tuple[int, int] | None]:
    match = re.fullmatch(r"(.+?),? ?\((\d) ?: ?(\d)\)", text)
    return (match[1], (int(match[2]), int(match[3]))) if match else (text, None)


def uninverted(text: str) -> str:
    """An index name, as in Pyridinium, 1-butyl-, bromide, put in its spoken order."""
    if match := _INVERTED.fullmatch(text):
        parent = match[1] if re.match(r"\d", match[1]) else match[1].lower()
        return f"{match[2]}{'-' * parent[0].isdigit()}{parent} {match[3] or ''}".strip()
    return re.sub(r"(?<=ium),? salt with ", " ", text)


def by_cas_number(number: str, catalogue: Catalogue | None) -> Salt:
    *digits, check = (int(digit) for digit in number if digit != "-")
    if sum(place * digit for place, digit in enumerate(reversed(digits), start=1)) % 10 != check:
        raise InputError(f"{quoted(number)} is not a CAS number: its check digit is wrong.")
    salts = catalogue() if catalogue else None
    if not salts:
        raise InputError(
            "CAS numbers need the catalogue of commercial salts: run `ilscreen data` to install it."
        )
    if number not in salts:
        raise InputError(f"CAS {number} is not in the catalogue. Give the salt's name or structure.")
    return salts[number]
