"""A board as a file records it: the hands, who held them, and how it was bid and played."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Final, Literal, NamedTuple

from tactics.cards import Card, Cards, letter
from tutor.model.hand.question import FullHand as FullHand
from tutor.model.played import CLOCKWISE
from tutor.model.played import SEAT_NAMES as SEAT_NAMES
from tutor.model.played import seat_after as seat_after
from tutor.model.question import Bid, Seats
from tutor.reading.holdings import card_name

Direction = str  # N, E, S or W
Hands = Mapping[Direction, FullHand]
Extent = Literal["deal", "suits", "ending"]  # teachers also draw single suits and endings

SEATS: Final[tuple[Direction, ...]] = tuple(CLOCKWISE)
SUIT_NAMES: Final = {"S": "spades", "H": "hearts", "D": "diamonds", "C": "clubs"}
HAND_SIZE: Final = 13


class TableCard(NamedTuple):
    """A card of the recorded play."""

    seat: Direction
    suit: str
    rank: Card

    def __str__(self) -> str:
        return f"{card_name(self.rank)} of {SUIT_NAMES[self.suit]}"


TableTrick = tuple[TableCard, ...]  # in the order played


class Call(NamedTuple):
    """`name` is `P`, `X`, `XX`, or a bid such as `1NT` or `2H`."""

    seat: Direction
    name: str


class Cardplay(NamedTuple):
    """Only the last of the `tricks` may be unfinished. They stop short of a `fault`.

    `gap` is the trick at which they stop for want of a card, though later cards are recorded.
    """

    tricks: tuple[TableTrick, ...] = ()
    fault: str = ""
    gap: int | None = None


@dataclass(frozen=True)
class Board:
    """`hands` has all four seats, or one partnership's if the file shows no more."""

    number: int
    label: str  # its own name, which is most often its number
    hands: Hands = field(default_factory=dict)
    extent: Extent = "deal"
    declarer: Direction | None = None
    contract: Bid | None = None
    passed_out: bool = False
    from_scores: bool = False  # the contract is only the commonest in a table of scores
    vulnerable: frozenset[Direction] | None = None  # None if the file does not say
    players: Mapping[Direction, str] = field(default_factory=dict)
    auction: tuple[Call, ...] = ()
    play: Cardplay = Cardplay()
    taken: int | None = None  # declarer's tricks, played out or claimed

    @property
    def trumps(self) -> str | None:
        return self.contract.strain if self.contract and self.contract.strain != "NT" else None

    @property
    def opening_lead(self) -> TableCard | None:
        return self.play.tricks[0][0] if self.play.tricks else None

    def held(self, seat: Direction, suit: str) -> Cards:
        return self.hands[seat][list(SUIT_NAMES).index(suit)]


@dataclass(frozen=True)
class Damaged:
    """A board that could not be read."""

    number: int
    label: str
    reason: str

    def __str__(self) -> str:
        return f"board {self.label}: {self.reason}"


class Spacer(NamedTuple):
    """A diagram that does not show both hands of either side, as teachers' files have many."""

    label: str


class FileNote(NamedTuple):
    """Something about a file that its reader should be told."""

    text: str


Found = Board | Damaged | Spacer | FileNote


def real_seats(declarer: Direction) -> Seats:
    south, west, north, east = (SEAT_NAMES[seat_after(declarer, steps)] for steps in range(4))
    return Seats(north, south, west, east)


def hand_text(hand: FullHand) -> str:
    """`AK2.Q54.T98.7632`."""
    return ".".join("".join(map(letter, suit)) for suit in hand)
