"""A property along chain length or one condition, for a few salts."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from ..chem.homologues import Chain, chains, prominence
from ..chem.ion import Ion
from ..chem.salt import Salt
from ..data.measurements import measured
from ..features.pairs import Pairs
from ..learners.comparison import Array
from ..models.domain import VERDICTS
from ..models.storage import shipped_model
from ..names.labels import salt_label
from ..properties import CONDITIONS, SALINITY, WAVELENGTH, Conditions, P, Property, T
from .estimates import Estimates
from .measured_points import measured_along
from .profile import LIQUID_FROM

CHAIN = "chain_length"  # an axis, beside the columns of the conditions
_SPANS = {T: (253.15, 423.15), WAVELENGTH: (400.0, 1600.0), SALINITY: (0.0, 1.0)}
_POINTS = 86
_F_LINE, _D_LINE, _C_LINE = 486.1, 589.3, 656.3  # nm


@dataclass(frozen=True)
class Series:
    """A salt and, given a chain, its homologues."""

    salt: Salt
    chain: Chain | None = None

    @cached_property
    def members(self) -> dict[int, Salt]:
        """By chain length; a salt without a chain stands at zero."""
        if not self.chain:
            return {0: self.salt}
        return {n: swapped(self.salt, self.chain.homologue(n)) for n in self.chain.lengths}

    @cached_property
    def estimates(self) -> Estimates:
        return Estimates(Pairs.of_salts(list(self.members.values())))

    @cached_property
    def labels(self) -> dict[int, str]:
        return {n: salt_label(salt) for n, salt in self.members.items()}

    @cached_property
    def label(self) -> str:
        """Such as [Cnmim][BF4], where the members' labels differ only by the number."""
        patterns = {self.labels[n].replace(str(n), "n") for n in (15, 17) if n in self.labels}
        fits = len(patterns) == 1 and 15 in self.labels and "15" in self.labels[15]
        return patterns.pop() if fits else f"{salt_label(self.salt)} series"

    def nearest(self, length: int | None) -> int:
        """The length on offer that is closest to this one, or the salt's own."""
        wanted = length or (self.chain.length if self.chain else 0)
        return min(self.members, key=lambda n: abs(n - wanted))

    def position(self, length: int) -> int:
        return list(self.members).index(length)


def swapped(salt: Salt, ion: Ion) -> Salt:
    return Salt(ion, salt.anion) if ion.charge > 0 else Salt(salt.cation, ion)


def salt_chains(salt: Salt) -> list[Chain]:
    return sorted(chains(salt.cation) + chains(salt.anion), key=prominence)


def matching_chain(salt: Salt, hers: Chain | None) -> Chain | None:
    """In an overlaid salt: her chain if it has that ion, or else its main one, on her side if it can."""
    if hers is None or hers.ion in (salt.cation, salt.anion):
        return hers
    return min(salt_chains(salt), key=lambda chain: chain.ion.charge * hers.ion.charge < 0, default=None)


def span(entry: Property, column: str) -> tuple[float, float]:
    """The stretch of a condition that is worth showing. That of pressure follows the property's data."""
    if column != P:
        return _SPANS[column]
    measured_up_to = shipped_model(entry.key).domain.ranges[list(CONDITIONS).index(P)][2]
    return CONDITIONS[P].default, next((top for top in (10.0, 20.0, 50.0) if top >= measured_up_to), 100.0)


def along_chain(series: Series, entry: Property, conditions: Conditions) -> pd.DataFrame:
    """Rows of a trend: x, salt, predicted, low, high, domain, probably_solid, measured, reference."""
    rows = _predicted(series, entry, conditions, slice(None))
    cations, anions = (side.tolist() for side in series.estimates.pairs.smiles)
    literature = measured(entry.key, cations, anions, conditions)
    names = {"x": list(series.members), "salt": list(series.labels.values())}
    return pd.DataFrame(
        names | rows | {"measured": literature["value"], "reference": literature["reference"]}
    )


def along_condition(
    series: Series, length: int, entry: Property, column: str, conditions: Conditions
) -> pd.DataFrame:
    """The curve of one member, and then its measured points, in the columns of `along_chain`."""
    low, high = span(entry, column)
    low, high = min(low, conditions[column].item()), max(high, conditions[column].item())
    # Salinity and the pressure of a gas do most near zero, so the points crowd there.
    grid = low + (high - low) * np.linspace(0, 1, _POINTS) ** (2 if column in (P, SALINITY) else 1)
    swept = replace(conditions, **{column: grid[:, None]})
    curve = pd.DataFrame(
        {"x": grid} | _predicted(series, entry, swept, (slice(None), series.position(length)))
    )
    points = measured_along(series.members[length], entry, column, conditions)
    rows = pd.concat([curve, points[points["x"].between(low, high)]], ignore_index=True)
    rows.insert(1, "salt", series.labels[length])
    return rows


def optics(series: Series, length: int, entry: Property, conditions: Conditions) -> tuple[float, float]:
    """The Abbe number (n_D − 1)/(n_F − n_C), and dn/dT in 1/K at her wavelength."""

    def index(**changed: Array) -> Array:
        at = replace(conditions, **{column: values[:, None] for column, values in changed.items()})
        return series.estimates.at(entry.key, at).value[:, series.position(length)]

    blue, yellow, red = index(**{WAVELENGTH: np.array([_F_LINE, _D_LINE, _C_LINE])})
    kelvins = np.clip(conditions[T] + np.array([-0.5, 0.5]), *CONDITIONS[T].limits)
    return (yellow - 1) / (blue - red), (np.diff(index(**{T: kelvins})) / np.diff(kelvins)).item()


def _predicted(series: Series, entry: Property, conditions: Conditions, at: slice | tuple) -> dict:
    prediction = series.estimates.at(entry.key, conditions)
    solid = (series.estimates.liquid_chance(conditions[T]) < LIQUID_FROM) & entry.of_liquid
    return {
        "predicted": prediction.value[at],
        "low": prediction.interval[0][at],
        "high": prediction.interval[1][at],
        "domain": np.array(VERDICTS)[prediction.domain[at]],
        "probably_solid": np.broadcast_to(solid, prediction.value.shape)[at],
    }
