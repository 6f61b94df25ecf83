"""A layout that rewards the plan, and defenders who look ahead on it."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import islice
from random import Random
from typing import Final

from tutor.checking.hand import WEST, Deal
from tutor.coach.hand.open_hands import OpenHands
from tutor.engine import FoundPlan, Strategist
from tutor.explain import PlanAnswer, makes
from tutor.model.hand.question import DEFENDING, DealtCard, Shown, WholeHand

_FORESIGHT: Final = 400  # positions, for each card that a defender thinks about
_TRIED: Final = 40  # layouts on which the tempting plan is played out


def testing_deal(answer: PlanAnswer, seed: str) -> Deal:
    """The plan makes on it, and if possible the tempting plan goes down and the lead is natural."""
    hand, planned = answer.hand, answer.planned
    assert planned
    deals = [deal for deal in answer.deals if makes(planned, deal)]
    Random(seed).shuffle(deals)
    for rival in answer.rivals:
        deals = [deal for deal in deals if not makes(rival.planned, deal)] or deals
    deals.sort(key=lambda deal: not _is_led_from_length(hand, deal))
    return next(_punishing(answer, deals), deals[0])


def _is_led_from_length(hand: WholeHand, deal: Deal) -> bool:
    suits = [card.suit for card in deal[WEST]]
    return suits.count(hand.played[0].suit) == max(map(suits.count, suits))


def _punishing(answer: PlanAnswer, deals: list[Deal]) -> Iterator[Deal]:
    for rival in answer.rivals:
        for deal in islice(deals, _TRIED):
            if _fails(rival.planned, OpenHands(answer.hand, deal)):
                yield deal


def _fails(planned: FoundPlan, table: OpenHands) -> bool:
    """Against everyday defence, and in a way that seeing the cards would not mend."""
    declarer = planned.declarer
    while not table.is_over:
        card = declarer.card() if table.to_play < DEFENDING else table.natural()[0]
        if card is None:
            return not _can_be_made(table)
        table, declarer = table.after(card), declarer.after(card)
    return not table.is_made


@lru_cache(maxsize=256)  # every request plays the hand again from the lead
def best_defence(table: OpenHands) -> DealtCard:
    """The most natural card after which no way is found to make the contract, if there is one."""
    cards = table.natural()
    beating = (card for card in cards if len(cards) == 1 or not _can_be_made(table.after(card)))
    return next(beating, cards[0])


def _can_be_made(table: OpenHands) -> bool:
    """By a declarer who sees the cards, as far as a short search can tell."""
    if table.is_over:
        return table.is_made
    east, west = (Shown(table.dealt(DEFENDING + defender)) for defender in (0, 1))
    return bool(
        Strategist(replace(table.hand, shown=(east, west), distrust=True)).best(_FORESIGHT).won
    )
