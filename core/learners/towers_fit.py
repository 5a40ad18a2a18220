"""Trains the two towers on many targets at once, so that each learns from the salts of all the others."""

from dataclasses import dataclass

import numpy as np
import torch

from ..features.pairs import Pairs
from ..features.table import IonTable
from .comparison import Array
from .muon import Muon
from .towers import Dense, Reader, Tower, TowerRegressor

_SUBSTRUCTURES = 512
_HIDDEN, _FEATURES = 192, 128
_BATCH = 1024
_DROPOUT = 0.2
_MUON_RATE, _ADAM_RATE, _DECAY = 0.01, 0.003, 1.0
_WARM_UP = 20


@dataclass(frozen=True)
class _Network:
    towers: tuple[Tower, Tower]
    pairing: torch.Tensor  # features × targets


def fit_towers(pairs: Pairs, targets: Array, weights: Array, steps: int, seed: int) -> list[TowerRegressor]:
    """A regressor for each column of `targets`, which is NaN where a salt lacks that value."""
    rng = np.random.default_rng(seed)
    readers = tuple(_reader(ions) for ions in pairs.sides)
    inputs = [_tensor(read(ions)) for read, ions in zip(readers, pairs.sides, strict=True)]
    means, scales = np.nanmean(targets, axis=0), np.nanstd(targets, axis=0)
    wanted, counts = (
        _tensor(np.nan_to_num((targets - means) / scales)),
        _tensor(np.isfinite(targets) * weights),
    )
    network = _untrained(inputs[0].shape[1], len(weights), rng)
    optimisers = _optimisers(network)
    schedules = [
        torch.optim.lr_scheduler.LambdaLR(each, lambda step: min((step + 1) / _WARM_UP, 1 - step / steps))
        for each in optimisers
    ]
    for _ in range(steps):
        batch = rng.permutation(len(targets))[:_BATCH]
        given = _forward(network, inputs, pairs, batch, rng)
        misses = torch.nn.functional.smooth_l1_loss(given, wanted[batch], reduction="none", beta=0.1)
        ((misses * counts[batch]).sum() / len(batch)).backward()
        for optimiser, schedule in zip(optimisers, schedules, strict=True):
            optimiser.step()
            optimiser.zero_grad()
            schedule.step()
    return [
        TowerRegressor(
            readers,
            tuple(_served(tower, target, len(weights)) for tower in network.towers),
            network.pairing.detach().numpy()[:, target],
            float(means[target]),
            float(scales[target]),
        )
        for target in range(len(weights))
    ]


def _forward(
    network: _Network, inputs: list[torch.Tensor], pairs: Pairs, batch: np.ndarray, rng: np.random.Generator
) -> torch.Tensor:
    """Salts × targets."""
    share = _tensor(pairs.cation_share[batch, None])
    features, total = [], torch.zeros(1)
    for tower, ions, rows, part in zip(
        network.towers, inputs, pairs.positions, (share, 1 - share), strict=True
    ):
        distinct, of_salt = map(torch.from_numpy, np.unique(rows[batch], return_inverse=True))
        kept = _tensor(rng.random((len(distinct), _HIDDEN), np.float32) > _DROPOUT) / (1 - _DROPOUT)
        own_features, effects = (
            each.index_select(0, of_salt) for each in tower(ions[distinct], torch.tanh, kept)
        )
        own, bulk = effects.chunk(2, dim=1)
        features.append(own_features)
        total = total + own + part * bulk
    return total + (features[0] * features[1]) @ network.pairing


def _reader(ions: IonTable) -> Reader:
    bits = ions.common_bits(_SUBSTRUCTURES)
    centre, spread, _ = ions.standardised
    return Reader(
        bits, np.r_[centre, ions.substructures(bits).mean(axis=0)], np.r_[spread, np.ones(len(bits))]
    )


def _untrained(inputs: int, targets: int, rng: np.random.Generator) -> _Network:
    def dense(rows: int, columns: int) -> Dense:
        weights, bias = (rng.uniform(-1, 1, shape) / rows**0.5 for shape in ((rows, columns), columns))
        return Dense(_tensor(weights).requires_grad_(), _tensor(bias).requires_grad_())

    def tower() -> Tower:
        return Tower(dense(inputs, _HIDDEN), *(dense(_HIDDEN, n) for n in (_HIDDEN, _FEATURES, 2 * targets)))

    return _Network((tower(), tower()), dense(_FEATURES, targets).weights)


def _optimisers(network: _Network) -> list[torch.optim.Optimizer]:
    """Muon for the inner matrices, which it trains in far fewer steps, and Adam for the rest."""
    inner = [layer for tower in network.towers for layer in (tower.first, tower.second, tower.features)]
    outer = [part for tower in network.towers for part in (tower.effects.weights, tower.effects.bias)]
    matrices, rest = [layer.weights for layer in inner], [layer.bias for layer in inner] + outer
    return [
        Muon(matrices, _MUON_RATE, _DECAY),
        torch.optim.AdamW([*rest, network.pairing], _ADAM_RATE, weight_decay=_DECAY),
    ]


def _served(tower: Tower, target: int, targets: int) -> Tower:
    def frozen(layer: Dense, columns: slice = slice(None)) -> Dense:
        # Half precision keeps the files small. Scores are those of the rounded weights.
        return Dense(
            *(part.detach().numpy()[..., columns].astype(np.float16) for part in (layer.weights, layer.bias))
        )

    return Tower(
        frozen(tower.first),
        frozen(tower.second),
        frozen(tower.features),
        frozen(tower.effects, slice(target, None, targets)),
    )


def _tensor(values: np.ndarray) -> torch.Tensor:
    return torch.from_numpy(np.asarray(values, np.float32))
