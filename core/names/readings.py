"""What a text may mean, and the error that lists the choices."""

from collections.abc import Iterable
from dataclasses import dataclass

from ..chem.ion import Ion
from ..chem.salt import Salt
from ..errors import InputError
from .labels import ion_label, ion_name, salt_label, salt_name


@dataclass(frozen=True)
class Readings:
    """The ions that a text may mean. With a `doubt`, even a single one is only offered."""

    ions: tuple[Ion, ...] = ()
    doubt: str = ""

    def __bool__(self) -> bool:
        return bool(self.ions)


class AmbiguousInput(InputError):
    """The text is not certain to mean one structure. `readings` holds those on offer, if any."""

    def __init__(self, message: str, readings: tuple[Salt | Ion, ...] = ()) -> None:
        super().__init__(message)
        self.readings = readings


def choice(reason: str, readings: Iterable[Salt | Ion]) -> AmbiguousInput:
    distinct = tuple(dict.fromkeys(readings))
    return AmbiguousInput(f"{reason} Did you mean {' or '.join(map(described, distinct))}?", distinct)


def described(reading: Salt | Ion) -> str:
    if isinstance(reading, Salt):
        label, name = salt_label(reading), salt_name(reading)
    else:
        label, name = ion_label(reading), ion_name(reading)
    return f"{label} ({name})" if name else label
