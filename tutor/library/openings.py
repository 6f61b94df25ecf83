"""First plays in cards alone: `N 2-9` is the two from North, and the nine if East plays low.

On a trick that is under way it is declarer's next card alone: `N T`.
"""

import re
from collections.abc import Iterable
from typing import Final

from tactics.cards import NO_CARD, RUFF, Card, Hand, letter
from tactics.position import UNLIMITED, Position
from tutor.coach import Turn, Verdict
from tutor.model.rules import Step
from tutor.model.text.messages import quoted
from tutor.reading.holdings import read_card
from tutor.reading.values import refusal, tidy

_NAMES: Final = ("North", "South")


def _standing_for(start: Position, hand: Hand, card: Card) -> Card:
    """One name for a hand's equals: its lowest card if that is one of them, or else the top."""
    # When entries are short it matters which hand wins, so partner's cards part equals too.
    parting = () if start.entries == UNLIMITED else start.hands[1 - hand]
    if card in (NO_CARD, RUFF):
        return card
    equals = [
        own
        for own in start.playable(hand)
        if start.are_equals(own, card)
        and not any(min(own, card) < other < max(own, card) for other in parting)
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
    match = re.fullmatch(r"([NS]) ?(\w{1,2}|-)(?: ?- ?(\w{1,2}))?", tidy(text).upper())
    if not match:
        advice = f"give the hand, its lead and third hand's card, as in {quoted('N 2-9')}"
        raise refusal("first", text, advice)
    hand = "NS".index(match[1])
    if trick := start.under_way:
        if trick.third is not None:
            raise refusal("first", text, "both hands have played to the trick; leave first out")
        due = trick.hand if trick.lead is None else 1 - trick.hand
        if hand != due or match[3]:
            raise refusal("first", text, f"a trick is under way; give {_NAMES[due]}'s card alone")
    cards = [_card(start, hand, match[2], letters)]
    if not trick:
        cards += [_card(start, 1 - hand, match[3], letters) if match[3] else start.lowest(1 - hand)]
    for seat, card in zip((hand, 1 - hand), cards, strict=False):
        if card not in start.playable(seat):
            raise refusal("first", text, _why_not(seat, card))
    return Step(hand, cards[0], NO_CARD if trick else cards[1])


def next_cards(turn: Turn) -> list[Verdict]:
    """Declarer's choices on a trick that is under way, once any defender before him plays low."""
    while turn.play.trick and not turn.play.is_declarers:
        cards = turn.play.legal(seat := turn.play.seats)
        turn = turn.after(seat, min(cards, key=lambda card: (card in (NO_CARD, RUFF), card)))
    return turn.verdicts if turn.play.trick else []


def _card(start: Position, hand: Hand, name: str, letters: str) -> Card:
    """R is the French king, but a hand with no card can only mean a ruff by it."""
    if name == letter(RUFF) and (letters != "fr" or not start.hands[hand]):
        return RUFF
    return NO_CARD if name == letter(NO_CARD) else read_card(name, letters, "first")


def _why_not(hand: Hand, card: Card) -> str:
    if card in (NO_CARD, RUFF):
        deed = "ruff" if card == RUFF else "discard"
        return f"{_NAMES[hand]} cannot {deed} here; name a card he holds"
    return f"{_NAMES[hand]} has no {letter(card)}; name a card he holds"
