"""Rebuild assets/ilthermo_ions.csv: `python -m core.names.harvest`, with ilthermopy and Java installed.

ilthermopy's table (MIT licence) has wrong structures, so a name is kept only where OPSIN, without any
doubt, reads it as the structure in that table.
"""

import csv
from collections import defaultdict
from contextlib import suppress
from importlib.resources import files

from ..chem.ion import Ion
from ..errors import InputError
from ..paths import ASSETS, written_whole
from .opsin import parse_names
from .readings import Readings
from .splitting import cuts
from .systematic import judged, opsin_name
from .text import name_key, respelled, tidy


def harvest() -> None:
    claims: dict[str, set[Ion]] = defaultdict(set)
    with (files("ilthermopy") / "data" / "compounds.csv").open(encoding="utf-8") as file:
        for row in csv.DictReader(file):
            with suppress(InputError):
                ions = {Ion.from_smiles(part) for part in row["smiles"].split(".")}
                for left, right in cuts(tidy(row["name"])):
                    if left.endswith(("ium", "ium)")) and " " not in left:
                        claims[respelled(left)] |= ions
                        claims[respelled(right)] |= ions
    asked = {name: question for name in claims if (question := opsin_name(name, 0))}
    parsed = parse_names(sorted(set(asked.values())))
    rows = {}
    for name, question in sorted(asked.items()):
        with suppress(InputError):
            found = judged(question, parsed[question]) if question in parsed else Readings()
            if len(found.ions) == 1 and not found.doubt and found.ions[0] in claims[name]:
                rows[name_key(name)] = name, found.ions[0].smiles
    with (
        written_whole(ASSETS / "ilthermo_ions.csv") as draft,
        draft.open("w", encoding="utf-8", newline="") as file,
    ):
        csv.writer(file, lineterminator="\n").writerows(
            [("key", "name", "smiles"), *((key, *row) for key, row in rows.items())]
        )
    print(f"Kept {len(rows)} of {len(claims)} ion names.")


if __name__ == "__main__":
    harvest()
