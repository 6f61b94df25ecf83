"""The play so far as people type it: `S:K 2 6 J; S:3 9`, `west: x`, `E~7`."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Final

from tactics.cards import ACE, JACK, KING, NO_CARD, QUEEN, RUFF, TEN, Card, Cards, Holding
from tutor.model.errors import InputError
from tutor.model.layouts import Layouts
from tutor.model.played import (
    CLOCKWISE,
    DEFENDERS,
    HANDS,
    SEAT_NAMES,
    Compass,
    Fall,
    History,
    Played,
    gone,
)
from tutor.model.question import Conditions
from tutor.model.text.mentions import Mentioning
from tutor.model.text.messages import describe, quoted
from tutor.model.text.prose import listed
from tutor.reading.holdings import card_name, card_named
from tutor.reading.values import is_blank, refusal, tidy

ANY_SMALL: Final = -1  # an x, until the holdings say which card it is
_MOST_TRICKS: Final = 13
_SEAT: Final = r"(?:north|east|south|west|[nesw])"
_BETWEEN: Final = re.compile(rf"[;/|]|\.(?: |$)|\bthen\b|(?<![^ ,])(?={_SEAT} ?[:~])", re.I)
_OPENING: Final = re.compile(
    rf"({_SEAT})(?: ?(~)| (threw|throws|discard(?:s|ed)?)\b| ?:| (?:leads|led)\b|\b)(.*)", re.I
)
_WORDS: Final = {
    "ace": ACE,
    "king": KING,
    "queen": QUEEN,
    "jack": JACK,
    "ten": TEN,
    **dict.fromkeys(("x", "×", "low", "small"), ANY_SMALL),
    **dict.fromkeys(("-", "void", "discard", "discards"), NO_CARD),
    **dict.fromkeys(("r", "ruff", "ruffs", "ruffed"), RUFF),
}
_IDLE: Final = re.compile(r"\b(?:the|and)\b|[♠♥♦♣♤♡♢♧]", re.I)
_EXAMPLE: Final = 'as in "S:K 2 6 J; S:3 9"'


def read_play(value: object, letters: str = "en") -> History:
    """The tricks as typed, with ANY_SMALL for each x. `settled` holds them against the cards."""
    if is_blank(value):
        return ()
    lines = value if isinstance(value, list | tuple) else str(value).splitlines()
    text = "; ".join(map(tidy, lines))
    parts = [part for each in _BETWEEN.split(text) if (part := each.strip(" ,"))]
    if len(parts) > 2 * _MOST_TRICKS:
        raise refusal("played", value, "that is more than one suit holds; give this suit's tricks")
    return tuple(_trick(number, part, letters) for number, part in enumerate(parts, start=1))


def _trick(number: int, text: str, letters: str) -> Played:
    def fault(cause: str) -> InputError:
        return InputError(f"trick {number} of the play, {quoted(text)}: {cause}")

    if not (match := _OPENING.fullmatch(text)):
        raise fault(f"begin with the seat that led, {_EXAMPLE}")
    cards = []
    for word in _words(match[4], letters):
        card = card_named(word, letters) or _WORDS.get(word.lower())
        if card is None:
            raise fault(f"{quoted(word)} is not a card; write x if small, - for none, R for a ruff")
        cards.append(card)
    played = Played(match[1][0].upper(), tuple(cards), thrown=bool(match[2] or match[3]))
    if not cards:
        raise fault(f"no card is given; add the cards in the order played, {_EXAMPLE}")
    if len(cards) > len(CLOCKWISE) and not played.thrown:
        raise fault(f"that is {len(cards)} cards; begin each trick with its leader, {_EXAMPLE}")
    if any(card in (NO_CARD, RUFF) for card in (cards if played.thrown else cards[:1])):
        raise fault(f"the card {'thrown' if played.thrown else 'led'} must be one of this suit")
    return played


def _words(text: str, letters: str) -> Iterator[str]:
    for word in re.split("[ ,]+", _IDLE.sub(" ", text)):
        if word.lower() in _WORDS or card_named(word, letters):
            yield word
        elif re.fullmatch(r"(10|\w)(-(10|\w))+", word):  # K-2-6-J shows nobody out
            yield from word.split("-")
        else:
            cards = re.findall("10|kn|." if letters == "sv" else "10|.", word, re.I)
            known = all(card.lower() in _WORDS or card_named(card, letters) for card in cards)
            yield from cards if known else [word]


def named_cards(typed: History, seats: str) -> Cards:
    return tuple(card for card in gone(typed, seats) if card != ANY_SMALL)


def settled(typed: History, holding: Holding, known: Conditions) -> History:
    """With a card for each x. Raises an error that names the first card that cannot be right."""
    table = _Table(holding, known, named_cards(typed, CLOCKWISE))
    history: list[Played] = []
    for number, played in enumerate(typed, start=1):
        try:
            if played.is_under_way and number < len(typed):
                raise InputError("only the last trick may be unfinished; write - for a discard")
            history.append(table.play(played))
        except InputError as error:
            raise InputError(Mentioning(f"trick {number} of the play: ", describe(error))) from None
    if not _fits(holding, known, tuple(history)):
        raise _misfit(holding, known, tuple(history))
    return tuple(history)


class _Table:
    """Follows the play, to see that each card was there to be played."""

    def __init__(self, holding: Holding, known: Conditions, named: Cards) -> None:
        self._named = named
        self._dealt: dict[Compass, Cards] = {
            "N": holding.north,
            "S": holding.south,
            "E": tuple(card for card in holding.missing if card not in known.west),
            "W": tuple(card for card in holding.missing if card not in known.east),
        }
        self._gone: set[Card] = set()
        self._void: set[Compass] = set()

    def play(self, played: Played) -> Played:
        if not played.thrown and not any(map(self._left, HANDS)):
            raise InputError("North and South have no card of the suit left; leave this trick out")
        return played._replace(cards=tuple(self._card(fall) for fall in played.falls))

    def _left(self, seat: Compass) -> Cards:
        return tuple(card for card in self._dealt[seat] if card not in self._gone)

    def _card(self, fall: Fall) -> Card:
        seat, card, _ = fall
        who, left = SEAT_NAMES[seat], self._left(seat)
        if fall.shows_out:
            if seat in HANDS and left:
                raise InputError(f"{who} still has {card_name(left[-1])}, and must follow suit")
            self._void.add(seat)
            return card
        if card == ANY_SMALL:
            small = [each for each in left if each < TEN and each not in self._named]
            if not small:
                raise InputError(f"{who} plays x, but has no small card left; name the card")
            card = small[-1]
        plays = f"{who} plays {card_name(card)}"
        if card in self._gone:
            raise InputError(f"{plays}, which has been played already; name each card once")
        if card not in left:
            holders = [each for each in CLOCKWISE if card in self._dealt[each]]
            whose = "a defender's" if len(holders) > 1 else f"{SEAT_NAMES[holders[0]]}'s"
            raise InputError(
                f"{plays}, which is {whose}; give the leader, then the cards clockwise"
            )
        if seat in self._void:
            raise InputError(f"{plays} after showing out, which is a revoke; correct one of them")
        self._gone.add(card)
        return card


def _fits(holding: Holding, known: Conditions, history: History) -> bool:
    return bool(Layouts(holding, replace(known, played=history, danger=None)).all)


def _misfit(holding: Holding, known: Conditions, history: History) -> InputError:
    """The first card of a defender's after which no layout is left."""
    for index, played in enumerate(history):
        for count, fall in enumerate(played.falls, start=1):
            so_far = (*history[:index], played._replace(cards=played.cards[:count]))
            if fall.seat in DEFENDERS and not _fits(holding, known, so_far):
                deed = "shows out" if fall.shows_out else f"plays {card_name(fall.card)}"
                return InputError(
                    f"trick {index + 1} of the play: {SEAT_NAMES[fall.seat]} {deed},"
                    f" but {_why_not(holding, known, so_far)}"
                )
    raise AssertionError("only a defender's card can rule a layout out")


def _why_not(holding: Holding, known: Conditions, history: History) -> str:
    if _fits(holding, Conditions(), history):
        return "that fits no layout with what else is known; change the play or those facts"
    out = [card_name(card) for card in holding.missing if card not in gone(history)]
    return f"so has his partner, and one of them has {listed(out[:1])}; correct the revoke"
