"""Side chains. A code runs from the free end to the point of attachment, as in HOC2 or MeOC2OC2."""

import re
from dataclasses import dataclass
from itertools import groupby, pairwise

from ..chem.homologues import STEMS

MAX_CHAIN = 30


@dataclass(frozen=True, order=True)
class Group:
    code: str
    smiles: str  # from the point of attachment outwards
    name: str = ""


def alkyl(carbons: int) -> Group:
    return Group(f"C{carbons}", "C" * carbons, STEMS[carbons] + "yl" if carbons in STEMS else "")


HYDROGEN, METHYL = Group("H", "[H]"), alkyl(1)
# Groups that stand alone, and ends that may also cap a chain. Each SMILES is in RDKit's canonical form.
_WHOLE = [
    Group("Bn", "Cc1ccccc1", "benzyl"),
    Group("Allyl", "CC=C", "allyl"),
    Group("iBu", "CC(C)C", "isobutyl"),
    Group("EtHex", "CC(CC)CCCC", "2-ethylhexyl"),
]
_ENDS = [
    Group("Ph", "c1ccccc1", "phenyl"),
    Group("Tol", "c1ccc(C)cc1", "4-methylphenyl"),
    Group("pFPh", "c1ccc(F)cc1", "4-fluorophenyl"),
    Group("pClPh", "c1ccc(Cl)cc1", "4-chlorophenyl"),
    Group("pBrPh", "c1ccc(Br)cc1", "4-bromophenyl"),
    Group("pAnisyl", "c1ccc(OC)cc1", "4-methoxyphenyl"),
    Group("pNO2Ph", "c1ccc([N+](=O)[O-])cc1", "4-nitrophenyl"),
    Group("pStyryl", "c1ccc(C=C)cc1", "4-vinylphenyl"),
    Group("oTol", "c1ccccc1C", "2-methylphenyl"),
    Group("Mesityl", "c1c(C)cc(C)cc1C", "mesityl"),
    Group("oPyridyl", "c1ccccn1", "pyridin-2-yl"),
    Group("pPyridyl", "c1ccncc1", "pyridin-4-yl"),
    Group("Menthyl", "C1CC(C)CCC1C(C)C", "2-isopropyl-5-methylcyclohexyl"),
    Group("Adamantyl", "C12CC3CC(CC(C3)C1)C2", "adamantan-1-yl"),
    Group("cPent", "C1CCCC1", "cyclopentyl"),
    Group("Ac", "C(C)=O", "acetyl"),
    Group("H2NOC", "C(N)=O", "carbamoyl"),
    Group("Cy", "C1CCCCC1", "cyclohexyl"),
    Group("Vinyl", "C=C", "vinyl"),
    Group("Ethynyl", "C#C", "ethynyl"),
    Group("iPr", "C(C)C", "isopropyl"),
    Group("sBu", "C(C)CC", "sec-butyl"),
    Group("tBu", "C(C)(C)C", "tert-butyl"),
    Group("CHF2", "C(F)F", "difluoromethyl"),
    Group("NC", "C#N", "cyano"),
    Group("HOOC", "C(=O)O", "carboxy"),
    Group("HO", "O", "hydroxy"),
    Group("HS", "S", "sulfanyl"),
    Group("H2N", "N", "amino"),
    Group("Me2N", "N(C)C", "dimethylamino"),
    Group("Et2N", "N(CC)CC", "diethylamino"),
    Group("O2N", "[N+](=O)[O-]", "nitro"),
    Group("N3", "N=[N+]=[N-]", "azido"),
    Group("HO3S", "S(=O)(=O)O", "sulfo"),
    Group("Me3Si", "[Si](C)(C)C", "trimethylsilyl"),
    Group("F", "F", "fluoro"),
    Group("Cl", "Cl", "chloro"),
    Group("Br", "Br", "bromo"),
    Group("I", "I", "iodo"),
]
_SHORT_ALKYLS = {"Me": 1, "Et": 2, "Pr": 3, "Bu": 4, "Hex": 6, "Oct": 8}
_LINKS = {"CO": "C(=O)", "CHOH": "C(O)", "CHMe": "C(C)", "CF2": "C(F)(F)", "SO2": "S(=O)(=O)"}
_LINKS |= {"NH": "N", "NMe": "N(C)", "O": "O", "S": "S"}

