"""Salts next to hers: the most similar that a model learned from, and the best swaps of one ion."""

from dataclasses import dataclass

import numpy as np

from ..chem.ion import Ion
from ..chem.salt import Salt
from ..features.fingerprints import tanimoto
from ..features.pairs import Pairs
from ..models.domain import OUTSIDE
from ..models.storage import shipped_model
from ..names.common import common_ions
from ..properties import Conditions, T
from .estimates import Estimates
from .profile import LIQUID_FROM, Finding, findings

SHOWN = 5


@dataclass(frozen=True)
class Neighbour:
    salt: Salt
    finding: Finding
    similarity: float  # to her salt, from 0 to 1


def similar_salts(salt: Salt, key: str, conditions: Conditions) -> list[Neighbour]:
    """The most similar first. Her own salt is left out."""
    known = shipped_model(key).known
    cations, anions = known.smiles
    order = np.argsort(-_similarity(salt, known), kind="stable")
    others = (cations != salt.cation.smiles) | (anions != salt.anion.smiles)
    return _neighbours(salt, known.take(order[others[order]][:SHOWN]), key, conditions)


def swap_candidates(salt: Salt, side: str) -> Estimates:
    """Her salt with each other common "cation" or "anion" in place of its own."""
    ions = common_ions()
    others = ions.loc[(ions["charge"] > 0) == (side == "cation"), "smiles"]
    others = others[~others.isin([salt.cation.smiles, salt.anion.smiles])].tolist()
    sides = {
        "cation": [salt.cation.smiles] * len(others),
        "anion": [salt.anion.smiles] * len(others),
        side: others,
    }
    return Estimates(Pairs.listed(sides["cation"], sides["anion"]))


def best_swaps(
    salt: Salt, candidates: Estimates, now: Finding, conditions: Conditions, higher: bool, liquid_only: bool
) -> list[Neighbour]:
    """Those that move the property furthest from `now`, leaving out what lies outside the model's domain."""
    key = now.entry.key
    prediction = candidates.at(key, conditions)
    gain = (prediction.value - (now.value if now.applies else 0)) * (1 if higher else -1)
    wanted = (gain > 0 if now.applies else np.isfinite(gain)) & (prediction.domain < OUTSIDE)
    if liquid_only:
        wanted &= candidates.liquid_chance(conditions[T]) >= LIQUID_FROM
    order = np.argsort(-gain, kind="stable")
    return _neighbours(salt, candidates.pairs.take(order[wanted[order]][:SHOWN]), key, conditions)


def _similarity(salt: Salt, pairs: Pairs) -> np.ndarray:
    """The mean of the cations' and the anions' Tanimoto similarities."""
    sides = zip(Pairs.of_salts([salt]).sides, pairs.sides, strict=True)
    cation, anion = pairs.spread(*(tanimoto(hers.fingerprints, ions.fingerprints)[0] for hers, ions in sides))
    return (cation + anion) / 2


def _neighbours(salt: Salt, pairs: Pairs, key: str, conditions: Conditions) -> list[Neighbour]:
    if not pairs.shape[0]:
        return []
    salts = [Salt(Ion(cation), Ion(anion)) for cation, anion in zip(*pairs.smiles, strict=True)]
    found = findings(Estimates(pairs), key, conditions)
    return list(map(Neighbour, salts, found, _similarity(salt, pairs).tolist()))
