"""What the predicates for named plays may ask about a line."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from tactics.cards import Card, Cards, Hand
from tactics.position import Position
from tutor.engine import Solver
from tutor.explain.vocabulary import LOWEST_FINESSE, Vocabulary
from tutor.model.layouts import Held, Layout
from tutor.model.line import Proof
from tutor.model.moment import Moment
from tutor.model.rules import Arrival, Plan, Step
from tutor.model.trick import Trick


class Finesse(NamedTuple):
    """`card` tries to win, against the missing cards that third hand could capture."""

    hand: Hand  # leads, through the defender of the same number
    card: Card
    against: Cards
    runs: bool  # the card itself is led


def finesse(position: Position, step: Step) -> Finesse | None:
    card, opposite = step.high, position.hands[1 - step.hand]
    against = tuple(
        theirs for theirs in position.missing if opposite and card < theirs < opposite[0]
    )
    if card < LOWEST_FINESSE or not against:
        return None
    return Finesse(step.hand, card, against, step.lead > step.third)


class Lie(NamedTuple):
    """A layout part of the way through the play."""

    layout: Layout
    held: Held  # what is left, by defender
    succeeds: bool
    usual: bool  # the defenders' cards so far were the obvious ones


@dataclass(frozen=True, eq=False)
class Evidence:
    solver: Solver
    proof: Proof
    plan: Plan
    vocabulary: Vocabulary
    moment: Callable[[tuple[Trick, ...]], Moment]

    def plans(self, plan: Plan | None = None) -> Iterator[Plan]:
        """Every plan in which nobody has shown out."""
        plan = plan or self.plan
        yield plan
        for sequel in plan.sequels:
            yield from self.plans(sequel)

    def lies(self, arrival: Arrival) -> list[Lie]:
        """The layouts that fit the cards played. With no target, the best of them succeed."""
        moment, results = self.moment(arrival.tricks), self.proof.line.results
        enough = self.proof.line.need or max(results[layout] for layout in moment.held)
        return [
            Lie(layout, held, succeeds=results[layout] >= enough, usual=layout in moment.usual)
            for layout, held in moment.held.items()
        ]

    def finesse_at(self, plan: Plan) -> Finesse | None:
        """The plan's step as a finesse, if the line needs it to work on some layout."""
        found = finesse(plan.position, plan.step)
        if found is None:
            return None
        works = (
            lie.succeeds and set(found.against).intersection(lie.held[found.hand])
            for lie in self.lies(plan.arrivals[0])
        )
        return found if any(works) else None

    @cached_property
    def first_finesse(self) -> tuple[Plan, Finesse] | None:
        found = ((plan, self.finesse_at(plan)) for plan in self.plan.main_line)
        return next(((plan, each) for plan, each in found if each), None)
