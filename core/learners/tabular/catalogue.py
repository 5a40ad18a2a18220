"""The learners and selectors of tabular models. Each names its function as "module:function" in this
package, which is imported on first use."""

import pkgutil
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Learner:
    label: str
    function: str  # (Training, **settings) -> Predictor; its defaults are the untuned settings
    search: Mapping[str, Sequence[Any]] = field(default_factory=dict)  # the values that tuning tries
    scaled: bool = False  # whether it needs its inputs and target standardised
    trials: int = 0  # of tuning, unless the recipe says otherwise: for learners with no safe default
    needs: str = ""  # a package that may not be installed


@dataclass(frozen=True)
class Selector:
    label: str
    function: str  # (Training, **settings) -> the positions of the columns to keep; conditions stay anyway
    counted: bool = False  # whether it takes `count`, the number of descriptors to keep


def resolve(name: str) -> Any:
    return pkgutil.resolve_name(f"{__package__}.{name}")


def _network(label: str, function: str) -> Learner:
    search = {"rate": (5e-4, 2e-3, 8e-3), "dropout": (0.0, 0.1, 0.3)}
    return Learner(label, f"networks.training:{function}", search, scaled=True, needs="torch")


_BOOSTING = {"trees": (150, 300, 600), "rate": (0.02, 0.05, 0.1, 0.2), "depth": (3, 4, 6, 8)}
_COLUMNS = {"column_share": (0.15, 0.3, 0.6, 1.0)}
_FOREST = {"leaf_rows": (1, 2, 4), **_COLUMNS}
_WIDTH = {"width": (1.0, 2.0, 4.0), "condition_weight": (0.05, 0.5)}

LEARNERS = {
    "blend": Learner("Blend of three learners", "blend:blend", _FOREST, scaled=True),
    "linear": Learner("Linear regression", "linear:least_squares"),
    "ridge": Learner("Ridge regression", "linear:ridge", {"penalty": (0.1, 1, 10, 100, 1e3, 1e5)}, True, 6),
    "kernel_ridge": Learner(
        "Kernel ridge", "kernel_machines:kernel_ridge", {"penalty": (0.003, 0.05, 1.0), **_WIDTH}, True, 9
    ),
    "knn": Learner("k nearest neighbours", "neighbours:nearest", {"count": (1, 2, 3, 5, 8, 15)}, True, 6),
    "random_forest": Learner("Random forest", "ensembles:random_forest", _FOREST),
    "extra_trees": Learner("Extra trees", "ensembles:extra_trees", _FOREST),
    "sgb": Learner("Stochastic gradient boosting", "ensembles:stochastic_boosting", _BOOSTING),
    "lightgbm": Learner("LightGBM", "boosters:lightgbm", _BOOSTING | _FOREST),
    "xgboost": Learner("XGBoost", "boosters:xgboost", _BOOSTING | _FOREST, needs="xgboost"),
    "catboost": Learner(
        "CatBoost", "boosters:catboost", _BOOSTING | {"penalty": (1, 3, 10)}, needs="catboost"
    ),
    "ada_trees": Learner(
        "AdaBoost on trees",
        "ensembles:adaboost_trees",
        {"members": (30, 60, 120), "rate": (0.1, 0.5, 1.0), "depth": (6, 10, 16)},
    ),
    "ada_svr": Learner(
        "AdaBoost on SVR",
        "kernel_machines:adaboost_svr",
        {"cost": (1, 10, 100), "tolerance": (0.02, 0.1), **_WIDTH},
        scaled=True,
    ),
    "genetic": Learner("Genetic programming", "genetic:evolve", {"genes": (4, 6, 8), "depth": (3, 4)}),
    "ann": _network("Neural network (ANN)", "ann"),
    "mlp_4_2": _network("4-2 perceptron", "mlp_4_2"),
    "cnn": _network("Convolutional network", "cnn"),
    "pscnn": _network("pSCNN", "pscnn"),
    "ilnet_baseline": _network("IL-Net baseline", "baseline"),
    "ilnet_simple": _network("IL-Net, simple furcated", "simple_furcated"),
    "ilnet": _network("IL-Net, extended furcated", "extended_furcated"),
}

SELECTORS = {
    "filter": Selector("Variance and correlation filter", "selectors:variance_and_correlation"),
    "relevant": Selector("Variance, correlation and relevance filter", "selectors:filter_and_relevance"),
    "erm": Selector("Enhanced replacement method", "replacement:enhanced_replacement", True),
    "from_model": Selector(
        "Correlation pre-screen, then SelectFromModel", "selectors:screen_then_model", True
    ),
}

# The only classes that a saved model can name.
PREDICTORS = {
    "linear": "linear:Linear",
    "kernel": "kernel_machines:KernelMachine",
    "neighbours": "neighbours:Neighbours",
    "forest": "forest:Forest",
    "blend": "blend:Blend",
    "equation": "equation:Equation",
    "onnx": "onnx_network:OnnxNetwork",
}
