"""Portable Bridge Notation, as programs write it and people edit it."""

import re
from collections.abc import Iterator
from typing import Final

from tutor.deals.board import (
    SEATS,
    SUIT_NAMES,
    Board,
    Damaged,
    Direction,
    FullHand,
    final_contract,
    read_board,
    read_hand,
    seat_after,
)
from tutor.model.errors import InputError
from tutor.model.messages import quoted
from tutor.reading.contracts import bid_named

Tags = dict[str, str]  # tag values by lower-case name

_TOKEN: Final = re.compile(
    r"""
      \[[ \t]*+ (?P<tag>[A-Za-z]\w*+) [ \t]*+ "(?P<value>.*?) (?: "[ \t]*+\] | $ )
    | \{ (?: [^{}]++ | \{[^{}]*+\} )*+ \}  # a comment; real files put one inside another
    | (?: ^% | ; ) .*+
    | (?P<gap> \n [ \t]*+ (?=\n) )
    | (?P<words> [^\[{;\n]++ )
    """,
    re.VERBOSE | re.MULTILINE,
)
_CALLS: Final = "auction calls"  # the lines under the Auction tag; no tag has a space in its name
_ONCE_A_GAME: Final = frozenset({"event", "board", "deal"})
_OF_THE_BOARD: Final = ("board", "deal", "vulnerable")
_OF_THE_TABLE: Final = frozenset({"declarer", "contract", "auction"})
_READ: Final = _ONCE_A_GAME | _OF_THE_TABLE | {"vulnerable"}
_VULNERABLE: Final = {
    "none": "",
    "love": "",
    "-": "",
    "ns": "NS",
    "ew": "EW",
    "all": "NESW",
    "both": "NESW",
}


def looks_like_pbn(text: str) -> bool:
    return bool(re.search(r'\[[ \t]*+(?:Deal|Board)[ \t]*+"', text, re.IGNORECASE))


def read_pbn(text: str) -> Iterator[Board | Damaged]:
    """Every game, so a board that was played at two tables comes twice."""
    previous: Tags = {}
    place = 0
    for game in _inheriting(_games(text)):
        if "deal" not in game:
            same_board = game.get("board") in (None, previous.get("board"))
            if same_board and _OF_THE_TABLE.isdisjoint(game):
                continue  # a title, or a table of scores
            if same_board:  # another table's play of the same cards
                game = {tag: previous[tag] for tag in _OF_THE_BOARD if tag in previous} | game
        previous, place = game, place + 1
        digits = re.search(r"[0-9]{1,9}", game.get("board", ""))
        yield _board(int(digits[0]) if digits else place, game)


def _games(text: str) -> Iterator[Tags]:
    """An empty line ends a game, and so does a second Event, Board or Deal."""
    if "]\n[" not in text and "\n\n\n" in text:  # doubled line ends, from a bad conversion
        text = text.replace("\n\n", "\n")
    game: Tags = {}
    section = ""
    for token in _TOKEN.finditer(text):
        tag = (token["tag"] or "").lower()
        if game and (token["gap"] or (tag in _ONCE_A_GAME and tag in game)):
            yield game
            game = {}
        if tag:
            section = tag
            if tag in _READ:
                game[tag] = token["value"].strip()
        elif token["words"] and section == "auction" and len(game.get(_CALLS, "")) < 5000:
            game[_CALLS] = f"{game.get(_CALLS, '')} {token['words']}"
    if game:
        yield game


def _inheriting(games: Iterator[Tags]) -> Iterator[Tags]:
    """`#` repeats the last value of a tag, and `##` sets it for the games that follow too."""
    standing: Tags = {}
    last: Tags = {}
    for written in games:
        game = dict(standing)
        for tag, value in written.items():
            if value.startswith("##"):
                game[tag] = standing[tag] = value[2:]
            else:
                game[tag] = last.get(tag, "") if value == "#" else value
        last |= game
        yield game


def _board(number: int, game: Tags) -> Board | Damaged:
    # A caret marks that dummy and declarer changed roles.
    declarer: Direction | None = game.get("declarer", "").lstrip("^")[:1].upper()
    if declarer not in SEATS:
        declarer = None
    contract = bid_named(game.get("contract", ""))
    dealer = game.get("auction", "").upper()
    if not (declarer and contract) and dealer in SEATS:
        bid = final_contract(dealer, game.get(_CALLS, "")) or (None, None)
        declarer, contract = declarer or bid[0], contract or bid[1]
    if game.get("contract", "").lower() == "pass":
        declarer = contract = None
    sides = _VULNERABLE.get(game.get("vulnerable", "").lower())
    return read_board(number, lambda: _hands(game.get("deal", "")), (declarer, contract), sides)


def _hands(deal: str) -> dict[Direction, FullHand]:
    if deal in ("", "?"):
        raise InputError("no deal is recorded")
    first, _, rest = deal.partition(":")
    first, written = first.strip().upper(), rest.split(maxsplit=len(SEATS))
    if first not in SEATS:
        raise InputError(f"the deal {quoted(deal)} should start with a seat, as in N:")
    if len(written) > len(SEATS):
        raise InputError("the deal has more than four hands")
    hands = {}
    for steps, hand in enumerate(written):
        if hand == "-":
            continue
        if hand.count(".") != len(SUIT_NAMES) - 1:
            raise InputError(f"the hand {quoted(hand)} should be four suits with dots between")
        seat = seat_after(first, steps)
        hands[seat] = read_hand(seat, hand.split("."))
    return hands
