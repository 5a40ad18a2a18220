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
