"""Errors whose message is written for the chemist, and is shown in place of a traceback."""


class ILScreenError(Exception):
    """Base of every error that a page or command reports as a plain message."""


class InputError(ILScreenError, ValueError):
    """What the user gave cannot be used; the message says why."""


class ModelFileError(ILScreenError):
    """A model file is missing or damaged; the message names it."""


class DataError(ILScreenError):
    """The measurements cannot be fetched or read; the message says what to do."""
