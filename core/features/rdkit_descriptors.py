"""RDKit's full set of 2D descriptors, which the baseline reads."""

from collections.abc import Iterable

import pandas as pd
from rdkit import rdBase

from ..chem.ion import Ion


def rdkit_descriptors(smiles: Iterable[str]) -> pd.DataFrame:
    """Indexed by `Ion.smiles`; NaN where RDKit has no parameters for an element."""
    from rdkit.Chem import Descriptors

    with rdBase.BlockLogs():
        rows = {text: Descriptors.CalcMolDescriptors(Ion(text).mol) for text in sorted(set(smiles))}
    return pd.DataFrame.from_dict(rows, orient="index").clip(-1e30, 1e30).astype("float32")
