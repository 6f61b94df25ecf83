"""Links to BBO's hand viewer and to Bridge Solver.

A link's deal is read from the link itself; nothing is ever fetched.
"""

import re
from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import Final
from urllib.parse import unquote, unquote_plus

from tutor.reading.deals.auction import (
    Bidding,
    calls_in,
    final_contract,
    seat_named,
    sides_named,
    stated_contract,
    without_comments,
)
from tutor.reading.deals.board import (
    SEAT_NAMES,
    SEATS,
    Board,
    Call,
    Damaged,
    Direction,
    Found,
    FullHand,
)
from tutor.reading.deals.cardplay import played_in_turn
from tutor.reading.deals.hands import dealt, dotted_hand
from tutor.reading.deals.lin import claimed, lettered_hand, read_lin

_LINK: Final = re.compile(r"https?://|www\.", re.IGNORECASE)
# As far as its query: a viewer's address, any other that gives cards, or a BBO forum's diagram.
_START: Final = re.compile(
    r"(?:https?://|www\.)[^\s?|()<>\[\]]{0,200}+\?(?=(?:\S{0,400}?[&;])?(?:lin|north|[nesw]=s\w{13})\b)"
    r"|(?:(?:https?://|www\.)[^\s?|()<>\[\]]{0,200}?)?(?:handviewer\.html|ddummy\.htm)\?|\[hv=",
    re.IGNORECASE,
)
_WRAPPED: Final = re.compile(r"handviewer\.html%3F[^\s&]*", re.IGNORECASE)  # by a mail scanner
_SPACED_OUT: Final = re.compile(
    r"(?:\s*+(?:[1-7](?:NT?|[CDHS])|pass|[CDHS](?:10|[2-9TJQKA])++|[pdrx-]|!(?=\s*+\w)))++\s*",
    re.IGNORECASE,
)
# Bridge Solver spells out what the hand viewer gives a letter.
_SHORT_NAMES: Final = {
    **{name.upper(): seat for seat, name in SEAT_NAMES.items()},
    **{"BOARD": "B", "DEALER": "D", "VUL": "V", "LEADCARD": "P"},
}
_LONGEST_NAME: Final = 80
_LONGEST_VALUE: Final = 20_000
NO_CARDS: Final = (
    "the link holds no cards, and links are never fetched; open it in a browser,"
    " then paste the full hand-viewer address or save the deal as a LIN file"
)


def is_link(text: str) -> bool:
    """An address, perhaps without its `https://`."""
    return bool(_LINK.match(text.lstrip(" \t\n<\"'")) or _START.search(_unwrapped(text)))


def read_links(text: str) -> Iterator[Found]:
    """The boards of the links in `text`. The words around them are passed over."""
    place = 0
    for line in filter(is_link, text.splitlines()):
        for query in _queries(_unwrapped(line)) or [""]:
            for board in _boards(query, place):
                place += 1
                yield board


def _unwrapped(line: str) -> str:
    return _WRAPPED.sub(lambda link: unquote(link[0]) + " ", line)


def _queries(line: str) -> list[str]:
    """Each once, since Markdown and HTML often show a link's address as its words."""
    pieces = _START.split(line.replace("&amp;", "&").replace("\\", ""))
    pairs = pairwise(pieces)
    return [
        *dict.fromkeys(_query(text, "(" in before.rpartition(")")[2]) for before, text in pairs)
    ]


def _query(text: str, in_brackets: bool) -> str:
    """Less what follows it. Spaces that were never encoded may stand in any field but the last."""
    marks = re.finditer(r"(?:^|&)\w+=|(?<![a-z])[a-z]{2}\|", text, re.IGNORECASE)
    end = max((mark.end() for mark in marks), default=0)
    is_name = re.search(r"&[nesw]n=$", text[:end], re.IGNORECASE)
    if (text[end:].istitle() and is_name) or _SPACED_OUT.fullmatch(text[end:]):
        return text
    hidden = _explanations_hidden(text[end:], in_brackets)
    last = re.match(r"[^\s<>\"“”\[\]|`)]*", hidden)
    assert last
    return text[: end + len(last[0].rstrip(".,;:!?'’*_…("))]


def _explanations_hidden(value: str, in_brackets: bool) -> str:
    """With a filler for each character of an auction's explanations, which may hold anything."""
    # Outside brackets, one that closes too many belongs to an explanation such as `1) strong`.
    brackets = r"\((?:[^()]|\([^()]*+\))*+\)" if in_brackets else r"\(.*\)"
    found = re.compile(rf"\{{[^}}]*+\}}|(?<!\s){brackets}")
    return found.sub(lambda each: "0" * len(each[0]), value[:_LONGEST_VALUE])


def _boards(query: str, place: int) -> list[Found]:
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
    cards = without_comments(values.get("P", "")).replace("-", " ").strip()
    (declarer, contract, passed_out), calls = _bidding(values, bool(cards))
    board = Board(
        number,
        label,
        declarer=declarer,
        contract=contract,
        passed_out=passed_out,
        vulnerable=sides_named(values.get("V", "")),
        players={s: values[f"{s}N"][:_LONGEST_NAME] for s in SEATS if values.get(f"{s}N")},
        auction=calls,
        taken=claimed(values.get("C", "")) if contract else None,
    )
    found = dealt(board, lambda: {seat: _hand(seat, values[seat]) for seat in seats})
    return played_in_turn(found, cards) if isinstance(found, Board) else found


def _hand(seat: Direction, text: str) -> FullHand:
    if "." not in text:
        return lettered_hand(seat, text)
    return dotted_hand(
        seat, text + "." * (3 - text.count("."))
    )  # a last void looks like a full stop


def _bidding(values: Mapping[str, str], was_played: bool) -> tuple[Bidding, tuple[Call, ...]]:
    stated = stated_contract(values.get("CONTRACT", ""), values.get("DECLARER", ""))
    auction = without_comments(values.get("A", "")).strip()
    # `-4SE` gives the contract and the declarer in place of an auction.
    if auction.startswith("-") and (short := stated_contract(auction[1:])).declarer:
        return short, ()
    dealer, auction = seat_named(values.get("D", "N")), auction.replace("-", " ")  # BBO skips them
    calls = calls_in(dealer, auction) if dealer else ()
    return stated.filled_from(final_contract(calls, was_played)), calls
