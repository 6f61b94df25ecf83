"""Real cards for the defenders. The engine knows only the run that each card came from."""

from collections.abc import Sequence
from typing import Final

from tactics.cards import EAST, NO_CARD, RUFF, TEN, Card, Cards
from tutor.explain.vocabulary import pips, spaced
from tutor.model.layouts import Layout, Layouts
from tutor.model.played import DEFENDERS, gone

DISCARD: Final = "–"
_OFF_SUIT: Final = {NO_CARD: DISCARD, RUFF: "ruff"}


def card_text(card: Card) -> str:
    return _OFF_SUIT.get(card) or pips(card)


def card_texts(cards: Cards) -> tuple[str, ...]:
    return tuple(map(pips, cards))


def spread(cards: Cards) -> str:
    """A holding in a sentence, kept on one line."""
    return spaced(cards, "none").replace(" ", "\N{NO-BREAK SPACE}")


def real_cards(
    runs: Sequence[Cards], history: Sequence[int], west: Cards | None = None
) -> list[tuple[int, Card]]:
    """Each defender's card in a history of `Trick` fields, with the defender who played it.

    `west` is his holding, if it is known.
    """
    left = {run[0]: list(run) for run in runs}
    played = []
    for start in range(0, len(history), 5):
        hand, *cards = history[start : start + 5]
        for defender, run in zip((hand, 1 - hand), cards[1::2], strict=False):
            if run not in left:  # a discard, or a card that was on the table already
                played.append((defender, run))
                continue
            # Small cards go from the bottom. Of equal honours, the two defenders choose unalike.
            from_top = defender == EAST and left[run][-1] >= TEN
            his = [c for c in left[run] if west is None or (c in west) != (defender == EAST)]
            left[run].remove(card := his[0 if from_top else -1])
            played.append((defender, card))
    return played


def real_hands(
    layouts: Layouts, history: Sequence[int], layout: Layout, west: Cards | None = None
) -> list[Cards]:
    """East's cards and West's as dealt on this layout, agreeing with what each has played."""
    if west is not None:
        return [tuple(card for card in layouts.holding.missing if card not in west), west]
    runs, earlier = layouts.runs, layouts.conditions.played
    owners = {card: side for side, seat in enumerate(DEFENDERS) for card in gone(earlier, seat)}
    owners |= {card: side for side, card in real_cards(runs, history) if card not in _OFF_SUIT}
    for run in runs:
        owed = layout.east.count(run[0]) - sum(owners.get(card) == EAST for card in run)
        for place, card in enumerate([card for card in run if card not in owners]):
            owners[card] = EAST if place < owed else 1 - EAST
    cards = sorted(owners, reverse=True)
    return [tuple(card for card in cards if owners[card] == defender) for defender in (0, 1)]
