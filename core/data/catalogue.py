"""The two lists that are not measurements on salts: what is on sale, and neutral melting points."""

import pandas as pd
from rdkit import Chem, rdBase

from ..properties import ZERO_CELSIUS
from .cache import cached_table
from .labels import name_contradicts
from .readers import read_file
from .sources import installed
from .structures import read_salts

CATALOGUE = "commercial_salts.tsv"
NEUTRALS = "melting_neutral_bradley.xlsx"
MAX_NEUTRAL_SPREAD_K = 30


def catalogue() -> pd.DataFrame:
    """One row for each salt on sale: cation, anion, name, cas. Empty without the measurements."""
    if not installed():
        return pd.DataFrame(columns=["cation", "anion", "name", "cas"], dtype="str")
    return cached_table("catalogue", [CATALOGUE], _catalogue)


def neutral_melting_points() -> pd.DataFrame:
    """One row for each neutral molecule: smiles, and value in K (the median of its reports)."""
    return cached_table("neutral_melting_points", [NEUTRALS], _neutral_melting_points)


def _catalogue() -> pd.DataFrame:
    table = read_file(CATALOGUE, sep="\t").fillna("")
    table = table[["smiles", "name", "cas"]].join(read_salts(table["smiles"]))
    table["name"] = table["name"].str.split().str.join(" ")
    # "X and aluminum chloride (1:2)" is a mixture, whatever single salt it is drawn as.
    table = table[(table["dropped"] == "") & ~table["name"].str.contains(" and ")]
    table = table[~name_contradicts(table)].drop_duplicates(["cation", "anion"])
    return table[["cation", "anion", "name", "cas"]].reset_index(drop=True)


def _neutral_melting_points() -> pd.DataFrame:
    table = read_file(NEUTRALS)
    table = table[table["donotuse"].isna()].dropna(subset=["smiles", "mpC"])
    with rdBase.BlockLogs():
        molecules = table["smiles"].map({text: _neutral_molecule(text) for text in table["smiles"].unique()})
    reports = (table["mpC"] + ZERO_CELSIUS).groupby(molecules)
    agreed = reports.max() - reports.min() <= MAX_NEUTRAL_SPREAD_K
    return reports.median()[agreed].rename("value").reset_index()


def _neutral_molecule(smiles: str) -> str | None:
    mol = None if "." in smiles else Chem.MolFromSmiles(smiles)
    return None if mol is None or Chem.GetFormalCharge(mol) else Chem.MolToSmiles(mol)
