"""First plays in cards alone: `N 2-9` is the two from North, and the nine if East plays low."""

import re
from collections.abc import Iterable

from tactics.cards import NO_CARD, Card, Hand, letter
from tactics.position import UNLIMITED, Position
from tutor.model.messages import quoted
from tutor.model.rules import Step
from tutor.reading.holdings import read_card
from tutor.reading.values import refusal, tidy


def _standing_for(start: Position, hand: Hand, card: Card) -> Card:
    """One name for a hand's equals: its lowest card if that is one of them, or else the top."""
    # When entries are short it matters which hand wins, so partner's cards part equals too.
    parting = start.missing + (() if start.entries == UNLIMITED else start.hands[1 - hand])
    equals = [
        own
        for own in start.hands[hand]
        if not any(min(own, card) < other < max(own, card) for other in parting)
    ]
    if not equals:
        return NO_CARD
    return equals[-1] if equals[-1] == start.lowest(hand) else equals[0]


def written(start: Position, openings: Iterable[Step]) -> tuple[str, ...]:
    """The same texts in the same order, whichever equals were named."""
    named = {
        Step(hand, _standing_for(start, hand, lead), _standing_for(start, 1 - hand, third))
        for hand, lead, third in openings
    }
    return tuple(
        f"{'NS'[hand]} {letter(lead)}" + f"-{letter(third)}" * (third != NO_CARD)
        for hand, lead, third in sorted(named, key=lambda s: (s.hand, -s.lead, -s.third))
    )


def read_opening(start: Position, text: str, letters: str = "en") -> Step:
    """With no second card, third hand plays his lowest."""
    match = re.fullmatch(r"([NS]) ?(\w{1,2})(?: ?- ?(\w{1,2}))?", tidy(text).upper())
    if not match:
        advice = f"give the hand, its lead and third hand's card, as in {quoted('N 2-9')}"
        raise refusal("first", text, advice)
    hand = "NS".index(match[1])
    lead = read_card(match[2], letters, "first")
    third = read_card(match[3], letters, "first") if match[3] else start.lowest(1 - hand)
    for seat, card in ((hand, lead), (1 - hand, third)):
        if card != NO_CARD and card not in start.hands[seat]:
            holder = ("North", "South")[seat]
            raise refusal("first", text, f"{holder} has no {letter(card)}; name a card he holds")
    return Step(hand, lead, third)
