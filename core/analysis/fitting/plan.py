"""What a user asks of a fit."""

from dataclasses import dataclass
from importlib.util import find_spec

from ...errors import InputError
from ...features.tabular.sets import FEATURES, FeatureSet
from ...learners.tabular.catalogue import LEARNERS, SELECTORS, Learner

VALIDATIONS = {
    "leave-one-out": "Leave-one-out",
    "leave-n-out": "Leave-N-out",
    "shuffle": "Shuffle splits",
    "bootstrap": "Bootstrap",
    "y-randomisation": "y-randomisation",
}
SCALES = ("auto", "linear", "log")
MAX_REPEATS, MAX_TRIALS, MAX_DESCRIPTORS = 5000, 200, 100
_SMALL = 50  # compounds, up to which leave-one-out is cheap enough to run unasked


@dataclass(frozen=True)
class Plan:
    features: tuple[str, ...] = ("counts", "rdkit")  # of two alike, the filter keeps the first: the plainer
    learners: tuple[str, ...] = ("blend",)
    selector: str | None = "filter"
    count: int | None = None  # of descriptors, for a selector that takes a number
    trials: int | None = None  # of tuning; None tunes only the learners that have no safe default
    scale: str = "auto"
    validations: tuple[str, ...] | None = None  # None: all that are cheap for the table
    repeats: int = 3
    seed: int = 0

    def check(self) -> None:
        for kind, chosen, known in (
            ("descriptor set", self.features, FEATURES),
            ("learner", self.learners, LEARNERS),
            ("selector", filter(None, [self.selector]), SELECTORS),
            ("validation", self.validations or (), VALIDATIONS),
            ("scale", [self.scale], SCALES),
        ):
            if unknown := [name for name in chosen if name not in known]:
                raise InputError(f"There is no {kind} {unknown[0]!r}. Choose from {', '.join(known)}.")
        if not (self.learners and self.features):
            raise InputError(f"Choose at least one {'descriptor set' if self.learners else 'learner'}.")
        for advice in (missing(LEARNERS[key]) for key in self.learners):
            if advice:
                raise InputError(advice)
        for name, value, least, most in (
            ("number of repeats", self.repeats, 1, MAX_REPEATS),
            ("number of tuning trials", self.trials, 0, MAX_TRIALS),
            ("number of descriptors", self.count, 1, MAX_DESCRIPTORS),
            ("seed", self.seed, 0, 10**9),
        ):
            if value is not None and not least <= value <= most:
                raise InputError(f"The {name} runs from {least} to {most:,}.")
        if self.count and not (self.selector and SELECTORS[self.selector].counted):
            counted = ", ".join(key for key, selector in SELECTORS.items() if selector.counted)
            raise InputError(f"A number of descriptors needs one of these selectors: {counted}.")

    def validations_for(self, compounds: int) -> tuple[str, ...]:
        cheap = tuple(name for name in VALIDATIONS if name != "leave-one-out" or compounds <= _SMALL)
        return cheap if self.validations is None else self.validations


def missing(entry: Learner | FeatureSet) -> str:
    """How to get the package that it needs; empty if that is installed."""
    if not entry.needs or find_spec(entry.needs):
        return ""
    if entry.needs == "torch":
        return (
            'Neural networks need torch. To get them, run pip install ".[networks]" in IL Screen\'s folder.'
        )
    return f"{entry.label} needs a package that is not installed: pip install {entry.needs}"
