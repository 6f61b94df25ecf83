"""Wästlund's trace, his theorem that it names the winner, and his six rules of play."""

from collections import defaultdict
from typing import Final

from tutor.endgames.cards import BothHands, OpenHand, PackCard, Player, without
from tutor.endgames.femkort.rules import EAST, WEST, FemkortDeal

BY_THE_TRACE: Final = 0  # in place of a rule's number, where the rules would throw a win away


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


def advice(position: FemkortDeal) -> tuple[int, OpenHand]:
    """The rule that governs a position, and every card it allows."""
    seat, led = position.mover, position.led
    if led is None:
        paired = pairs(position.hands)
        if losers := tuple(pair[seat] for pair in paired if pair[seat].rank < pair[1 - seat].rank):
            return 1, losers
        if lowest := {pair[seat].suit: pair[seat] for pair in paired}:
            return 2, tuple(lowest.values())
        return 5, position.legal
    legal, spare = position.legal, excess(position.hands)
    if legal[0].suit != led.suit:
        return 6, tuple(card for card in legal if card in spare)
    # The rules look past excess cards, but playing one below the lowest paired card leaves the
    # same pairs, and it is what a player would do.
    partnered = sum(card not in spare for card in legal)
    return 3 if position.taker(legal[0]) == seat else 4, legal[partnered - 1 :]


def choose(position: FemkortDeal) -> tuple[PackCard, int]:
    """The card to play, and the rule it follows."""
    rule, cards = advice(position)
    card = min(cards, key=lambda card: card.rank)
    # The rules keep a win, but rule 6 can miss one that the lead has only just given away.
    if rule == 6 and winner(position) == position.mover != winner(position.play(card)):
        return toughest_reply(position), BY_THE_TRACE
    return card, rule
