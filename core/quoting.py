"""A user's text inside a message."""

_LONGEST = 80


def quoted(text: object) -> str:
    """In quotation marks, on one line, and short."""
    line = " ".join(printable(str(text)[: 10 * _LONGEST]).split())
    return f"“{line if len(line) <= _LONGEST else line[: _LONGEST - 1] + '…'}”"


def printable(text: object) -> str:
    """Without the control characters that a terminal would obey."""
    return "".join(character if character.isprintable() else " " for character in str(text))
