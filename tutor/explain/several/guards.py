"""How declarer meets the defenders' leads, in English."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Final

from tactics.cards import RUFF, TEN, Card
from tactics.position import EITHER, Position
from tactics.seven import has_cover
from tutor.explain.several.names import SuitNames
from tutor.explain.several.turns import Turns
from tutor.explain.vocabulary import Vocabulary, ordinal, the
from tutor.model.rules import LOW
from tutor.model.several.script import Guard
from tutor.model.text.prose import listed

_LETTING: Final = ", letting a low lead run to fourth hand"


def guard_sentences(turns: Turns, names: SuitNames) -> Iterator[str]:
    """Only of the cards that he may still hold by then. Suits that are met alike go together."""
    start, alike = names.layouts.start, dict[str, list[str]]()
    for at in names.layouts.rules.open_suits:
        leads = [start] if turns.met is None else (e for e in turns.met if e.under_way == at)
        met = [each.suits[at].hands for each in leads]
        north, south = ({card for hands in met for card in hands[hand]} for hand in EITHER)
        hands = (*sorted(north, reverse=True),), (*sorted(south, reverse=True),)
        if said := _meeting(turns.guards[at], start.suits[at]._replace(hands=hands), names.of[at]):
            alike.setdefault(said, []).append(names.plural(at))
    led = turns.guarded(start)
    for said, suits in alike.items():
        opening = "Now and whenever" if led is not None and names.plural(led) in suits else "If"
        yield f"{opening} they lead {listed(suits, 'or')}, {said}."


def _useful(position: Position) -> list[list[Card]]:
    """Each hand's cards that are likely to beat one of theirs."""
    lowest = max(min(position.missing, default=RUFF), min(TEN - 2, position.top_missing))
    return [[card for card in position.playable(hand) if card > lowest] for hand in EITHER]


def _meeting(guard: Guard, position: Position, words: Vocabulary) -> str:
    """Only what a player would not do unbidden, or else the one thing that he would."""
    useful, usual = _useful(position), "win as cheaply as you can"
    if not (cards := sorted(chain(*useful), reverse=True)):
        return usual * bool(position.under_way)
    seconds = [
        (f"play low from {words.hand(1 - side)}" if card == LOW else f"put up {the(card)}")
        + f" when {words.defender(side)} leads{' low' * (card != LOW)}"
        for side, card in enumerate(guard.seconds)
        if card
    ]
    holder = int(not useful[0])
    is_a_tenace = not all(useful) and has_cover(position, holder, cards[-1])
    finessing = f"{usual}, finessing {the(cards[-1])} when {words.defender(1 - holder)} leads low"
    if guard.held_up:
        last = _holding_up(guard, position, cards)
        if is_a_tenace and guard == Guard((1,), keeps_top=True):
            last = (
                f"duck the first round unless {the(cards[-1])} will win it; after that {finessing}"
            )
    elif seconds:
        last = f"otherwise {usual}" + _LETTING * all(useful)
    elif all(map(position.is_master, cards)):
        last = "win at once"
    elif all(useful):
        last = usual + _LETTING
    else:
        last = finessing if is_a_tenace else usual
    return ", ".join([*seconds, "and " * bool(seconds) + last])


def _holding_up(guard: Guard, position: Position, cards: Sequence[Card]) -> str:
    rounds, masters = guard.held_up, [*filter(position.is_master, cards)]
    ducked = f"the {listed([ordinal(each) for each in rounds])} round{'s' * (len(rounds) > 1)}"
    if not guard.keeps_top and cards[1:]:
        return f"duck {ducked}"
    when = f"until the {ordinal(rounds[-1] + 1)} round" if rounds[0] == 1 else f"on {ducked}"
    lower = [card for card in cards if card not in (*masters, *guard.seconds)]
    cheaply = f", but win with {the(lower, 'or')} if you can" if lower else ""
    return f"hold up {the(masters)} {when}{cheaply}"
