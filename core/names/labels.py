"""Short labels that read back as the same ion, and full names."""

from ..chem.families import HALIDES
from ..chem.ion import Ion
from ..chem.salt import Salt
from .common import abbreviations, common_rows, ilthermo_names
from .cores import Member
from .family_names import member_name
from .groups import HYDROGEN, METHYL, Group, formula_code
from .recognise import dication_drawn, member_drawn
from .shorthand import members
from .text import abbreviation_key

_COUNTS = {1: "{}", 2: "bis({})", 3: "tris({})", 4: "tetrakis({})"}


def ion_label(ion: Ion) -> str:
    """Such as C4mim, NTf2 or P66614; the SMILES where no shorthand fits."""
    if row := common_rows().get(ion.smiles):
        return row["label"]
    if member := member_drawn(ion):
        short = (label for label in _spellings(member) if len(label) <= max(16, len(ion.smiles)))
        return next((label for label in short if _reads_as(label, member)), ion.smiles)
    if dication := dication_drawn(ion):
        return _dication_label(*dication) or ion.smiles
    return ion.smiles


def salt_label(salt: Salt) -> str:
    """Such as [C4mim][NTf2] or [C4mim]2[CoCl4]."""
    parts = ((salt.cation, salt.n_cation), (salt.anion, salt.n_anion))
    return "".join(f"[{ion_label(ion)}]{count if count > 1 else ''}" for ion, count in parts)


def ion_name(ion: Ion) -> str | None:
    if row := common_rows().get(ion.smiles):
        return row["name"]
    member = member_drawn(ion)
    return (member and member_name(member)) or ilthermo_names().get(ion.smiles)


def salt_name(salt: Salt) -> str | None:
    cation, anion = ion_name(salt.cation), ion_name(salt.anion)
    if not cation or not anion or not {salt.n_cation, salt.n_anion} <= set(_COUNTS):
        return None
    if salt.n_anion == 2 and salt.anion.smiles in HALIDES:
        return f"{cation} di{anion}"
    return f"{_COUNTS[salt.n_cation].format(cation)} {_COUNTS[salt.n_anion].format(anion)}"


def _reads_as(label: str, member: Member) -> bool:
    found, sure = members(label)
    same = [other.core == member.core and _layout(other) == _layout(member) for other in found]
    return sure and all(same) and abbreviation_key(label) not in abbreviations()


def _layout(member: Member) -> list[tuple[int, str]]:
    return sorted((position, group.smiles) for position, group in member.placed)


def _spellings(member: Member) -> list[str]:
    """The most familiar first."""
    core, chains = member.core, member.chains
    extras = "".join(f"{position}-{formula_code(group)}-" for position, group in member.extras)
    if core.code == "SI":
        return ["".join(f"({formula_code(group)}SO2)" for group in chains) + "N"]
    if core.charge < 0:
        codes = [formula_code(group) if core.code == "COO" else group.code for group in chains]
        front = f"({codes[0]})2" if len(chains) == 2 and chains[0] == chains[1] else "".join(codes)
        return [extras + front + core.code]
    if not core.is_ring:
        return _onium_spellings(member)
    fronts = [_ring_front(chains), "".join(f"({group.code})" for group in chains)]
    if all(group.smiles.strip("C") for group in chains) and len(chains) > 1 and not member.is_protic:
        fronts = [f"({chains[0].code})2" if chains[0] == chains[1] else fronts[1]]
    usual = [extras + front + core.code for front in fronts]
    if core.code == "im" and member.extras == ((2, METHYL),) and not member.is_protic:
        return [_ring_front((chains[0], METHYL, chains[1])) + "im", *usual]
    if member.is_protic and len(chains) == 2:
        return [f"{extras}{chains[0].code}H{core.code}", *usual]
    return usual


def _ring_front(chains: tuple[Group, ...]) -> str:
    last = "m" if len(chains) > 1 and chains[-1] == METHYL else chains[-1].code
    return "".join(group.code for group in chains[:-1]) + last


def _onium_spellings(member: Member) -> list[str]:
    lengths = sorted(len(group.smiles) for group in member.chains if not group.smiles.strip("C"))
    others = [group.code for group in member.chains if group.smiles.strip("C") and group != HYDROGEN]
    fields = [*map(str, lengths), *others, *["H"] * member.chains.count(HYDROGEN)]
    run = [member.core.code + "".join(fields)] if not others and max(lengths, default=10) < 10 else []
    if member.chains.count(HYDROGEN) == 3:
        run = [f"{member.chains[0].code}{member.core.code}H3"]
    elif not lengths:
        run = ["".join(f"({code})" for code in others) + member.core.code + "H" * (len(fields) - len(others))]
    return [*run, member.core.code + ",".join(fields)]


def _dication_label(head: Member, carbons: int) -> str | None:
    """C6(mim)2 is C6mim with the bridge taken out of the bracket."""
    bridge, *others = head.chains
    if head.extras:
        return None
    if head.core.is_ring:
        inside = _ring_front(head.chains).removeprefix(bridge.code) + head.core.code
        alone = bridge.code + inside
    else:
        fields = ",".join(
            group.code.removeprefix("C") if not group.smiles.strip("C") else "?" for group in others
        )
        inside, alone = head.core.code + fields, f"{head.core.code}{carbons},{fields}"
    found, sure = members(alone)
    return f"C{carbons}({inside})2" if sure and found == [head] else None
