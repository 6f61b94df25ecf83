"""A tactic applied to a position: a lead, and third hand's answer to each card."""

from enum import StrEnum
from typing import NamedTuple

from tactics.cards import NO_CARD, Card, Cards, Hand
from tactics.position import Position


class Tactic(StrEnum):
    CASH = "cash"
    DUCK = "duck"
    SEQUENCE = "sequence"
    FINESSE_1 = "finesse-1"
    FINESSE_2 = "finesse-2"
    FINESSE_3 = "finesse-3"
    FINESSE_4 = "finesse-4"


RUNS = (Tactic.FINESSE_2, Tactic.FINESSE_4)


class Variation(StrEnum):
    """A tactic played with other spot cards, for a reason of its own."""

    UNBLOCK = "unblock"
    OVERTAKE = "overtake"
    KEEP_ENTRY = "keep-entry"
    TEMPT_COVER = "tempt-cover"
    SLIP_PAST = "slip-past"
    FORCE_TRUE_CARD = "force-true-card"
    RUFF_OUT = "ruff-out"
    RUFFING_FINESSE = "ruffing-finesse"
    DUCK_TO_SAFE_HAND = "duck-to-safe-hand"
    SECOND_HAND_LOW = "second-hand-low"
    SECOND_HAND_HIGH = "second-hand-high"
    WIN_CHEAPLY = "win-cheaply"
    HOLD_UP = "hold-up"


class Play(NamedTuple):
    """`third` is the card meant for third hand if second hand plays low."""

    tactic: Tactic
    hand: Hand
    lead: Card
    third: Card
    variation: Variation | None = None

    def reply(self, position: Position, second: Card) -> Card:
        """Keep to the plan unless second hand has beaten it; then cover cheaply or play low."""
        second = position.facing(second)
        if second < self.lead or second < self.third or self.tactic is Tactic.DUCK:
            return self.third
        opposite = 1 - self.hand
        return position.cheapest_over(opposite, second) or position.lowest(opposite)

    def overtakes(self, position: Position, second: Card) -> Cards:
        """The cards with which third hand may call off a run.

        He may always finesse a higher card instead. He may go up with a master if second hand
        has changed the position: shown out, covered, played a card that was to be pinned, or
        dropped one whose fall promotes a spot card in the leader's hand.
        """
        if self.tactic not in RUNS:
            return ()
        pinned = next((card for card in position.missing if card < self.lead), NO_CARD)
        unchanged = NO_CARD < second < min(pinned, position.lowest(self.hand))
        return tuple(
            card
            for card in position.playable(1 - self.hand)
            if card > max(self.lead, second) and not (unchanged and position.is_master(card))
        )
