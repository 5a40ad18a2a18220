"""Time the salt reader: `python -m benchmarks.names`. Each figure stands beside a stated baseline."""

import random
import subprocess
import sys
from functools import partial

from core.chem.ion import Ion
from core.chem.salt import Salt
from core.names.common import ilthermo_names
from core.names.labels import ion_label
from core.names.reader import read_salt, read_salts
from core.paths import ROOT

from .timing import seconds

ROWS, SAMPLE = 100_000, 500


def fresh_process(code: str) -> float:
    return seconds(partial(subprocess.run, [sys.executable, "-c", code], cwd=ROOT, check=True), 3)


def time_table(kind: str, texts: list[str], baseline: float) -> None:
    results: list[object] = []
    took = seconds(lambda: results.extend(read_salts(texts)))
    read = sum(isinstance(result, Salt) for result in results)
    print(f"{len(texts):,} rows of {kind}: {took:.2f} s, {read:,} read; baseline {baseline:.2f} s")


def main() -> None:
    first = fresh_process("from core.names.reader import read_salt; read_salt('[C4mim][NTf2]')")
    bare = fresh_process("import core.chem.salt")
    print(f"Start and first salt: {first:.2f} s; importing RDKit and Salt alone: {bare:.2f} s")

    ions = [Ion(smiles) for smiles in ilthermo_names()]
    # Quaternary ammonium ions that no table holds bring the count to about 3,000.
    chains = [(a, b, c) for a in range(1, 23) for b in range(1, a + 1) for c in range(1, b + 1)]
    ions += [Ion.from_smiles(f"{'C' * a}[N+](C)({'C' * b}){'C' * c}") for a, b, c in chains]
    labels: dict[Ion, str] = {}
    took = seconds(lambda: labels.update((ion, ion_label(ion)) for ion in ions))
    parsing = seconds(lambda: [ion.mol for ion in ions])
    print(f"Labels of {len(ions):,} ions: {took:.2f} s; parsing their SMILES: {parsing:.2f} s")

    cations, anions = ([ion for ion in ions if ion.charge == sign and ion.has_carbon] for sign in (1, -1))
    pick = random.Random(0).choice
    pairs = [(pick(cations), pick(anions)) for _ in range(ROWS)]
    smiles = [f"{cation.smiles}.{anion.smiles}" for cation, anion in pairs]
    a_row = seconds(lambda: [Salt.from_smiles(text) for text in smiles[:SAMPLE]]) / SAMPLE
    print(f"The baseline is Salt.from_smiles on each row, scaled from {SAMPLE} rows.")
    abbreviations = [f"[{labels[cation]}][{labels[anion]}]" for cation, anion in pairs]
    names = ilthermo_names()
    named = [[ion for ion in side if ion.smiles in names] for side in (cations, anions)]
    full_names = [" ".join(names[pick(side).smiles] for side in named) for _ in range(ROWS)]
    for kind, texts in (("SMILES", smiles), ("labels", abbreviations), ("names", full_names)):
        time_table(kind, texts[:40], 40 * a_row)
        time_table(kind, texts, ROWS * a_row)

    uncommon = [f"1-butylquinolinium {n}-bromoicosanoate" for n in range(2, 21)]
    batch, single = seconds(lambda: read_salts(uncommon)), seconds(lambda: read_salt(uncommon[0]))
    print(f"{len(uncommon)} names through OPSIN: {batch:.2f} s; a call each: {single * len(uncommon):.1f} s")


if __name__ == "__main__":
    main()
