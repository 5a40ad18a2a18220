"""ECFP4 as the melting-point paper used it: Morgan bits of radius 2, folded to 2,048."""

from collections.abc import Iterable

import numpy as np
import pandas as pd
from rdkit import Chem
from rdkit.Chem import rdFingerprintGenerator

BITS = 2048


def ecfp4(smiles: Iterable[str]) -> pd.DataFrame:
    generator = rdFingerprintGenerator.GetMorganGenerator(radius=2, fpSize=BITS)
    mols = map(Chem.MolFromSmiles, smiles)
    bits = np.array([generator.GetFingerprintAsNumPy(mol) for mol in mols], np.float32).reshape(-1, BITS)
    return pd.DataFrame(bits, columns=[f"ECFP4 bit {bit}" for bit in range(BITS)])
