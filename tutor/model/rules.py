"""A line as a few rules: what the English is rendered from, and what a player's words become.

Rules may leave things unsaid. The conventions, or a search, then fill the silence.
"""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Final, Literal, NamedTuple

from tactics.cards import NO_CARD, NORTH, Card, Cards, Hand
from tactics.position import Position
from tutor.model.trick import Trick, leaders

LOW: Final = -1  # in place of a card: the lowest in that hand
UNSAID: Final = -2  # in place of third hand's card: whichever is best

# What declarer is told where the steps end. Told nothing, he plays his highest cards in any order.
Closing = Literal["short hand first", "marked finesse"] | None


def resolve(position: Position, hand: Hand, card: Card) -> Card:
    return position.lowest(hand) if card == LOW else card


class Step(NamedTuple):
    """The card to lead, and third hand's if second hand plays low. Two LOWs are a duck."""

    hand: Hand
    lead: Card
    third: Card

    @property
    def high(self) -> Card:
        """The card that tries to win."""
        return max(self.lead, self.third)

    @property
    def ducks(self) -> bool:
        return self.lead == self.third == LOW

    def led(self, position: Position) -> tuple[Hand, Card]:
        hand, lead, _ = self
        return hand, position.lowest(hand) if lead == LOW else lead

    def cards(self, position: Position) -> tuple[Card, Card] | None:
        """The lead and third hand's card, or None if the step cannot be played here."""
        return _cards(self, position)


@lru_cache(maxsize=1 << 13)
def _cards(step: Step, position: Position) -> tuple[Card, Card] | None:
    hand, lead, third = step
    held, opposite = position.playable(hand), position.playable(1 - hand)
    if hand not in leaders(position) or (lead != LOW and lead not in held):
        return None
    if third in (LOW, UNSAID):
        third = opposite[-1]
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


class Arrival(NamedTuple):
    """One way of reaching a step.

    `weight` counts the deals on which the goal rides on it: those on which the defenders' cards
    were the obvious ones, and then all. It is `live` if the top cards are not yet sure to be
    enough and nobody has shown out, and `marked` if they need the help of a marked finesse.
    """

    position: Position
    tricks: tuple[Trick, ...]
    weight: tuple[int, int]
    live: bool = True
    marked: bool = False


class Case(NamedTuple):
    """What to do next if any of `whens` holds: a plan, or else an ending."""

    whens: tuple[When, ...]
    plan: "Plan | None"
    arrivals: tuple[Arrival, ...] = ()
    ending: Closing = None

    @property
    def is_void(self) -> bool:
        return all(when.is_void for when in self.whens)

    def holds(self, trick: Trick) -> bool:
        for when in self.whens:  # noqa: SIM110 (a generator takes twice as long)
            if when.holds(trick):
                return True
        return False


@dataclass(frozen=True, eq=False)
class Plan:
    """A step, and what follows: the first case that holds, or else `then` or the `ending`.

    `replies` overrule the convention for third hand, by second hand's card. A player's plan is
    `known` if it is for play after a show-out. With `either_way`, the step's two cards may be
    played in either order.

    Third hand's card may depend on the play so far. He plays one of the `spares`, which an earlier
    step usually spends, if he still holds it; and if the plan `covers`, he just beats
    second hand's card. `step` is what that usually comes to, and `step_in` is exact.

    The tutor's own rules have their `arrivals`, the likeliest first, so that they can be worded.
    """

    step: Step
    replies: tuple[tuple[Cards, Card], ...] = ()
    cases: tuple[Case, ...] = ()
    then: "Plan | None" = None
    known: bool = False
    either_way: bool = False
    spares: Cards = ()
    covers: bool = False
    arrivals: tuple[Arrival, ...] = ()
    then_arrivals: tuple[Arrival, ...] = ()
    ending: Closing = None

    @property
    def position(self) -> Position:
        return self.arrivals[0].position

    @property
    def weight(self) -> tuple[int, int]:
        return self.arrivals[0].weight

    @property
    def sequels(self) -> list["Plan"]:
        """The plans that follow when nobody shows out."""
        following = [self.then, *(case.plan for case in self.cases if not case.is_void)]
        return [plan for plan in following if plan]

    @cached_property
    def main_line(self) -> tuple["Plan", ...]:
        """This plan and the likeliest ones after it."""
        likeliest = max(self.sequels, key=lambda plan: plan.weight, default=None)
        return self, *(likeliest.main_line if likeliest else ())

    @cached_property
    def rules(self) -> int:
        """How much there is to remember."""
        cases = sum(len(case.whens) + count_rules(case.plan) for case in self.cases)
        return 1 + 2 * len(self.replies) + cases + count_rules(self.then)

    def step_in(self, position: Position) -> Step:
        if not (self.covers or self.spares):
            return self.step
        hand, lead, third = self.step
        if self.covers:
            return Step(hand, LOW, position.lowest(1 - hand))
        return Step(
            hand, lead, next((c for c in position.hands[1 - hand] if c in self.spares), third)
        )

    def reply(self, position: Position, second: Card) -> Card | None:
        """Third hand's card, if a rule names one that he holds."""
        opposite = 1 - self.step.hand
        for seconds, card in self.replies:
            if second in seconds and (card == LOW or card in position.playable(opposite)):
                return resolve(position, opposite, card)
        return None

    def is_held(self, position: Position) -> bool:
        """Whether every card that it names for this round is still there."""
        hand, lead, third = self.step_in(position)
        thirds = (third, *(card for _, card in self.replies))
        opposite = position.playable(1 - hand)
        return (lead == LOW or lead in position.playable(hand)) and all(
            card == LOW or card in opposite for card in thirds
        )

    def case(self, trick: Trick) -> Case | None:
        for case in self.cases:
            if case.holds(trick):
                return case
        return None

    def after(self, trick: Trick) -> "Plan | None":
        case = self.case(trick) if self.cases else None
        return self.then if case is None else case.plan


# Play from the top to the end. It has no step of its own, since nobody can lead no card.
FROM_THE_TOP: Final = Plan(Step(NORTH, NO_CARD, LOW))


def count_rules(plan: Plan | None) -> int:
    return plan.rules if plan else 0


@lru_cache(maxsize=1 << 10)
def only(step: Step) -> Plan:
    """Rules that give one step and no more."""
    return Plan(step)


@lru_cache(maxsize=1 << 12)
def as_played(history: tuple[int, ...]) -> Plan | None:
    """Declarer's cards among these fields of tricks, so long as the defenders keep to theirs."""
    if not history:
        return None
    size = len(Trick._fields)
    hand, lead, *later = history[:size]
    replies = (((later[0],), later[1] or LOW),) if len(later) > 1 else ()
    rest = as_played(history[size:])
    cases = (Case((When((later[0],), (later[2],)),), rest),) if rest else ()
    return Plan(Step(hand, lead, UNSAID), replies, cases)
