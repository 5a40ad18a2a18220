"""LightGBM, XGBoost and CatBoost. Each fits on one thread and hands back a plain `Forest`."""

import json
import tempfile
from pathlib import Path
from typing import Any

import numpy as np

from .contract import Training
from .forest import Forest, Tree


def lightgbm(
    data: Training,
    trees: int = 200,
    rate: float = 0.07,
    depth: int = 6,
    leaf_rows: int = 3,
    column_share: float = 0.3,
    **native: Any,
) -> Forest:
    """`native` settings, here and below, go to the library as they are."""
    import lightgbm as library

    settings = {
        "learning_rate": rate,
        "max_depth": depth,
        "num_leaves": min(2**depth, 4 * depth),
        "min_data_in_leaf": leaf_rows,
        "min_data_in_bin": 1,
        "feature_fraction": _share(data, column_share),
        "max_bin": 63,
        "use_missing": False,
        "seed": data.seed,
        "deterministic": True,
        "force_col_wise": True,
        "feature_pre_filter": False,
        "num_threads": 1,
        "verbose": -1,
    }
    unit, target = _unit_target(data)
    rows = library.Dataset(data.x.astype(np.float32), target, weight=data.weights)
    text = library.train(settings | native, rows, trees).model_to_string()
    blocks = text.split("end of trees")[0].split("\nTree=")[1:]
    return Forest.of((_lightgbm_tree(block, unit) for block in blocks), data.y.mean())


def xgboost(
    data: Training,
    trees: int = 300,
    rate: float = 0.05,
    depth: int = 6,
    leaf_rows: int = 1,
    column_share: float = 0.3,
    **native: Any,
) -> Forest:
    import xgboost as library

    settings = {
        "eta": rate,
        "max_depth": depth,
        "min_child_weight": leaf_rows * data.weights.min(),
        "colsample_bynode": _share(data, column_share),
        "subsample": 0.8,
        "max_bin": 64,
        "base_score": 0.0,
        "seed": data.seed,
        "nthread": 1,
    }
    unit, target = _unit_target(data)
    rows = library.DMatrix(data.x.astype(np.float32), target, weight=data.weights, nthread=1)
    dump = json.loads(library.train(settings | native, rows, trees).save_raw("json"))

    def converted(tree: dict[str, Any]) -> Tree:
        split = np.array(tree["split_conditions"], np.float32)  # at a leaf, its value
        below = np.nextafter(split, np.float32(-np.inf))  # XGBoost sends an equal value right
        return tree["split_indices"], below, tree["left_children"], tree["right_children"], unit * split

    return Forest.of(map(converted, dump["learner"]["gradient_booster"]["model"]["trees"]), data.y.mean())


def catboost(
    data: Training, trees: int = 400, rate: float = 0.07, depth: int = 6, penalty: float = 3, **native: Any
) -> Forest:
    from catboost import CatBoostRegressor

    settings = {
        "iterations": trees,
        "learning_rate": rate,
        "depth": depth,
        "l2_leaf_reg": penalty,
        "border_count": 63,
        "rsm": _share(data, 0.1),
        "random_seed": data.seed,
        "thread_count": 1,
        "verbose": False,
        "allow_writing_files": False,
    }
    unit, target = _unit_target(data)
    model = CatBoostRegressor(**settings | native).fit(
        data.x.astype(np.float32), target, None, sample_weight=data.weights
    )
    with tempfile.TemporaryDirectory() as folder:  # CatBoost shows its splits exactly only in a file
        model.save_model(f"{folder}/trees.json", "json")
        dump = json.loads(Path(folder, "trees.json").read_bytes())
    scale, (bias,) = dump["scale_and_bias"]
    converted = (_oblivious_tree(tree, unit * scale) for tree in dump["oblivious_trees"])
    return Forest.of(converted, data.y.mean() + unit * bias)


def _share(data: Training, share: float) -> float:
    """Sampling from a handful of columns would starve the trees."""
    return min(1.0, max(share, 12 / data.x.shape[1]))


def _unit_target(data: Training) -> tuple[np.float64, np.ndarray]:
    """The libraries work in float32 with absolute tolerances, which a target in mol/L would fall below."""
    unit = np.float64(data.y.std() or 1.0)
    return unit, (data.y - data.y.mean()) / unit


def _lightgbm_tree(block: str, unit: float) -> Tree:
    fields = dict(line.split("=") for line in block.splitlines() if "=" in line)
    column, threshold, left, right, value = (
        np.array(fields[key].split(), float)
        for key in ("split_feature", "threshold", "left_child", "right_child", "leaf_value")
    )
    # Leaf k is written as -k - 1. Here the leaves follow the splits.
    left, right = (np.where(child < 0, len(column) - child - 1, child) for child in (left, right))
    none = np.full(len(value), -1)
    column, threshold, left, right = (np.append(array, none) for array in (column, threshold, left, right))
    return column, threshold, left, right, np.append(np.zeros(len(value) - 1), unit * value)


def _oblivious_tree(tree: dict[str, Any], unit: float) -> Tree:
    """One split a level. The first is the lowest bit of a leaf's number, so it goes last."""
    splits = (tree["splits"] or [])[::-1]
    widths, leaves = 2 ** np.arange(len(splits)), 2 ** len(splits)
    none, inner = np.full(leaves, -1), np.arange(leaves - 1)
    column, threshold = (
        np.append(np.repeat([split[key] for split in splits], widths), none)
        for key in ("float_feature_index", "border")
    )
    value = np.append(np.zeros(leaves - 1), unit * np.array(tree["leaf_values"]))
    left, right = np.append(2 * inner + 1, none), np.append(2 * inner + 2, none)
    return column, threshold.astype(np.float32), left, right, value
