"""A range or a target for one property, and how it is written."""

import math
import re
from dataclasses import dataclass

from ...errors import InputError
from ...properties import PROPERTIES, ZERO_CELSIUS, Property, find_property

_NUMBER = r"([-+]?(?:\d+(?:\.\d+)?|\.\d+)(?:e[-+]?\d+)?)(°?c|k)?"
_LIMIT = re.compile(rf"(\w+)(<=?|>=?|=){_NUMBER}(?:(\.\.|±|\+/?-){_NUMBER})?")
EXAMPLES = "viscosity<60, melting_point<25C, density=1000..1200 or refractive_index=1.515+-0.005"


class UnreadableLimit(InputError):
    """The text has no limit's form."""


@dataclass(frozen=True)
class Limit:
    """In the property's own unit, with temperatures in K. An end that is None is open."""

    key: str
    low: float | None = None
    high: float | None = None
    is_target: bool = False  # written as a value with a tolerance

    def __post_init__(self) -> None:
        entry, ends = find_property(self.key), [end for end in (self.low, self.high) if end is not None]
        if len(ends) == 2 and not ends[0] < ends[1]:
            problem = (
                "the tolerance must be above zero" if self.is_target else "the lower limit must be lower"
            )
            raise InputError(f"{entry.name}: {problem}.")
        least, most = entry.bounds
        # A limit that no salt is near is nearly always in another unit. Zero is a fair lower end.
        for end in [self.target[0]] if self.is_target else ends[self.low == 0 and not entry.is_temperature :]:
            if not least <= end <= most:
                advice = " For °C, write it like 25C." if entry.is_temperature else ""
                span = f"{least:g} to {most:g} {entry.unit}".strip()
                raise InputError(f"{entry.name}: {end:g} is outside the range of real salts, {span}.{advice}")

    @classmethod
    def around(cls, key: str, target: float, tolerance: float) -> "Limit":
        return cls(key, target - tolerance, target + tolerance, is_target=True)

    @classmethod
    def parse(cls, text: str) -> "Limit":
        if text in PROPERTIES:  # chosen on the page, with no numbers yet
            return cls(text)
        if not (match := _LIMIT.fullmatch("".join(text.lower().replace("−", "-").split()))):
            raise UnreadableLimit(text)
        name, relation, first, unit, joint, second, second_unit = match.groups()
        entry = next((p for p in PROPERTIES.values() if p.column.lower() == name), None) or find_property(
            name
        )
        if (relation == "=") != bool(joint):
            raise UnreadableLimit(text)
        value = _stored(entry, first, unit or second_unit)
        if not joint:
            return cls(entry.key, high=value) if relation[0] == "<" else cls(entry.key, low=value)
        if joint == "..":
            return cls(entry.key, value, _stored(entry, second, second_unit or unit))
        return cls.around(entry.key, value, float(second))

    @property
    def target(self) -> tuple[float, float]:
        """The middle and the tolerance."""
        low, high = (math.nan if end is None else end for end in (self.low, self.high))
        return round((low + high) / 2, 10), round((high - low) / 2, 10)

    def with_low(self, low: float | None) -> "Limit":
        """An end that is moved past the other opens that one."""
        return Limit(self.key, low, None if low is not None and low >= (self.high or 0) else self.high)

    def with_high(self, high: float | None) -> "Limit":
        return Limit(self.key, None if high is not None and high <= (self.low or 0) else self.low, high)

    def as_target(self, is_target: bool) -> "Limit":
        """The same range; or, from fewer than two ends, a first guess to edit."""
        least, most = PROPERTIES[self.key].bounds
        if self.low is not None and self.high is not None:
            ends = (self.low, self.high) if is_target else (max(self.low, least), min(self.high, most))
            return Limit(self.key, *ends, is_target)
        middle = self.low or self.high or float(f"{math.sqrt(least * most) or most / 5:.2g}")
        return Limit.around(self.key, middle, float(f"{min(middle, most - least) / 100:.1g}"))

    @property
    def is_open(self) -> bool:
        return self.low is None and self.high is None

    def __str__(self) -> str:
        if self.is_open:
            return self.key
        if self.is_target:
            return "{}={:.10g}+-{:.10g}".format(self.key, *self.target)
        if self.low is not None and self.high is not None:
            return f"{self.key}={self.low:.10g}..{self.high:.10g}"
        return f"{self.key}<{self.high:.10g}" if self.low is None else f"{self.key}>{self.low:.10g}"


def _stored(entry: Property, number: str, unit: str | None) -> float:
    if unit and not entry.is_temperature:
        raise InputError(f"{entry.name} is not a temperature: give its limit as a plain number.")
    return round(float(number) + (ZERO_CELSIUS if unit and unit != "k" else 0), 10)
