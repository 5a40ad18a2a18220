"""A text that spells its salt twice, as a name with its abbreviation in brackets does."""

import re
from collections.abc import Callable
from typing import TypeVar

from ..chem.ion import Ion
from ..chem.salt import Salt
from ..errors import InputError
from ..quoting import quoted
from .catalogue_text import is_mixture
from .readings import AmbiguousInput, choice
from .text import depths, unbracketed

Read = TypeVar("Read", Salt, Ion)


def agreed(text: str, read: Callable[[str], Read]) -> Read | None:
    """A spelling and a second one after it must agree, though either may settle the other's ambiguity."""
    refusal = None
    for parts in _two_spellings(text):
        sure: list[Read] = []
        offered: list[tuple[Salt | Ion, ...]] = []
        for part in parts:
            try:
                sure.append(read(unbracketed(part)))
            except InputError as error:
                offered += [error.readings] if isinstance(error, AmbiguousInput) else []
        if len(sure) + len(offered) == 2 and len(set(sure)) == 1 and all(sure[0] in some for some in offered):
            return sure[0]
        readings = [*sure, *(reading for some in offered for reading in some)]
        if readings and len(sure) + len(offered) == 2:
            refusal = choice(
                f"{quoted(parts[0])} and {quoted(parts[1])} do not name one structure.", readings
            )
        elif readings and not refusal and not is_mixture(text):
            refusal = choice(f"Only part of {quoted(text)} could be read.", readings)
    if refusal:
        raise refusal
    return None


def _two_spellings(text: str) -> list[tuple[str, str]]:
    """The ways to take the text as one spelling followed by another: name (abbreviation), or name, CAS."""
    opened = depths(text)
    starts = (match for match in re.finditer(r"[,;:]? (?=[(\[])|[,;:] | [=-] |(?<=ate|ide)(?=[(\[])", text))
    return [(text[: m.start()], text[m.end() :]) for m in starts if m.start() and not opened[m.start()]][:4]
