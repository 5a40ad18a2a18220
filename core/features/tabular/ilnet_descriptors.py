"""94 RDKit descriptors of an ion. The IL-Net paper gives their number and source, but not their names."""

from collections.abc import Iterable

import pandas as pd
from rdkit import Chem, rdBase

_SURFACE_BINS = {"PEOE_VSA": 14, "SMR_VSA": 10, "SlogP_VSA": 12, "EState_VSA": 11, "VSA_EState": 10}
NAMES = (
    *("MaxPartialCharge", "MinPartialCharge", "BalabanJ", "BertzCT", "AvgIpc", "HallKierAlpha"),
    *("Kappa1", "Kappa2", "Kappa3", "Chi0", "Chi1"),
    *(f"Chi{order}{kind}" for kind in "nv" for order in range(5)),
    *("MolLogP", "MolMR", "MolWt", "HeavyAtomMolWt", "TPSA", "LabuteASA", "FractionCSP3"),
    *("HeavyAtomCount", "NHOHCount", "NOCount", "NumHAcceptors", "NumHDonors", "NumHeteroatoms"),
    *("NumRotatableBonds", "NumValenceElectrons", "RingCount"),
    *(f"{kind}{bin + 1}" for kind, bins in _SURFACE_BINS.items() for bin in range(bins)),
)


def ilnet_descriptors(smiles: Iterable[str]) -> pd.DataFrame:
    """NaN where RDKit has no parameters for an element."""
    from rdkit.Chem import Descriptors

    mols = map(Chem.MolFromSmiles, smiles)
    with rdBase.BlockLogs():
        rows = [[getattr(Descriptors, name)(mol) for name in NAMES] for mol in mols]
    table = pd.DataFrame(rows, columns=list(NAMES), dtype=float)
    return table.where(table.abs() < 1e30)
