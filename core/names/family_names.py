"""The full names of the systematic families, written and read back without Java."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache

from ..chem.homologues import STEMS
from .cores import CORES, Core, Member
from .groups import HYDROGEN, METHYL, Group, named_groups

_MULTIPLIERS = {"": 1, "di": 2, "tri": 3, "tetra": 4, "bis": 2, "tris": 3, "tetrakis": 4}
_LOCANTS = re.compile(r"-?(?:([\dn](?:,[\dn])*)-(?:n-)?)?")
_ONE_WORD = {"benzyl", "allyl", "vinyl", "isopropyl", "isobutyl", "hydroxy", "methoxy", "amino", "cyano"}
_ONE_WORD |= {"phenyl", "cyclohexyl", "azido", "nitro", "fluoro", "chloro", "bromo", "iodo"}
_PLAIN_RINGS = {"im", "py", "pyr", "pip", "mor", "azp", "quin", "isoquin"}
Prefix = tuple[int | None, Group]


def member_name(member: Member) -> str | None:
    core, chain = member.core, member.chains[0] if member.chains else HYDROGEN
    if core.code in ("COO", "SO3") and not chain.smiles.strip("C"):
        stem = STEMS.get(len(chain.smiles) + (core.code == "COO"))
        return stem and stem + ("anoate" if core.code == "COO" else "ane-1-sulfonate")
    places: dict[Group, list[int]] = defaultdict(list)
    for position, group in member.placed:
        if group != HYDROGEN:
            places[group].append(position)
    if not core.name or not all(group.name for group in places) or (core.code == "PO4" and len(places) > 1):
        return None
    if member.is_protic and core.code.endswith("tz"):  # the name would not say where the proton is
        return None
    if "{}" in core.name:
        return core.name.format(_multiplied(chain, 2) if core.code == "PO4" else chain.name)
    ordered = sorted(places, key=lambda group: re.sub(r"^(sec|tert)-|[^a-z]", "", group.name))
    if core.code == "im" and member.chains[1] == METHYL and not member.extras:
        ordered = list(places)  # 1-octyl-3-methylimidazolium, as the field says it
    if core.is_ring:
        parts = [f"{','.join(map(str, sorted(places[g])))}-{_multiplied(g, len(places[g]))}" for g in ordered]
        return "-".join(parts) + core.name
    words = (_multiplied(g, len(places[g]), ordered[i - 1] if i else None) for i, g in enumerate(ordered))
    return "".join(words) + core.name


def _multiplied(group: Group, count: int, after: Group | None = None) -> str:
    """Brackets keep tetra(decyl) from tetradecyl, and ethyl(phenyl) from ethylphenyl."""
    run_on = group.name == "decyl" and count > 2
    if after and count == 1:
        run_on = "dec" in group.name or bool(after.smiles.strip("C"))
    if (not group.smiles.strip("C") or group.name in _ONE_WORD) and not run_on:
        return ["", "di", "tri", "tetra", "penta", "hexa"][count - 1] + group.name
    return ["", "bis", "tris", "tetrakis", "pentakis", "hexakis"][count - 1] + f"({group.name})"


def members_named(key: str) -> tuple[list[Member], bool]:
    """The members that a `name_key` may mean, and whether that list is certain."""
    key = key.replace(" ", "")
    if match := re.fullmatch(r"(?:n-|1-)?([a-z]+?)(?:(anoate)|(?:ane(?:-1-)?|yl)(sulfonate)|ylsulfate)", key):
        core = CORES["COO" if match[2] else "SO3" if match[3] else "SO4"]
        lengths = [n - bool(match[2]) for n, stem in STEMS.items() if stem == match[1]]
        return [Member(core, (Group("", "C" * n),)) for n in lengths if n], True
    found = [
        candidate
        for core in CORES.values()
        if core.name and core.charge > 0 and key.endswith(core.name)
        for prefixes in _prefixes(key.removesuffix(core.name), 6)
        for candidate in _placed(core, prefixes, key)
        if candidate[0].is_sound
    ]
    return [member for member, _ in found], all(sure for _, sure in found)


@cache
def _prefix_spellings() -> dict[str, list[tuple[str, int, Group]]]:
    """By their first two characters."""
    spellings = defaultdict(list)
    for name, group in named_groups().items():
        for word, count in _MULTIPLIERS.items():
            for text in (f"{word}{name}", f"{word}({name})", f"{word}-n-{name}", f"{word}(n-{name})"):
                spellings[text[:2]].append((text, count, group))
    return dict(spellings)


def _prefixes(text: str, room: int) -> Iterator[list[Prefix]]:
    if text in ("", "-"):
        yield []
        return
    match = _LOCANTS.match(text)
    assert match
    # The 2 of 2-hydroxyethyl may be part of the group's name.
    starts = {text.removeprefix("-"): "", text[match.end() :]: match[1] or ""}
    for rest, locants in starts.items():
        for spelling, count, group in _prefix_spellings().get(rest[:2], []):
            if count > room or not rest.startswith(spelling):
                continue
            positions = [int(at) if at != "n" else None for at in locants.split(",") if at] or [None] * count
            if len(positions) == count:
                for later in _prefixes(rest[len(spelling) :], room - count):
                    yield [(position, group) for position in positions] + later


def _placed(core: Core, prefixes: list[Prefix], key: str) -> Iterator[tuple[Member, bool]]:
    numbered = [(at, group) for at, group in prefixes if at is not None]
    loose = [group for at, group in prefixes if at is None]
    if numbered and not core.is_ring:
        return
    chains: list[Group | None] = []
    for slot in core.slots:
        taken = next((prefix for prefix in numbered if prefix[0] == slot), None)
        chains.append(taken and numbered.pop(numbered.index(taken))[1])
    free, extras = chains.count(None), tuple(numbered)
    if core.code == "py" and len(loose) == free + 1 and METHYL in loose and not extras:
        loose.remove(METHYL)
        for position in (2, 3, 4):
            yield Member(core, (chains[0] or loose[0],), ((position, METHYL),)), False
    elif len(loose) <= free:
        on_nitrogen = len(re.findall(r"\bn\b", key)) >= len(loose)
        if core.is_ring:
            # Unnumbered methyls may sit on carbon, and so may any group on an unsymmetric core.
            fills = len(loose) == free and not (len(core.slots) == 1 and loose == [METHYL])
            sure = not loose or ((on_nitrogen or fills) and core.code in _PLAIN_RINGS)
        else:
            sure = len(loose) == free or not re.search(
                r"(phenyl|cyclohexyl)\)?(m?eth|prop)|(?<![-m])ethylhex", key
            )
        # A protic triazolium has more than one nitrogen for its proton.
        sure = sure and not (core.code.endswith("tz") and len(loose) < free)
        spare = iter(loose)
        yield Member(core, tuple(chain or next(spare, HYDROGEN) for chain in chains), extras), sure
