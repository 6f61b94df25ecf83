"""A line's text, cut into the words and set phrases of the lexicon."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Final, NamedTuple

from tactics.cards import Cards
from tutor.own_line.text.lexicon import CLASSES, MARKS, RANKS
from tutor.reading.holdings import card_named


def _alternatives(pattern: str) -> Iterator[str]:
    """A pattern's outermost choices: `re` takes the first that fits, and we want the longest."""
    depth = start = 0
    for mark in re.finditer(r"\\.|\[[^]]*]|[(|)]", pattern + "|"):
        depth += (mark[0] == "(") - (mark[0] == ")")
        if mark[0] == "|" and not depth:
            yield pattern[start : mark.start()]
            start = mark.end()


_PATTERNS: Final = [
    *(
        (kind, re.compile(rf"{each}(?!\w|'\w)"))
        for kind, pattern in CLASSES.items()
        for each in _alternatives(pattern)
    ),
    *((kind, re.compile(each)) for kind, each in MARKS.items()),
]
_WORD: Final = re.compile(r"\w+(?:'\w+)?|\S")
_INITIALS: Final = {"n": "HAND", "s": "HAND", "e": "DEFENDER", "w": "DEFENDER"}
_COUNTS: Final = {
    2: "two|both|couple|twice|repeated|second|2",
    3: "three|thrice|third|3",
    4: "four|4",
    5: "five|fifth",
    6: "six",
    1: r"one|once|another|first|1|\ban?\b",
}
_SEATS: Final = {
    "west": "w$|west|lho|(my |your )?left",
    "east": "e$|east|rho|(my |your )?right",
    "second": "second",
    "fourth": "fourth",
    "he": "s?he$",
    "north": "n$|north",
    "south": "s$|south",
    "dummy": "dummy|table|board",
    "hand": "",
}


class Word(NamedTuple):
    """A word or a set phrase, and where it stands in the line."""

    kind: str
    text: str
    start: int
    end: int
    cards: Cards = ()

    @property
    def number(self) -> int | None:
        """How many, or which round."""
        return next((n for n, names in _COUNTS.items() if re.search(names, self.text)), None)

    @property
    def seat(self) -> str:
        return next(seat for seat, names in _SEATS.items() if re.match(names, self.text))


def words_of(text: str, letters: str) -> list[Word]:
    """The words of lower-case text. Cards side by side, as in `A-K`, are one word."""
    words: list[Word] = []
    for word in _scan(text, letters):
        if word.kind == "REGARDLESS" and all(each.kind != "IF" for each in words):
            continue
        if word.kind == "CLOSE" and _closes_exception(words, text, word.start):
            continue
        held = next((each for each in words[:-3:-1] if each.kind != "COMMA"), None)
        gap = text[held.end : word.start] if held else None
        if held and held.cards and word.cards and word.kind != "SPARES" and gap in (" ", "-", "/"):
            del words[words.index(held) :]
            cards = held.cards + word.cards
            word = Word("CARDS", text[held.start : word.end], held.start, word.end, cards)
        words.append(word)
    return words


def _closes_exception(words: list[Word], text: str, at: int) -> bool:
    """The bracket of `low (not the nine)` is part of a phrase, unlike any other."""
    opened = next((word for word in reversed(words) if word.text[0] == "("), None)
    return opened is not None and opened.kind == "EXCEPT" and ")" not in text[opened.end : at]


def _scan(text: str, letters: str) -> Iterator[Word]:
    at = 0
    while plain := _WORD.search(text, at):
        start = plain.start()
        cards = _cards(plain[0], letters) if plain[0] != "at" or text[:start][-4:] == "the " else ()
        other = ("CARDS" if len(cards) > 1 else "CARD") if cards else _INITIALS.get(plain[0], "")
        found = [(m.end(), kind) for kind, each in _PATTERNS if (m := each.match(text, start))]
        at, kind = max([*found, (plain.end(), other or "UNKNOWN")], key=lambda each: each[0])
        if kind == "SPARES":
            cards = tuple(RANKS[each] for each in _WORD.findall(text, start, at) if each in RANKS)
            yield Word(kind, text[start:at], start, at, cards)
        elif kind != "NOISE":
            yield Word(kind, text[start:at], start, at, cards if kind == other else ())


def _cards(word: str, letters: str) -> Cards:
    """`queen`, `q`, or a holding such as `aq10x`, which runs from the top down."""
    if word in RANKS:
        return (RANKS[word],)
    named = [card_named(each, letters) for each in re.findall("10|kn|.", word.rstrip("x"))]
    cards = tuple(filter(None, named))
    in_order = all(one > other for one, other in pairwise(cards)) or (len(cards) == 2)
    return cards if len(set(cards)) == len(named) and in_order else ()
