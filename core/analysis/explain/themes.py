"""Related descriptors share one effect, so their SHAP values are easier to read summed by theme."""

import re
from dataclasses import replace

import numpy as np
import pandas as pd

from ...features.groups import GROUPS
from ...features.pairs import SIDES
from .salt_model import FINGERPRINT, input_name
from .shapley import Explanation

# Theme: words in a descriptor's name. The first theme that matches takes it.
_THEMES = {
    FINGERPRINT: FINGERPRINT,
    "fluorination": "fluor|CF[23]",
    "alkyl chains": "chain|alkyl|CH3|^CH2|branch (points|CH)|quaternary carbons|cis double",
    "hydrogen bonding": r"hydrogen-bond|donor|acidic|\b[NO]H|aromatic CH between",
    "rings and π bonds": r"\bring|aromatic|unsaturation|conjugation|alk[ey]ne|=CH2",
    "charge distribution": "charge|E-state|electron|(an|cat)ionic part",
    "polarisability": "refraction|polarisab",
    "polarity": "polar|philic|heteroatoms|(oxygen|nitrogen) atoms",
    "heavy atoms and packing": "per volume|heaviest|lightest",
    "size": "volume|mass|(heavy|carbon|hydrogen) atoms|length|distance",
    "shape and symmetry": "symmetry|interchangeable|twin|rotatable|flexib|rigid|elongation|branch|end atoms",
}
OTHER = "other descriptors"


def theme(descriptor: str) -> str:
    fallback = "functional groups" if descriptor in GROUPS else OTHER
    return next((name for name, words in _THEMES.items() if re.search(words, descriptor)), fallback)


def by_theme(explanation: Explanation) -> Explanation:
    """A part for each theme of each ion, with its `largest` descriptor. Other parts stay as they are."""
    parts = explanation.parts
    side, _, descriptor = (column for _, column in parts["input"].str.partition(": ").items())
    of_ions = side.isin(SIDES)
    names = list(map(input_name, side[of_ions], descriptor[of_ions].map(theme)))
    themes = (
        parts[of_ions]
        .assign(input=names, descriptor=descriptor)
        .groupby("input", as_index=False)
        .agg(contribution=("contribution", "sum"), largest=("descriptor", "first"))
    )
    joined = pd.concat([parts[~of_ions], themes])
    return replace(
        explanation, parts=joined.sort_values("contribution", key=np.abs, ascending=False, ignore_index=True)
    )
