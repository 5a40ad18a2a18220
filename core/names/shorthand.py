"""Read the systematic abbreviations: C4mim, Pyr14, P66614, Et3NH, C8SO4, C6(mim)2."""

import re
from collections.abc import Iterator
from itertools import product

from .chain_runs import chain_runs
from .cores import CORES, Core, Member, dication_smiles
from .groups import HYDROGEN, MAX_CHAIN, METHYL, Group, alkyl, groups_coded
from .text import abbreviation_key

MAX_LENGTH = 60
Candidate = tuple[Member, bool]  # and whether the text can mean nothing else
_CODES = {abbreviation_key(code): core for core in CORES.values() for code in (core.code, *core.other_codes)}
_TAILS = {"": "", "m": "me", "mm": "me2", "dm": "me2", "m2": "me2", "e": "et", "v": "vinyl"}
_EXTRA = re.compile(r"(\d)-([a-z0-9]+)-(.+)")
_NUMBERED = re.compile(r"(h?)(pyrr?|pip|pp|mor|im|n|p|s)[-_ ]?(\(?[\dh].*|(?<=[nps]).*,.*)")
_METHYLPYRIDINIUM = re.compile(r"(.+?)(?:[-(]([234])-?(?:m|me|c1)\)?-?|m-?([234]|beta|gamma)-?)pyr?")
_DICATION = re.compile(r"c([1-9]\d?)\((.+)\)2|\((.+)\)2c([1-9]\d?)")


def expand(text: str) -> tuple[list[str], bool]:
    """The SMILES that an abbreviation may mean, and whether that list is certain."""
    if match := _DICATION.fullmatch(abbreviation_key(text)):
        carbons, head = int(match[1] or match[4]), match[2] or match[3]
        # The bridge stands in as the head's first chain.
        found, sure = members(f"{head[0]}30,{head[1:]}" if re.match(r"[np]\d", head) else f"c30{head}")
        heads = [member for member in found if member.chains[:1] == (alkyl(30),) and carbons <= MAX_CHAIN]
        return [dication_smiles(member, carbons) for member in heads], sure
    found, sure = members(text)
    return [member.smiles for member in found], sure


def members(text: str) -> tuple[list[Member], bool]:
    text = text.lower()
    if len(text) > MAX_LENGTH:
        return [], False
    extras: list[tuple[int, Group]] = []
    while (match := _EXTRA.fullmatch(text)) and len(groups := groups_coded(match[2])) == 1:
        extras.append((int(match[1]), groups[0]))
        text = match[3]
    candidates = [
        (Member(member.core, member.chains, (*extras, *member.extras)), sure)
        for member, sure in (*_numbered(text), *_methylpyridinium(text), *_lettered(abbreviation_key(text)))
    ]
    sound = [(member, sure) for member, sure in candidates if member.is_sound]
    certain = [member for member, sure in sound if sure]
    return list(dict.fromkeys(certain or [member for member, _ in sound])), bool(certain)


def _numbered(text: str) -> Iterator[Candidate]:
    """N1114, P6,6,6,14, HN222, Pyr13."""
    if match := _NUMBERED.fullmatch(text):
        core = _CODES[match[2].replace("pp", "pip")]
        for chains, sure in chain_runs(f"{match[3]},{match[1]}", len(core.slots)):
            yield Member(core, chains), sure and not (core.is_ring and HYDROGEN in chains)


def _methylpyridinium(text: str) -> Iterator[Candidate]:
    """C4-3-mpy, C4m4py, C4mβpy."""
    if match := _METHYLPYRIDINIUM.fullmatch(text):
        position = int((match[2] or match[3]).replace("beta", "3").replace("gamma", "4"))
        for chain in groups_coded(match[1]):
            yield Member(CORES["py"], (chain,), ((position, METHYL),)), True


def _lettered(key: str) -> Iterator[Candidate]:
    # C2H3N is a molecular formula, not an ethyl group and three hydrogens.
    if any(int(h) != 2 * int(c) + 1 and c + h != "65" for c, h in re.findall(r"c(\d+)h(\d+)", key)):
        return
    for centre in re.finditer("[nps]", key):
        core = _CODES[centre[0]]
        for left in _sequences(key[: centre.start()], len(core.slots)):
            for right in _sequences(key[centre.end() :], len(core.slots) - len(left)):
                if len(left + right) == len(core.slots):
                    yield Member(core, left + right), True
    if match := re.fullmatch(r"\((.+)so2\)(?:2|\((.+)so2\))n", key):
        for pair in product(groups_coded(match[1]), groups_coded(match[2] or match[1])):
            yield Member(CORES["SI"], pair), True
    for code, core in _CODES.items():
        if key.endswith(code) and len(code) > 1 and code != "si":
            front = key.removesuffix(code)
            if core.charge > 0:
                yield from _ring_cation(core, code, front)
            else:
                fitting = (c for c in _sequences(front, len(core.slots)) if len(c) == len(core.slots))
                yield from ((Member(core, chains), True) for chains in fitting)


def _ring_cation(core: Core, code: str, front: str) -> Iterator[Candidate]:
    for tail, spelled in _TAILS.items():
        if not front.endswith(tail):
            continue
        for start, end in product(_sequences(front.removesuffix(tail), 3), _sequences(spelled, 2)):
            chains = start + end
            if not start:
                continue
            if len(chains) == len(core.slots):
                yield Member(core, chains), True
            elif len(chains) == 3 and code == "im" and HYDROGEN not in chains[1:]:
                yield Member(core, chains[::2], ((2, chains[1]),)), chains[1] == METHYL
            elif len(chains) == 2 and code == "py" and chains[1] == METHYL:
                yield from ((Member(core, chains[:1], ((at, METHYL),)), False) for at in (2, 3, 4))
                yield Member(CORES["pyr"], chains), False
            elif len(chains) == 1:
                if code == "pyr":
                    yield Member(CORES["py"], chains), False
                yield Member(core, (*chains, HYDROGEN)), False


def _sequences(key: str, room: int) -> list[tuple[Group, ...]]:
    """Every way to read the text as at most `room` groups, such as C4C1, MeBu3 or (C4H9)4."""
    if not key or room <= 0:
        return [] if key else [()]
    found = []
    for end in range(1, len(key) + 1):
        if key[end - 1].isdigit() and key[end : end + 1].isdigit():
            continue
        code = key[:end]
        if match := re.fullmatch(r"\((.+)\)([1-4]?)|(h|[a-z]{2,})([2-4])", code):
            repeated = [(match[1] or match[3], int(match[2] or match[4] or 1))]
        else:
            repeated = []
        for inner, times in [(code, 1), *repeated]:
            for group in [HYDROGEN] if inner == "h" else groups_coded(inner):
                if times <= room:
                    found += [(group,) * times + rest for rest in _sequences(key[end:], room - times)]
    return found
