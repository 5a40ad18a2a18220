"""Find the family member that a structure is."""

import re
from collections import defaultdict
from functools import cache

from rdkit import Chem

from ..chem.ion import Ion
from .cores import CORES, Core, Member
from .groups import HYDROGEN, Group, alkyl, group_drawn

_BRIDGE_END = "[#7,#15;D3,D4]"


@cache
def _patterns(charge: int) -> list[tuple[Core, Chem.Mol, dict[int, int]]]:
    """Each core, a query that ignores where its charge is drawn, and the position of each query atom."""
    patterns = []
    for core in CORES.values():
        if core.charge == charge:
            tokens = re.findall(r"[A-Za-z]|\{\d\}", core.template)
            ends = [(index, int(token[1])) for index, token in enumerate(tokens) if token[0] == "{"]
            positions = {index - seen - 1: position for seen, (index, position) in enumerate(ends)}
            smarts = re.sub(r"\{\d\}", "", core.template).replace("[n+]", "n").replace("[n-]", "n")
            patterns.append((core, Chem.MolFromSmarts(smarts), positions))
    return patterns


def member_drawn(ion: Ion) -> Member | None:
    if re.search(r"\[\d", ion.smiles):  # the codes have no isotopes
        return None
    return _member(ion.mol)


def dication_drawn(ion: Ion) -> tuple[Member, int] | None:
    """The head and the bridge's length, for two like heads on a plain chain."""
    mol = ion.mol
    if Chem.GetFormalCharge(mol) != 2 or re.search(r"\[\d", ion.smiles):
        return None
    for carbons in range(2, 21):
        query = Chem.MolFromSmarts(_BRIDGE_END + "[CH2;!R]" * carbons + _BRIDGE_END)
        for path in mol.GetSubstructMatches(query):
            # Cut once at each end: either way, one piece is a head that carries the whole bridge.
            heads = [_head(mol, *ends) for ends in (path[-2:], path[1::-1])]
            if heads[0] and heads[1] and _same(heads[0], heads[1]):
                chains = list(heads[0].chains)
                chains.remove(alkyl(carbons))
                return Member(heads[0].core, (alkyl(carbons), *chains), heads[0].extras), carbons
    return None


def _head(mol: Chem.Mol, carbon: int, other_head: int) -> Member | None:
    cut = Chem.RWMol(mol)
    cut.RemoveBond(carbon, other_head)
    cut.UpdatePropertyCache(strict=False)
    atoms = next(piece for piece in Chem.GetMolFrags(cut) if carbon in piece)
    piece = Chem.MolFromSmiles(Chem.MolFragmentToSmiles(cut, atoms))
    return _member(piece) if piece else None


def _same(one: Member, other: Member) -> bool:
    return (one.core, sorted(one.chains), one.extras) == (other.core, sorted(other.chains), other.extras)


def _member(mol: Chem.Mol) -> Member | None:
    for core, query, positions in _patterns(max(-2, min(2, Chem.GetFormalCharge(mol)))):
        matches = mol.GetSubstructMatches(query, uniquify=not core.is_ring, maxMatches=8)
        found = [member for match in matches if (member := _fitted(mol, core, query, match, positions))]
        if found:
            return min(found, key=_preference)
    return None


def _preference(member: Member) -> tuple[list[int], list[int], str]:
    """The lowest ring positions, then the longest chain first."""
    lengths = [-len(group.smiles) * (group != HYDROGEN) for group in member.chains]
    return [position for position, _ in member.extras], lengths, member.smiles


def _fitted(
    mol: Chem.Mol, core: Core, query: Chem.Mol, match: tuple[int, ...], positions: dict[int, int]
) -> Member | None:
    # Each side chain comes back starting with a dummy atom, numbered after the query atom that held it.
    pieces = Chem.MolToSmiles(Chem.ReplaceCore(mol, query, match, labelByIndex=True))
    held: dict[int, list[Group]] = defaultdict(list)
    for piece in filter(None, pieces.split(".")):
        parts = re.fullmatch(r"(?:\*|\[(\d+)\*\])(.+)", piece)
        if (
            not parts
            or (index := int(parts[1] or 0)) not in positions
            or not (group := group_drawn(parts[2]))
        ):
            return None
        held[positions[index]].append(group)
    for index, atom_index in enumerate(match):
        atom, position = mol.GetAtomWithIdx(atom_index), positions.get(index, 0)
        if atom.GetAtomicNum() != 6 or position in core.slots:
            held[position] += [HYDROGEN] * atom.GetTotalNumHs()
    if held.pop(0, None) or any(len(held[slot]) != core.slots.count(slot) for slot in core.slots):
        return None
    for groups in held.values():
        groups.sort(key=lambda group: (group != HYDROGEN, len(group.smiles), group.smiles))
    chains = tuple(held[slot].pop() for slot in core.slots)
    member = Member(core, chains, tuple((at, group) for at in sorted(held) for group in held[at]))
    return member if member.is_sound else None
