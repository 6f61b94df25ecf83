"""Links to BBO's hand viewer. The deal is read from the link itself; nothing is ever fetched."""

import re
from collections.abc import Iterator
from typing import Final
from urllib.parse import unquote_plus

from tutor.deals.auction import final_contract
from tutor.deals.board import SEATS, Board, Damaged, Direction, read_board
from tutor.deals.lin import VULNERABLE, bbo_hand, read_lin
from tutor.reading.contracts import Bid, bid_named

_LINK: Final = re.compile(r"https?://|www\.|handviewer\.html\?", re.IGNORECASE)
NO_CARDS: Final = (
    "the link holds no cards, and links are never fetched; open it in a browser,"
    " then paste the full hand-viewer address or save the deal as a LIN file"
)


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
    played, sides = _played(dealer, auction), VULNERABLE.get(values.get("V", "").strip().lower())
    return [read_board(number, lambda: {s: bbo_hand(s, values[s]) for s in seats}, played, sides)]


def _played(dealer: str, auction: str) -> tuple[Direction, Bid] | None:
    # `-4SE` gives the contract and the declarer in place of an auction.
    if short := re.fullmatch(r"-([1-7][CDHSN])(X*)([NESW])(X*)", auction.upper()):
        contract = bid_named(short[1] + short[2] + short[4])
        return (short[3], contract) if contract else None
    return final_contract(dealer, auction) if dealer in SEATS else None
