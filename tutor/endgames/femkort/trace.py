"""Wästlund's trace, and his theorem that it names the winner."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from tutor.endgames.cards import OpenHand, PackCard, Player, hand, without
from tutor.endgames.femkort.rules import EAST, WEST, FemkortDeal


class PairedSuit(NamedTuple):
    """West's and East's cards in one suit, paired off from the top."""

    west: OpenHand
    east: OpenHand

    @property
    def pairs(self) -> tuple[tuple[PackCard, PackCard], ...]:
        return tuple(zip(self.west, self.east, strict=False))

    @property
    def excess(self) -> OpenHand:
        """The longer holding's cards that have no partner."""
        return self.west[len(self.east) :] + self.east[len(self.west) :]

    @property
    def trace(self) -> int:
        return sum([1 if west.rank > east.rank else -1 for west, east in self.pairs])

    def less(self, played: Iterable[PackCard]) -> "PairedSuit":
        west, east = self
        for card in played:
            if card in west:
                west = without(west, card)
            elif card in east:
                east = without(east, card)
        return PairedSuit(west, east)


def suits(hands: tuple[OpenHand, OpenHand]) -> dict[str, PairedSuit]:
    held: defaultdict[str, tuple[list[PackCard], list[PackCard]]] = defaultdict(lambda: ([], []))
    for seat in (WEST, EAST):
        for card in hands[seat]:
            held[card.suit][seat].append(card)
    return {name: PairedSuit(tuple(west), tuple(east)) for name, (west, east) in held.items()}


def suits_in_order(hands: tuple[OpenHand, OpenHand]) -> list[PairedSuit]:
    found = suits(hands)
    return [found[name] for name in dict.fromkeys(c.suit for c in hand(hands[0] + hands[1]))]


def trace(hands: tuple[OpenHand, OpenHand]) -> int:
    """The pairs West wins, less the pairs East wins."""
    return sum(suit.trace for suit in suits(hands).values())


def favoured(total: int, leader: Player) -> Player:
    """The theorem: the sign of the trace names the winner, and at zero the leader wins."""
    return leader if total == 0 else WEST if total > 0 else EAST


def traces_left(position: FemkortDeal, replies: Iterable[PackCard]) -> dict[PackCard, int]:
    """The trace once each reply has completed the trick. Only the suits played can change."""
    led, before = position.led, suits(position.hands)
    assert led is not None
    total = sum(suit.trace for suit in before.values())
    left = {}
    for reply in replies:
        touched = [before[name] for name in {led.suit, reply.suit}]
        left[reply] = total + sum(suit.less((led, reply)).trace - suit.trace for suit in touched)
    return left


def toughest_reply(position: FemkortDeal) -> PackCard:
    """The reply that leaves the follower the best trace.

    Every legal reply gives the trick to the same player, and keeping a higher card never loses
    a pair, so only the lowest legal card of each suit need be tried.
    """
    lowest = {card.suit: card for card in position.legal}
    left = traces_left(position, lowest.values())
    sign = 1 if position.mover == WEST else -1
    return max(left, key=lambda card: (sign * left[card], -card.rank))


def winner(position: FemkortDeal) -> Player:
    """Who takes the last trick with best play."""
    if position.led is not None:
        position = position.play(toughest_reply(position))
    return favoured(trace(position.hands), position.leader)


def winning_cards(position: FemkortDeal) -> OpenHand:
    return tuple(card for card in position.legal if winner(position.play(card)) == position.mover)
