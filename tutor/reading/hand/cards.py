"""Cards of the whole pack as players write them: a hand, a lead, or a run of play."""

import re
from collections.abc import Iterator, Sequence
from typing import Final

from tutor.model.errors import InputError
from tutor.model.hand.question import DealtCard
from tutor.model.several.question import SUIT_NOUNS, SUITS
from tutor.model.text.messages import quoted
from tutor.reading.combinations import SUIT_SYMBOLS
from tutor.reading.holdings import BETWEEN_HANDS, HONOUR_LETTERS, card_name, card_named
from tutor.reading.values import items, refusal, tidy

EXAMPLE: Final = "A76.QJ94.62.Q753"

_SYMBOL: Final = f"[{''.join(SUIT_SYMBOLS)}]"
_WORD: Final = "|".join(f"{noun}s?" for noun in SUIT_NOUNS.values())
_LABEL: Final = re.compile(r"(?i)\b(?:north|south|dummy|declarer)\b ?:?|^N ?:|^S ?:(?=[^:]*\.)")
_BETWEEN_SUITS: Final = (r"\.", " ?[/|] ?", " ?[,;] ?", " ", "-")


def suit_of(mark: str) -> int:
    first = mark.lstrip("!")[0]
    return SUITS.index(SUIT_SYMBOLS.get(first, first.upper()))


def plural(suit: int) -> str:
    return f"{SUIT_NOUNS[SUITS[suit]]}s"


def full_name(card: DealtCard) -> str:
    return f"{card_name(card.rank)} of {plural(card.suit)}"


def in_letters(text: str, language: str) -> str:
    """Cards that are written in English, with another language's honours."""
    return text.translate(dict(zip(map(ord, "AKQJ"), HONOUR_LETTERS[language], strict=True)))


def typed_suits(seat: str, value: object, language: str) -> list[str]:
    """The text of each suit of one hand, spades first."""
    if len(items(value)) == len(SUITS):
        return [tidy(each) for each in items(value)]
    text = _LABEL.sub("", _text(value)).strip()
    if suits := _named_suits(text, language) or _suits_in_turn(text):
        return [each.strip(" .,;/|") for each in suits]
    advice = f"give four suits with dots between, spades first, as in {EXAMPLE}, or with symbols"
    raise refusal(seat, value, advice)


def both_hands(value: object, language: str) -> tuple[str, str]:
    """From one text: the second hand begins where a suit comes again, or after four of them."""
    text = _LABEL.sub("", _text(value)).strip()
    marks = [*_mark(language).finditer(text)]
    again = [mark for mark in marks[2:] if suit_of(mark[0]) <= suit_of(marks[0][0])]
    words = text.split()
    ways = (
        BETWEEN_HANDS.split(text),
        [text[: mark.start()] for mark in again[:1]] + [text[mark.start() :] for mark in again[:1]],
        [" ".join(words[: len(words) // 2]), " ".join(words[len(words) // 2 :])]
        * (len(words) == 2 * len(SUITS) or (len(words) == 2 and "." in text)),
    )
    for parts in ways:
        if len(parts) == 2:
            return parts[0].strip(), parts[1].strip()
    if _named_suits(text, language) or _suits_in_turn(text):
        raise InputError(f"only one hand was given, {quoted(text)}; add declarer's after dummy's")
    advice = f"give dummy's and then declarer's, each in quotes or with dots, as in {EXAMPLE}"
    raise refusal("hands", text, advice)


def _text(value: object) -> str:
    return tidy(" ".join(map(str, items(value))))


def _mark(language: str) -> re.Pattern[str]:
    """H and D are honours in some languages, where a suit's letter needs a colon."""
    letter = f"[{SUITS}]" + ("" if language == "en" else "(?= ?:)")
    return re.compile(rf"(?i)(?:\b(?:{_WORD})\b|{_SYMBOL}|![{SUITS}]|(?<!voi){letter}) ?:?")


def _named_suits(text: str, language: str) -> list[str]:
    """Each suit's mark stands before its cards, or each after them. One left out is void."""
    marks, between = _mark(language).findall(text), _mark(language).split(text)
    if len(marks) < 2 and "." in text:  # a stray letter
        return []
    if not marks or (between[0].strip() and between[-1].strip()):
        return []
    suits = [""] * len(SUITS)
    for mark, cards in zip(marks, between[not between[0].strip() :], strict=False):
        suits[suit_of(mark)] += " " + cards.strip(" .,;/|")
    return suits


def _suits_in_turn(text: str) -> list[str]:
    ways = (re.split(between, text) for between in _BETWEEN_SUITS[: 1 if "." in text else None])
    return next((suits for suits in ways if len(suits) == len(SUITS)), [])


def read_pack_cards(
    name: str, value: object, language: str, in_tricks: Sequence[DealtCard] | None = None
) -> list[DealtCard]:
    """In the order given. A bare rank is of the suit last named.

    If they go on from a play, `in_tricks`, which they may repeat, it is of the suit led instead.
    """
    cards: list[DealtCard] = []
    for suit, rank in _written(name, value, language):
        if suit is None:
            before = cards[-1:] if in_tricks is None else _trick(continued(in_tricks, cards))
            if not before:
                raise refusal(name, value, f"give the suit of {card_name(rank)}, as in DK or ♦K")
            suit = before[0].suit
        cards.append(DealtCard(suit, rank))
    return cards


def continued(lead: Sequence[DealtCard], cards: Sequence[DealtCard]) -> list[DealtCard]:
    """The whole play, whether or not the cards repeat the lead."""
    return [*cards] if [*cards[: len(lead)]] == [*lead] else [*lead, *cards]


def _trick(play: Sequence[DealtCard]) -> Sequence[DealtCard]:
    return play[len(play) // 4 * 4 :]


def _written(name: str, value: object, language: str) -> Iterator[tuple[int | None, int]]:
    honours = HONOUR_LETTERS[language]
    rank = "|".join([*honours[::-1], "10", "[2-9T]"])
    suit = f"{_WORD}|{_SYMBOL}|[{SUITS}]"
    shapes = [
        re.compile(shape, re.IGNORECASE)
        for shape in (f"(?P<s>{suit})?(?P<r>{rank})", f"(?P<r>{rank})(?P<s>{suit})?")
    ]
    words = re.findall(rf"(?:[^\W_]|{_SYMBOL})+", _text(value))
    alone = [not card_named(w, language) and re.fullmatch(suit, w, re.IGNORECASE) for w in words]
    # A suit that stands by itself goes with the rank after it, or in `K ♦ 2 ♦` before it.
    step = -1 if alone and alone[-1] else 1
    for at in range(len(words)):
        if alone[at] and 0 <= at + step < len(words):
            words[at + step], words[at] = "".join((words[at], words[at + step])[::step]), ""
    for word in filter(None, words):
        shape = next((each for each in shapes if not each.sub("", word)), None)
        if shape is None:
            cause = "x is no particular card" if "x" in word.lower() else ""
            advice = "give its suit and rank, as in DK or ♦10"
            raise refusal(name, value, f"{cause or quoted(word) + ' is not a card'}; {advice}")
        for found in shape.finditer(word):
            card = card_named(found["r"], language)
            assert card
            yield suit_of(found["s"]) if found["s"] else None, card
