"""What suppliers and indexes write around a name: grades, ratios, inverted names, CAS numbers."""

import re
from collections.abc import Callable, Mapping

from ..chem.salt import Salt
from ..errors import InputError
from .readings import quoted
from .text import depths

Catalogue = Callable[[], Mapping[str, Salt]]
CAS_NUMBER = re.compile(r"(?:CAS(?: ?(?:No\.?|RN|number|#))?:? ?)?\[?(\d{2,7}-\d\d-\d)\]?", re.IGNORECASE)
_GRADE = re.compile(
    r"(?:[,;]? \(?|,|\()(?:(?:purity|assay|min\.?|ca\.) ?)?[>≥=~ ]{0,3}(?:9\d|100)(?:[.,]\d+)?\+? ?%\+?(?: min\.?)?\)?$"
    r"|,? \(?(?:(?-i:HPLC|NMR|AT|T|HNMR)\)|for (?:synthesis|electrochemistry|catalysis)|(?:ultra|high[- ])?pur(?:e|ity|um|iss\.?)"
    r"|anhydrous|dry|(?:electrochemical|electronic|technical|reagent|battery) grade|ionic liquid|salt)\)?$",
    re.IGNORECASE,
)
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
    """ "Pyridinium, 1-butyl-, bromide" in its spoken order."""
    if match := _INVERTED.fullmatch(text):
        parent = match[1] if re.match(r"\d", match[1]) else match[1].lower()
        return f"{match[2]}{'-' * parent[0].isdigit()}{parent} {match[3] or ''}".strip()
    return re.sub(r"(?<=ium),? salt with ", " ", text)


def with_remark(text: str) -> list[tuple[str, str]]:
    """The ways to take the text as one spelling followed by another: name (abbreviation), or name, CAS."""
    opened = depths(text)
    starts = (match for match in re.finditer(r"[,;:]? (?=[(\[])|[,;:] | [=-] |(?<=ate|ide)(?=[(\[])", text))
    return [(text[: m.start()], text[m.end() :]) for m in starts if m.start() and not opened[m.start()]][:4]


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
