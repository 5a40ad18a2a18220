"""Split the digits of P66614 or N111,12 into chain lengths, in every way that they allow."""

import re
from itertools import product

from .groups import HYDROGEN, Group, alkyl, groups_coded

Chains = tuple[Group, ...]
# Longer chains need commas; else P44412 could also be 44-4-1-2.
LONGEST_IN_A_RUN = 20


def chain_runs(text: str, count: int) -> list[tuple[Chains, bool]]:
    """Each distinct set of `count` chains, and whether it is a safe reading."""
    fields = [field for field in re.split(r"[-_,.;() ]", text) if field]
    if len(fields) > count:
        return []
    if len(fields) == count:
        return [(chains, True) for chains in product(*map(_single, fields))]
    found: dict[Chains, tuple[Chains, bool]] = {}
    for parts in product(*(_splits(field, count - len(fields) + 1, len(fields) > 1) for field in fields)):
        chains = sum(parts, ())
        if len(chains) == count:
            key = tuple(sorted(chains))
            sure = all(map(_is_orderly, parts)) or (key in found and found[key][1])
            found[key] = chains, sure
    # One unsafe split makes a choice of them all: N11112 may hide an 11.
    return [(chains, sure and len(found) == 1) for chains, sure in found.values()]


def _single(field: str) -> list[Group]:
    if field in ("0", "h"):
        return [HYDROGEN]
    return groups_coded(re.sub(r"^(?=\d)|(?<=\do)(?=\d)", "c", field))


def _splits(field: str, room: int, set_apart: bool) -> list[Chains]:
    if set_apart and re.fullmatch(r"[12]\d|30", field):
        pairs = [(alkyl(int(field[0])),) * 2] if field in ("11", "22") else []
        return [(alkyl(int(field)),), *pairs]
    return [chains for chains in _cuts(field, room) if not _has_false_zero(field, chains)]


def _cuts(field: str, room: int) -> list[Chains]:
    if not field or not room:
        return [] if field else [()]
    heads = [field[:end] for end in range(1, len(field) + 1)]
    usable = [
        head
        for head in heads
        if re.fullmatch(r"\d|h|[1-9]oh|[1-9]o[1-9]|bn|ph|allyl", head)
        or (re.fullmatch(r"[1-9]\d", head) and int(head) <= LONGEST_IN_A_RUN)
    ]
    return [
        (group, *rest)
        for head in usable
        for group in _single(head)
        for rest in _cuts(field[len(head) :], room - 1)
    ]


def _has_false_zero(field: str, chains: Chains) -> bool:
    """In N11110 the 0 belongs to a 10: nobody writes 11, 1, 1 and a hydrogen that way."""
    return "h" not in field and HYDROGEN in chains and any(len(group.code) == 3 for group in chains)


def _is_orderly(chains: Chains) -> bool:
    """Two-digit chains are trusted in a regular run only: N122102 is a mistyped ether, 1O2."""
    lengths = [len(group.smiles) for group in chains if not group.smiles.strip("C")]
    long_ones = {length for length in lengths if length > 9}
    if not long_ones:
        return True
    return len(long_ones) == 1 and (
        len(set(lengths)) <= 2 or lengths in (sorted(lengths), sorted(lengths)[::-1])
    )
