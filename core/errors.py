"""Errors whose message is written for the chemist, and is shown in place of a traceback."""

from pathlib import Path


class ILScreenError(Exception):
    """Base of every error that a page or command reports as a plain message."""


class InputError(ILScreenError, ValueError):
    """What the user gave cannot be used; the message says why."""


class ModelFileError(ILScreenError):
    """A model file is missing or damaged; the message names it."""

    @classmethod
    def about(cls, path: Path) -> "ModelFileError":
        state = "damaged" if path.exists() else "missing"
        return cls(f"{path} is {state}. Install IL Screen again, or rebuild it with `ilscreen train`.")


class DataError(ILScreenError):
    """The measurements cannot be fetched or read; the message says what to do."""
