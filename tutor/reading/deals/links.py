"""Links to BBO's hand viewer and to Bridge Solver.

A link's deal is read from the link itself; nothing is ever fetched.
"""

import re
from collections.abc import Iterator, Mapping
from typing import Final
from urllib.parse import unquote_plus

from tutor.reading.deals.auction import (
    Bidding,
    final_contract,
    seat_named,
    sides_named,
    stated_contract,
    without_comments,
)
from tutor.reading.deals.board import SEAT_NAMES, SEATS, Board, Damaged, Direction, Found, FullHand
from tutor.reading.deals.cardplay import played_in_turn
from tutor.reading.deals.hands import dealt, dotted_hand
from tutor.reading.deals.lin import claimed, lettered_hand, read_lin

_LINK: Final = re.compile(r"https?://|www\.", re.IGNORECASE)
_VIEWER: Final = re.compile(r"(?:handviewer\.html|ddummy\.htm)\?", re.IGNORECASE)
# Bridge Solver spells out what the hand viewer gives a letter.
_SHORT_NAMES: Final = {
    **{name.upper(): seat for seat, name in SEAT_NAMES.items()},
    **{"BOARD": "B", "DEALER": "D", "VUL": "V", "LEADCARD": "P"},
}
_LONGEST_NAME: Final = 80
NO_CARDS: Final = (
    "the link holds no cards, and links are never fetched; open it in a browser,"
    " then paste the full hand-viewer address or save the deal as a LIN file"
)


def is_link(text: str) -> bool:
    """An address, perhaps without its `https://`."""
    return bool(_LINK.match(text.lstrip(" \t\n<\"'")) or _VIEWER.search(text))


def read_links(text: str) -> Iterator[Found]:
    """The boards of the links in `text`, one link to a line. Other lines are passed over."""
    place = 0
    for line in filter(is_link, text.splitlines()):
        for board in _boards(line.strip(" \t<>\"'"), place):
            place += 1
            yield board


def _boards(link: str, place: int) -> list[Found]:
    query = link.partition("?")[2].replace("&amp;", "&")
    # All that follows `lin=` belongs to it: an explanation of a bid may hold a bare ampersand.
    if lin := re.search(r"(?:^|&)lin=(.*)", query, re.IGNORECASE):
        text = unquote_plus(lin[1])
        text = text if "|" in text else unquote_plus(text)  # mail programs encode it again
        return [*read_lin(text, place)] or [Damaged(place + 1, str(place + 1), NO_CARDS)]
    parts = re.split(r"&(?=\w+=|$)", re.sub(r"#[\w-]*$", "", query))
    named = ((name.upper(), value) for name, _, value in (part.partition("=") for part in parts))
    values = {_SHORT_NAMES.get(name, name): unquote_plus(value).strip() for name, value in named}
    return [_board(values, place + 1)]


def _board(values: Mapping[str, str], place: int) -> Found:
    label = values.get("B", "")[:_LONGEST_NAME] or str(place)
    digits = re.search("[0-9]{1,9}", label)
    number = int(digits[0]) if digits else place
    seats = [seat for seat in SEATS if seat in values]
    if not seats:
        return Damaged(number, label, NO_CARDS)
    cards = without_comments(values.get("P", "")).strip()
    declarer, contract, passed_out = _bidding(values, bool(cards))
    board = Board(
        number,
        label,
        declarer=declarer,
        contract=contract,
        passed_out=passed_out,
        vulnerable=sides_named(values.get("V", "")),
        players={s: values[f"{s}N"][:_LONGEST_NAME] for s in SEATS if values.get(f"{s}N")},
        taken=claimed(values.get("C", "")) if contract else None,
    )
    found = dealt(board, lambda: {seat: _hand(seat, values[seat]) for seat in seats})
    return played_in_turn(found, cards) if isinstance(found, Board) else found


def _hand(seat: Direction, text: str) -> FullHand:
    return dotted_hand(seat, text) if "." in text else lettered_hand(seat, text)


def _bidding(values: Mapping[str, str], was_played: bool) -> Bidding:
    stated = stated_contract(values.get("CONTRACT", ""), values.get("DECLARER", ""))
    auction = without_comments(values.get("A", "")).strip()
    # `-4SE` gives the contract and the declarer in place of an auction.
    if auction.startswith("-") and (short := stated_contract(auction[1:])).declarer:
        return short
    dealer = seat_named(values.get("D", "N"))
    return stated.filled_from(final_contract(dealer, auction, was_played)) if dealer else stated
