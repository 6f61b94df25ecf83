"""Words that mention something the reader could set. Each front end has its own name for that."""

from collections.abc import Callable, Iterable
from typing import NamedTuple, Self


class Mention(NamedTuple):
    """A field such as `entries`, with a value if one is meant.

    An `aside` has `{}` where the name goes. It is left out wherever the field cannot be set.
    With an `example` of its fields and their values, it is a command that is mentioned.
    """

    field: str
    value: str = ""
    aside: str = ""
    example: tuple[tuple[str, str], ...] = ()  # its argument first


Naming = Callable[[Mention], str]  # empty if the front end has no such field


class Mentioning(str):
    """As a plain string it is fit for paper and for Python: no asides, and keywords for names."""

    parts: tuple[str | Mention, ...]

    def __new__(cls, *parts: str | Mention) -> Self:
        made = super().__new__(cls, "".join(_worded(part, lambda _: "") for part in parts))
        made.parts = parts
        return made


def joined(joint: str, parts: Iterable[str | Mention]) -> Mentioning:
    """As `str.join`, which would lose the mentions."""
    return Mentioning(*[each for part in parts for each in (joint, part)][1:])


def named(text: str, naming: Naming) -> str:
    """The text, with a front end's own name for each field that it mentions."""
    if not isinstance(text, Mentioning):
        return text
    return "".join(_worded(part, naming) for part in text.parts)


def _worded(part: str | Mention, naming: Naming) -> str:
    if not isinstance(part, Mention):
        return named(part, naming)
    if name := naming(part):
        return (part.aside or "{}").format(name)
    return "" if part.aside else part.field + f'="{part.value}"' * bool(part.value)
