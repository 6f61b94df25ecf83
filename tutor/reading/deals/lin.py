"""Bridge Base Online's LIN: a run of `key|value|` pairs."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Final

from tutor.model.errors import InputError
from tutor.model.text.messages import quoted
from tutor.reading.deals.auction import (
    Bidding,
    calls_in,
    final_contract,
    sides_named,
    stated_contract,
)
from tutor.reading.deals.board import (
    HAND_SIZE,
    SEAT_NAMES,
    SUIT_NAMES,
    Board,
    Damaged,
    Direction,
    Found,
    FullHand,
    Hands,
)
from tutor.reading.deals.cardplay import played_in_turn
from tutor.reading.deals.hands import dealt, read_hand

# Searching for each key, not counting bars, gets back in step after a stray bar in the chat.
_PAIR: Final = re.compile(r"(?<![^|\s])([A-Za-z]{2})\|([^|]*+)(?:\||\Z)")
_ORDER: Final = ("S", "W", "N", "E")  # of the hands, the names, and the dealer's number
# Room and number, players, deal, heading, vulnerability, contract: a second starts a new board.
_ONCE_A_BOARD: Final = frozenset({"qx", "pn", "md", "ah", "sv", "dt"})
_MOST_STEPS: Final = 400  # calls, or cards
_LONGEST_NAME: Final = 80


@dataclass
class _LinTable:
    pairs: dict[str, str] = field(default_factory=dict)
    calls: list[str] = field(default_factory=list)
    cards: list[str] = field(default_factory=list)

    @property
    def is_closed_room(self) -> bool:
        return self.pairs.get("qx", "").lower().startswith("c")

    def ends_at(self, key: str) -> bool:
        if key == "qx" or (key == "pn" and (self.calls or self.cards)):
            return key in self.pairs or "md" in self.pairs or bool(self.calls)
        if key == "dt" and self.cards:
            return True
        # A match's heading names the players, and its first table may name them again.
        return key in self.pairs and (key != "pn" or "md" in self.pairs)


def looks_like_lin(text: str) -> bool:
    return bool(re.search(r"(?<![^|\s])(?:md|qx)\|", text, re.IGNORECASE))


def read_lin(text: str, place: int = 0) -> Iterator[Found]:
    """Every table's board. One with no number is counted on from `place`."""
    last_number, last_deal = None, ""
    rooms: dict[bool, list[str]] = {}
    for table in _tables(text):
        pairs, number = table.pairs, _number(table)
        names = pairs["pn"].split(",") if "pn" in pairs else []
        if len(names) > len(_ORDER):  # a match names the open room, and then the closed
            rooms = {False: names[: len(_ORDER)], True: names[len(_ORDER) :]}
        elif names or "qx" not in pairs:
            rooms[table.is_closed_room] = names
        if "md" not in pairs and number is None:
            continue
        # The second room of a match may leave out the cards.
        deal = pairs.get("md", last_deal if number == last_number else "")
        last_number, last_deal, place = number, deal, place + 1
        names = rooms.get(table.is_closed_room, [])
        yield _board(place if number is None else number, deal, names, table)


def _tables(text: str) -> Iterator[_LinTable]:
    table = _LinTable()
    match_heading: dict[str, str] = {}
    for pair in _PAIR.finditer(text):
        key, value = pair[1].lower(), pair[2].strip()
        steps = table.calls if key in ("mb", "ub") else table.cards
        if key in _ONCE_A_BOARD and value:
            if table.ends_at(key):
                yield table
                table = _LinTable()
            table.pairs = match_heading | table.pairs | {key: value}
        elif key in ("mb", "pc") and value and len(steps) < _MOST_STEPS:
            steps.append(value[:_MOST_STEPS])
        elif key in ("ub", "up") and re.fullmatch("[1-9][0-9]?", value):  # taken back
            del steps[-int(value) :]
        elif key == "mc":
            table.pairs[key] = value
        elif key in ("vg", "rs"):
            match_heading[key] = value[:5000]
    yield table


def _number(table: _LinTable) -> int | None:
    found = re.search(r"(?i)\bboard ?#?([0-9]{1,9})", table.pairs.get("ah", "")) or re.match(
        r"[A-Za-z]?([0-9]{1,9})", table.pairs.get("qx", "")
    )
    return int(found[1]) if found else None


def _board(number: int, deal: str, names: list[str], table: _LinTable) -> Found:
    if not deal:
        return Damaged(number, str(number), "no deal is recorded")
    dealer = dict(zip("1234", _ORDER, strict=True)).get(deal[:1])
    stated = stated_contract(re.sub("(?i)^P(?=[1-7])", "", table.pairs.get("dt", "")))
    listed = stated.filled_from(_listed_result(number, table))
    typed = " ".join(table.calls).replace("-", " ")  # BBO skips dashes
    calls = calls_in(dealer, typed) if dealer else ()
    called = final_contract(calls, bool(table.cards) and not any(listed))
    declarer, contract, passed_out = called.filled_from(listed)
    named = zip(_ORDER, map(str.strip, names), strict=False)
    heading = re.sub(r"(?i)^board ?#?", "", table.pairs.get("ah", ""))[:_LONGEST_NAME]
    board = Board(
        number,
        heading or str(number),
        declarer=declarer,
        contract=contract,
        passed_out=passed_out,
        vulnerable=sides_named(table.pairs.get("sv", "")),
        players={seat: name[:_LONGEST_NAME] for seat, name in named if name},
        auction=calls,
        taken=claimed(table.pairs.get("mc", "")) if contract else None,
    )
    found = dealt(board, lambda: _hands(deal))
    return played_in_turn(found, " ".join(table.cards)) if isinstance(found, Board) else found


def claimed(text: str) -> int | None:
    """Declarer's tricks in all."""
    return int(text) if re.fullmatch("[0-9]{1,2}", text) and int(text) <= HAND_SIZE else None


def _hands(deal: str) -> Hands:
    hands = (deal[1:] if deal[0] in "01234" else deal).rstrip(",").split(",", len(_ORDER))
    if len(hands) > len(_ORDER):
        raise InputError("the deal has more than four hands")
    return {seat: lettered_hand(seat, text) for seat, text in zip(_ORDER, hands, strict=False)}


def _listed_result(number: int, table: _LinTable) -> Bidding:
    """A match's heading lists each board's result in both rooms, such as `4SWx-1`."""
    heading, results = (table.pairs.get(key, "").split(",") for key in ("vg", "rs"))
    first = re.fullmatch(r"[0-9]{1,9}", "".join(heading[3:4]).strip())
    place = 2 * (number - int(first[0])) + table.is_closed_room if first else -1
    return stated_contract(results[place]) if 0 <= place < len(results) else Bidding()


def lettered_hand(seat: Direction, text: str) -> FullHand:
    """From text such as `SAK2HQ54DT98C7632`."""
    before, *parts = re.split("([SHDC])", "".join(text.upper().split()), maxsplit=len(SUIT_NAMES))
    suits = dict(zip(parts[::2], parts[1::2], strict=True))
    if before or 2 * len(suits) != len(parts):
        raise InputError(
            f"{SEAT_NAMES[seat]}'s hand {quoted(text)} should name each suit once, before its cards"
        )
    return read_hand(seat, [suits.get(suit, "") for suit in SUIT_NAMES])
