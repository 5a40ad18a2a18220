"""Numbers as they are shown: sensible digits, and temperatures in °C or K."""

import math
from dataclasses import dataclass
from typing import Any

from ..properties import ZERO_CELSIUS, Condition, Property

MISSING = "–"
_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def number(value: float, decimals: int | None = None, digits: int = 3) -> str:
    """With this many decimals, or else this many significant digits."""
    if not math.isfinite(value):
        return MISSING
    if decimals is None:
        mantissa, _, power = f"{value:.{digits - 1}e}".partition("e")
        if not -4 <= int(power) < 6:
            return f"{mantissa}×10{str(int(power)).translate(_SUPERSCRIPTS)}".replace("-", "−")
        value, decimals = float(f"{mantissa}e{power}"), max(0, digits - 1 - int(power)) if value else 0
    return f"{value:z{',' if abs(value) >= 1e4 else ''}.{decimals}f}".replace("-", "−")


def percent(chance: float) -> str:
    """No model is certain, so never 0% or 100%."""
    if not math.isfinite(chance):
        return MISSING
    return "<1%" if chance < 0.01 else ">99%" if chance > 0.99 else f"{chance:.0%}"


@dataclass(frozen=True)
class Units:
    """Turns the product's values, whose temperatures are in K, into what she sees, and back."""

    temperature: str = "°C"

    def unit(self, entry: Property | Condition) -> str:
        return self.temperature if entry.unit == "K" else entry.unit

    def shown(self, entry: Property | Condition, values: Any) -> Any:
        """A number, array or column. Differences and errors need no conversion."""
        return values - ZERO_CELSIUS if self.unit(entry) == "°C" else values

    def stored(self, entry: Property | Condition, values: Any) -> Any:
        return values + ZERO_CELSIUS if self.unit(entry) == "°C" else values

    def title(self, entry: Property | Condition) -> str:
        """For an axis or a column, such as "Melting point (°C)"."""
        name = entry.name if isinstance(entry, Property) else entry.key.capitalize()
        return f"{name} ({self.unit(entry)})" if entry.unit else name

    def number(self, entry: Property | Condition, value: float) -> str:
        if isinstance(entry, Property):
            return number(float(self.shown(entry, value)), entry.decimals)
        return f"{round(float(self.shown(entry, value)), 6):zg}".replace("-", "−")

    def quantity(self, entry: Property | Condition, value: float) -> str:
        """Such as "−5 °C"."""
        text = self.number(entry, value)
        return text if text == MISSING else f"{text} {self.unit(entry)}".strip()

    def interval(self, entry: Property, low: float, high: float) -> str:
        return f"{self.number(entry, low)} to {self.number(entry, high)}"
