"""A whole hand, as it was asked. docs/plan.md has the model."""

from collections.abc import Container, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Final, NamedTuple

from tactics.cards import JACK, KING, SUIT, Card, Cards, Defender, Hand, letter
from tutor.model.question import Seats
from tutor.model.several.question import SUITS

# Who is to play: a `Hand` of declarer's, or `DEFENDING` plus a `Defender`.
Chair = int
DEFENDING: Final = 2
OPENING_LEADER: Final = 3
NEXT: Final = (2, 3, 1, 0)  # clockwise: dummy, East, declarer, West
FullHand = tuple[Cards, ...]  # spades, hearts, diamonds, clubs
Span = tuple[int, int]  # the least and the most


def first_hand(leader: Chair) -> Hand:
    """The first of declarer's hands to play to a trick."""
    return leader if leader < DEFENDING else NEXT[leader]


class DealtCard(NamedTuple):
    suit: int  # its place in SUITS
    rank: Card

    def __str__(self) -> str:
        return SUITS[self.suit] + letter(self.rank)


class WholeTrick(NamedTuple):
    leader: Chair
    cards: tuple[DealtCard, ...] = ()

    def plays(self) -> Iterator[tuple[Chair, DealtCard]]:
        player = self.leader
        for card in self.cards:
            yield player, card
            player = NEXT[player]

    def after(self, card: DealtCard) -> "WholeTrick":
        return WholeTrick(self.leader, (*self.cards, card))

    @property
    def to_play(self) -> Chair:
        player = self.leader
        for _ in self.cards:
            player = NEXT[player]
        return player

    @property
    def winner(self) -> Chair:
        """So far."""
        led = self.cards[0].suit
        return max((card.rank, player) for player, card in self.plays() if card.suit == led)[1]


class Shown(NamedTuple):
    """What the bidding told of one defender's thirteen cards."""

    cards: frozenset[DealtCard] = frozenset()
    lengths: tuple[Span, ...] = ((0, 13),) * 4
    points: Span = (0, 40)


@dataclass(frozen=True)
class WholeHand:
    """North is dummy and West leads; `seats` has their real names."""

    hands: tuple[FullHand, FullHand]  # as dealt
    level: int
    played: tuple[DealtCard, ...]  # from the opening lead on
    strain: str = "NT"
    shown: tuple[Shown, Shown] = (Shown(), Shown())  # by `Defender`
    distrust: bool = False  # an honour that is led shows nothing
    seats: Seats = Seats()

    @property
    def target(self) -> int:
        return self.level + 6

    def after(self, *cards: DealtCard) -> "WholeHand":
        return replace(self, played=self.played + cards)

    @cached_property
    def tricks(self) -> tuple[WholeTrick, ...]:
        """The last is under way, and may have no card yet."""
        tricks: list[WholeTrick] = []
        for start in range(0, len(self.played) + 1, 4):
            leader = tricks[-1].winner if tricks else OPENING_LEADER
            tricks.append(WholeTrick(leader, self.played[start : start + 4]))
        return tuple(tricks)

    @property
    def won(self) -> int:
        return sum(trick.leader < DEFENDING for trick in self.tricks[1:])

    @property
    def lost(self) -> int:
        return len(self.tricks) - 1 - self.won

    @property
    def spare(self) -> int:
        """How many more tricks may be lost."""
        return 13 - self.target - self.lost

    @cached_property
    def left(self) -> tuple[FullHand, ...]:
        """Declarer's two hands, as they were when this trick began."""
        gone = set(self.played[: len(self.played) // 4 * 4])
        return tuple(
            tuple(
                tuple(rank for rank in ranks if (suit, rank) not in gone)
                for suit, ranks in enumerate(hand)
            )
            for hand in self.hands
        )

    def missing(self, suit: int) -> Cards:
        """As dealt."""
        ours = self.hands[0][suit] + self.hands[1][suit]
        return tuple(rank for rank in SUIT if rank not in ours)

    def fits_lead(self, suit: int, honours: Container[Card], length: int) -> bool:
        """For West's holding. A king, queen or jack is the top of a sequence or of a short suit."""
        led, rank = self.played[0]
        if self.distrust or led != suit or not JACK <= rank <= KING:
            return True
        is_sequence = rank - 1 in honours or rank - 1 not in self.missing(suit)
        return rank == KING if rank + 1 in honours else is_sequence or length <= 2

    def legal(self, hand: Hand) -> list[DealtCard]:
        """For a hand of declarer's that has yet to play to this trick; lowest first in a suit."""
        held = [
            DealtCard(s, rank) for s, ranks in enumerate(self.left[hand]) for rank in ranks[::-1]
        ]
        led = [card.suit for card in self.tricks[-1].cards[:1]]
        return [card for card in held if card.suit in led] or held

    def is_void(self, defender: Defender, suit: int) -> bool:
        """Whether he has shown out."""
        return any(
            player == DEFENDING + defender and card.suit != suit == trick.cards[0].suit
            for trick in self.tricks
            for player, card in trick.plays()
        )
