"""Several suits played together, as they were asked. docs/combine.md has the model."""

from dataclasses import dataclass, replace
from typing import Final, NamedTuple

from tactics.cards import NO_CARD, Card, Defender, Holding
from tactics.position import UNLIMITED, Entries
from tutor.model.played import Compass, tricks_won
from tutor.model.question import BOOK, Conditions, Seats

SUITS: Final = "SHDC"
SUIT_NOUNS: Final = {"S": "spade", "H": "heart", "D": "diamond", "C": "club"}


class Suit(NamedTuple):
    """Of `known`, only what belongs to one suit: cards, lengths, points, ruffs and its play."""

    name: str  # a letter of SUITS
    holding: Holding
    known: Conditions = BOOK
    small: Card = NO_CARD  # to keep a search in reach, the missing cards from here down are one run

    def __str__(self) -> str:
        return f"{self.name}:{self.holding}"


@dataclass(frozen=True)
class Combination:
    """`tricks` are wanted in all, counting those already won. The rest is shared by the suits."""

    suits: tuple[Suit, ...]
    tricks: int
    lose: int | None = None
    entries: Entries = UNLIMITED
    lead: Compass | None = None
    vacant: tuple[int, int] = (13, 13)  # West's, East's
    danger: Defender | None = None
    attack: str = ""  # the suits that a defender may lead
    no_exit: bool = False  # he must lead one of the suits, while he holds one
    seats: Seats = Seats()
    ranks_matter: bool = True  # beside a danger hand; or else the defenders choose who wins

    def __str__(self) -> str:
        return " ".join(map(str, self.suits))

    @property
    def won(self) -> int:
        return sum(tricks_won(suit.known.played) for suit in self.suits)

    @property
    def with_exits(self) -> "Combination":
        """The defenders may still lead any of the suits, but need not."""
        return replace(self, no_exit=False, attack="".join(suit.name for suit in self.suits))

    @property
    def open_suits(self) -> tuple[int, ...]:
        """Those that a defender may lead, by their places."""
        return tuple(
            at for at, suit in enumerate(self.suits) if self.no_exit or suit.name in self.attack
        )
