"""The words for a trick that is under way, where declarer has no lead to choose."""

from tactics.cards import NO_CARD, RUFF, Card
from tactics.position import Position
from tactics.seven import has_cover
from tutor.explain.approach import is_small
from tutor.explain.vocabulary import Vocabulary, the
from tutor.model.conventions import LOWEST_FINESSE, is_put_up, third_hand
from tutor.model.rules import UNSAID, Plan


def is_one_card(position: Position) -> bool:
    """Whether the defender before declarer's last card has played, so that no case can arise."""
    return bool(position.under_way and position.under_way.second is not None)


def rest_of_trick(plan: Plan, position: Position, words: Vocabulary) -> str:
    """What declarer's hands still have to play to it."""
    assert position.under_way
    hand, lead, second, third, _ = position.under_way
    if third is not None:
        return f"see what {words.defender(1 - hand)} plays"
    if second is not None:
        return _last_card(position, third_hand(position, plan, second), words)
    step = plan.step
    if step.third == UNSAID and lead is not None:
        return f"see what {words.defender(hand)} plays"
    own, planned = step.cards(position) or (NO_CARD, NO_CARD)
    if lead is None:
        return _second_hand(plan, position, words)
    if step.ducks or step.third > step.lead:
        named = _last_card(position, planned, words)
        if step.ducks or named != _low(position, words):
            return named
    if position.under_way.defender_led:
        return _winning(plan, position) or _last_card(position, planned, words)
    if planned > own:  # "play low" would forbid him to cover
        return words.beating(hand)
    if own >= LOWEST_FINESSE and position.missing and own > position.missing[-1]:
        return (
            f"let {the(own)} run" if has_cover(position, 1 - hand, own) else _low(position, words)
        )
    return words.beating(hand)


def _second_hand(plan: Plan, position: Position, words: Vocabulary) -> str:
    hand, card = plan.step.led(position)
    may_win = card > max(LOWEST_FINESSE, position.facing(NO_CARD)) and not plan.step.ducks
    name, is_low = words.hand(hand), is_small(position, hand, card) and not may_win
    if card in (NO_CARD, RUFF):
        first = f"ruff in {name}" if card else f"discard from {name}"
    else:
        first = f"play {'low' if is_low else the(card)} from {name}"
    if plan.step.ducks:
        return "play low from both hands" if is_low and card else f"{first} and duck"
    if plan.step.third > NO_CARD:
        return f"{first} and {_last_card(position, plan.step.third, words)}"
    goes_unsaid = plan.step.third == UNSAID or is_put_up(position, card)
    wins = "" if goes_unsaid else _winning(plan, position)
    return f"{first} and {wins}" if wins else first


def _winning(plan: Plan, position: Position) -> str:
    """Fourth hand's part by the convention; empty if he never has a card to win with."""
    hand, own = plan.step.led(position)
    faced = {position.facing(card) for card in (*position.missing, NO_CARD)}
    cards = {position.cheapest_over(1 - hand, card) if card > own else NO_CARD for card in faced}
    best = max(position.playable(1 - hand))
    if position.missing and best < position.missing[-1]:
        return ""  # unless third hand shows out, and then the convention will do
    if len(cards) > 1:
        return "win as cheaply as you can"
    (card,) = cards
    return "" if card == NO_CARD else "ruff" if card == RUFF else f"win with {the(card)}"


def _last_card(position: Position, card: Card, words: Vocabulary) -> str:
    assert position.under_way
    hand, lead, second, *_ = position.under_way
    if card in (NO_CARD, RUFF):
        return "ruff" if card else "discard"
    wins = card > max(lead or NO_CARD, position.facing(second or NO_CARD))
    if wins and position.under_way.defender_led:
        return f"win with {the(card)}"
    if wins and card >= LOWEST_FINESSE and has_cover(position, 1 - hand, card):
        return f"finesse {the(card)}"
    if card == position.lowest(1 - hand) and not (wins and card >= LOWEST_FINESSE):
        return _low(position, words)
    return f"play {the(card)}"


def _low(position: Position, words: Vocabulary) -> str:
    assert position.under_way
    last = 1 - position.under_way.hand
    return f"play low from {words.hand(last)}" if position.hands[last] else "discard"
