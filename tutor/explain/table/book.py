"""The book's line for the same cards, and how it fares at this table."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

from tactics.cards import NO_CARD
from tutor.engine.mixing.contest import contest
from tutor.engine.mixing.stakes import Stakes, Tricks
from tutor.engine.search.clock import TimeUp
from tutor.engine.search.demands import Demand, Layouts
from tutor.engine.search.weights import Scale
from tutor.engine.solver import Analysis, Proof
from tutor.explain.answer import Answer, Teacher
from tutor.explain.scoring.answer import Scored
from tutor.explain.table.entries import Needs, entries_needed, is_short
from tutor.explain.table.facts import differs_from_book
from tutor.explain.table.following import Follower
from tutor.explain.table.turning import Turning, turning_ahead, turning_behind
from tutor.model.prose import counted
from tutor.model.question import BOOK, Conditions

_DOING = "Comparing with the book's line"

Lines = Sequence[tuple[Fraction, Proof]]  # each with how often it is played
# For some conditions: a scale, and the weight that a line must pass to beat the book's.
Test = Callable[[Layouts], tuple[Scale, int]]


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
        table = self._table = teacher.analysis
        self._known = table.conditions
        self._analysis = self._under(Conditions(defence=self._known.defence))
        self._teacher = Teacher(self._analysis, teacher.vocabulary.seats)
        self._names = {card: run[0] for run in self._analysis.layouts.runs for card in run}
        self._names[NO_CARD] = NO_CARD
        self._layouts = {self._known: table.layouts}

    def _under(self, conditions: Conditions) -> Analysis:
        table = self._table
        return Analysis(table.holding, conditions, table.clock, lambda _: table.say(_DOING))

    def for_answer(self, answer: Answer) -> BookLine | None:
        """None unless both lines are proven, since neither could then be called best."""
        target = answer.target
        if not answer.proof.proven or not (theirs := self._teacher.answer(target)).proof.proven:
            return None

        def test(layouts: Layouts) -> tuple[Scale, int]:
            scale = Scale.average(layouts) if target is None else Scale.target(layouts, target)
            return scale, scale.weigh(layouts.demand(self._tricks(theirs.proof, layouts)))

        return self._fared(
            theirs.words.summary,
            [(Fraction(1), theirs.proof)],
            test,
            self._table.scale(target),
            self._table.chance,
            answer.proof.value,
        )

    def for_scored(self, scored: Scored) -> BookLine | None:
        contract = scored.outcome.stakes.contract
        if not scored.outcome.proven:
            return None
        theirs = Scored(self._teacher, contest(self._analysis, contract))
        if not theirs.outcome.proven:
            return None
        lines = [(line.weight, line.answer.proof) for line in theirs.mix]

        def test(layouts: Layouts) -> tuple[Scale, int]:
            played = ((self._tricks(proof, layouts), share) for share, proof in lines)
            return Stakes(layouts, contract).challenge(played)[:2]

        words = theirs.mix[0].answer.words.summary
        if len(lines) > 1:
            words = f"A mix of {counted(len(lines), 'line')}, of which this is the chief. {words}"
        ours = scored.outcome.stakes.challenge(scored.outcome.mix.items())
        return self._fared(words, lines, test, ours.scale, ours.net, Fraction())

    def _tricks(self, proof: Proof, layouts: Layouts) -> Tricks:
        """A line takes the same tricks on a layout whatever is known of the odds."""
        name = self._names.__getitem__
        return tuple([proof.results[tuple(map(name, each.west))] for each in layouts.all])

    def _fared(
        self,
        words: str,
        lines: Lines,
        test: Test,
        scale: Scale,
        worth: Callable[[int], Fraction],
        best: Fraction,
    ) -> BookLine | None:
        known, layouts = self._known, self._table.layouts
        each = [entries_needed(self._analysis, proof, known.lead) for _, proof in lines]
        needs = Needs(*map(max, zip(*each, strict=True)))
        with suppress(TimeUp):
            if is_short(needs, known.entries):
                if not all(self._can_start(proof) for _, proof in lines):
                    return BookLine(words, None, True, needs, short=True)
                made = (share * worth(self._followed(proof, scale)) for share, proof in lines)
                value = sum(made, Fraction())
                return BookLine(words, value, value < best, needs, short=True)
            demands = ((share, layouts.demand(self._tricks(p, layouts))) for share, p in lines)
            value = sum((share * worth(scale.weigh(met)) for share, met in demands), Fraction())
            changed, turning = self._turning(test, is_beaten=value < best)
            return BookLine(words, value, changed, needs, short=False, turning=turning)
        return None

    @cached_property
    def _follower(self) -> Follower:
        free = self._table.exhaustive.prover.repertoire
        return Follower(free, self._names, self._known.defence == "best")

    def _can_start(self, proof: Proof) -> bool:
        line = proof.planned.line
        return line is None or bool(self._follower.leads(line, self._table.planner.start))

    def _followed(self, proof: Proof, scale: Scale) -> int:
        search = self._table.exhaustive
        start = search.prover.node(
            search.start, self._follower.playing(proof.planned.line, search.start)
        )
        optimum = search.best(scale, self._table.clock, node=start)
        if optimum.value < optimum.bound:
            raise TimeUp
        return optimum.value

    def _turning(self, test: Test, is_beaten: bool) -> tuple[bool, Turning | None]:
        """Whether the book's line is beaten here, and where that changes."""
        beaters: list[Demand] = []

        def stands(known: Conditions) -> bool:
            scale, par = test(self._layouts_for(known))
            if any(scale.weigh(met) > par for met in beaters):
                return False
            optimum = self._roomy.exhaustive.best(scale, self._table.clock, par, par + 1)
            if optimum.met is None and optimum.bound > par:
                raise TimeUp
            beaters.extend(filter(None, [optimum.met]))
            return optimum.met is None

        if is_beaten or not stands(self._known):
            return True, turning_behind(self._known, stands)
        return False, turning_ahead(self._known, len(self._table.holding.missing), stands)

    def _layouts_for(self, known: Conditions) -> Layouts:
        """Of the table's own kind, so that a demand means the same in all of them."""
        if known not in self._layouts:
            self._layouts[known] = type(self._table.layouts)(self._table.holding, known)
        return self._layouts[known]

    @cached_property
    def _roomy(self) -> Analysis:
        """One search serves every count of places and lengths, since they only weigh layouts."""
        eased = replace(
            self._known,
            vacant=BOOK.vacant,
            west_length=BOOK.west_length,
            east_length=BOOK.east_length,
        )
        if len(self._table.layouts.all) == len(self._layouts_for(eased).all):
            return self._table
        return self._under(eased) if differs_from_book(eased) else self._analysis
