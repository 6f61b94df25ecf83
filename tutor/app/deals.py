"""The Deals screen: boards from pasted text or opened files, and the suits of each."""

import io
from base64 import b64decode
from functools import lru_cache
from typing import Final, NamedTuple

from tutor.app.events import Listener, Message, Misfilled
from tutor.app.forms import count_in, refuse_unknown
from tutor.app.handover import Provenance, read_declarer, turned
from tutor.app.links import address_of
from tutor.endgames.cards import SYMBOLS
from tutor.model.errors import InputError
from tutor.model.text.messages import quoted
from tutor.pages.suit_problems import holding_name
from tutor.pages.templates import render
from tutor.reading.deals import (
    SEAT_NAMES,
    Board,
    Damaged,
    Deals,
    Direction,
    boards_named,
    deals_in,
    deals_in_file,
    declared_by,
    declarer_name,
    hand_text,
    seat_after,
)
from tutor.reading.hand.question import board_lead
from tutor.review.diagram import board_headline, suits_held
from tutor.review.suits import choose_declarer, suit_questions

EXAMPLE: Final = (
    "md|3SK543HQ43DQ54CAKQ,SQ92HJT9DJT9CJT98,SAT876HAK2DK32C32,|sv|o|"
    "ah|Board 1|mb|1S|mb|p|mb|2N|mb|p|mb|4N|mb|p|mb|6N|mb|p|mb|p|mb|p|"
    "pc|CJ|pc|C2|pc|C4|pc|CA|pc|SK|pc|S2|pc|S6|pc|SJ|pc|S3|pc|S9|pc|SA|pc|C5|mc|11|"
)
DEAL_FIELDS: Final = ("text", "files", "player", "board", "declarer")
_AT_A_TIME: Final = 32  # boards


class SuitLink(NamedTuple):
    symbol: str
    holding: str
    address: str


class ListedBoard(NamedTuple):
    """`place` is its index among the chosen boards. `note` says whose suits are shown."""

    place: int
    board: Board
    headline: str
    note: str
    suits: tuple[SuitLink, ...]
    to_plan: str


def boards(fields: Message, listener: Listener) -> Message:
    """So many of the chosen boards, after those that the page may `have` already."""
    refuse_unknown(fields, (*DEAL_FIELDS, "have"))
    listener.tell("progress", doing="Reading the deals")
    deals = _deals(fields)
    names = {declarer_name(each) for each in deals.boards if isinstance(each, Board)}
    listener.tell("read", players=sorted(filter(None, names), key=str.casefold), notes=deals.notes)
    chosen, declarer, start = chosen_boards(fields), _declarer(fields), count_in(fields, "have")
    listed = [
        each if isinstance(each, Damaged) else _listed(place, each, declarer)
        for place, each in enumerate(chosen[start : start + _AT_A_TIME], start)
    ]
    return {
        "html": render("app/screens/deals-boards.html.j2", boards=listed, held=suits_held),
        "have": start + len(listed),
        "count": len(chosen),
        "played": sum(isinstance(each, Board) and bool(each.play.tricks) for each in chosen),
    }


def chosen_boards(fields: Message) -> list[Board | Damaged]:
    chosen = _deals(fields).boards
    for name, choose in (("player", declared_by), ("board", boards_named)):
        if wanted := str(fields.get(name) or "").strip():
            try:
                chosen = choose(chosen, wanted)
            except InputError as error:
                raise Misfilled(error, name) from None
    return chosen


def _deals(fields: Message) -> Deals:
    """`files` each have a `name`, and their `data` in base64. With no text either, the example."""
    files = fields.get("files")
    try:
        if isinstance(files, list) and files:
            return _in_files(tuple((str(file["name"]), str(file["data"])) for file in files))
        return _in_text(str(fields.get("text") or EXAMPLE))
    except InputError as error:
        raise Misfilled(error, "files" if files else "text") from None


_in_text: Final = lru_cache(maxsize=1)(deals_in)


@lru_cache(maxsize=1)
def _in_files(files: tuple[tuple[str, str], ...]) -> Deals:
    deals = Deals([], [])
    for name, data in files:
        read = deals_in_file(io.BytesIO(b64decode(data)), quoted(name))
        deals.boards.extend(read.boards)
        deals.notes.extend(read.notes)
    return deals


def _declarer(fields: Message) -> Direction | None:
    if not (seat := fields.get("declarer")):
        return None
    try:
        return read_declarer(seat)
    except InputError as error:
        raise Misfilled(error, "declarer") from None


def _listed(place: int, board: Board, asked: Direction | None) -> ListedBoard | Damaged:
    try:
        declarer = choose_declarer(board, asked)
    except InputError as error:
        return Damaged(board.number, board.label, str(error))
    suits = tuple(
        SuitLink(
            SYMBOLS[suit], holding_name(question), Provenance(suit, declarer.seat).address(question)
        )
        for suit, question in suit_questions(board, declarer.seat).items()
    )
    note = f"{SEAT_NAMES[declarer.seat]} is declarer, {declarer.reason}. {turned(declarer.seat)}"
    if board.extent == "ending":
        note = "The suits of an ending are not solved: give one to Ask, with the play so far."
    return ListedBoard(
        place, board, board_headline(board), note, suits, _to_plan(board, declarer.seat)
    )


def _to_plan(board: Board, declarer: Direction) -> str:
    """The link for a notrump board. The screen asks for a lead that is not recorded."""
    if board.extent != "deal" or not board.contract or board.trumps:
        return ""
    fields = {
        "north": hand_text(board.hands[seat_after(declarer, 2)]),
        "south": hand_text(board.hands[declarer]),
        "contract": f"{board.contract.level}NT",
        "lead": str(board_lead(board, declarer) or ""),
        "declarer": declarer * (declarer != "S"),
    }
    return address_of("plan", {name: text for name, text in fields.items() if text})
