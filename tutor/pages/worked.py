"""A problem as it is set, and as it is worked out for a page."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from markupsafe import Markup

from tutor.engine import TimeUp, TooLong
from tutor.model.text.prose import Explanation, Section
from tutor.pages.drills import MOST_BYTES, NoChoice, Seat, TooLarge
from tutor.pages.figures.odds import Odds
from tutor.pages.figures.tree_rows import Tree
from tutor.pages.figures.trick_rows import TrickRow
from tutor.pages.figures.walkthrough import Walkthrough
from tutor.system.files import MEGABYTE


class Practice(NamedTuple):
    """The data for Play it, or why there is none. A `caveat` stands above the table."""

    data: Markup | None
    excuse: str = ""
    caveat: str = ""


class SuitRow(NamedTuple):
    """One of several suits in a diagram: North's cards and South's, and those played."""

    symbol: str
    hands: tuple[tuple[str, ...], ...]
    gone: tuple[str, ...]


class SoFar(NamedTuple):
    """The play before the question: its `tricks` under the `names` of the seats."""

    names: tuple[str, ...]
    tricks: tuple[TrickRow, ...]
    gone: tuple[str, ...]
    inferred: str


@dataclass(frozen=True, kw_only=True)
class Worked:
    """`key` names the problem in a student's stored progress, so it must never change."""

    key: str
    name: str  # `A 10 3 2 opposite 9 5 4`
    seats: tuple[Seat, ...]
    facts: tuple[str, ...]
    ask: str
    explanation: Explanation
    practice: Practice
    suit: str = ""  # the symbol for a bridge suit
    rows: tuple[SuitRow, ...] = ()  # for several suits, in place of the cards of the `seats`
    reason: str = ""  # the kind, under which an attempt at a suit is recorded
    missing: tuple[str, ...] = ()
    so_far: SoFar | None = None
    known: Section | None = None  # in several suits, what is known of each and its play so far
    assumptions: tuple[str, ...] = ()
    tree: Tree | None = None
    odds: Odds | None = None
    walkthrough: Walkthrough | None = None
    afterword: tuple[Section, ...] = ()

    @property
    def game(self) -> str:
        return self.key.partition(";")[0]


class Exercise(NamedTuple):
    """`note` stands with the question, and `moral` with the answer."""

    worked: Worked
    title: str = ""
    note: str = ""
    moral: str = ""
    level: int | None = None
    themes: tuple[str, ...] = ()  # for the search


def progress_key(game: str, fields: Mapping[str, object]) -> str:
    """The question itself, so that progress outlives any change to a library's ids."""
    return ";".join([game, *(f"{name}={fields[name]}" for name in sorted(fields))])


def practice(*attempts: Callable[[], Markup]) -> Practice:
    """The first attempt that stays within the limits."""
    for attempt in attempts:
        try:
            return Practice(attempt())
        except NoChoice:
            return Practice(None, "There is nothing left to decide, so nothing to play.")
        except TooLarge:
            cause = f"its data would pass {MOST_BYTES // MEGABYTE} MB"
        except (TooLong, TimeUp):
            cause = "judging every card would take too long"
    return unplayable(cause)


def unplayable(cause: str) -> Practice:
    return Practice(None, f"This one cannot be played here: {cause}. The answer walks through it.")
