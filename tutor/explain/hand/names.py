"""What a teacher calls the cards, suits and hands of a whole deal."""

from collections.abc import Sequence
from typing import Final

from tactics.cards import EAST, NORTH, Defender, Hand
from tutor.explain.vocabulary import pips
from tutor.model.hand.question import DealtCard, WholeHand
from tutor.model.several.question import SUIT_NOUNS, SUITS
from tutor.model.text.prose import listed

SYMBOLS: Final = "♠♥♦♣"


def card(each: DealtCard) -> str:
    return SYMBOLS[each.suit] + pips(each.rank)


def the(*cards: DealtCard) -> str:
    """`the ♥A and ♥K`."""
    return "the " + listed([*map(card, cards)])


def noun(suit: int) -> str:
    return SUIT_NOUNS[SUITS[suit]]


def plural(suit: int) -> str:
    return noun(suit) + "s"


def plurals(suits: Sequence[int]) -> str:
    return listed([*map(plural, suits)])


def place(hand: Hand) -> str:
    """After `in` or `from`."""
    return "dummy" if hand == NORTH else "hand"


def owner(hand: Hand) -> str:
    return "dummy's" if hand == NORTH else "your"


def defender(hand: WholeHand, who: Defender) -> str:
    return hand.seats.east if who == EAST else hand.seats.west
