"""The cards of one suit, and how declarer's two hands split the rest into runs."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby
from typing import Final

Card = int  # 2 to 14
Cards = tuple[Card, ...]  # highest first, as players write them
Hand = int  # NORTH or SOUTH; partner is 1 - hand
Defender = int  # EAST or WEST; a defender has the number of the hand he plays second to

NORTH: Final = 0
SOUTH: Final = 1
EAST: Final = 0
WEST: Final = 1

NO_CARD: Final = 0  # what a hand that is out of the suit plays; it loses to every card
TEN, JACK, QUEEN, KING, ACE = range(10, 15)
RUFF: Final = ACE + 1  # a trump, which beats every card
SUIT: Final[Cards] = tuple(range(ACE, 1, -1))
_LETTERS: Final = "- 23456789TJQKAR"


def letter(card: Card) -> str:
    """`T` for the ten, `-` for no card, `R` for a ruff."""
    return _LETTERS[card]


def letters(held: Iterable[Card]) -> str:
    """`AT32`, or `-` for a void."""
    return "".join(_LETTERS[card] for card in held) or "-"


def cards(text: str) -> Cards:
    """The inverse of `letters`. What players type goes through `tutor.reading` instead."""
    return tuple(sorted((_LETTERS.index(name) for name in text.strip("-")), reverse=True))


@dataclass(frozen=True)
class Holding:
    """North's and South's cards before the first round."""

    north: Cards
    south: Cards

    @classmethod
    def of(cls, north: str, south: str) -> "Holding":
        return cls(cards(north), cards(south))

    def __str__(self) -> str:
        return f"{letters(self.north)}/{letters(self.south)}"

    @property
    def hands(self) -> tuple[Cards, Cards]:
        return self.north, self.south

    @property
    def missing(self) -> Cards:
        return tuple(card for card in SUIT if card not in self.north + self.south)

    @property
    def rounds(self) -> int:
        """The most tricks there could be: the longer hand's length."""
        return max(len(self.north), len(self.south))

    def runs(self, apart: Cards = ()) -> tuple[Cards, ...]:
        """Touching missing cards, highest run first. A card set `apart` is a run of its own."""
        ours = self.north + self.south
        grouped = groupby(SUIT, lambda card: -1 if card in ours else card * (card in apart))
        return tuple(tuple(run) for kind, run in grouped if kind != -1)
