"""Read salts and ions as chemists type them."""

import re
from collections.abc import Callable, Iterable, Mapping

from ..chem.ion import Ion
from ..chem.salt import Salt
from ..errors import InputError
from .common import common_rows

Catalogue = Callable[[], Mapping[str, Salt]]


class AmbiguousInput(InputError):
    def __init__(self, message: str, readings: tuple[Salt, ...] | tuple[Ion, ...] = ()) -> None:
        super().__init__(message)
        self.readings = readings


def read_ion(text: str, sign: int = 0) -> Ion:
    rows = common_rows().values()
    found = [Ion(r["smiles"]) for r in rows if text.lower() in (r["label"].lower(), r["name"].lower())]
    ion = found[0] if found else Ion.from_smiles(text)
    if ion.charge * sign < 0:
        raise InputError(f"{text} has the wrong sign of charge.")
    return ion


def read_salt(text: str, catalogue: Catalogue | None = None) -> Salt:
    if "." not in text and (match := re.fullmatch(r"\[(.+)\]\[(.+)\]", text)):
        return Salt(read_ion(match[1], 1), read_ion(match[2], -1))
    return Salt.from_smiles(text)


def read_salts(texts: Iterable[str], catalogue: Catalogue | None = None) -> list[Salt | InputError]:
    results: list[Salt | InputError] = []
    for text in texts:
        try:
            results.append(read_salt(text, catalogue))
        except InputError as error:
            results.append(error)
    return results


def read_ions(texts: Iterable[str], sign: int = 0) -> list[Ion | InputError]:
    results: list[Ion | InputError] = []
    for text in texts:
        try:
            results.append(read_ion(text, sign))
        except InputError as error:
            results.append(error)
    return results
