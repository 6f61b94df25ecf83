"""The rules of Femkort: follow suit, head the trick if you can, and win the last one."""

from typing import Final, NamedTuple

from tutor.endgames.cards import Card, Hand, Seat, following, seated, without

WEST: Final = 0
EAST: Final = 1
SEATS: Final = ("West", "East")


class Position(NamedTuple):
    """When the cards are gone, `leader` is the player who took the last trick."""

    hands: tuple[Hand, Hand]
    leader: Seat = WEST
    led: Card | None = None

    @property
    def mover(self) -> Seat:
        return self.leader if self.led is None else 1 - self.leader

    @property
    def over(self) -> bool:
        return not self.hands[WEST]

    @property
    def legal(self) -> Hand:
        held = self.hands[self.mover]
        return held if self.led is None else following(held, self.led) or held

    def taker(self, reply: Card) -> Seat:
        """Who takes the trick if `reply` completes it."""
        assert self.led is not None
        heads = reply.suit == self.led.suit and reply.rank > self.led.rank
        return self.mover if heads else self.leader

    def play(self, card: Card) -> "Position":
        if self.led is None:
            return Position(self.hands, self.leader, card)
        left = without(self.hands[self.leader], self.led), without(self.hands[self.mover], card)
        return Position(seated(self.leader, *left), self.taker(card))
