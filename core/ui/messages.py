"""Messages in which a user's text stays text."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st

from ..errors import ILScreenError

_MARKUP = re.compile(r"[\\`*_\[\]<>#|~$&]|^[-+]|(?<=\d)[.)](?= )")
# Links, emoji, icons and arrows are made after escapes are undone; only an invisible joiner stops them.
_SHORTCUTS = re.compile(r":(?=\S)|www(?=\.)|(?<=\w)@(?=\w)|[-<>~](?=[-=>])", re.IGNORECASE)


def plain(text: str) -> str:
    """For anywhere that Streamlit reads Markdown: labels, captions, alerts."""
    return _MARKUP.sub(r"\\\g<0>", _SHORTCUTS.sub("\\g<0>\u2060", " ".join(text.split())))


def show_error(error: ILScreenError | str) -> None:
    st.error(plain(str(error)), icon=":material/error:")


@contextmanager
def plain_errors() -> Iterator[None]:
    """Ends the block with the error's message, in place of a traceback."""
    try:
        yield
    except ILScreenError as error:
        show_error(error)
