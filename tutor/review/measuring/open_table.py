"""A deal in mid-play, with all four hands in view."""

from collections.abc import Iterable
from functools import cache
from typing import Final, NamedTuple

from tactics.cards import SUIT, Cards
from tutor.reading.deals import (
    SEATS,
    SUIT_NAMES,
    Direction,
    TableCard,
    TableTrick,
    seat_after,
    winner,
)
from tutor.review.turns import TableTurn

_PLACES: Final = {
    (seat, suit): len(SUIT_NAMES) * row + column
    for row, seat in enumerate(SEATS)
    for column, suit in enumerate(SUIT_NAMES)
}


@cache
def _ranks(bits: int) -> Cards:
    return tuple(rank for rank in SUIT if bits >> rank & 1)


class OpenTable(NamedTuple):
    """`seat` is to play to the `trick`. `holdings` go by seat and then suit, with a bit a rank."""

    holdings: tuple[int, ...]
    trumps: str | None
    declarer: Direction
    won: int
    seat: Direction
    trick: TableTrick

    @classmethod
    def at(cls, turn: TableTurn, unseen: Iterable[TableCard]) -> "OpenTable":
        """Before his card, if these are the defenders'."""
        holdings = [0] * len(_PLACES)
        for card in (*turn.in_hand, *unseen):
            holdings[_PLACES[card.seat, card.suit]] |= 1 << card.rank
        seat, trumps = turn.card.seat, turn.board.trumps
        return cls(tuple(holdings), trumps, turn.declarer, turn.won, seat, turn.trick)

    def held(self, seat: Direction, suit: str) -> Cards:
        return _ranks(self.holdings[_PLACES[seat, suit]])

    def is_ours(self, seat: Direction) -> bool:
        return (seat in "NS") == (self.declarer in "NS")

    @property
    def tricks_left(self) -> int:
        """With the one under way."""
        return (sum(map(int.bit_count, self.holdings)) + len(self.trick)) // len(SEATS)

    @property
    def legal(self) -> list[TableCard]:
        led = self.trick[0].suit if self.trick else ""
        suits = [led] if led and self.held(self.seat, led) else SUIT_NAMES
        return [TableCard(self.seat, s, rank) for s in suits for rank in self.held(self.seat, s)]

    def after(self, card: TableCard) -> "OpenTable":
        holdings, trumps, declarer, won, seat, trick = self
        place, trick = _PLACES[seat, card.suit], (*trick, card)
        holdings = (*holdings[:place], holdings[place] ^ 1 << card.rank, *holdings[place + 1 :])
        if len(trick) < len(SEATS):
            return OpenTable(holdings, trumps, declarer, won, seat_after(seat), trick)
        seat = winner(trick, trumps)
        return OpenTable(holdings, trumps, declarer, won + self.is_ours(seat), seat, ())
