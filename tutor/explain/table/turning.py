"""The turning point: move one fact a step at a time until the book's line stands or falls."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Literal, NamedTuple

from tutor.model.question import BOOK, Conditions

Count = Literal["vacant", "west_length", "east_length"]


class Turning(NamedTuple):
    """The book's line is beaten with the fact at `beaten`, and best one step back, at `stands`."""

    fact: Count
    beaten: tuple[int, int]
    stands: tuple[int, int]


def turning_behind(known: Conditions, stands: Callable[[Conditions], bool]) -> Turning | None:
    """For a table at which the book's line is beaten: the first fact whose easing restores it."""
    paths: list[tuple[Count, Iterator[tuple[int, int]]]] = [
        ("vacant", _levelling(*known.vacant)),
        ("west_length", _widening(*known.west_length)),
        ("east_length", _widening(*known.east_length)),
    ]
    for fact, path in paths:
        last = getattr(known, fact)
        for eased in path:
            if stands(replace(known, **{fact: eased})):  # type: ignore[arg-type]
                return Turning(fact, last, eased)
            last = eased
    return None


def turning_ahead(
    known: Conditions, missing: int, stands: Callable[[Conditions], bool]
) -> Turning | None:
    """For a table at which the book's line stands: how much more lopsided it would have to be.

    It stops short of leaving a defender no room for every missing card.
    """
    west, east = last = known.vacant
    for fewer in range(min(west, east) - 1, max(missing, 1) - 1, -1) if west != east else ():
        vacant = (fewer, east) if west < east else (west, fewer)
        if not stands(replace(known, vacant=vacant)):
            return Turning("vacant", vacant, last)
        last = vacant
    return None


def _levelling(west: int, east: int) -> Iterator[tuple[int, int]]:
    """The fewer places rise until the two are level, and then both rise together."""
    while (west, east) != BOOK.vacant:
        west, east = west + (west <= east), east + (east <= west)
        yield west, east


def _widening(least: int, most: int) -> Iterator[tuple[int, int]]:
    yield from ((fewer, most) for fewer in range(least - 1, -1, -1))
    yield from ((0, more) for more in range(most + 1, BOOK.west_length[1] + 1))
