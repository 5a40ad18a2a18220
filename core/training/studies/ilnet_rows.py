"""The IL-Net paper's own table."""

import pandas as pd

from ...data.readers import read_file
from ...data.structures import read_salts
from ...models.dataset import with_compounds
from ...properties import CONDITIONS, P, T

_TABLE = "ilnet_table.csv"
# The file draws these cations as something else than their names say.
REDRAWN = {
    "1-butyl-2-methylpyridinium": "CCCC[n+]1ccccc1C",
    "1-dodecyl-3-methyl-1H-imidazolium": "CCCCCCCCCCCCn1cc[n+](C)c1",
    "triethylhexylammonium": "CCCCCC[N+](CC)(CC)CC",
    "triethyloctylammonium": "CCCCCCCC[N+](CC)(CC)CC",
    "trihexyltetradecylphosphonium": "CCCCCCCCCCCCCC[P+](CCCCCC)(CCCCCC)CCCCCC",
}


def ilnet_rows() -> pd.DataFrame:
    """The rows with a structure and all three properties, each in a column named by its key."""
    ions, table = read_file("ilnet_salts.csv"), read_file(_TABLE)
    cations = ions["cation"].map(REDRAWN).fillna(ions["cation_smiles"])
    salts = read_salts(cations + "." + ions["anion_smiles"]).set_axis(ions["cation"] + " " + ions["anion"])
    columns = {column: condition.default for column, condition in CONDITIONS.items()} | {
        "series": table["salt_name"],
        "source": _TABLE,
        T: table["Temperature, K"],
        P: table["Pressure, kPa"] / 1000,
        "heat_capacity": table["Heat capacity at constant pressure, J/K/mol"],
        "density": table["Specific density, kg/m<SUP>3</SUP>"],
        "viscosity": table["Viscosity, Pa&#8226;s"] * 1000,
    }
    return with_compounds(pd.DataFrame(columns).join(salts[["cation", "anion"]], on="series").dropna())
