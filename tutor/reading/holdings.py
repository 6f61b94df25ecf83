"""The cards of one suit as players write them: `AT32`, `♠A 10 3 2`, `AQxx`, `ARDV`."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Final

from tactics.cards import ACE, JACK, KING, QUEEN, SUIT, TEN, Card, Cards, Holding
from tutor.model.errors import InputError
from tutor.model.text.mentions import Mention, Mentioning, joined
from tutor.model.text.messages import quoted
from tutor.model.text.prose import listed
from tutor.reading.values import is_blank, read_one_of, refusal, tidy

# The ace, king, queen and jack. Never guessed: V is a French jack and a Dutch queen.
HONOUR_LETTERS: Final = {
    "en": ("A", "K", "Q", "J"),
    "fr": ("A", "R", "D", "V"),
    "de": ("A", "K", "D", "B"),
    "nl": ("A", "H", "V", "B"),
    "pl": ("A", "K", "D", "W"),
    "sv": ("E", "K", "D", "Kn"),
}
_SPOTS: Final = {str(card): card for card in range(2, TEN + 1)} | {"T": TEN}
_RANKS: Final = {
    language: _SPOTS | dict(zip(map(str.upper, honours), (ACE, KING, QUEEN, JACK), strict=True))
    for language, honours in HONOUR_LETTERS.items()
}
_HONOUR_NAMES: Final = {ACE: "ace", KING: "king", QUEEN: "queen", JACK: "jack", TEN: "ten"}
_SUITS: Final = dict(zip("♠♥♦♣♤♡♢♧", "♠♥♦♣♠♥♦♣", strict=True))
BETWEEN_HANDS: Final = re.compile(r"[/|]|\b(?:opposite|opp\b\.?|facing)", re.IGNORECASE)
_SMALL: Final = frozenset("X×")


@dataclass(frozen=True)
class TypedHand:
    """One hand as written: its named cards, its x's, and any suit symbols."""

    named: Cards
    small: int
    suits: frozenset[str]


def read_letters(value: object) -> str:
    """The language of the honour letters, which is English unless one is named."""
    return "en" if is_blank(value) else read_one_of("letters", value, HONOUR_LETTERS)


def read_holding(
    north: object,
    south: object = None,
    letters: str = "en",
    located: Cards = (),
    shown: tuple[Cards, Cards] = ((), ()),
) -> Holding:
    """Both hands, given apart or together in `north`.

    The x's are the lowest cards that are neither named nor `located`. They are given out from the
    highest down in reading order, so that `AQxx` opposite `xxx` is AQ65 opposite 432. A small card
    that a hand has `shown` in the play is one of its x's.
    """
    if is_blank(south):
        north, south = _both_hands(north)
    top, bottom = read_typed_hand("North", north, letters), read_typed_hand("South", south, letters)
    if len(suits := top.suits | bottom.suits) > 1:
        raise InputError(f"the hands mix {listed(sorted(suits))}; give the cards of one suit")
    count = len(top.named + bottom.named) + top.small + bottom.small
    if count > len(SUIT):
        raise InputError(f"North and South hold {count} cards, but a suit has only 13")
    if not count:
        raise InputError("North and South are both void; give at least one card")
    if shared := [card for card in top.named if card in bottom.named]:
        raise InputError(f"{card_name(shared[0])} is in both hands; give it to North or to South")
    if not (holding := with_small_cards(top, bottom, located, shown)):
        raise InputError(
            f"North and South hold {count} cards and {len(located)} more are located with the"
            " defenders, but a suit has only 13"
        )
    return holding


def with_small_cards(
    top: TypedHand, bottom: TypedHand, located: Cards, shown: tuple[Cards, Cards]
) -> Holding | None:
    """With a card for each x, as `read_holding` says, if there are enough."""
    top = _showing(top, shown[0], bottom.named + located)
    bottom = _showing(bottom, shown[1], top.named + located)
    unnamed = [card for card in SUIT if card not in top.named + bottom.named + located]
    spare = len(unnamed) - top.small - bottom.small
    if spare < 0:
        return None
    small = unnamed[spare:]
    return Holding(
        _ranked([*top.named, *small[: top.small]]), _ranked([*bottom.named, *small[top.small :]])
    )


def read_typed_hands(north: object, south: object = None) -> tuple[TypedHand, ...]:
    """Both hands or only one, to search for: the x's stay x's."""
    if is_blank(south):
        if not BETWEEN_HANDS.search(tidy(north)):
            return (read_typed_hand("the holding", north, "en"),)
        north, south = _both_hands(north)
    read_holding(north, south)  # it refuses what no deal could hold
    return read_typed_hand("North", north, "en"), read_typed_hand("South", south, "en")


