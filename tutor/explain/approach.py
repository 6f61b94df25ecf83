"""What kind of play a step is, as a player sees it."""

from enum import Enum, auto
from typing import NamedTuple

from tactics.cards import NO_CARD, RUFF, TEN, Card, Cards, Hand
from tactics.position import Position
from tutor.explain.vocabulary import the
from tutor.model.conventions import LOWEST_FINESSE, third_hand
from tutor.model.rules import Plan, Step, only


class Manner(Enum):
    CASH = auto()
    FINESSE = auto()  # low to a card that has a cover card with it
    RUN = auto()  # the card is led, with a cover card opposite
    TOWARD = auto()  # low to a card that has no cover card
    LEAD = auto()  # the card is led, with no cover card opposite
    DUCK = auto()
    RUFF = auto()
    LOW = auto()  # in second seat, when a defender has led
    HIGH = auto()


class Approach(NamedTuple):
    """`card` tries to win. It is `against` the higher cards that third hand could capture."""

    step: Step
    manner: Manner
    card: Card
    against: Cards = ()
    is_alone: bool = False  # the other hand has no card
    seat: int = 1  # where the hand that has the choice sits on the trick
    may_ruff: bool = False

    @classmethod
    def of(cls, position: Position, step: Step) -> "Approach":
        lead, third = step.cards(position) or (NO_CARD, NO_CARD)
        card, opposite = max(lead, third), position.playable(1 - step.hand)
        seat, is_alone = _seat(position), not position.hands[1 - step.hand]
        if position.under_way and seat == 4:
            card = third_hand(position, only(step), position.under_way.second or NO_CARD)
        against = tuple(each for each in position.missing if card < each < opposite[0])
        if (lead if seat == 2 else card) == RUFF:
            manner = Manner.RUFF
        elif seat == 2 and not step.ducks:
            card, against = lead, ()
            manner = Manner.LOW if is_small(position, step.hand, lead) else Manner.HIGH
        elif step.ducks and (seat > 1 or not (card >= TEN or position.is_master(card))):
            manner = Manner.DUCK
        elif position.is_master(card) or seat == 4:
            manner = Manner.CASH
        elif card < LOWEST_FINESSE:
            manner = Manner.DUCK
        elif lead > third:
            manner = Manner.RUN if against else Manner.LEAD
        else:
            manner = Manner.FINESSE if against else Manner.TOWARD
        against *= manner in (Manner.RUN, Manner.FINESSE)
        return cls(step, manner, card, against, is_alone, seat, opposite[0] == RUFF)

    @classmethod
    def at(cls, plan: Plan) -> "Approach":
        """What the plan does when second hand plays his lowest card."""
        position, step, trick = plan.position, plan.step, plan.position.under_way
        seconds = position.missing if not trick or trick.second is None else (trick.second,)
        third = plan.reply(position, seconds[-1]) if seconds else None
        return cls.of(position, step if third is None else step._replace(third=third))

    @property
    def hand(self) -> Hand:
        """The hand that leads, through the defender of the same number."""
        return self.step.hand

    @property
    def holder(self) -> Hand:
        """The hand that has the card."""
        return self.hand if self.step.lead == self.card else 1 - self.hand

    @property
    def cashes(self) -> bool:
        return self.manner is Manner.CASH

    @property
    def leads_up(self) -> bool:
        """Whether a low card is led to one that may lose."""
        return self.manner in (Manner.FINESSE, Manner.TOWARD)

    @property
    def leads_high(self) -> bool:
        """Whether a card that may lose is led."""
        return self.manner in (Manner.RUN, Manner.LEAD)

    @property
    def is_positional(self) -> bool:
        """Whether it hopes to find a higher card with second hand."""
        return self.leads_up or self.manner is Manner.RUN

    @property
    def is_ruffing_finesse(self) -> bool:
        return self.manner is Manner.RUN and self.may_ruff

    @property
    def order(self) -> str:
        """`finesse the queen`."""
        if self.manner is Manner.RUFF:
            return "ruff"
        if self.seat > 1:
            return self._order_in_seat
        if self.manner is Manner.DUCK:
            return "lead low" if self.is_alone else "duck"
        verbs = {
            Manner.CASH: "cash",
            Manner.FINESSE: "finesse",
            Manner.RUN: "run",
            Manner.TOWARD: "lead to",
            Manner.LEAD: "lead",
        }
        return f"{verbs[self.manner]} {the(self.card)}"

    @property
    def _order_in_seat(self) -> str:
        if self.manner is Manner.FINESSE:
            return f"finesse {the(self.card)}"
        if self.manner is Manner.DUCK and self.seat == 2:
            return "play low from both hands"
        if self.manner is Manner.DUCK:
            return "discard" if self.is_alone else "play low" if self.seat == 3 else "duck"
        if self.manner is Manner.LOW:
            return "play low" if self.card else "discard"
        if self.leads_high:
            return f"let {the(self.card)} run"
        return f"{'win with' if self.seat == 4 else 'play'} {the(self.card)}"

    @property
    def doing(self) -> str:
        """`finessing the queen`."""
        verb, *rest = self.order.split()
        stem = verb + verb[-1] if verb in ("run", "let", "win") else verb.removesuffix("e")
        return " ".join([f"{stem}ing", *rest])


def is_small(position: Position, hand: Hand, card: Card) -> bool:
    """Whether a player would call it playing low: the lowest card, and not one that may win."""
    return card == position.lowest(hand) and card < max(TEN - 1, position.facing(NO_CARD))


def _seat(position: Position) -> int:
    if not (trick := position.under_way):
        return 1
    return 2 if trick.lead is None else 4 if trick.defender_led else 3
