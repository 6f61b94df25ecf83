"""Where one suit stands between rounds."""

from typing import NamedTuple

from tactics.cards import NO_CARD, NORTH, SOUTH, Card, Cards, Hand

Entries = tuple[int | None, int | None]  # North's, South's; None is unlimited
UNLIMITED: Entries = (None, None)
EITHER: tuple[Hand, ...] = (NORTH, SOUTH)


class Position(NamedTuple):
    """What declarer can see.

    Each card in `missing` goes by the name of its run's top card, since declarer does not
    tell them apart: with K Q J 8 7 6 out, it holds three kings and three eights.
    """

    hands: tuple[Cards, Cards]
    missing: Cards
    entries: Entries = UNLIMITED
    on_lead: tuple[Hand, ...] = EITHER  # who leads without spending an entry

    @property
    def rounds(self) -> int:
        return max(len(self.hands[0]), len(self.hands[1]))

    @property
    def top_missing(self) -> Card:
        return self.missing[0] if self.missing else NO_CARD

    def is_master(self, card: Card) -> bool:
        return card > self.top_missing

    def are_equals(self, one: Card, other: Card) -> bool:
        """Whether no missing card lies between two of declarer's."""
        low, high = (one, other) if one < other else (other, one)
        for card in self.missing:
            if card < high:
                return card <= low
        return True

    def lowest(self, hand: Hand) -> Card:
        held = self.hands[hand]
        return held[-1] if held else NO_CARD

    def cheapest_over(self, hand: Hand, card: Card) -> Card:
        """The hand's lowest card that beats `card`, or NO_CARD."""
        for own in reversed(self.hands[hand]):
            if own > card:
                return own
        return NO_CARD

    def cards_over(self, hand: Hand, card: Card) -> Cards:
        """The hand's cards that beat `card`, cheapest first."""
        return tuple(own for own in reversed(self.hands[hand]) if own > card)
