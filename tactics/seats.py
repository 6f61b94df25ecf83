"""The tactics on a trick that is under way. docs/tactics.md defines each in words.

A card either tries to win the trick, as cheaply as that try can be made, or is the lowest.
`varied` allows for what else may matter: which hand wins, or a card that fools a defender.
"""

from collections.abc import Iterator

from tactics.cards import NO_CARD, RUFF, Card, Hand
from tactics.plays import Play, Tactic, Variation
from tactics.position import Position
from tactics.seven import distinct, has_cover


def first_cards(position: Position, varied: bool) -> Iterator[Play]:
    """For the first of declarer's hands to play: second hand low or high, or the card he led."""
    assert position.under_way
    hand, lead, *_, led = position.under_way
    low, opposite = position.lowest(hand), position.lowest(1 - hand)
    if lead is not None:
        yield Play(_tactic(position, hand, lead), hand, lead, opposite)
        return
    yield Play(_tactic(position, hand, low), hand, low, opposite, Variation.SECOND_HAND_LOW)
    tries = distinct(position, hand) if position.hands[hand] else position.playable(hand)
    for card in position.cards_over(hand, low):
        if card in tries and card > (led or NO_CARD):
            high = Variation.RUFF_OUT if card == RUFF else Variation.SECOND_HAND_HIGH
            yield Play(_tactic(position, hand, card), hand, card, opposite, high)
        elif varied:
            yield Play(_tactic(position, hand, card), hand, card, opposite, Variation.UNBLOCK)


def last_cards(position: Position, play: Play, second: Card, varied: bool) -> Iterator[Play]:
    """For the other hand, in third seat or in fourth: the card that comes naturally first."""
    assert position.under_way
    hand, theirs = 1 - play.hand, position.facing(second)
    low, winners = position.lowest(hand), position.cards_over(hand, max(play.lead, theirs))
    is_last = position.under_way.defender_led
    if is_last:  # no card is to come, so the cheapest winner is as good as any
        tries = winners[:1] if theirs > play.lead else ()
    else:
        cheapest = distinct(position, hand) if position.hands[hand] else winners
        tries = tuple(card for card in winners if card in cheapest or card == low)
    for card in tries:
        reason = Variation.RUFF_OUT if card == RUFF else Variation.WIN_CHEAPLY if is_last else None
        tactic = Tactic.CASH if is_last else _tactic(position, hand, card, led=False)
        yield play._replace(tactic=tactic, third=card, variation=reason)
    if play.lead > theirs:
        yield play._replace(third=low)
    else:
        reason = Variation.HOLD_UP if tries and is_last else None
        yield play._replace(tactic=Tactic.DUCK, third=low, variation=reason)
    for card in position.cards_over(hand, low) if varied else ():
        overtakes = card > play.lead > theirs
        yield play._replace(
            third=card, variation=Variation.OVERTAKE if overtakes else Variation.UNBLOCK
        )


def _tactic(position: Position, hand: Hand, card: Card, led: bool = True) -> Tactic:
    """What it comes to, when this card of declarer's tries for the trick."""
    assert position.under_way
    if card <= position.facing(position.under_way.second or NO_CARD):
        return Tactic.DUCK
    if position.is_master(card):
        return Tactic.CASH
    if led and not position.under_way.defender_led:
        return Tactic.FINESSE_2 if has_cover(position, 1 - hand, card) else Tactic.SEQUENCE
    return Tactic.FINESSE_1 if has_cover(position, hand, card) else Tactic.FINESSE_3
