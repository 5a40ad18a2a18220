"""Say why a text was not read, and what may have been meant."""

import re
from functools import cache

from ..errors import InputError
from ..quoting import quoted
from .catalogue_text import is_mixture
from .common import common_rows
from .pairing import NO_TRIHALIDES, TRIHALIDE, Pairer
from .readings import AmbiguousInput, described
from .splitting import cuts
from .text import unbracketed

_KINDS = {1: "cation", -1: "anion", 0: "ion"}
_SERIES = re.compile(r"C_?[nx](?:C\w)?-?(?:m?im|m?py|m?pip|SO[34])|[NP][\d,]*n\b", re.IGNORECASE)
_EXAMPLES = "Try a form such as [C4mim][NTf2], a full name or a SMILES."
_MOST_CUTS = 40  # at which a typo on both sides is looked for


def salt_problem(text: str, pairer: Pairer) -> InputError:
    if _SERIES.search(text):
        return _series(text)
    for sign in (1, -1):
        if (found := pairer.lexicon.find(text, sign, systematic=True)) and not found.doubt:
            lone = f"{quoted(text)} is a lone {_KINDS[sign]}, {described(found.ions[0])}"
            return InputError(f"{lone}, with no {_KINDS[-sign]}. A salt needs both.")
    if is_mixture(text) or _starts_with_salt(text, pairer):
        return _mixture(text)
    # Cuts at a bracket or a space come first, as those are where the writer meant one.
    places = list(cuts(text))
    places.sort(key=lambda cut: (text[len(cut[0])] not in " [(;", -len(cut[0])))
    for left, right in places:
        for sign in (1, -1):
            if pairer.halves(left, sign) and pairer.halves(right, sign):
                return InputError(f"{quoted(text)} has two {_KINDS[sign]}s and no {_KINDS[-sign]}.")
    for left, right in places:
        if len(left) > 2 and pairer.halves(left, 1, systematic=left.endswith("ium")):
            return ion_problem(right, -1, pairer)
    for left, right in reversed(places):
        if len(right) > 1 and pairer.halves(right, -1):
            return ion_problem(left, 1, pairer)
    for left, right in places[:_MOST_CUTS]:
        cation, anion = unbracketed(left), unbracketed(right)
        if (cations := _close_spellings(cation, 1)) and (anions := _close_spellings(anion, -1)):
            return InputError(
                f"Neither {quoted(cation)} nor {quoted(anion)} is a known ion. "
                f"Did you mean {' or '.join(cations)}, with {' or '.join(anions)}?"
            )
    if places and text[len(places[0][0])] == "[":
        return ion_problem(places[0][0], 1, pairer)
    java = pairer.lexicon.java_problem if "ium" in text.lower() else ""
    return InputError(f"{quoted(text)} is not a salt that can be read. {java or _EXAMPLES}")


def ion_problem(text: str, sign: int, pairer: Pairer) -> InputError:
    if _SERIES.search(text):
        return _series(text)
    if sign and pairer.lexicon.find(text, -sign):
        wanted, given = ("a cation", "an anion")[::sign]
        return InputError(f"{quoted(text)} is {given}, where {wanted} is needed.")
    if is_mixture(text):
        return _mixture(text)
    if sign <= 0 and TRIHALIDE.fullmatch(text):
        return InputError(NO_TRIHALIDES)
    text = unbracketed(text)
    close = _close_spellings(text, sign)
    hints = [f"Did you mean {' or '.join(close)}?"] if close else []
    if pairer.lexicon.java_problem and re.search("ium|ate|ide", text):
        hints.append(pairer.lexicon.java_problem)
    hint = " ".join(hints) or "Try its full name or its SMILES."
    return InputError(f"{quoted(text)} is not a known {_KINDS[sign]}. {hint}")


def _starts_with_salt(text: str, pairer: Pairer) -> bool:
    """As [C2mim]Cl/AlCl3 and [C4mim][BF4][PF6] do."""
    starts = [text[: match.start()] for match in re.finditer(r"(?<=.{4})(?:[/:·]|(?<=\])[\d.]*\[)", text)]
    pairs = (cut for start in starts[:4] for cut in cuts(start))
    return any(pairer.halves(right, -1) and pairer.halves(left, 1) for left, right in pairs)


def _series(text: str) -> InputError:
    return AmbiguousInput(f"{quoted(text)} is a series. Give the chain length in place of n, as in C4mim.")


def _mixture(text: str) -> InputError:
    return InputError(
        f"{quoted(text)} looks like a mixture, solution or hydrate. Only pure, dry salts are read."
    )


@cache
def _spellings(sign: int) -> tuple[list[str], list[str]]:
    """In lower case, and as shown."""
    rows = [row for row in common_rows().values() if int(row["charge"]) * sign >= 0]
    rows.sort(key=lambda row: row["on_map"] != "1")  # among equally close spellings, the usual ion wins
    texts = ((row["label"], row["name"], *row["abbreviations"].upper().split("|")) for row in rows)
    shown = [text for row in texts for text in row if text]
    return [text.lower() for text in shown], shown


def _close_spellings(text: str, sign: int) -> list[str]:
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    slips = min(3, (len(text) + 3) // 6)
    lowered, shown = _spellings(sign)
    found = process.extract(text.lower(), lowered, scorer=OSA.distance, score_cutoff=slips, limit=3)
    return [shown[index] for _, distance, index in found if distance == found[0][1]]
