"""The book's line for the same cards, how it fares at this table, and the turning point.

That is found by moving one fact a step at a time, until the book's line stands or falls.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import Literal, NamedTuple

from tutor.engine import Solver, TimeUp
from tutor.explain.answer import Answer, Teacher
from tutor.explain.conditions.known import differs_from_book
from tutor.explain.scoring.answer import Scored
from tutor.model.aims import Aim, HeadToHead
from tutor.model.layouts import Layouts, Results
from tutor.model.line import Needs, Proof
from tutor.model.question import BOOK, Conditions
from tutor.model.text.prose import counted

Count = Literal["vacant", "west_length", "east_length"]
Lines = Sequence[tuple[Fraction, Proof]]  # each with how often it is played
# For some odds: an aim, and the value that a line must pass to beat the book's.
Test = Callable[[Layouts], tuple[Aim, Fraction]]


class Turning(NamedTuple):
    """The book's line is beaten with the fact at `beaten`, and best one step back, at `stands`."""

    fact: Count
    beaten: tuple[int, int]
    stands: tuple[int, int]


def _turning_behind(known: Conditions, stands: Callable[[Conditions], bool]) -> Turning | None:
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


def _turning_ahead(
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


@dataclass(frozen=True)
class BookLine:
    """`value` is what it makes at this table; at matchpoints or IMPs, its net against the tutor.

    If the table is `short` of the entries it `needs`, it is followed as far as they allow and
    the rest is played as well as possible. It has no value if it cannot even be started.
    """

    words: str
    value: Fraction | None
    changed: bool
    needs: Needs
    short: bool
    turning: Turning | None = None


class Book:
    def __init__(self, teacher: Teacher) -> None:
        table = self._table = teacher.solver
        self._known = table.conditions
        self._book = table.under(Conditions(defence=self._known.defence))
        self._teacher = Teacher(self._book, teacher.vocabulary.seats)

    def for_answer(self, answer: Answer) -> BookLine | None:
        """None unless both lines are proven, since neither could then be called best."""
        target = answer.target
        if not answer.proof.proven or not (theirs := self._teacher.answer(target)).proof.proven:
            return None

        def test(layouts: Layouts) -> tuple[Aim, Fraction]:
            aim = Aim.tricks(layouts, target)
            return aim, aim.value(self._results(theirs.proof, layouts))

        lines, aim = [(Fraction(1), theirs.proof)], self._table.aim(target)
        return self._fared(theirs.words.summary, lines, test, aim, answer.proof.value)

    def for_scored(self, scored: Scored) -> BookLine | None:
        contract = scored.outcome.scoring.contract
        if not scored.outcome.proven:
            return None
        theirs = Scored(self._teacher, self._book.best_mix(contract))
        if not theirs.outcome.proven:
            return None
        lines = [(line.weight, line.answer.proof) for line in theirs.mix]

        def test(layouts: Layouts) -> tuple[Aim, Fraction]:
            played = ((self._results(proof, layouts), share) for share, proof in lines)
            return HeadToHead(layouts, contract).against(played), Fraction()

        words = theirs.mix[0].answer.words.summary
        if len(lines) > 1:
            words = f"A mix of {counted(len(lines), 'line')}, of which this is the chief. {words}"
        return self._fared(words, lines, test, scored.aim, Fraction())

    def _results(self, proof: Proof, layouts: Layouts) -> Results:
        """A line takes the same tricks on a layout whatever is known of the odds."""
        results, book = proof.line.results, self._book.layouts
        return tuple([results[book.with_west(each.west)] for each in layouts.all])

    def _fared(
        self, words: str, lines: Lines, test: Test, aim: Aim, best: Fraction
    ) -> BookLine | None:
        known, table, book = self._known, self._table, self._book
        needs = Needs.most(book.entries_needed(p.line, p.target, known.lead) for _, p in lines)
        value = Fraction()
        if not needs.exceeds(known.entries):
            for share, proof in lines:
                value += share * aim.value(self._results(proof, table.layouts))
            with suppress(TimeUp):
                changed, turning = self._turning(test, is_beaten=value < best)
                return BookLine(words, value, changed, needs, short=False, turning=turning)
            return None
        for share, proof in lines:
            if (followed := table.carried(proof.line, book, aim)) is None:
                return BookLine(words, None, True, needs, short=True)
            if not followed.exact:
                return None
            value += share * followed.value
        return BookLine(words, value, value < best, needs, short=True)

    def _turning(self, test: Test, is_beaten: bool) -> tuple[bool, Turning | None]:
        """Whether the book's line is beaten here, and where that changes."""
        roomy, beaters = self._roomy, list[Results]()

        def stands(known: Conditions) -> bool:
            aim, par = test(roomy.layouts.reweighed(known))
            if any(aim.value(results) > par for results in beaters):
                return False
            tried = roomy.following(None, aim, above=par, at_most=par + Fraction(1, aim.unit))
            if tried.found:
                beaters.append(tried.needed)
            elif not tried.exact:
                raise TimeUp
            return not tried.found

        if is_beaten or not stands(self._known):
            return True, _turning_behind(self._known, stands)
        return False, _turning_ahead(self._known, len(self._table.holding.missing), stands)

    @cached_property
    def _roomy(self) -> Solver:
        """One search serves every count of places and lengths, since they only weigh layouts."""
        eased = replace(
            self._known,
            vacant=BOOK.vacant,
            west_length=BOOK.west_length,
            east_length=BOOK.east_length,
        )
        if len(self._table.layouts.all) == len(Layouts(self._table.holding, eased).all):
            return self._table
        return self._table.under(eased) if differs_from_book(eased) else self._book
