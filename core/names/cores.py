"""The systematic families: a core with numbered positions, and the side chains that make it an ion."""

import re
from dataclasses import dataclass

from .groups import HYDROGEN, Group


@dataclass(frozen=True)
class Core:
    """`template` has {position} where side chains go. Each of `slots` holds one, or a hydrogen."""

    code: str
    name: str
    template: str
    slots: tuple[int, ...] = ()
    other_codes: tuple[str, ...] = ()

    @property
    def charge(self) -> int:
        return 1 if "+" in self.template else -1

    @property
    def is_ring(self) -> bool:
        return "9" in self.template

    @property
    def positions(self) -> set[int]:
        return {int(position) for position in re.findall(r"\{(\d)\}", self.template)}


_BENZENE = "c9c{2}c{3}c{4}c{5}c9{6}"
CORES = {
    core.code: core
    for core in (
        Core("im", "imidazolium", "n9{1}c{2}[n+]{3}c{4}c9{5}", (1, 3)),
        Core("py", "pyridinium", "[n+]9{1}c{2}c{3}c{4}c{5}c9{6}", (1,)),
        Core("pyr", "pyrrolidinium", "[N+]9{1}C{2}C{3}C{4}C9{5}", (1, 1), ("pyrr", "pyrro", "pyrrol")),
        Core("pip", "piperidinium", "[N+]9{1}C{2}C{3}C{4}C{5}C9{6}", (1, 1)),
        Core("mor", "morpholinium", "O9C{2}C{3}[N+]{4}C{5}C9{6}", (4, 4), ("morph", "morp")),
        Core("azp", "azepanium", "[N+]9{1}CCCCCC9", (1, 1)),
        Core("oxa", "oxazolidinium", "O9C[N+]{3}CC9", (3, 3)),
        Core("benzim", "benzimidazolium", "n9{1}c{2}[n+]{3}c8c{4}c{5}c{6}c{7}c89", (1, 3)),
        Core("pz", "pyrazolium", "n9{1}[n+]{2}c{3}c{4}c9{5}", (1, 2)),
        Core("-124tz", "-1,2,4-triazolium", "n9{1}nc{3}[n+]{4}c9{5}", (1, 4)),
        Core("-123tz", "-1,2,3-triazolium", "n9{1}n[n+]{3}c{4}c9{5}", (1, 3)),
        Core("thz", "thiazolium", "s9c{2}[n+]{3}c{4}c9{5}", (3,)),
        Core("quin", "quinolinium", "[n+]9{1}c{2}c{3}c{4}c8c{5}c{6}c{7}c{8}c89", (1,)),
        Core("isoquin", "isoquinolinium", "c9{1}[n+]{2}c{3}c{4}c8ccccc89", (2,), ("iquin",)),
        Core("dabco", "-4-aza-1-azoniabicyclo[2.2.2]octane", "[N+]89{1}CCN(CC8)CC9", (1,)),
        Core("dbu", "", "N9{1}CCC[N+]8=C9CCCCC8", (1,)),
        Core("dbn", "", "N9{1}CCC[N+]8=C9CCC8", (1,)),
        Core("N", "ammonium", "[N+]{1}", (1, 1, 1, 1)),
        Core("P", "phosphonium", "[P+]{1}", (1, 1, 1, 1)),
        Core("S", "sulfonium", "[S+]{1}", (1, 1, 1)),
        Core("PhCOO", "benzoate", f"[O-]C(=O){_BENZENE}"),
        Core("PhSO3", "benzenesulfonate", f"[O-]S(=O)(=O){_BENZENE}"),
        Core("PhO", "phenolate", f"[O-]{_BENZENE}"),
        Core("Imidazolide", "imidazolide", "[n-]9c{2}nc{4}c9{5}"),
        Core("Pyrazolide", "pyrazolide", "[n-]9nc{3}c{4}c9{5}"),
        Core("Tetz", "tetrazolide", "[n-]9nnnc9{5}"),
        Core("SO4", "{} sulfate", "[O-]S(=O)(=O)O{1}", (1,), ("oso3",)),
        Core("SO3", "{}sulfonate", "[O-]S{1}(=O)=O", (1,)),
        Core("COO", "", "[O-]C{1}=O", (1,), ("co2",)),
        Core("BF3", "({})trifluoroborate", "F[B-]{1}(F)F", (1,)),
        Core("PO4", "{} phosphate", "[O-]P(=O)(O{1})O{2}", (1, 2)),
        Core("SI", "", "O=S{1}(=O)[N-]S{2}(=O)=O", (1, 2)),
    )
}


@dataclass(frozen=True)
class Member:
    """`chains` fill the core's slots in order; `extras` sit on the ring's carbons, by position."""

    core: Core
    chains: tuple[Group, ...]
    extras: tuple[tuple[int, Group], ...] = ()

    @property
    def placed(self) -> list[tuple[int, Group]]:
        return [*zip(self.core.slots, self.chains, strict=True), *self.extras]

    @property
    def smiles(self) -> str:
        branches = [""] * 9
        for position, group in self.placed:
            branches[position] += f"({group.smiles})"
        return self.core.template.format(*branches)

    @property
    def is_sound(self) -> bool:
        """Side chains join through carbon, bar N-amino rings and FSI's kin; extras sit on free positions."""
        ends = ("C", "c", "[H]") if self.core.charge > 0 else ("C", "c")
        ends_well = all(
            (group.smiles.startswith(ends) and group.code not in ("Cl", "NC", "HOOC"))
            or (group.code, self.core.code) in _HETERO_CHAINS
            for group in self.chains
        )
        free = self.core.positions - set(self.core.slots)
        positions = [position for position, _ in self.extras]
        return ends_well and set(positions) <= free and len(set(positions)) == len(positions)

    @property
    def is_protic(self) -> bool:
        return HYDROGEN in self.chains


_HETERO_CHAINS = {("F", "SI"), ("H2N", "-124tz"), ("H2N", "-123tz")}


def dication_smiles(head: Member, carbons: int) -> str:
    """Two copies of `head`, whose first chain is replaced by a bridge of this many carbons."""
    halves = (Group("", "C" * length + "%99") for length in (1, carbons - 1))
    if carbons == 1:
        marked = Member(head.core, (Group("", "*"), *head.chains[1:]), head.extras).smiles
        return f"C%98%99.{marked.replace('(*)', '%98')}.{marked.replace('(*)', '%99')}"
    return ".".join(Member(head.core, (half, *head.chains[1:]), head.extras).smiles for half in halves)
