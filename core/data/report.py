"""The tables of docs/data.md: the sources, and what each rule did."""

import math
from collections.abc import Iterable, Sequence

import pandas as pd

from ..properties import PROPERTIES
from .agreement import SCATTER
from .cleaning import kept
from .corrections import CORRECTIONS
from .literature import ASSUMED_TEMPERATURE
from .measurements import cleaned
from .rules import KNOWN_FAULTS, RULES
from .sources import sources

REPAIRS = {
    "charges unbalanced": "A multivalent salt is written 1:1. The ratio is taken from the charges.",
    "acid left neutral": "A cation or an amine stands beside a neutral acid. The acid loses its proton.",
    "missing hydrogens": "An ammonium, diketonate or H-phosphonate is drawn as a radical or without its H.",
    "extra hydrogens": "An azolium is drawn as its dihydro ring, or a sulfonium with S–H.",
    "proton on the wrong atom": "The proton moves to an azole's or amidine's imine nitrogen, to an amide's "
    "oxygen, to an enamine's carbon, to a piperazine's NH, or to an anion's least acidic group, so that one "
    "ion has one identity.",
    "azolide drawn as a carboxylate": "A nitroazolate is drawn with a stray CO₂ on its ring.",
    "hydroxyethyl joined at the wrong end": "Drawn as N⁺–CH(OH)CH₃, which would fall apart into an amine and "
    "acetaldehyde.",
    "metal complex miswritten": "Written as loose ligands, as AlX₄⁻ beside AlX₃, or with the wrong sign.",
    "another ion drawn": "One of the ions listed under [corrected ions](#corrected-ions).",
    "chain or halide miswritten": "The name and the molar mass agree on another halide, or on a chain one or "
    "two carbons longer or shorter.",
    "unit slip": "A density in g/cm³, or an ambient pressure in Pa given as kPa.",
    ASSUMED_TEMPERATURE: "None is given. The row trains at 298.15 K but is never shown as measured.",
}
DROPS = {
    "unreadable structure": "Not a valid SMILES.",
    "not a salt": "Neutral, inorganic, or more than one kind of cation or anion.",
    "radical or impossible group": "An unpaired electron or a group that cannot exist, with no plain repair.",
    **{rule.name: rule.cause for rule in RULES},
}


def summary() -> str:
    lines = []
    for key, entry in PROPERTIES.items():
        rows = cleaned(key)
        left = kept(rows)
        counts = len(rows), len(left), (left["repaired"] != "").sum(), len(_salts(left))
        lines.append([entry.name, *(f"{count:,}" for count in counts)])
    return _table(["Property", "Rows read", "Rows kept", "Of them repaired", "Salts kept"], lines)


def report() -> str:
    """Markdown."""
    tables = {entry.name: cleaned(key) for key, entry in PROPERTIES.items()}
    limits = [[PROPERTIES[key].name, _limit(scatter.limit)] for key, scatter in SCATTER.items()]
    sections = {
        "What is kept": summary(),
        "Repairs": _table(
            ["Rule", "Cause", "Rows repaired"],
            ([name, cause, _repaired(name, tables)] for name, cause in REPAIRS.items()),
        ),
        "Rows dropped": _table(
            ["Rule, in the order applied", "Cause", "Rows dropped (salts left with none)"],
            ([name, cause, _dropped(name, tables)] for name, cause in DROPS.items()),
        ),
        "The laboratories' limit": _table(["Property", "Limit"], limits),
        "Corrected ions": _table(
            ["Where the file, paper or name has", "Drawn as", "Read as", "Evidence"],
            ([c.where, f"`{c.drawn}`", c.name, c.evidence] for c in CORRECTIONS),
        ),
        "Known faults": _table(
            ["File", "Set or row number", "Fault"], ([*where, fault] for where, fault in KNOWN_FAULTS.items())
        ),
        "Sources": _table(
            ["File", "Holds", "Credit", "Licence"],
            ([f"[{s.file}]({s.url})", s.holds, s.credit, s.licence] for s in sources().values()),
        ),
    }
    return "\n\n".join(f"## {title}\n\n{table}" for title, table in sections.items())


def _repaired(rule: str, tables: dict[str, pd.DataFrame]) -> str:
    counts = {name: rows["repaired"].str.contains(rule).sum() for name, rows in tables.items()}
    return "; ".join(f"{name} {count:,}" for name, count in counts.items() if count) or "none"


def _dropped(rule: str, tables: dict[str, pd.DataFrame]) -> str:
    counts = []
    for name, rows in tables.items():
        if len(dropped := rows[rows["dropped"] == rule]):
            lost = len(_salts(dropped) - _salts(kept(rows)))
            counts.append(f"{name} {len(dropped):,}" + (f" ({lost})" if lost else ""))
    return "; ".join(counts) or "none"


def _salts(rows: pd.DataFrame) -> set[tuple[str, str]]:
    return set(zip(rows["cation"], rows["anion"], strict=True)) - {("", "")}


def _limit(log: float) -> str:
    return f"{math.expm1(log):.1%}" if log < 0.3 else f"a factor of {math.exp(log):.1f}"


def _table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in (header, ["---"] * len(header), *rows))
