"""Read salts and ions as chemists type them. A text that is not certain is never guessed at."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache
from typing import TypeVar

from ..chem.ion import MAX_SMILES_LENGTH, Ion, parse_smiles
from ..chem.salt import Salt
from ..errors import InputError
from .advice import ion_problem, salt_problem
from .catalogue_text import (
    CAS_NUMBER,
    Catalogue,
    by_cas_number,
    is_mixture,
    uninverted,
    with_remark,
    without_grade,
    without_ratio,
)
from .common import salt_nicknames
from .opsin import MAX_NAME_LENGTH
from .pairing import Pairer
from .readings import AmbiguousInput, choice, quoted
from .structures import CHARGED_ATOM, inchi_mol, looks_like_smiles, salt_drawn
from .text import abbreviation_key, tidy, unbracketed

__all__ = ["AmbiguousInput", "Catalogue", "read_ion", "read_ions", "read_salt", "read_salts"]
Read = TypeVar("Read", Salt, Ion)


def read_salt(text: str, catalogue: Catalogue | None = None) -> Salt:
    """`catalogue` gives salts by CAS number, and is called only when one is met."""
    return _raised(read_salts([text], catalogue)[0])


def read_ion(text: str, sign: int = 0) -> Ion:
    """`sign` is +1 for a cation, -1 for an anion, 0 for either."""
    return _raised(read_ions([text], sign)[0])


def read_salts(texts: Iterable[str], catalogue: Catalogue | None = None) -> list[Salt | InputError]:
    """One result a text, in order. Each distinct text and ion is read once, and OPSIN runs at most once."""
    pairer, once = Pairer(), catalogue and cache(catalogue)
    return _read_all(texts, lambda text: _salt(text, pairer, once), pairer)


def read_ions(texts: Iterable[str], sign: int = 0) -> list[Ion | InputError]:
    pairer = Pairer()
    return _read_all(texts, lambda text: _ion(text, sign, pairer), pairer)


def _raised(result: Read | InputError) -> Read:
    if isinstance(result, InputError):
        raise result
    return result


def _read_all(texts: Iterable[str], read: Callable[[str], Read], pairer: Pairer) -> list[Read | InputError]:
    def attempt(text: str) -> Read | InputError:
        if len(text) > MAX_SMILES_LENGTH:
            return InputError(f"The text is longer than {MAX_SMILES_LENGTH:,} characters.")
        try:
            return read(tidied) if (tidied := tidy(text)) else InputError("Nothing was given to read.")
        except InputError as error:
            return error.with_traceback(None)

    rows = [text if isinstance(text, str) else "" for text in texts]
    results = {text: attempt(text) for text in dict.fromkeys(rows)}
    if pairer.lexicon.ask_opsin():
        results |= {text: attempt(text) for text, result in results.items() if isinstance(result, InputError)}
    return [results[text] for text in rows]


def _ion(text: str, sign: int, pairer: Pairer) -> Ion:
    if text.lower().startswith("inchi="):
        text = Ion.from_mol(inchi_mol(text)).smiles
    if not looks_like_smiles(text):
        _require_short(text)
    found = pairer.lexicon.find(uninverted(text), sign, systematic=True)
    if len(found.ions) > 1 or (found and found.doubt):
        raise choice(found.doubt or f"{quoted(text)} is ambiguous.", found.ions)
    if found:
        return found.ions[0]
    if _is_structure(text):
        pairer.lexicon.structure(text)  # raises with the structure's own fault
    remarked = _agreed(text, lambda part: _ion(part, sign, pairer))
    if remarked is None:
        raise ion_problem(text, sign, pairer)
    return remarked


def _salt(text: str, pairer: Pairer, catalogue: Catalogue | None, remarks: bool = True) -> Salt:
    if salt := _two_drawn_ions(text, pairer):
        return salt
    if text.lower().startswith("inchi="):
        return salt_drawn(inchi_mol(text))
    if match := CAS_NUMBER.fullmatch(text):
        return by_cas_number(match[1], catalogue)
    if re.fullmatch(r"(InChIKey=)?[A-Z]{14}-[A-Z]{10}-[A-Z]", text):
        raise InputError(
            "An InChIKey cannot be turned back into a structure. Give the InChI, a name or a SMILES."
        )
    if _is_structure(text):
        return salt_drawn(parse_smiles(text))
    _require_short(text)
    plain = without_grade(text)
    name, ratio = without_ratio(plain)
    name = uninverted(unbracketed(name))
    salt = _nicknamed(name, pairer) or pairer.salt(name, ratio)
    if salt is None and remarks:
        salt = _agreed(plain, lambda part: _salt(part, pairer, catalogue, remarks=False))
    if salt is None:
        raise salt_problem(name, pairer)
    return salt


def _require_short(text: str) -> None:
    if len(text) > 2 * MAX_NAME_LENGTH and not CHARGED_ATOM.search(text):
        raise InputError(f"A name may be {2 * MAX_NAME_LENGTH} characters long.")


def _is_structure(text: str) -> bool:
    """SMILES comes first, except that N2222Br is no molecule and [Li][Ac] holds no actinium."""
    if not looks_like_smiles(text) or re.fullmatch(r"(\[[^]]+\]){2}", text):
        return False
    if CHARGED_ATOM.search(text):
        return True
    with suppress(InputError):
        return parse_smiles(text) is not None
    return bool(re.search(r"CCC|=|c\d?c", text))


def _two_drawn_ions(text: str, pairer: Pairer) -> Salt | None:
    """The usual SMILES of a salt, with each ion worked out once for the whole batch."""
    parts = text.split(".")
    if len(parts) > 1 and all("+" in part or "-" in part for part in parts):
        with suppress(InputError):
            ions = [pairer.lexicon.structure(part) for part in parts]
            if len(set(ions)) == 2 and not sum(ion.charge for ion in ions):
                return Salt(*sorted(set(ions), key=lambda ion: -ion.charge))
    return None


def _nicknamed(text: str, pairer: Pairer) -> Salt | None:
    key = re.sub(r"^cyphos(?=\d)", "cyphosil", abbreviation_key(text))
    find = pairer.lexicon.find
    salts = [Salt(find(c, 1).ions[0], find(a, -1).ions[0]) for c, a in salt_nicknames().get(key, [])]
    if len(salts) > 1:
        raise choice(f"{quoted(text)} is ambiguous.", salts)
    return salts[0] if salts else None


def _agreed(text: str, read: Callable[[str], Read]) -> Read | None:
    """A spelling and a second one after it must agree, though either may settle the other's ambiguity."""
    refusal = None
    for parts in with_remark(text):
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
