"""What may be asked about a playbook, in making the case for it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property, reduce
from itertools import takewhile
from operator import attrgetter, or_
from typing import Final, cast

from tactics.position import UNLIMITED
from tutor.engine import Combiner
from tutor.explain.several.chances import Addition, additions
from tutor.explain.several.guesses import Guess
from tutor.explain.several.lies import JointLie
from tutor.explain.several.names import SuitNames
from tutor.explain.several.needs import JointNeeds
from tutor.explain.several.rivals import JointRival
from tutor.explain.several.turns import Turns
from tutor.explain.several.words import reaching
from tutor.model.several.layouts import JointSet
from tutor.model.several.script import Playbook, Script

MOST: Final = Fraction(2, 3)
_NEARLY: Final = Fraction(5, 6)
_A_FAIR_PART: Final = Fraction(2, 5)
MUCH: Final = Fraction(1, 20)


def _is_an_aside(lie: JointLie) -> bool:
    """Whether it is plain enough to be mentioned in passing."""
    return lie.effort <= 20 and sum(len(part.ways[0]) for _, part in lie.parts) <= 2


@dataclass(frozen=True, eq=False)
class JointStudy:
    combiner: Combiner
    book: Playbook
    turns: Turns
    names: SuitNames
    rival: JointRival | None
    equal: JointRival | None
    guess: Guess | None

    @cached_property
    def needs(self) -> JointNeeds:
        return JointNeeds(self.names, self.combiner.spend)

    def share(self, some: JointSet, of: JointSet) -> Fraction:
        weigh = self.combiner.layouts.weigh
        return Fraction(weigh(some & of), weigh(of) or 1)

    @property
    def main_line(self) -> tuple[Script, ...]:
        return self.book.script.main_line if self.book.script else ()

    @cached_property
    def cashes(self) -> list[Script]:
        """The steps before the first that may lose."""
        return [*takewhile(attrgetter("is_a_cash"), self.main_line)]

    @property
    def risky(self) -> int | None:
        """The suit of the first step that may lose."""
        return next((each.order.at for each in self.main_line if not each.is_a_cash), None)

    @cached_property
    def spares_the_rival(self) -> bool:
        """Whether the rival mostly fails by losing a trick that the line never needs to play."""
        if (rival := self.rival) is None:
            return False
        risks = (
            each for each in self.main_line if each.order.at == rival.at and not each.is_a_cash
        )
        played = next(map(reaching, risks), 0)
        return self.share(rival.loses & ~played, rival.fatal) >= MOST

    def replayed(self, steps: Sequence[Script]) -> JointSet:
        """Where these steps make, with their cases, in place of the main line."""
        script = reduce(
            lambda then, e: replace(e, then=then), steps[::-1], cast(Script | None, None)
        )
        disciple = self.combiner.disciple(self.book.guards)
        return disciple.playbook(script, self.combiner.proof.start).wins

    @cached_property
    def counts(self) -> list[tuple[Script, Script, int]]:
        """Each step and case that turn on a defender's length in another suit, with that suit."""
        return [
            (step, branch, sign.at)
            for step in self.main_line
            for signs, branch in step.cases
            for sign in signs
            if sign.kind in ("void", "long") and sign.defender is not None
            if sign.at not in (branch.order.at, step.order.at)
        ]

    @cached_property
    def plain_wins(self) -> JointSet:
        """Where the line makes; without any count, if that is only a refinement."""
        counted = [branch for _, branch, _ in self.counts]
        if not counted:
            return self.book.wins
        cases = ((*(e for e in step.cases if e[1] not in counted),) for step in self.main_line)
        steps = [replace(step, cases=e) for step, e in zip(self.main_line, cases, strict=True)]
        wins, weigh = self.replayed(steps), self.combiner.layouts.weigh
        return (
            wins if _NEARLY <= Fraction(weigh(wins), weigh(self.book.wins)) < 1 else self.book.wins
        )

    @cached_property
    def additions(self) -> list[Addition]:
        return additions(self.needs, self.names, self.book._replace(wins=self.plain_wins))

    @cached_property
    def fatal_lie(self) -> JointLie | None:
        """One on which the rival fails and the line makes, unless a break is a freak."""
        if not ((rival := self.rival) and rival.fatal and rival.attained.bound):
            return None
        found = self.needs.making_up(rival.fatal, self.needs.freaks, 1)
        chief = (each for each in found if self.share(each.lies, rival.fatal) >= _A_FAIR_PART)
        return next(filter(_is_an_aside, map(self.needs.pared, chief)), None)

    @cached_property
    def long_shot(self) -> JointLie | None:
        """A small chance, if it is what the line plays some suit for."""
        told = reduce(or_, (each.lie.lies for each in self.additions), 0)
        named = {at for each in self.additions for at, _ in each.lie.parts}
        idle = {each.order.at for each in self.main_line} - named
        if not (told and idle and (rest := self.plain_wins & ~told)):
            return None
        found = self.needs.making_up(rest, self.plain_wins | self.needs.freaks, 1)
        return next((e for e in found if _is_an_aside(e) and idle & {*dict(e.parts)}), None)

    @cached_property
    def remainder(self) -> JointLie | None:
        """What most of the untold chances have in common, if they add much."""
        told = reduce(or_, (each.lie.lies for each in self.additions), 0)
        is_much = 2 * self.combiner.layouts.chance(rest := self.plain_wins & ~told) >= MUCH
        return self.needs.typical(rest, self.plain_wins) if told and is_much else None

    @cached_property
    def without_hold_up(self) -> JointSet | None:
        """Where the same rules make if every lead is won when it can be; None with no hold-up."""
        if not any(guard.held_up for guard in self.book.guards):
            return None
        eager = self.combiner.disciple((*(g._replace(held_up=()) for g in self.book.guards),))
        return eager.playbook(self.book.script, self.combiner.proof.start).wins

    @cached_property
    def with_entries(self) -> Fraction | None:
        """What could be made with as many entries as are wanted, if that is much more."""
        question = self.combiner.question
        if question.entries == UNLIMITED or question.open_suits or self.combiner.is_hard:
            return None
        found = self.combiner.best_of(replace(question, entries=UNLIMITED))
        gain = found.value - self.combiner.proof.attained.bound
        return found.value if found.proven and gain >= MUCH else None
