"""The ways into each of declarer's hands."""

from typing import NamedTuple

from tactics.cards import JACK, TEN, Hand
from tutor.explain.hand.counting import still_out
from tutor.model.hand.question import DealtCard, WholeHand


def long_hand(hand: WholeHand, suit: int) -> Hand | None:
    north, south = (len(cards[suit]) for cards in hand.left)
    return None if north == south else int(south > north)


def side_entries(hand: WholeHand, who: Hand, suit: int, sure: bool = False) -> list[DealtCard]:
    """His cards in the other suits that may well win partner's lead, or are `sure` to."""
    return [
        DealtCard(other, rank)
        for other, (mine, partner) in enumerate(
            zip(hand.left[who], hand.left[1 - who], strict=True)
        )
        for rank, low in zip(mine, partner[::-1], strict=False)
        if other != suit and rank > low
        for higher in [sum(card > rank for card in still_out(hand, other))]
        if not higher
        or (not sure and rank >= TEN and higher < min(max(len(mine), len(partner)), 3))
    ]


def is_blocked(hand: WholeHand, suit: int) -> bool:
    """The short hand has only winners, and the long hand has more and few ways to reach them."""
    if (long := long_hand(hand, suit)) is None or not (short := hand.left[1 - long][suit]):
        return False
    top = max(still_out(hand, suit), default=0)
    return short[-1] > top and len(side_entries(hand, long, suit)) < 2


class CutOff(NamedTuple):
    """A long suit whose hand has just this `entry` outside it, or none that is sure."""

    suit: int
    hand: Hand
    entry: DealtCard | None


def cut_off(hand: WholeHand, suit: int) -> CutOff | None:
    short, most = sorted(len(cards[suit]) for cards in hand.left)
    if (long := long_hand(hand, suit)) is None or not most > 4 > short:
        return None
    likely = [card for card in side_entries(hand, long, suit) if card.rank > JACK]
    entries = side_entries(hand, long, suit, sure=True) or likely
    return None if entries[1:] else CutOff(suit, long, next(iter(entries), None))
