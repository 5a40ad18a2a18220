"""A design as torch modules."""

from collections.abc import Sequence
from itertools import pairwise

import torch
from torch import Tensor, nn

from .designs import Design

_KERNEL = 5


class Furcated(nn.Module):
    """`towers` lists the columns that each tower reads. The other columns go straight to the head."""

    def __init__(self, design: Design, inputs: int, towers: Sequence[list[int]], outputs: int) -> None:
        super().__init__()
        direct = sorted(set(range(inputs)).difference(*towers))
        self.columns = [torch.tensor(columns) for columns in (*towers, direct) if columns]
        self.towers = nn.ModuleList(_tower(design, len(columns)) for columns in towers)
        if direct:
            self.towers.append(nn.Identity())
        widths = (self._joined(torch.zeros(1, inputs)).shape[1], *design.head)
        self.head = nn.Sequential(*_dense(design, widths), nn.Linear(widths[-1], outputs))

    def forward(self, rows: Tensor) -> Tensor:
        return self.head(self._joined(rows))

    def _joined(self, rows: Tensor) -> Tensor:
        parts = [tower(rows[:, columns]) for tower, columns in zip(self.towers, self.columns, strict=True)]
        return torch.cat(parts, dim=1)


def softened(rows: Tensor) -> Tensor:
    """2 asinh(x/2): logarithmic far from the centre, where one odd descriptor would swamp the rest."""
    half = rows.abs() / 2  # the exporter has no asinh
    return 2 * rows.sign() * (half + (half * half + 1).sqrt()).log()


class Ensemble(nn.Module):
    """The mean of members that were trained on softened rows."""

    def __init__(self, members: Sequence[nn.Module]) -> None:
        super().__init__()
        self.members = nn.ModuleList(members)

    def forward(self, rows: Tensor) -> Tensor:
        rows = softened(rows)
        return torch.stack([member(rows) for member in self.members]).mean(dim=0)


class _Channel(nn.Module):
    def forward(self, rows: Tensor) -> Tensor:
        return rows.unsqueeze(1)


def _tower(design: Design, inputs: int) -> nn.Module:
    if not design.convolutional:
        return nn.Sequential(*_dense(design, (inputs, *design.tower)))
    layers: list[nn.Module] = [_Channel()]
    for before, after in pairwise((1, *design.tower)):
        # A stride halves the length as pooling would, at half the cost.
        layers += [nn.Conv1d(before, after, _KERNEL, stride=2, padding=_KERNEL // 2), nn.ReLU()]
    return nn.Sequential(*layers, nn.Flatten(), nn.Dropout(design.dropout))


def _dense(design: Design, widths: Sequence[int]) -> list[nn.Module]:
    layers: list[nn.Module] = []
    for depth, (before, after) in enumerate(pairwise(widths)):
        unit = (nn.Sigmoid() if depth else nn.Tanh()) if design.sigmoids else nn.ReLU()
        layers += [nn.Linear(before, after), unit, nn.Dropout(design.dropout)]
    return layers
