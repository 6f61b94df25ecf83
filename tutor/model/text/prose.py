"""The explanation that the terminal, JSON and HTML all render, for all three games."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from tutor.model.text.mentions import Naming, named


@dataclass(frozen=True)
class Point:
    """One entry of an outline, with the cases that hang from it."""

    text: str
    cases: tuple["Point", ...] = ()


@dataclass(frozen=True)
class Outline:
    points: tuple[Point, ...]


@dataclass(frozen=True)
class Table:
    """Rows of text. `figures` are the columns to align right; `marked` rows stand out."""

    headings: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    figures: frozenset[int] = frozenset()
    marked: frozenset[int] = frozenset()


Block = str | Outline | Table  # a string is a paragraph


@dataclass(frozen=True)
class Section:
    """`topic` is a stable key for programs; `heading` is for people, and may be empty."""

    topic: str
    heading: str
    blocks: tuple[Block, ...]


@dataclass(frozen=True)
class Explanation:
    """`summary` is the book version; `names` are the named plays that apply."""

    headline: str
    summary: str
    sections: tuple[Section, ...]
    names: tuple[str, ...] = ()

    def named(self, naming: Naming) -> "Explanation":
        """With a front end's own names for the fields that it mentions."""

        def worded(blocks: tuple[Block, ...]) -> tuple[Block, ...]:
            return tuple(named(each, naming) if isinstance(each, str) else each for each in blocks)

        sections = (replace(each, blocks=worded(each.blocks)) for each in self.sections)
        return replace(self, sections=tuple(sections))


_NUMBERS = "no one two three four five six seven eight nine ten eleven twelve thirteen"


def number(count: int) -> str:
    """A small number in words."""
    words = _NUMBERS.split()
    return words[count] if 0 <= count < len(words) else str(count)


def counted(count: int, noun: str, plural: str = "") -> str:
    """`one trick`, `two tricks`."""
    return f"{number(count)} {noun if count == 1 else plural or noun + 's'}"


def listed(items: Sequence[str], word: str = "and") -> str:
    """`a`, `a and b`, `a, b and c`."""
    return f" {word} ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]
