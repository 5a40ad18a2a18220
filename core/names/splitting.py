"""Cut a salt's text into its two ions and their counts."""

import re
from collections.abc import Iterator

from .common import common_names
from .text import depths, loose_name_key, unbracketed

_SEPARATORS = " ;/·.,:_"
_MULTIPLIERS = {"mono": 1, "di": 2, "bis": 2, "tri": 3, "tris": 3, "tetra": 4, "tetrakis": 4}
_MAX_RUN_TOGETHER = 40
_TWO_BRACKETS = re.compile(r"(\[[^][]+\]\d?) ?(\[[^][]+\]\d?)")
_NAME_END = re.compile(r"(?:ium|ine)[])]* ", re.IGNORECASE)


def cuts(text: str) -> Iterator[tuple[str, str]]:
    """Every place, outside brackets, where one ion could end and the other begin."""
    if match := _TWO_BRACKETS.fullmatch(text):
        yield match[1], match[2]
        return
    opened = depths(text)
    spaced = bool(_NAME_END.search(text)) or ";" in text
    for at in range(1, len(text)):
        if opened[at] or (spaced and text[at] not in " ;"):
            continue
        left, right = text[:at], text[at:]
        if right[0] in _SEPARATORS + "-+":
            # Imidazolium-2-carboxylate is one molecule.
            if left[-1] not in _SEPARATORS and not re.match(r"-\d+[-,]", right) and right[1:].strip():
                yield left, right[1:].lstrip(_SEPARATORS + "-")
        elif left[-1] not in _SEPARATORS + "-" and _may_run_together(left, right):
            yield left, right


def _may_run_together(left: str, right: str) -> bool:
    if right[0].isdigit() and (left[-1].isdigit() or left[-1] in ")]"):
        return left[-1] in ")]" and right[1:2] in ("[", "(")
    if left[-1] in ")]+" or right[0] in "([" or left.lower().endswith(("ium", "choline")):
        return True
    if len(left + right) > _MAX_RUN_TOGETHER or " " in right:
        return False
    # Short words need a capital at the join: ChI is a salt, while chi and CHI3 are not.
    return len(left + right) > 5 or not left.isalpha() or (right[0].isupper() and left != "CH")


def counted(text: str) -> list[tuple[int, str]]:
    """The ways to read a count off an ion: [BF4]2, Br2, 2Cl, dibromide, bis(triflate)."""
    found = []
    if match := re.fullmatch(r"(.*[^\d ])([2-6])", text):
        found.append((int(match[2]), match[1]))
    if match := re.fullmatch(r"([2-6]) ?([^-,\d].*)", text):
        found.append((int(match[1]), match[2]))
    for word, count in _MULTIPLIERS.items():
        if text.lower().startswith(word) and len(text) > len(word) + 3:
            rest = text[len(word) :].lstrip("- ")
            # Without brackets, the di of dichloroacetate or diethyl phosphonate is no count.
            whole_ion = loose_name_key(rest) in common_names() and not re.match(r"[a-z]+yl", rest.lower())
            if unbracketed(rest) != rest or whole_ion or (word.endswith("is") and rest[:1] not in "(["):
                found.append((count, rest))
    return found