def _showing(hand: TypedHand, shown: Cards, elsewhere: Cards) -> TypedHand:
    new = [card for card in dict.fromkeys(shown) if card not in hand.named + elsewhere]
    small = [card for card in new if card < TEN][: hand.small]
    return TypedHand(_ranked([*hand.named, *small]), hand.small - len(small), hand.suits)


def read_cards(value: object, letters: str = "en", name: str = "cards") -> Cards:
    """Particular cards, highest first. `name` says in a message whose they are."""
    written = _written(name, value, letters)
    if written.small:
        raise refusal(name, value, "x is no particular card; name each card")
    return _distinct(name, value, written.named)


def read_card(value: object, letters: str = "en", name: str = "card") -> Card:
    found = read_cards(value, letters, name)
    if len(found) != 1:
        raise refusal(name, value, "name exactly one card")
    return found[0]


def card_named(word: str, letters: str = "en") -> Card | None:
    """The card that one word such as `Q`, `10` or `Kn` stands for, if any."""
    return _RANKS[letters].get(word.upper())


def card_name(card: Card) -> str:
    """`the king`, `the 7`: a name that is the same whatever letters were typed."""
    return f"the {_HONOUR_NAMES.get(card, card)}"


def _both_hands(value: object) -> tuple[str, str]:
    if is_blank(value):
        raise InputError("no cards were given; name North's and South's, as in AT32 954")
    parts = [part.strip() for part in BETWEEN_HANDS.split(tidy(value))]
    if len(parts) == 1:
        raise InputError(f"only one hand was given, {quoted(value)}; add South's, or - for a void")
    if len(parts) > 2:
        raise refusal("holding", value, "give just two hands, as in AT32/954")
    return parts[0], parts[1]


def read_typed_hand(seat: str, value: object, letters: str) -> TypedHand:
    if is_blank(value):
        raise InputError(f"{seat}'s hand is missing; give its cards, or - for a void")
    written = _written(seat, value, letters)
    if (count := len(written.named) + written.small) > len(SUIT):
        raise refusal(seat, value, f"that is {count} cards, but a suit has only 13")
    _distinct(seat, value, written.named)
    return written


def _written(name: str, value: object, letters: str) -> TypedHand:
    text = tidy(" ".join(map(str, value)) if isinstance(value, list | tuple) else value)
    suits = frozenset(_SUITS[char] for char in text if char in _SUITS)
    if len(suits) > 1:
        raise refusal(name, value, "give the cards of one suit")
    text = "".join(" " if char in _SUITS else char for char in text).strip()
    words = [] if text.lower() == "void" else _words(text, letters)
    if unknown := [word for word in words if not _is_card(word, letters)]:
        raise refusal(name, value, _why_not(unknown[0], text, letters))
    named = [card for word in words if (card := card_named(word, letters))]
    return TypedHand(_ranked(named), len(words) - len(named), suits)


def _words(text: str, letters: str) -> list[str]:
    longer = [rank for rank in _RANKS[letters] if len(rank) > 1]
    return re.findall("|".join([*longer, "[^ ,-]"]), text, re.IGNORECASE)


def _is_card(word: str, letters: str) -> bool:
    return word.upper() in _SMALL or card_named(word, letters) is not None


def _why_not(word: str, text: str, letters: str) -> str:
    if BETWEEN_HANDS.search(text):
        return "that is two hands where one belongs"
    if re.fullmatch(r"\d[.,]\d+E\+\d+", text):
        return "a spreadsheet has rounded these cards as a number; put spaces between them"
    if word == ".":
        return "give the cards of one suit, without dots"
    fitting = [
        code for code in HONOUR_LETTERS if all(_is_card(w, code) for w in _words(text, code))
    ]
    cause = f"{quoted(word)} is not a card"
    usual = f"use {' '.join(HONOUR_LETTERS[letters])}, T or 10, 9 to 2, and x"
    if "en" in fitting:
        return Mentioning(f"{cause} with ", Mention("letters", letters), f"; {usual}")
    if fitting:
        others = joined(" or ", (Mention("letters", code) for code in fitting))
        return Mentioning(f"{cause}; {usual}, or try ", others)
    return f"{cause}; {usual}"


def _distinct(name: str, value: object, named: Cards) -> Cards:
    for card, times in Counter(named).items():
        if times > 1:
            raise refusal(name, value, f"{card_name(card)} is repeated; name each card once")
    return named


def _ranked(held: Iterable[Card]) -> Cards:
    return tuple(sorted(held, reverse=True))
