"""Read salts and ions as chemists type them. A text that is not certain is never guessed at."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache
from itertools import pairwise

from ..chem.ion import MAX_SMILES_LENGTH, Ion, parse_smiles
from ..chem.protomers import usual_protomer
from ..chem.salt import Salt
from ..errors import InputError
from ..quoting import quoted
from .advice import ion_problem, salt_problem
from .catalogue_text import (
    CAS_NUMBER,
    Catalogue,
    by_cas_number,
    uninverted,
    without_grade,
    without_ratio,
)
from .common import salt_nicknames
from .pairing import NO_TRIHALIDES, TRIHALIDE, Pairer
from .readings import AmbiguousInput, choice, described
from .structures import CHARGED_ATOM, inchi_mol, looks_like_smiles, salt_drawn
from .text import abbreviation_key, depths, tidy, unbracketed
from .twice_spelled import Read, agreed

__all__ = ["AmbiguousInput", "Catalogue", "read_ion", "read_ions", "read_salt", "read_salts"]
MAX_TEXT_LENGTH, MAX_WORDS, MAX_NESTING = 1000, 30, 50
_PROTON_MOVED = "The proton of {} was moved to the most basic atom, which gives {}."
# Told of each distinct ion as it is read, with a remark if it is not quite what was written.
# It may raise, to end a long list early.
Listener = Callable[[Ion, str], object]


def read_salt(text: str, catalogue: Catalogue | None = None, listener: Listener | None = None) -> Salt:
    """`catalogue` gives salts by CAS number, and is called only when one is met."""
    return _raised(read_salts([text], catalogue, listener)[0])


def read_ion(text: str, sign: int = 0) -> Ion:
    """`sign` is +1 for a cation, -1 for an anion, 0 for either."""
    return _raised(read_ions([text], sign)[0])


def read_salts(
    texts: Iterable[str], catalogue: Catalogue | None = None, listener: Listener | None = None
) -> list[Salt | InputError]:
    """One result a text, in order. Each distinct text and ion is read once, and OPSIN runs at most once."""
    pairer, once = Pairer(), catalogue and cache(catalogue)
    return _read_all(texts, lambda text: _salt(text, pairer, once), pairer, listener)


def read_ions(
    texts: Iterable[str], sign: int = 0, listener: Listener | None = None
) -> list[Ion | InputError]:
    pairer = Pairer()
    return _read_all(texts, lambda text: _ion(text, sign, pairer), pairer, listener)


def _raised(result: Read | InputError) -> Read:
    if isinstance(result, InputError):
        raise result
    return result


def _read_all(
    texts: Iterable[str], read: Callable[[str], Read], pairer: Pairer, listener: Listener | None
) -> list[Read | InputError]:
    @cache
    def meant(written: Ion) -> Ion:
        ion = usual_protomer(written)
        if listener:
            listener(ion, "" if ion == written else _PROTON_MOVED.format(written.smiles, described(ion)))
        return ion

    def attempt(text: str) -> Read | InputError:
        if len(text) > MAX_SMILES_LENGTH:
            return InputError(f"The text is longer than {MAX_SMILES_LENGTH:,} characters.")
        if not (tidied := tidy(text)):
            return InputError("Nothing was given to read.")
        try:
            found = read(tidied)
        except InputError as error:
            return error.with_traceback(None)
        return Salt(meant(found.cation), meant(found.anion)) if isinstance(found, Salt) else meant(found)

    rows = [text if isinstance(text, str) else "" for text in texts]
    results = {text: attempt(text) for text in dict.fromkeys(rows)}
    if pairer.lexicon.ask_opsin():
        results |= {text: attempt(text) for text, result in results.items() if isinstance(result, InputError)}
    return [results[text] for text in rows]


def _ion(text: str, sign: int, pairer: Pairer, twice: bool = True) -> Ion:
    if text.lower().startswith("inchi="):
        text = Ion.from_mol(inchi_mol(text)).smiles
    _require_short(text)
    found = pairer.lexicon.find(uninverted(text), sign, systematic=True)
    if len(found.ions) > 1 or (found and found.doubt):
        raise choice(found.doubt or f"{quoted(text)} is ambiguous.", found.ions)
    if found:
        return found.ions[0]
    if _is_structure(text):
        pairer.lexicon.structure(text)  # raises with the structure's own fault
    both = agreed(text, lambda part: _ion(part, sign, pairer, twice=False)) if twice else None
    if both is None:
        raise ion_problem(text, sign, pairer)
    return both


def _salt(text: str, pairer: Pairer, catalogue: Catalogue | None, twice: bool = True) -> Salt:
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
        if any(map(TRIHALIDE.fullmatch, text.split("."))):
            raise InputError(NO_TRIHALIDES)
        return salt_drawn(parse_smiles(text))
    _require_short(text)
    plain = without_grade(text)
    name, ratio = without_ratio(plain)
    name = uninverted(unbracketed(name))
    salt = _nicknamed(name, pairer) or pairer.salt(name, ratio)
    if salt is None and twice:
        salt = agreed(plain, lambda part: _salt(part, pairer, catalogue, twice=False))
    if salt is None:
        raise salt_problem(name, pairer)
    return salt


def _require_short(text: str) -> None:
    if len(text) > MAX_TEXT_LENGTH and not _is_structure(text):
        raise InputError(f"A name or label may have {MAX_TEXT_LENGTH:,} characters.")
    opened = depths(text)
    outer_brackets = sum(pair == (0, 1) for pair in pairwise(opened))
    crowded = text.count(" ") + outer_brackets > MAX_WORDS and not _is_structure(text)
    if crowded or max(opened) > MAX_NESTING:
        raise InputError(f"{quoted(text)} has too many words or brackets to be one salt.")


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
