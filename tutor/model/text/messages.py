"""The parts that one-line error messages are made of."""

import unicodedata
from collections.abc import Iterable
from typing import Final

from tutor.model.errors import TutorError
from tutor.model.text.mentions import Mentioning

# Controls, invisible formatting such as direction overrides, surrogates and line separators.
_UNPRINTABLE: Final = frozenset({"Cc", "Cf", "Cs", "Zl", "Zp"})


def printable(text: str) -> str:
    """One line that cannot steer a terminal: line breaks become spaces, controls are spelt out."""
    if text.isprintable():
        return text
    return "".join(map(_spelt_out, text))


def _spelt_out(char: str) -> str:
    if char in "\t\n\r":
        return " "
    return ascii(char)[1:-1] if unicodedata.category(char) in _UNPRINTABLE else char


def quoted(typed: object, longest: int = 60) -> str:
    """What the user typed, in quotes, cut short if it would swamp the message."""
    text = str(typed)
    if len(text) > longest:
        text = text[: longest - 3] + "..."
    return f'"{printable(text)}"'


def meant(typed: str, names: Iterable[str]) -> str | None:
    """The name that `typed` looks like a slip for. "easy" is not taken for "east"."""
    from difflib import get_close_matches  # only mistakes pay for this import

    names = list(names)
    swapped = [name for name in names if sorted(name) == sorted(typed)]
    return next(iter(swapped + get_close_matches(typed[:100], names, 1, cutoff=0.8)), None)


def suggestion(typed: str, names: Iterable[str]) -> str:
    """`did you mean "solve"?`, or nothing."""
    name = meant(typed.lower(), names)
    return f"did you mean {quoted(name)}?" if name else ""


def describe(error: Exception) -> str:
    """Any error as a line for the user."""
    if isinstance(error, TutorError):
        return next((each for each in error.args if isinstance(each, Mentioning)), str(error))
    if isinstance(error, MemoryError):
        return "the search ran out of memory"
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    return f"internal error ({type(error).__name__}: {error}); please report it with your input"
