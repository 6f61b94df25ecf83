"""Wästlund's trace, and his theorem that it names the winner."""

from collections import defaultdict

from tutor.endgames.cards import BothHands, OpenHand, PackCard, Player, without
from tutor.endgames.femkort.rules import EAST, WEST, FemkortDeal


def suits(hands: BothHands) -> dict[str, BothHands]:
    held: defaultdict[str, tuple[list[PackCard], list[PackCard]]] = defaultdict(lambda: ([], []))
    for seat in (WEST, EAST):
        for card in hands[seat]:
            held[card.suit][seat].append(card)
    return {name: (tuple(west), tuple(east)) for name, (west, east) in held.items()}


def pairs(hands: BothHands) -> list[tuple[PackCard, PackCard]]:
    """West's card and East's, paired off from the top of each suit."""
    return [pair for suit in suits(hands).values() for pair in zip(*suit, strict=False)]


def excess(hands: BothHands) -> set[PackCard]:
    """The cards that have no partner."""
    return {*hands[WEST], *hands[EAST]}.difference(*pairs(hands))


def trace(hands: BothHands) -> int:
    """The pairs West wins, less the pairs East wins."""
    return sum([1 if west.rank > east.rank else -1 for west, east in pairs(hands)])


def favoured(total: int, leader: Player) -> Player:
    """The theorem: the sign of the trace names the winner, and at zero the leader wins."""
    return leader if total == 0 else WEST if total > 0 else EAST


def toughest_reply(position: FemkortDeal) -> PackCard:
    """The reply that leaves the follower the best trace.

    Every legal reply gives the trick to the same player, and keeping a higher card never loses
    a pair, so only the lowest legal card of each suit need be tried.
    """
    seat, held = position.mover, suits(position.hands)

    def gain(card: PackCard) -> tuple[int, int]:
        his, other = held[card.suit][seat], held[card.suit][1 - seat]
        return trace((without(his, card), other)) - trace((his, other)), -card.rank

    return max({card.suit: card for card in position.legal}.values(), key=gain)


def winner(position: FemkortDeal) -> Player:
    """Who takes the last trick with best play."""
    if position.led is not None:
        position = position.play(toughest_reply(position))
    return favoured(trace(position.hands), position.leader)


def winning_cards(position: FemkortDeal) -> OpenHand:
    return tuple(card for card in position.legal if winner(position.play(card)) == position.mover)
