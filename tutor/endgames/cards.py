"""Cards and seats, as both endgames use them."""

from collections.abc import Iterable
from itertools import groupby
from typing import Final, NamedTuple, TypeVar

Share = TypeVar("Share")

SYMBOLS: Final = {"S": "♠", "H": "♥", "C": "♣", "D": "♦"}  # in the order hands are shown
_ORDER: Final = {suit: place for place, suit in enumerate(SYMBOLS)}
SUIT_NAMES: Final = {"S": "spades", "H": "hearts", "C": "clubs", "D": "diamonds"}


class PackCard(NamedTuple):
    """The higher `rank` wins. A card from a home-made pack has any suit and no `face`."""

    suit: str
    rank: int
    face: str = ""

    @property
    def code(self) -> str:
        """`KS` or `TH`, as in JSON and stored fields."""
        return self.face + self.suit if self.face else str(self)

    def __str__(self) -> str:
        return spelt((self,))


OpenHand = tuple[PackCard, ...]  # suit by suit, highest first
BothHands = tuple[OpenHand, OpenHand]  # by seat
Player = int  # 0 or 1; the opponent is 1 - seat


def hand(cards: Iterable[PackCard]) -> OpenHand:
    """The cards in the order a player holds them."""
    return tuple(sorted(cards, key=lambda c: (_ORDER.get(c.suit, len(_ORDER)), c.suit, -c.rank)))


def in_suit(cards: OpenHand, suit: str) -> OpenHand:
    return tuple([card for card in cards if card.suit == suit])


def without(cards: OpenHand, card: PackCard) -> OpenHand:
    place = cards.index(card)
    return cards[:place] + cards[place + 1 :]


def following(cards: OpenHand, led: PackCard) -> OpenHand:
    """What the duty to follow suit and head the trick allows; nothing if the hand is void."""
    suit = in_suit(cards, led.suit)
    return tuple([card for card in suit if card.rank > led.rank]) or suit


def seated(seat: Player, his: Share, other: Share) -> tuple[Share, Share]:
    """A pair in seat order, from what `seat` has and what the other has."""
    return (other, his) if seat else (his, other)


def spelt(cards: Iterable[PackCard]) -> str:
    """`♥AQ8 ♣K10`, or a dash for no cards."""
    suits = []
    for suit, group in groupby(hand(cards), lambda card: card.suit):
        held = tuple(group)
        if held[0].face:
            suits.append(SYMBOLS[suit] + "".join(card.face for card in held).replace("T", "10"))
        else:
            suits.append(f"{suit} " + ",".join(str(card.rank) for card in held))
    return " ".join(suits) or "-"


def codes(cards: Iterable[PackCard]) -> str:
    return " ".join(card.code for card in cards)


def names(cards: Iterable[PackCard]) -> list[str]:
    return [str(card) for card in cards]
