"""Where one suit stands between rounds."""

from functools import lru_cache
from typing import NamedTuple

from tactics.cards import NO_CARD, NORTH, SOUTH, Card, Cards, Hand, Holding

Entries = tuple[int | None, int | None]  # North's, South's; None is unlimited
UNLIMITED: Entries = (None, None)
EITHER: tuple[Hand, ...] = (NORTH, SOUTH)


class Trick(NamedTuple):
    """One round, in the order played. `hand` led it."""

    hand: Hand
    lead: Card
    second: Card
    third: Card
    fourth: Card

    @property
    def won(self) -> bool:
        return max(self.lead, self.third) > max(self.second, self.fourth)


class Position(NamedTuple):
    """What declarer can see.

    Each card in `missing` goes by the name of its run's top card, since declarer does not
    tell them apart: with K Q J 8 7 6 out, it holds three kings and three eights.
    """

    hands: tuple[Cards, Cards]
    missing: Cards
    entries: Entries = UNLIMITED
    on_lead: tuple[Hand, ...] = EITHER  # who leads without spending an entry

    @classmethod
    def start(
        cls,
        holding: Holding,
        located: Cards = (),
        entries: Entries = UNLIMITED,
        lead: Hand | None = None,
    ) -> "Position":
        missing = tuple(run[0] for run in holding.runs(located) for _ in run)
        on_lead = EITHER if lead is None or entries == UNLIMITED else (lead,)
        return cls(holding.hands, missing, entries, on_lead)

    @property
    def rounds(self) -> int:
        return max(len(self.hands[0]), len(self.hands[1]))

    @property
    def top_missing(self) -> Card:
        return self.missing[0] if self.missing else NO_CARD

    @property
    def leaders(self) -> tuple[Hand, ...]:
        """The hands that have a card and a way to lead it."""
        north, south = self.hands
        if north and south and self.on_lead is EITHER:
            return EITHER
        return tuple(
            hand
            for hand in EITHER
            if self.hands[hand] and (hand in self.on_lead or self.entries[hand] != 0)
        )

    def is_master(self, card: Card) -> bool:
        return card > self.top_missing

    def are_equals(self, one: Card, other: Card) -> bool:
        """Whether no missing card lies between two of declarer's."""
        low, high = (one, other) if one < other else (other, one)
        return not any(low < card < high for card in self.missing)

    def lowest(self, hand: Hand) -> Card:
        held = self.hands[hand]
        return held[-1] if held else NO_CARD

    def cheapest_over(self, hand: Hand, card: Card) -> Card:
        """The hand's lowest card that beats `card`, or NO_CARD."""
        for own in reversed(self.hands[hand]):
            if own > card:
                return own
        return NO_CARD

    def after(self, trick: Trick) -> "Position":
        hand, lead, second, third, fourth = trick
        hands = spend(self.hands, hand, lead, third)
        missing = without(without(self.missing, second), fourth)
        if self.entries == UNLIMITED:
            return Position(hands, missing)
        left = list(self.entries)
        if hand not in self.on_lead and (count := left[hand]) is not None:
            left[hand] = count - 1
        winner = (hand if lead > third else 1 - hand,) if trick.won else ()
        return Position(hands, missing, (left[0], left[1]), winner)


@lru_cache(maxsize=1 << 14)
def without(held: Cards, card: Card) -> Cards:
    if card == NO_CARD:
        return held
    at = held.index(card)
    return held[:at] + held[at + 1 :]


def spend(hands: tuple[Cards, Cards], hand: Hand, lead: Card, third: Card) -> tuple[Cards, Cards]:
    """Declarer's hands once `hand` has led and the other has played."""
    north, south = (third, lead) if hand == SOUTH else (lead, third)
    return without(hands[NORTH], north), without(hands[SOUTH], south)
