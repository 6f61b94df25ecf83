"""The count that a plan starts from. It needs no search."""

from tactics.cards import Cards
from tutor.explain.hand.names import noun
from tutor.model.hand.question import DEFENDING, WholeHand
from tutor.model.text.prose import counted, listed, number


def still_out(hand: WholeHand, suit: int) -> Cards:
    return tuple(rank for rank in hand.missing(suit) if (suit, rank) not in hand.played)


def top_tricks(hand: WholeHand, suit: int) -> int:
    """Those that can be cashed however the suit lies, given entries. The trick in hand counts."""
    north, south = (cards[suit] for cards in hand.left)
    out = still_out(hand, suit)
    on_table = [
        card.rank
        for player, card in hand.tricks[-1].plays()
        if player >= DEFENDING and card.suit == suit == hand.tricks[-1].cards[0].suit
    ]
    return cashable(north, south, (*out, *on_table), len(out) + bool(on_table))


def cashable(north: Cards, south: Cards, out: Cards, longest: int) -> int:
    rounds = max(len(north), len(south))
    masters = sum(rank > max(out, default=0) for rank in north + south)
    return rounds if masters >= max(longest, 1) else min(masters, rounds)


def shortfall(hand: WholeHand) -> int:
    return hand.target - hand.won - sum(top_tricks(hand, suit) for suit in range(4))


def count(hand: WholeHand) -> str:
    tops = [top_tricks(hand, suit) for suit in range(4)]
    suits = listed([counted(tricks, noun(suit)) for suit, tricks in enumerate(tops) if tricks])
    have = counted(sum(tops), "top trick") + f" ({suits})" * bool(suits)
    have = f"won {counted(hand.won, 'trick')} and have {have}" if hand.won else have
    if (short := shortfall(hand)) > 0:
        return f"You have {have}{',' * bool(hand.won)} and need {number(short)} more."
    return f"You have {have}, which is enough if you can cash them."
