"""Where one suit stands when a round begins."""

from typing import NamedTuple

from tactics.cards import NO_CARD, NORTH, RUFF, SOUTH, Card, Cards, Defender, Hand

Entries = tuple[int | None, int | None]  # North's, South's; None is unlimited
UNLIMITED: Entries = (None, None)
EITHER: tuple[Hand, ...] = (NORTH, SOUTH)
NO_RUFFS = (0, 0)


class UnderWay(NamedTuple):
    """The cards already played to a trick. `hand` is the first of declarer's to play to it.

    Every trick is taken in the order: that hand, the defender after it, the other hand, the other
    defender. So a defender's lead stands as the `fourth` card, which is known from the start.
    """

    hand: Hand
    lead: Card | None = None
    second: Card | None = None
    third: Card | None = None
    fourth: Card | None = None

    @property
    def defender_led(self) -> bool:
        return self.fourth is not None


class Position(NamedTuple):
    """What declarer can see.

    Each card in `missing` goes by the name of its run's top card, since declarer does not
    tell them apart: with K Q J 8 7 6 out, it holds three kings and three eights. His own cards
    on a trick that is `under_way` are still in `hands`, but the defenders' are not `missing`.
    """

    hands: tuple[Cards, Cards]
    missing: Cards
    entries: Entries = UNLIMITED
    on_lead: tuple[Hand, ...] = EITHER  # who leads without spending an entry
    ruffs: tuple[int, int] = NO_RUFFS
    lose: int | None = None  # rounds that he can still afford to lose
    danger: Defender | None = None  # who must not win one
    under_way: UnderWay | None = None

    @property
    def is_plain(self) -> bool:
        """Whether the cards are all that there is to it, as in a book."""
        return self[2:] == _PLAIN

    @property
    def may_stop(self) -> bool:
        """Whether losing a round may end the play."""
        return self.lose is not None or self.danger is not None

    @property
    def rounds(self) -> int:
        north, south = self.hands
        return len(north) if len(north) > len(south) else len(south)

    @property
    def top_missing(self) -> Card:
        return self.missing[0] if self.missing else NO_CARD

    def is_master(self, card: Card) -> bool:
        return card > (self.missing[0] if self.missing else NO_CARD)

    def are_equals(self, one: Card, other: Card) -> bool:
        """Whether no missing card lies between two of declarer's."""
        low, high = (one, other) if one < other else (other, one)
        trick = self.under_way
        if low < high == RUFF or (
            trick and any(low < card < high for card in (trick.second, trick.fourth) if card)
        ):
            return False
        for card in self.missing:
            if card < high:
                return card <= low
        return True

    def playable(self, hand: Hand) -> Cards:
        """What the hand may play to this round, highest first."""
        if trick := self.under_way:
            played = trick.lead if hand == trick.hand else trick.third
            if played is not None:
                return (played,)
            if trick.second == RUFF:  # nobody overruffs
                return self.hands[hand] or (NO_CARD,)
        return self.hands[hand] or ((RUFF, NO_CARD) if self.ruffs[hand] else (NO_CARD,))

    def lowest(self, hand: Hand) -> Card:
        return self.playable(hand)[-1]

    def cheapest_over(self, hand: Hand, card: Card) -> Card:
        """The hand's lowest card that beats `card`, or NO_CARD."""
        for own in reversed(self.playable(hand)):
            if own > card:
                return own
        return NO_CARD

    def cards_over(self, hand: Hand, card: Card) -> Cards:
        """The hand's cards that beat `card`, cheapest first."""
        return tuple(own for own in reversed(self.playable(hand)) if own > card)

    def facing(self, second: Card) -> Card:
        """The defenders' best card when the later of declarer's hands comes to play."""
        return max(second, self.under_way.fourth or NO_CARD) if self.under_way else second


_PLAIN = Position(((), ()), ())[2:]
