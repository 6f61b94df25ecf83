"""The rules of Femkort: follow suit, head the trick if you can, and win the last one."""

from typing import Final, NamedTuple

from tutor.endgames.cards import BothHands, OpenHand, PackCard, Player, following, seated, without

WEST: Final = 0
EAST: Final = 1
SEATS: Final = ("West", "East")


class FemkortDeal(NamedTuple):
    """When the cards are gone, `leader` is the player who took the last trick."""

    hands: BothHands
    leader: Player = WEST
    led: PackCard | None = None

    @property
    def mover(self) -> Player:
        return self.leader if self.led is None else 1 - self.leader

    @property
    def over(self) -> bool:
        return not self.hands[WEST]

    @property
    def legal(self) -> OpenHand:
        held = self.hands[self.mover]
        return held if self.led is None else following(held, self.led) or held

    def taker(self, reply: PackCard) -> Player:
        """Who takes the trick if `reply` completes it."""
        assert self.led is not None
        heads = reply.suit == self.led.suit and reply.rank > self.led.rank
        return self.mover if heads else self.leader

    def play(self, card: PackCard) -> "FemkortDeal":
        if self.led is None:
            return FemkortDeal(self.hands, self.leader, card)
        left = without(self.hands[self.leader], self.led), without(self.hands[self.mover], card)
        return FemkortDeal(seated(self.leader, *left), self.taker(card))

    def layouts(self, card: PackCard) -> tuple["FemkortDeal", ...]:
        return (self.play(card),)

    def payoff(self, seat: Player) -> int:
        return 1 if self.leader == seat else -1
