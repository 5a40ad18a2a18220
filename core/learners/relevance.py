"""The melting-point paper's filter of descriptors."""

import numpy as np

from .contract import Indices, Training
from .selectors import standardised, variance_and_correlation


def filter_and_relevance(data: Training, variance: float = 0.0, with_target: float = 0.05) -> Indices:
    """Of the columns that pass the variance and correlation filter, those with this |r| to the target."""
    kept = variance_and_correlation(data, variance)
    target = standardised(data.y[:, None], data.weights)[:, 0]
    relevant = np.abs(target @ standardised(data.x[:, kept], data.weights)) >= with_target
    return kept[relevant] if relevant.any() else kept
