"""Deals pasted as text: diagrams from a forum or a column, and PBN's `N:...` without its tag."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import groupby
from typing import Final

from tutor.model.errors import InputError
from tutor.reading.deals.auction import Bidding, stated_contract
from tutor.reading.deals.board import SEATS, SUIT_NAMES, Board, Direction, Found, Hands, seat_after
from tutor.reading.deals.cardplay import played_in_turn
from tutor.reading.deals.hands import dealt, read_hand
from tutor.reading.deals.pbn import hands_in_turn

_PLAIN: Final = str.maketrans("♤♡♢♧–—−", "♠♥♦♣---", "\ufe0e\ufe0f\u200b*")
_LETTERS: Final = str.maketrans("♠♥♦♣", "SHDC")
_SEAT: Final = "(?i:north|east|south|west)"
_NAME: Final = f"(?i:{_SEAT}|dummy|declarer)"
_RANK: Final = "(?:10|[2-9TJQKAx])"
_CARDS: Final = rf"(?:{_RANK}(?: ?{_RANK}){{0,20}}|-+|(?i:void|none))(?![^\W_])"
_DOTTED: Final = r"(?:[\w-]{0,20}+\.){3}[\w-]{0,20}+"
_BARE_DEAL: Final = re.compile(
    rf"(?<![\w.])(?:[NESWnesw]: ?(?:- +)*{_DOTTED}(?: +(?:{_DOTTED}|-(?!\S))){{1,4}}"
    rf"|{_DOTTED}(?: +{_DOTTED}){{3}})"
)
# A symbol after a lone digit is a bid. A letter is a suit only if cards follow it.
_SUIT: Final = re.compile(
    rf"(?:(?<!\s[1-7])(?<!^[1-7])([♠♥♦♣])|(?<![^\W_])([SHDC])(?=[: ]{{0,8}}{_CARDS}))"
    rf"(?:[: ]{{0,8}}({_CARDS}))?"
)
_HEADING: Final = re.compile(r"(?im)^[ #>]*+(?:board|deal|hand) #?([0-9]{1,9})\b")
_CONTRACT: Final = re.compile(
    rf"(?i)\b([1-7] ?(?:NT?|[SHDC♠♥♦♣])X{{0,2}}) (?:by|-) ({_SEAT}|[NESW])\b"
)
_LEAD: Final = re.compile(
    rf"(?i)(?:opening )?lead[ :-]{{1,4}}([SHDC♠♥♦♣] ?{_RANK}|{_RANK}[SHDC♠♥♦♣])(?!\w)"
)
_ASIDE: Final = re.compile(rf"{_LEAD.pattern}|dealer:? {_SEAT}|\([^()\n]{{0,40}}\)")
# A seat's name heads a hand only if it stands apart, as it does not in a sentence.
_LABEL: Final = re.compile(rf"(?<![\w/-])({_NAME}|[NESW])(?= *+(?:$|[:♠]|{_NAME}\b|[NESW]\b)|  )")
_PLACES: Final = {(1, 1): "NS", (2,): "WE", (1, 2, 1): "NWES"}  # by the hands in each row
_LONGEST: Final = 1_000_000  # characters in which diagrams are looked for
_LINES_APART: Final = 2  # at most, between a hand's suits


@dataclass
class _Drawn:
    """One hand, from where its spades stand."""

    row: int
    column: int
    name: str
    last_row: int = 0
    suits: list[str] = field(default_factory=list)

    @property
    def cards(self) -> set[tuple[int, str]]:
        return {(suit, c) for suit, cards in enumerate(self.suits) for c in cards if c not in "x-"}


def read_diagrams(text: str) -> Iterator[Found]:
    """A heading such as `Board 7` numbers what follows it."""
    is_a_paste = len(text) <= _LONGEST
    opening, *rest = _HEADING.split(re.sub(r"!([SHDC])", r"\1 ", text.translate(_PLAIN)))
    place = 0
    for heading, part in [("", opening), *zip(rest[::2], rest[1::2], strict=True)]:
        readers = [partial(hands_in_turn, deal) for deal in _BARE_DEAL.findall(part)]
        diagrams = [*_diagrams(_hands(part))] if is_a_paste and not readers else []
        # With several diagrams, there is no telling which of them the words are about.
        words = part if len(readers) + len(diagrams) == 1 else ""
        declarer, contract, _ = _bidding(words)
        readers += [partial(_seated, hands, declarer or "S") for hands in diagrams]
        for read in readers:
            place += 1
            number = int(heading or place)
            found = dealt(Board(number, str(number), declarer=declarer, contract=contract), read)
            if isinstance(found, Board) and (lead := _LEAD.search(words)):
                found = played_in_turn(found, lead[1].translate(_LETTERS).replace(" ", ""))
            yield found


def _bidding(words: str) -> Bidding:
    named = {stated_contract(bid, seat) for bid, seat in _CONTRACT.findall(words)}
    return named.pop() if len(named) == 1 else Bidding()


def _hands(text: str) -> list[_Drawn]:
    """A hand is four suits in order, along a line or down the page, perhaps beside another."""
    hands: list[_Drawn] = []
    unfinished: list[_Drawn] = []
    above: list[str] = []
    lines = _ASIDE.sub(lambda aside: " " * len(aside[0]), _with_symbols(text)).expandtabs()
    for row, line in enumerate(filter(str.strip, lines.splitlines())):
        found = [*_SUIT.finditer(line)]
        unfinished = [hand for hand in unfinished if row - hand.last_row <= _LINES_APART]
        for place, suit in enumerate(SUIT_NAMES):
            written = [each for each in found if (each[1] or each[2]).translate(_LETTERS) == suit]
            if not place:
                new = [*map(partial(_Drawn, row), *_headed(line, written, above))]
                hands += new
                unfinished += new
            waiting = [hand for hand in unfinished if len(hand.suits) == place]
            for hand, each in zip(waiting[::-1], written[::-1], strict=False):
                cards = re.sub("(?i)void|none| ", "", each[3] or "")
                hand.suits.append(cards.replace("10", "T"))
                hand.last_row = row
        above = _LABEL.findall(_SUIT.sub("  ", line))
    return [hand for hand in hands if len(hand.suits) == len(SUIT_NAMES) and any(hand.suits)]


def _with_symbols(text: str) -> str:
    """For a hand with dots, or one whose symbols were pictures that the paste left behind."""
    dotted = rf"(?<![\w.])({_NAME}|[NESW])[:\s]++({_DOTTED})"
    bare = rf"(?m)^ *+({_NAME}):?((?:\s*\n *+{_CARDS} *+$){{4}})"

    def drawn(hand: re.Match[str]) -> str:
        suits = hand[2].split(".") if "." in hand[2] else re.findall(r"\S.*", hand[2])
        return f"{hand[1]}: " + " ".join(map("{}{}".format, "♠♥♦♣", suits))

    return re.sub(bare, drawn, re.sub(dotted, drawn, text))


def _headed(
    line: str, spades: Sequence[re.Match[str]], above: Sequence[str]
) -> tuple[list[int], list[str]]:
    """Where each hand of a line starts, and the name before it or over it."""
    names = above if len(above) == len(spades) else [""] * len(spades)
    columns = [each.start() for each in spades]
    label = re.compile(
        rf"\b({_NAME}|[NESW](?=.{{0,4}}$))[ :-]*$"
    )  # a compass's N stands further off
    before = [label.search(line, max(column - 60, 0), column) for column in columns]
    return columns, [(b[1] if b else name).lower() for b, name in zip(before, names, strict=True)]


def _diagrams(hands: Sequence[_Drawn]) -> Iterator[list[_Drawn]]:
    """A seat that comes again starts the next, and so do cards that come again, beyond a slip."""
    diagram: list[_Drawn] = []
    for hand in hands:
        is_seated = hand.name and hand.name in (each.name for each in diagram)
        repeated = sum(len(hand.cards & each.cards) for each in diagram)
        if is_seated or len(diagram) == len(SEATS) or (repeated > 1 and not hand.name):
            yield diagram
            diagram = []
        diagram.append(hand)
    yield from [diagram] if diagram else []


def _seated(hands: Sequence[_Drawn], declarer: Direction) -> Hands:
    """By their names, or else by their places round the table."""
    roles = {"declarer": declarer, "dummy": seat_after(declarer, 2)}
    seats = [roles.get(hand.name, hand.name[:1].upper()) for hand in hands]
    if not all(seats) and len(hands) > 1:
        rows = tuple(len([*row]) for _, row in groupby(hand.row for hand in hands))
        places = _PLACES.get(rows, "")
        # A defender's problem has dummy above, and his own hand to one side.
        is_askew = rows == (1, 1) and abs(hands[0].column - hands[1].column) > len("North:")
        agree = all(seat in ("", place) for seat, place in zip(seats, places, strict=False))
        seats = [*places] if agree and not is_askew else []
    if len(set(seats)) < len(hands):
        raise InputError("the diagram does not tell whose each hand is; write its seat above each")
    seated = zip(seats, hands, strict=True)
    return {seat or "S": read_hand(seat or "S", hand.suits) for seat, hand in seated}
