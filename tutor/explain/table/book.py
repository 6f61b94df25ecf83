"""The book's line for the same cards, and how it fares at this table."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

from tutor.engine import Solver, TimeUp
from tutor.explain.answer import Answer, Teacher
from tutor.explain.scoring.answer import Scored
from tutor.explain.table.facts import differs_from_book
from tutor.explain.table.turning import Turning, turning_ahead, turning_behind
from tutor.model.aims import Aim, HeadToHead
from tutor.model.layouts import Layouts, Results
from tutor.model.line import Needs, Proof
from tutor.model.prose import counted
from tutor.model.question import BOOK, Conditions

Lines = Sequence[tuple[Fraction, Proof]]  # each with how often it is played
# For some odds: an aim, and the value that a line must pass to beat the book's.
Test = Callable[[Layouts], tuple[Aim, Fraction]]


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
            return True, turning_behind(self._known, stands)
        return False, turning_ahead(self._known, len(self._table.holding.missing), stands)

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
