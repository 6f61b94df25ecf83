"""The other ways to play: first plays that tie, and the nearest natural line that does not."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import pairwise

from tactics.cards import Card
from tactics.position import Position
from tutor.engine import Solver, Thoroughness
from tutor.explain.evidence import finesse
from tutor.model.conventions import from_the_top
from tutor.model.layouts import Results
from tutor.model.line import Proof
from tutor.model.rules import LOW, Case, Plan, Step, only

_ROUNDS = 3  # a rival parts from the best line no later than this
_NATURAL = 9  # players do not think of finessing lower cards


@dataclass(frozen=True, eq=False)
class Rival:
    """It follows the best line's `path`, plays `step` at the last plan, and then does its best.

    `exact` is false if time ran out before `value` was shown to be the most it can make.
    """

    path: tuple[Plan, ...]
    step: Step
    value: Fraction
    results: Results
    exact: bool


class Rivals:
    def __init__(self, solver: Solver, proof: Proof) -> None:
        self._solver = solver
        self._proof = proof
        self._aim = solver.aim(proof.target)
        self._needed = self._aim.needed(proof.line.results)
        self._plan = proof.line.rules

    def first_plays(self, exact: bool = False) -> list[Step]:
        """Every first play that some best line makes, the line's own first.

        Unless `exact`, a tie that only a long search would find may be missed.
        """
        start, own = self._solver.start, self._plan and self._plan.step
        steps = [step for step in self._solver.plays(start) if step != own]
        steps = [step for step in steps if not _is_disguised(start, step)]
        tied = [own] if own else []
        tied += [step for step in steps if self._proof.value and self._ties(step, exact)]
        # Leading low to a master adds nothing to cashing it.
        return [
            step
            for step in tied
            if step == own or step.lead != LOW or Step(1 - step.hand, step.third, LOW) not in tied
        ]

    def _ties(self, step: Step, exact: bool) -> bool:
        solver, rules, best = self._solver, only(step), self._proof.value
        if solver.can_take(rules, self._needed):
            return True
        among: Thoroughness = "tactics" if exact else "quick"
        return solver.following(rules, self._aim, at_least=best, at_most=best, among=among).found

    @cached_property
    def nearest(self) -> Rival | None:
        """The best of the natural plays that fall short; a different kind of play if any does."""
        if self._plan is None or self._proof.target != self._proof.line.need:
            return None
        main_line = self._plan.main_line[:_ROUNDS]
        partings = [
            (main_line[:length], step)
            for length in range(len(main_line), 0, -1)
            for step in self._natural(main_line[length - 1])
        ]
        # Off the main line, a finesse after a high card has fallen is set against the drop.
        partings += [
            ((self._plan, side), from_the_top(side.position))
            for side in self._plan.sequels
            if side not in main_line and side.weight[0] and finesse(side.position, side.step)
        ]
        unlike = [each for each in partings if not _both_cash(each[0][-1], each[1])]
        alike = [each for each in partings if each not in unlike]
        return self._nearest_of(unlike) or self._nearest_of(alike)

    def _natural(self, plan: Plan) -> Iterator[Step]:
        """Cashing, playing from the top, and finessing a high card, with no fancy spot cards."""
        position = plan.position
        for step in dict.fromkeys([*self._solver.plays(position), from_the_top(position)]):
            high = step.high
            plain = LOW in (step.lead, step.third) and not position.is_master(step.third)
            natural = step == from_the_top(position) or (
                plain and high > 0 and _is_high(position, high)
            )
            if natural and step != plan.step:
                yield step

    def _nearest_of(self, partings: Sequence[tuple[tuple[Plan, ...], Step]]) -> Rival | None:
        solver, aim, best = self._solver, self._aim, self._proof.value
        found: list[tuple[Fraction, Plan, tuple[Plan, ...], Step]] = []
        for path, step in partings:
            if not solver.can_take(rules := _parting(path, step), self._needed, aim.target):
                above = found[-1][0] if found else None
                quick = solver.following(rules, aim, above=above, at_most=best, among="quick")
                found += (
                    [(quick.value, rules, path, step)] if quick.found and quick.value < best else []
                )
        for value, rules, path, step in reversed(found):
            tried = solver.following(rules, aim, at_least=value, at_most=best, among="tactics")
            if tried.found and tried.value < best:
                results = tried.results(like=self._proof.line.results)
                return Rival(path, step, tried.value, results, tried.exact)
        return None


def _parting(path: tuple[Plan, ...], step: Step) -> Plan:
    """Rules that keep to the path, and play the step in place of its last."""
    rules = only(step)
    for plan, following in reversed(list(pairwise(path))):
        cases = [
            Case(case.whens, rules if case.plan is following else None)
            for case in plan.cases
            if not case.is_void
        ]
        rules = Plan(plan.step, (), tuple(cases), rules if plan.then is following else None)
    return rules


def _is_high(position: Position, card: Card) -> bool:
    ours = position.hands[0] + position.hands[1]
    return any(own >= _NATURAL and position.are_equals(card, own) for own in ours)


def _is_disguised(position: Position, step: Step) -> bool:
    """Whether third hand will always have to cover, which makes it a lead to a higher card."""
    lowest, high = position.missing[-1:], step.high
    covers = bool(lowest and position.cheapest_over(1 - step.hand, lowest[0]))
    return not step.ducks and covers and high < lowest[0]


def _both_cash(plan: Plan, step: Step) -> bool:
    position = plan.position
    own = plan.step
    return all(position.is_master(each.high) for each in (own, step))
