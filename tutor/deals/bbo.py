"""Bridge Base Online's formats: LIN, a run of `key|value|` pairs, and hand-viewer links.

A link's deal is read from the link itself; nothing is ever fetched.
"""

import re
from collections.abc import Iterator
from typing import Final
from urllib.parse import unquote_plus

from tutor.deals.board import (
    SEAT_NAMES,
    SEATS,
    SUIT_NAMES,
    Board,
    Damaged,
    Direction,
    FullHand,
    final_contract,
    read_board,
    read_hand,
)
from tutor.model.errors import InputError
from tutor.model.messages import quoted
from tutor.model.question import Bid
from tutor.reading.contracts import bid_named

Pairs = dict[str, str]

# Searching for each key, not counting bars, gets back in step after a stray bar in the chat.
_PAIR: Final = re.compile(r"(?<![^|\s])([A-Za-z]{2})\|([^|]*+)(?:\||\Z)")
_ORDER: Final = ("S", "W", "N", "E")  # of the hands, and of the dealer's number
# Room and number, players, deal, heading, vulnerability: a second of any starts the next board.
_ONCE_A_BOARD: Final = frozenset({"qx", "pn", "md", "ah", "sv"})
_VULNERABLE: Final = {"o": "", "0": "", "-": "", "n": "NS", "e": "EW", "b": "NESW"}
_LINK: Final = re.compile(r"https?://|www\.|handviewer\.html\?", re.IGNORECASE)
NO_CARDS: Final = (
    "the link holds no cards, and links are never fetched; open it in a browser,"
    " then paste the full hand-viewer address or save the deal as a LIN file"
)


def looks_like_lin(text: str) -> bool:
    return bool(re.search(r"(?<![^|\s])(?:md|qx)\|", text, re.IGNORECASE))


def read_lin(text: str, place: int = 0) -> Iterator[Board | Damaged]:
    """Every table's board. One with no number is counted on from `place`."""
    last_number, last_deal = None, ""
    for record in _records(text):
        number = _number(record)
        if "md" not in record and number is None:
            continue
        # The second room of a match may leave out the cards.
        deal = record.get("md", last_deal if number == last_number else "")
        last_number, last_deal, place = number, deal, place + 1
        yield _board(place if number is None else number, deal, record)


def _records(text: str) -> Iterator[Pairs]:
    record: Pairs = {}
    match_heading: Pairs = {}
    for pair in _PAIR.finditer(text):
        key, value = pair[1].lower(), pair[2].strip()
        if key in _ONCE_A_BOARD and value:
            if key in record or (key == "qx" and "md" in record):
                yield record
                record = {}
            record = match_heading | record | {key: value}
        elif key == "mb" and len(record.get(key, "")) < 5000:
            record[key] = f"{record.get(key, '')} {value}"
        elif key in ("vg", "rs"):
            match_heading[key] = value[:5000]
    yield record


def _number(record: Pairs) -> int | None:
    found = re.search(r"(?i)\bboard ?#?([0-9]{1,9})", record.get("ah", "")) or re.match(
        r"[A-Za-z]?([0-9]{1,9})", record.get("qx", "")
    )
    return int(found[1]) if found else None


def _board(number: int, deal: str, record: Pairs) -> Board | Damaged:
    dealer = dict(zip("1234", _ORDER, strict=True)).get(deal[:1])
    bid = final_contract(dealer, record.get("mb", "")) if dealer else None
    sides = _VULNERABLE.get(record.get("sv", "").lower())
    return read_board(number, lambda: _hands(deal), bid or _listed_result(number, record), sides)


def _hands(deal: str) -> dict[Direction, FullHand]:
    if not deal:
        raise InputError("no deal is recorded")
    hands = (deal[1:] if deal[0] in "01234" else deal).rstrip(",").split(",", len(_ORDER))
    if len(hands) > len(_ORDER):
        raise InputError("the deal has more than four hands")
    return {seat: _hand(seat, text) for seat, text in zip(_ORDER, hands, strict=False)}


def _listed_result(number: int, record: Pairs) -> tuple[Direction, Bid] | None:
    """A match's heading lists each board's result in both rooms, such as `4SWx-1`."""
    heading, results = record.get("vg", "").split(","), record.get("rs", "").upper().split(",")
    first = re.fullmatch(r"[0-9]{1,9}", "".join(heading[3:4]).strip())
    if not first:
        return None
    place = 2 * (number - int(first[0])) + record.get("qx", "").lower().startswith("c")
    if not 0 <= place < len(results):
        return None
    result = re.match(r"([1-7][CDHSN])([NESW])(X*)", results[place].strip())
    contract = bid_named(result[1] + result[3]) if result else None
    return (result[2], contract) if result and contract else None


def _hand(seat: Direction, text: str) -> FullHand:
    """From text such as `SAK2HQ54DT98C7632`."""
    before, *parts = re.split("([SHDC])", "".join(text.upper().split()), maxsplit=len(SUIT_NAMES))
    suits = dict(zip(parts[::2], parts[1::2], strict=True))
    if before or 2 * len(suits) != len(parts):
        raise InputError(
            f"{SEAT_NAMES[seat]}'s hand {quoted(text)} should name each suit once, before its cards"
        )
    return read_hand(seat, [suits.get(suit, "") for suit in SUIT_NAMES])


def is_link(text: str) -> bool:
    """An address, perhaps without its `https://`."""
    return bool(_LINK.match(text.lstrip(" \t\n<\"'")) or "handviewer.html?" in text.lower())


def read_links(text: str) -> Iterator[Board | Damaged]:
    """The boards of the links in `text`, one link to a line. Other lines are passed over."""
    place = 0
    for line in filter(is_link, text.splitlines()):
        for board in _boards(line.strip(" \t<>\"'"), place):
            place += 1
            yield board


def _boards(link: str, place: int) -> list[Board | Damaged]:
    query = link.partition("?")[2].replace("&amp;", "&")
    # All that follows `lin=` belongs to it: an explanation of a bid may hold a bare ampersand.
    if lin := re.search(r"(?:^|&)lin=(.*)", query, re.IGNORECASE):
        text = unquote_plus(lin[1])
        text = text if "|" in text else unquote_plus(text)  # mail programs encode it again
        return [*read_lin(text, place)] or [Damaged(place + 1, NO_CARDS)]
    pairs = (part.partition("=") for part in query.partition("#")[0].split("&"))
    values = {name.upper(): unquote_plus(value) for name, _, value in pairs}
    number = int(values["B"]) if re.fullmatch("[0-9]{1,9}", values.get("B", "")) else place + 1
    seats = [seat for seat in SEATS if seat in values]
    if not seats:
        return [Damaged(number, NO_CARDS)]
    dealer = values.get("D", "N").upper()
    auction = re.sub(r"\([^()]*\)", "", values.get("A", ""))  # explanations are in brackets
    played, sides = _played(dealer, auction), _VULNERABLE.get(values.get("V", "").strip().lower())
    return [read_board(number, lambda: {s: _hand(s, values[s]) for s in seats}, played, sides)]


def _played(dealer: str, auction: str) -> tuple[Direction, Bid] | None:
    # `-4SE` gives the contract and the declarer in place of an auction.
    if short := re.fullmatch(r"-([1-7][CDHSN])(X*)([NESW])(X*)", auction.upper()):
        contract = bid_named(short[1] + short[2] + short[4])
        return (short[3], contract) if contract else None
    return final_contract(dealer, auction) if dealer in SEATS else None
