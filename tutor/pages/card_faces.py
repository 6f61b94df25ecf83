"""Cards as a page shows them."""

from typing import Final

from tactics.cards import NO_CARD, RUFF, Card, Cards
from tutor.explain import pips, spaced

DISCARD: Final = "–"
_OFF_SUIT: Final = {NO_CARD: DISCARD, RUFF: "ruff"}


def card_text(card: Card) -> str:
    return _OFF_SUIT.get(card) or pips(card)


def card_texts(cards: Cards) -> tuple[str, ...]:
    return tuple(map(pips, cards))


def spread(cards: Cards) -> str:
    """A holding in a sentence, kept on one line."""
    return spaced(cards, "none").replace(" ", "\N{NO-BREAK SPACE}")
