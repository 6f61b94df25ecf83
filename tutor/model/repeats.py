"""The two ways to take a finesse again without naming its card."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tactics.cards import TEN, Card, Cards, Hand
from tactics.position import UNLIMITED, Position
from tactics.seven import has_cover
from tutor.model.conventions import LOWEST_FINESSE
from tutor.model.rules import LOW, Plan, Step


class Repeat(NamedTuple):
    """A finesse just taken, as the next step may refer to it."""

    hand: Hand  # that led
    runs: bool  # whether the card was led, rather than led to
    equals: Cards  # those that would "repeat the finesse", the highest first

    def is_repeated_by(self, step: Step) -> bool:
        spot = step.third if self.runs else step.lead
        return step.hand == self.hand and spot == LOW and step.high in self.equals

    def plans(self, position: Position, step: Step) -> Iterator[Plan]:
        """Rules that come to this step here, and can be followed where its card has gone."""
        if step.hand != self.hand or step.ducks or position.is_master(step.high):
            return
        if self.is_repeated_by(step):
            yield Plan(step, equals=self.equals)
        cheapest = position.cheapest_over(1 - step.hand, position.missing[-1])
        if step.lead == LOW and cheapest and position.are_equals(cheapest, step.high):
            yield Plan(step, covers=True)


def repeat_of(plan: Plan, positions: Sequence[Position]) -> Repeat | None:
    """None unless the plan's step is a plain finesse in the first of the positions."""
    hand, lead, third = plan.step
    high, runs = plan.step.high, lead > third
    if min(lead, third) != LOW or high < LOWEST_FINESSE or positions[0].under_way:
        return None
    if not has_cover(positions[0], 1 - hand, high):
        return None
    # With limited entries, it matters which of two equals is kept.
    if plan.replies or plan.covers or positions[0].entries != UNLIMITED:
        return Repeat(hand, runs, ())
    if not runs and any(position.lowest(hand) >= TEN for position in positions):
        return Repeat(hand, runs, ())  # the lead may have been named, and cannot be made again
    equals, others = _equals_and_others(plan, positions)
    sure = sorted(equals - others, reverse=True)
    # A beginner covers a ten but not a nine.
    unlike = runs and min(equals) < TEN <= max(equals)
    return Repeat(hand, runs, () if unlike else tuple(sure))


def spendable(plan: Plan, positions: Sequence[Position]) -> set[Card]:
    """The cards that a reader told to repeat the finesse might play. No later step may name one."""
    return _equals_and_others(plan, positions)[0]


def _equals_and_others(plan: Plan, positions: Sequence[Position]) -> tuple[set[Card], set[Card]]:
    """The cards beside the one finessed that are somewhere its equals, and somewhere not."""
    hand, lead, third = plan.step
    equals, others = set[Card](), set[Card]()
    for position in positions:
        played = plan.step_in(position).high
        for card in position.hands[hand if lead > third else 1 - hand]:
            (equals if position.are_equals(card, played) else others).add(card)
    return equals, others
