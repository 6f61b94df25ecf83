"""Wästlund's six rules of play."""

from typing import Final, NamedTuple

from tutor.endgames.cards import OpenHand, PackCard
from tutor.endgames.femkort.rules import FemkortDeal
from tutor.endgames.femkort.trace import excess, pairs, toughest_reply, winner

BY_THE_TRACE: Final = 0  # in place of a rule's number, where the rules would throw a win away


class RuleAdvice(NamedTuple):
    """The rule that governs a position, and every card it allows."""

    rule: int
    cards: OpenHand


def advice(position: FemkortDeal) -> RuleAdvice:
    seat, led = position.mover, position.led
    if led is None:
        paired = pairs(position.hands)
        if losers := tuple(pair[seat] for pair in paired if pair[seat].rank < pair[1 - seat].rank):
            return RuleAdvice(1, losers)
        if lowest := {pair[seat].suit: pair[seat] for pair in paired}:
            return RuleAdvice(2, tuple(lowest.values()))
        return RuleAdvice(5, position.legal)
    legal, spare = position.legal, excess(position.hands)
    if legal[0].suit != led.suit:
        return RuleAdvice(6, tuple(card for card in legal if card in spare))
    # The rules look past excess cards, but playing one below the lowest paired card leaves the
    # same pairs, and it is what a player would do.
    partnered = sum(card not in spare for card in legal)
    return RuleAdvice(3 if position.taker(legal[0]) == seat else 4, legal[partnered - 1 :])


def choose(position: FemkortDeal) -> tuple[PackCard, int]:
    """The card to play, and the rule it follows."""
    rule, cards = advice(position)
    card = min(cards, key=lambda card: card.rank)
    # The rules keep a win, but rule 6 can miss one that the lead has only just given away.
    if rule == 6 and winner(position) == position.mover != winner(position.play(card)):
        return toughest_reply(position), BY_THE_TRACE
    return card, rule
