"""Trains a design with Adam and early stopping, and exports it to ONNX."""

import copy
import io
import threading
import warnings
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn

from ..contract import Array, Training
from ..onnx_network import OnnxNetwork
from ..tuning import dealt
from . import designs
from .designs import Design
from .layers import Ensemble, Furcated, softened

_FOLDS = 5
_CHECK_EVERY = 50  # steps
_PATIENCE_EPOCHS, _LEAST_PATIENCE = 50, 300  # a small table need not wait as many steps as its design says
_AVERAGING = 0.99  # the weights that are kept are a running mean of about the last hundred steps
_HUBER_WIDTH = 0.2
# The random generator and the exporter belong to the whole process.
_ONE_AT_A_TIME = threading.Lock()


def train(
    design: Design,
    data: Training,
    other_targets: Array | None = None,
    task_weights: tuple[float, ...] = (1.0,),
    **changes: Any,
) -> OnnxNetwork:
    """`changes` replace fields of the design.

    For multi-task training, `other_targets` (rows × tasks, standardised) become further outputs, and
    `task_weights` weigh the losses of `data.y` and then of each of them.
    """
    design = replace(design, **changes)
    targets = data.y[:, None] if other_targets is None else np.column_stack([data.y, other_targets])
    x, truth, weights, tasks = (
        torch.tensor(array, dtype=torch.float32)
        for array in (data.x, targets, data.weights, np.divide(task_weights, sum(task_weights)))
    )
    folds, rows = dealt(data.groups, _FOLDS, data.seed), softened(x)
    with _ONE_AT_A_TIME, torch.random.fork_rng(devices=[]):
        torch.set_num_threads(1)
        torch.manual_seed(data.seed)
        members = []
        for fold in np.unique(folds)[: design.members]:
            module = Furcated(design, rows.shape[1], _towers(design, data), len(tasks))
            members.append(_trained(design, module, rows, truth, weights, tasks, folds == fold))
        return OnnxNetwork(_exported(Ensemble(members), x[:2]))


cnn = partial(train, designs.CNN)
mlp_4_2 = partial(train, designs.MLP_4_2)
pscnn = partial(train, designs.PSCNN)
ann = partial(train, designs.ANN)
baseline = partial(train, designs.BASELINE)
simple_furcated = partial(train, designs.SIMPLE_FURCATED)
extended_furcated = partial(train, designs.EXTENDED_FURCATED)


def _towers(design: Design, data: Training) -> list[list[int]]:
    """The columns of each structure, and ready-made descriptors as one more."""
    if not design.tower:
        return []
    if not design.split_ions or data.conditions.all():
        return [list(range(data.x.shape[1]))]
    return [np.flatnonzero(data.parts == part).tolist() for part in np.unique(data.parts[~data.conditions])]


def _trained(
    design: Design,
    module: nn.Module,
    rows: Tensor,
    truth: Tensor,
    weights: Tensor,
    tasks: Tensor,
    validating: NDArray[np.bool_],
) -> nn.Module:
    loss = partial(nn.functional.huber_loss, delta=_HUBER_WIDTH) if design.huber else nn.functional.mse_loss

    def losses(model: nn.Module, chosen: Tensor) -> Tensor:
        return loss(model(rows[chosen]), truth[chosen], reduction="none") @ tasks

    held = torch.from_numpy(np.flatnonzero(validating))
    # A table of one compound has no other to learn from.
    chances = weights if validating.all() else weights * torch.from_numpy(~validating)
    patience = np.clip(_PATIENCE_EPOCHS * len(rows) / design.batch, _LEAST_PATIENCE, design.patience)
    optimiser = torch.optim.Adam(module.parameters(), design.rate, fused=True)
    averaged = AveragedModel(module, multi_avg_fn=get_ema_multi_avg_fn(_AVERAGING)).eval()
    best, lowest, best_step = module, np.inf, 0
    for step in range(0, design.steps, _CHECK_EVERY):
        for batch in torch.multinomial(chances, _CHECK_EVERY * design.batch, True).split(design.batch):
            optimiser.zero_grad()
            losses(module, batch).mean().backward()
            optimiser.step()
            averaged.update_parameters(module)
        with torch.no_grad():
            validation = float(losses(averaged, held) @ weights[held])
        if validation < lowest:
            best, lowest, best_step = copy.deepcopy(averaged.module), validation, step
        elif step - best_step >= patience:
            break
    return best


def _exported(module: nn.Module, example: Tensor) -> NDArray[np.uint8]:
    file: Any = io.BytesIO()
    # The tracing exporter needs no second compiler, and is quick enough to run in every fold of a fit.
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        torch.onnx.export(
            module.eval(),
            (example,),
            file,
            input_names=["rows"],
            dynamic_axes={"rows": {0: "count"}},
            dynamo=False,
        )
    return np.frombuffer(file.getvalue(), np.uint8)
