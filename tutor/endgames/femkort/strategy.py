"""Wästlund's six rules of play, and a game in which both sides follow them."""

from typing import Final, NamedTuple

from tutor.endgames.cards import OpenHand, PackCard
from tutor.endgames.femkort.rules import FemkortDeal
from tutor.endgames.femkort.trace import suits, toughest_reply, winner

BY_THE_TRACE: Final = 0  # in place of a rule's number, where the rules would throw a win away


class RuleAdvice(NamedTuple):
    """The rule that governs a position, and every card it allows."""

    rule: int
    cards: OpenHand


def advice(position: FemkortDeal) -> RuleAdvice:
    seat, led = position.mover, position.led
    held = suits(position.hands)
    excess = {card for suit in held.values() for card in suit.excess}
    if led is None:
        pairs = [pair for suit in held.values() for pair in suit.pairs]
        if losers := tuple(pair[seat] for pair in pairs if pair[seat].rank < pair[1 - seat].rank):
            return RuleAdvice(1, losers)
        if pairs:
            return RuleAdvice(
                2, tuple(suit.pairs[-1][seat] for suit in held.values() if suit.pairs)
            )
        return RuleAdvice(5, position.legal)
    legal = position.legal
    if legal[0].suit != led.suit:
        return RuleAdvice(6, tuple(card for card in legal if card in excess))
    # The rules look past excess cards, but playing one below the lowest paired card leaves the
    # same pairs, and it is what a player would do.
    paired = sum(card not in excess for card in legal)
    return RuleAdvice(3 if position.taker(legal[0]) == seat else 4, legal[paired - 1 :])


def choose(position: FemkortDeal) -> tuple[PackCard, int]:
    """The card to play, and the rule it follows."""
    rule, cards = advice(position)
    card = min(cards, key=lambda card: card.rank)
    # The rules keep a win, but rule 6 can miss one that the lead has only just given away.
    if rule == 6 and winner(position) == position.mover != winner(position.play(card)):
        return toughest_reply(position), BY_THE_TRACE
    return card, rule
