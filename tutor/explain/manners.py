"""What kind of play a step is, as a player sees it."""

from enum import Enum, auto
from typing import NamedTuple

from tactics.cards import NO_CARD, RUFF, Card, Cards, Hand
from tactics.position import Position
from tutor.explain.vocabulary import the
from tutor.model.repeats import LOWEST_FINESSE
from tutor.model.rules import Plan, Step


class Manner(Enum):
    CASH = auto()
    FINESSE = auto()  # low to a card that has a cover card with it
    RUN = auto()  # the card is led, with a cover card opposite
    TOWARD = auto()  # low to a card that has no cover card
    LEAD = auto()  # the card is led, with no cover card opposite
    DUCK = auto()
    RUFF = auto()
    FOLLOW = auto()  # the next card of a trick that is under way


class Approach(NamedTuple):
    """`card` tries to win. It is `against` the higher cards that third hand could capture."""

    step: Step
    manner: Manner
    card: Card
    against: Cards = ()
    is_alone: bool = False  # the other hand has no card

    @classmethod
    def of(cls, position: Position, step: Step) -> "Approach":
        lead, third = step.cards(position) or (NO_CARD, NO_CARD)
        card, opposite = max(lead, third), position.hands[1 - step.hand]
        if trick := position.under_way:
            return cls(step, Manner.FOLLOW, lead if trick.lead is None else third)
        if card == RUFF:
            return cls(step, Manner.RUFF, card)
        if position.is_master(card):
            return cls(step, Manner.CASH, card)
        if step.ducks or card < LOWEST_FINESSE:
            return cls(step, Manner.DUCK, card, is_alone=not opposite)
        against = tuple(each for each in position.missing if opposite and card < each < opposite[0])
        if lead > third:
            return cls(step, Manner.RUN if against else Manner.LEAD, card, against)
        return cls(step, Manner.FINESSE if against else Manner.TOWARD, card, against)

    @classmethod
    def at(cls, plan: Plan) -> "Approach":
        """What the plan does when second hand plays his lowest card."""
        position, step = plan.position, plan.step
        third = plan.reply(position, position.missing[-1]) if position.missing else None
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
    def order(self) -> str:
        """`finesse the queen`."""
        if self.manner is Manner.DUCK:
            return "lead low" if self.is_alone else "duck"
        if self.card == RUFF:
            return "ruff"
        if self.card == NO_CARD:
            return "discard"
        verbs = {
            Manner.FOLLOW: "play",
            Manner.CASH: "cash",
            Manner.FINESSE: "finesse",
            Manner.RUN: "run",
            Manner.TOWARD: "lead to",
            Manner.LEAD: "lead",
        }
        return f"{verbs[self.manner]} {the(self.card)}"

    @property
    def doing(self) -> str:
        """`finessing the queen`."""
        verb, *rest = self.order.split()
        stem = "runn" if verb == "run" else verb.removesuffix("e")
        return " ".join([f"{stem}ing", *rest])
