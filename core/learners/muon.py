"""The Muon optimiser (Jordan et al., 2024), with steps the size of AdamW's (Liu et al., arXiv:2502.16982).

torch's own works in bfloat16, which is many times slower on a processor that has to emulate it.
"""

from typing import Any

import torch

_MOMENTUM = 0.9
_QUINTIC = (3.4445, -4.775, 2.0315)


class Muon(torch.optim.Optimizer):
    def __init__(self, matrices: list[torch.Tensor], rate: float, decay: float) -> None:
        super().__init__(matrices, {"lr": rate, "decay": decay})

    @torch.no_grad()
    def step(self, closure: Any = None) -> Any:
        (group,) = self.param_groups
        for matrix in group["params"]:
            drift = self.state[matrix].setdefault("drift", torch.zeros_like(matrix))
            drift.lerp_(matrix.grad, 1 - _MOMENTUM)
            direction = _orthogonalised(matrix.grad.lerp(drift, _MOMENTUM))
            matrix.mul_(1 - group["lr"] * group["decay"])
            matrix.sub_(direction, alpha=0.2 * group["lr"] * max(matrix.shape) ** 0.5)


def _orthogonalised(tall: torch.Tensor) -> torch.Tensor:
    """Five Newton-Schulz steps bring every singular value near one."""
    first, third, fifth = _QUINTIC
    tall = tall / tall.norm().clamp(min=1e-7)
    for _ in range(5):
        gram = tall.T @ tall
        tall = first * tall + tall @ (third * gram + fifth * gram @ gram)
    return tall
