"""A line as a few rules: the structure that the English is rendered from and read into."""

from dataclasses import dataclass
from functools import cached_property
from typing import Final, NamedTuple

from tactics.cards import NO_CARD, NORTH, Card, Cards, Hand
from tactics.position import Position
from tutor.model.trick import Trick, leaders

LOW: Final = -1  # in place of a card: the lowest in that hand


def resolve(position: Position, hand: Hand, card: Card) -> Card:
    return position.lowest(hand) if card == LOW else card


class Step(NamedTuple):
    """The card to lead, and third hand's if second hand plays low. Two LOWs are a duck."""

    hand: Hand
    lead: Card
    third: Card

    @property
    def ducks(self) -> bool:
        return self.lead == self.third == LOW

    def cards(self, position: Position) -> tuple[Card, Card] | None:
        """The lead and third hand's card, or None if the step cannot be played here."""
        hand, lead, third = self
        held, opposite = position.hands[hand], position.hands[1 - hand]
        if hand not in leaders(position) or (lead != LOW and lead not in held):
            return None
        if third == LOW:
            third = opposite[-1] if opposite else NO_CARD
        elif third not in opposite:
            return None
        return held[-1] if lead == LOW else lead, third


class When(NamedTuple):
    """Something about the trick just played. Every part that is given must hold."""

    second: Cards = ()  # second hand played one of these runs
    fourth: Cards = ()
    either: Cards = ()
    neither: Cards = ()
    won: bool | None = None

    @property
    def is_void(self) -> bool:
        return NO_CARD in self.second + self.fourth + self.either

    def holds(self, trick: Trick) -> bool:
        second, fourth = trick.second, trick.fourth
        return (
            (not self.second or second in self.second)
            and (not self.fourth or fourth in self.fourth)
            and (not self.either or second in self.either or fourth in self.either)
            and second not in self.neither
            and fourth not in self.neither
            and (self.won is None or self.won == trick.won)
        )


class Case(NamedTuple):
    """What to do next if any of `whens` holds. With no plan, the conventions take over."""

    whens: tuple[When, ...]
    plan: "Plan | None"

    @property
    def is_void(self) -> bool:
        return any(when.is_void for when in self.whens)

    def holds(self, trick: Trick) -> bool:
        return any(when.holds(trick) for when in self.whens)


@dataclass(frozen=True, eq=False)
class Plan:
    """A step, and what follows: the first case that holds, or else `then`.

    `replies` overrule the conventions for third hand, by second hand's card. Once a defender
    shows out, only a case that says so applies, unless the plan is `known`: made for play
    after he has shown out.
    """

    step: Step
    replies: tuple[tuple[Cards, Card], ...] = ()
    cases: tuple[Case, ...] = ()
    then: "Plan | None" = None
    known: bool = False

    @cached_property
    def rules(self) -> int:
        """How much there is to remember."""
        cases = sum(len(case.whens) + count_rules(case.plan) for case in self.cases)
        return 1 + 2 * len(self.replies) + cases + count_rules(self.then)

    def reply(self, position: Position, second: Card) -> Card | None:
        """Third hand's card, if a rule names one that he holds."""
        opposite = 1 - self.step.hand
        for seconds, card in self.replies:
            if second in seconds and (card == LOW or card in position.hands[opposite]):
                return resolve(position, opposite, card)
        return None

    def case(self, trick: Trick) -> Case | None:
        """The case that applies. A show-out that no case mentions gets an empty one."""
        void = not self.known and NO_CARD in (trick.second, trick.fourth)
        for case in self.cases:
            if (case.is_void or not void) and case.holds(trick):
                return case
        return Case((), None) if void else None

    def after(self, trick: Trick) -> "Plan | None":
        case = self.case(trick)
        return self.then if case is None else case.plan


# Nobody can lead no card, so the convention of play from the top applies at once.
FROM_THE_TOP: Final = Plan(Step(NORTH, NO_CARD, LOW))


def count_rules(plan: Plan | None) -> int:
    return plan.rules if plan else 0