_END_SMILES = {end.code.lower(): end.smiles for end in _ENDS}
_END_SMILES |= {prefix + code.lower(): "C" * n for code, n in _SHORT_ALKYLS.items() for prefix in ("", "n")}
_END_SMILES |= {"oh": "O", "cn": "C#N", "nh2": "N", "cooh": "C(=O)O", "c6h5": "c1ccccc1", "ch3": "C"}
_END_SMILES |= dict.fromkeys(("so3h", "hso3"), "S(=O)(=O)O") | {"cf3": "C(F)(F)F", "co2h": "C(=O)O"}
_END_SMILES |= {f"c{n}h{2 * n + 1}": "C" * n for n in range(2, MAX_CHAIN + 1)}
_END_SMILES |= {f"c{n}f{2 * n + 1}": "C(F)(F)" * n + "F" for n in range(2, MAX_CHAIN + 1)}
_WHOLE_SMILES = {group.code.lower(): group.smiles for group in _WHOLE}
_LINK_SMILES = {code.lower(): smiles for code, smiles in _LINKS.items()} | {"ooc": "C(=O)O", "ch2": "C"}
_LINK_SMILES |= {f"c{n}": "C" * n for n in range(1, MAX_CHAIN + 1)}
_LINK_CODES = {smiles: code for code, smiles in _LINKS.items()}
_LINK = "|".join(sorted(_LINK_SMILES, key=len, reverse=True))
_CHAIN_CODE = re.compile(f"({'|'.join(sorted(_END_SMILES, key=len, reverse=True))})((?:{_LINK})*)")
_LINK_TEXT = "|".join(map(re.escape, sorted([*_LINK_CODES, "C"], key=len, reverse=True)))
_END_TEXT = "|".join(re.escape(end.smiles) for end in _ENDS)
_CHAIN_TEXT = re.compile(rf"((?:{_LINK_TEXT})*?)({_END_TEXT}|C+|(?:C\(F\)\(F\))+F)")
_KNOWN = {group.smiles: group for group in [*_WHOLE, *_ENDS, *map(alkyl, range(1, MAX_CHAIN + 1))]}


def groups_coded(code: str) -> list[Group]:
    """The groups that a lower-case code may mean."""
    return [group for smiles in _smiles_coded(code) if (group := group_drawn(smiles))]


def _smiles_coded(code: str) -> set[str]:
    if code in _WHOLE_SMILES:
        return {_WHOLE_SMILES[code]}
    if match := re.fullmatch(r"c([1-9]\d?)(oh|cn|nh2|so3h|cooh|co2h|cl|br|)", code):
        return {"C" * int(match[1]) + _END_SMILES.get(match[2], "")}
    if match := re.fullmatch(r"c([1-9]\d?)oc([1-9]\d?)", code):
        # Papers write the two halves of an ether in either order.
        return {f"{'C' * int(match[a])}O{'C' * int(match[3 - a])}" for a in (1, 2)}
    if not (match := _CHAIN_CODE.fullmatch(code)):
        return set()
    links = re.findall(_LINK, match[2])
    parts = [_END_SMILES[match[1]], *(_LINK_SMILES[link] for link in links)]
    # C4H9C2 is two groups, where CH3CH2 is one.
    joins = zip(pairwise(parts), links, strict=True)
    two_chains = any(not (a + b).strip("C") and link != "ch2" for (a, b), link in joins)
    return set() if two_chains or "".join(links) != match[2] else {"".join(reversed(parts))}


def group_drawn(smiles: str) -> Group | None:
    """The group with this SMILES, if the codes can write it."""
    if smiles in _KNOWN:
        return _KNOWN[smiles]
    if not (match := _CHAIN_TEXT.fullmatch(smiles)) or not smiles.strip("C"):
        return None
    links, end = match[1], _KNOWN.get(match[2]) or _perfluoroalkyl(match[2].count("C"))
    code = formula_code(end)
    for link, run in groupby(reversed(re.findall(_LINK_TEXT, links))):
        count = len(list(run))
        code += f"C{count}" if link == "C" else _LINK_CODES[link] * count
    return Group(code, smiles, _chain_name(links, end))


def formula_code(group: Group) -> str:
    """Me or C7H15 in place of C1 or C7, where a bare carbon count could be misread."""
    if group.smiles.strip("C"):
        return group.code
    n = len(group.smiles)
    return list(_SHORT_ALKYLS)[n - 1] if n <= 4 else f"C{n}H{2 * n + 1}"


def _perfluoroalkyl(n: int) -> Group:
    if n == 1:
        return Group("CF3", "C(F)(F)F", "trifluoromethyl")
    name = f"perfluoro{STEMS[n]}yl" if n in STEMS else ""
    return Group(f"C{n}F{2 * n + 1}", "C(F)(F)" * n + "F", name)


def _chain_name(links: str, end: Group) -> str:
    """Only for a plain chain with one group or ether at its end."""
    tip = end.name if re.fullmatch("[a-z]+", end.name) and end.name.count("yl") < 2 else f"({end.name})"
    if links.endswith("O") and not end.smiles.strip("C") and len(end.smiles) in STEMS:
        n = len(end.smiles)
        links, tip = links[:-1], STEMS[n] + ("oxy" if n <= 4 else "yloxy")
    elif links and end.name.endswith(("yl", "ylamino")) and end.name != "phenyl":
        tip = f"({end.name})"
    if not end.name or links.strip("C") or len(links) > len(STEMS):
        return ""
    if not links:
        return tip.strip("()")
    return f"{tip}methyl" if links == "C" else f"{len(links)}-{tip}{STEMS[len(links)]}yl"


def named_groups() -> dict[str, Group]:
    """The side chains that are read by name without Java."""
    ends = ("O", "OC", "OCC", "N", "C#N", "C(=O)O", "S(=O)(=O)O", "Cl", "Br")
    capped = [group_drawn("C" * n + end) for n in range(1, 7) for end in ends]
    names = {group.name: group for group in [*_KNOWN.values(), *capped] if group and group.name}
    trivial = {"amyl": 5, "lauryl": 12, "myristyl": 14, "cetyl": 16, "stearyl": 18, "eicosyl": 20}
    return names | {name: alkyl(n) for name, n in trivial.items()} | {"hydroxyethyl": names["2-hydroxyethyl"]}
