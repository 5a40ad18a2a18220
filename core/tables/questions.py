"""What a file leaves open is asked, never guessed."""

from collections.abc import Iterable

from ..errors import InputError


class Question(InputError):
    """A page offers the `choices`; a command names the option that answers it.

    `topic` is "sheet", "decimal", "column" or "unit". The last two are about one `role`.
    """

    def __init__(self, message: str, topic: str, choices: Iterable[str], role: str = "") -> None:
        super().__init__(message)
        self.topic, self.choices, self.role = topic, tuple(choices), role


def quoted(text: object) -> str:
    """Her text within a message: on one line, and short."""
    line = " ".join(printable(text).split())
    return f"“{line if len(line) <= 60 else line[:59] + '…'}”"


def printable(text: object) -> str:
    """Without the control characters that a terminal would obey."""
    return "".join(character if character.isprintable() else " " for character in str(text)[:1000])
