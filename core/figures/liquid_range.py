"""The bar from glass transition and melting to decomposition, as an SVG for the page and the report."""

from ..analysis.profile import LIQUID_FROM, Profile
from ..chem.drawing import INK
from ..properties import CONDITIONS, T
from .numbers import Units
from .style import ACCENT, BAD, NEUTRAL

_WIDTH, _HEIGHT, _TOP, _BOTTOM = 440, 146, 34, 66
_MARGIN_K = 45
_LABEL_WIDTH = 108


def liquid_range(profile: Profile, units: Units) -> str:
    _, melting, decomposition = profile.transitions
    kelvin = profile.conditions[T].item()
    marks = [kelvin, *(end for found in profile.transitions for end in (found.low, found.high))]
    start, end = min(marks) - _MARGIN_K / 3, max(marks) + _MARGIN_K

    def x(temperature: float) -> float:
        return round(_WIDTH * (temperature - start) / (end - start), 1)

    melts, decomposes = x(min(melting.value, decomposition.value)), x(decomposition.value)
    parts = [
        _stretch(0, melts, NEUTRAL, 0.3, "solid"),
        _stretch(melts, decomposes, ACCENT, 1, "liquid"),
        _stretch(decomposes, _WIDTH, BAD, 0.3, "decomposed"),
        f'<path d="M{x(kelvin)} {_TOP - 1}l-7 -11h14z" fill="currentColor"/>',
        _text(min(max(x(kelvin), 36), _WIDTH - 36), 16, units.quantity(CONDITIONS[T], kelvin), 16, 600),
    ]
    ordered = sorted(profile.transitions, key=lambda found: found.value)
    places = _apart([x(found.value) for found in ordered])
    for row, (found, place) in enumerate(zip(ordered, places, strict=True)):
        level = _BOTTOM + (8, 15, 8)[row]
        parts += [
            _line(f"M{x(found.low)} {level}H{x(found.high)}", NEUTRAL, 4),
            _line(
                f"M{x(found.value)} {_BOTTOM - 5}V{_BOTTOM + 20}L{place} {_BOTTOM + 31}", "currentColor", 1
            ),
            _text(place, _BOTTOM + 52, units.quantity(found.entry, found.value), 21, 700),
            _text(place, _BOTTOM + 70, found.entry.name.lower(), 14, 400),
        ]
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_WIDTH} {_HEIGHT}" text-anchor="middle" '
        f'font-family="Helvetica, Arial, sans-serif">{INK}{"".join(parts)}</svg>'
    )


def range_sentence(profile: Profile, units: Units) -> str:
    _, melting, decomposition = profile.transitions
    if profile.decomposes_unmelted:
        return "Decomposes before it melts: no liquid range"
    if decomposition.low < melting.high:
        return "May decompose before it melts"
    entry, kelvin = melting.entry, profile.conditions[T].item()
    liquid = profile.liquid_chance >= LIQUID_FROM
    if liquid != (melting.value <= kelvin):  # the chance also weighs which similar salts are known to flow
        return f"May well melt {'below' if liquid else 'above'} {units.quantity(entry, kelvin)}"
    return f"Liquid from {units.interval(entry, melting.value, decomposition.value)} {units.unit(entry)}"


def _stretch(left: float, right: float, colour: str, opacity: float, name: str) -> str:
    box = f'<path d="M{left} {_TOP}H{right}V{_BOTTOM}H{left}z" fill="{colour}" fill-opacity="{opacity}"/>'
    if right - left < 7.5 * len(name) + 6:
        return box
    middle = (left + right) / 2
    return box + _text(middle, _BOTTOM - 11, name, 14, 600, "#fff" if opacity == 1 else "currentColor")


def _line(path: str, colour: str, width: int) -> str:
    return f'<path d="{path}" fill="none" stroke="{colour}" stroke-width="{width}" stroke-linecap="round"/>'


def _text(x: float, y: float, words: str, size: int, weight: int, colour: str = "currentColor") -> str:
    return f'<text x="{x}" y="{y}" font-size="{size}" font-weight="{weight}" fill="{colour}">{words}</text>'


def _apart(places: list[float]) -> list[float]:
    """Rising places, moved so that their labels neither touch nor leave the picture."""
    moved: list[float] = []
    for position, place in enumerate(places):
        leftmost = moved[-1] + _LABEL_WIDTH if moved else _LABEL_WIDTH / 2
        moved.append(min(max(place, leftmost), _WIDTH - _LABEL_WIDTH * (len(places) - position - 0.5)))
    return moved
