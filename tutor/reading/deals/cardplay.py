"""The recorded play, held against the hands and put in the order played."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Final

from tactics.cards import Card
from tutor.model.errors import InputError
from tutor.model.text.messages import quoted
from tutor.reading.deals.board import (
    HAND_SIZE,
    SEAT_NAMES,
    SEATS,
    SUIT_NAMES,
    Board,
    Cardplay,
    Direction,
    TableCard,
    TableTrick,
    seat_after,
)
from tutor.reading.holdings import card_named

_RANK: Final = "(?:10|[2-9TJQKA])"
_CARD: Final = re.compile(f"([SHDC])({_RANK})|({_RANK})([SHDC])", re.IGNORECASE)
_SYMBOLS: Final = str.maketrans("♠♥♦♣", "SHDC")
_OUT_OF_TURN: Final = "^L"

# Given a trick's place and who is due to lead: who did lead, and the words for its cards in turn.
_TrickReader = Callable[[int, Direction], tuple[Direction, Sequence[str]]]


def winner(trick: TableTrick, trumps: str | None) -> Direction:
    """Who has won it, or is winning it so far."""
    led = trick[0].suit
    return max(trick, key=lambda card: (card.suit == trumps, card.suit == led, card.rank)).seat


def tricks_to(seat: Direction, tricks: Sequence[TableTrick], trumps: str | None) -> int:
    """How many of the finished tricks this seat's side won."""
    side = seat, seat_after(seat, 2)
    return sum(winner(trick, trumps) in side for trick in tricks if len(trick) == len(SEATS))


def shown_out(tricks: Sequence[TableTrick], suit: str) -> set[Direction]:
    """The seats that have failed to follow to this suit."""
    led_to = (trick for trick in tricks if trick and trick[0].suit == suit)
    return {card.seat for trick in led_to for card in trick if card.suit != suit}


def played_in_turn(board: Board, text: str) -> Board:
    """With the play of LIN or a link, where the cards follow one another as they fell."""
    words = re.findall(rf"[SHDC]{_RANK}|{_RANK}[SHDC]|[^\s,]{{1,2}}", text.upper())
    rows = _in_fours(words)
    return _played(board, rows, lambda place, leader: (leader, rows[place]))


def played_in_columns(board: Board, first: Direction | None, text: str) -> Board:
    """With the play of PBN, where each seat keeps its column whoever leads."""
    text = re.sub(r"=[0-9]+=|\$[0-9]+|[!?]|\^R", " ", text.upper().partition("*")[0])
    rows = _in_fours(re.sub(r"\^L\s*", f" {_OUT_OF_TURN}", text).split())

    def trick(place: int, leader: Direction) -> tuple[Direction, list[str]]:
        row = rows[place]
        seats = [_holder(board, word) or "" for word in row]
        # Some programs write the cards in the order played. Their holders tell whose they are.
        if not all(seats) or len(set(seats)) < len(row):
            left = first or seat_after(board.declarer or "S")
            seats = [seat_after(left, column) for column in range(len(row))]
        words = dict(zip(seats, row, strict=True))
        leader = next((seat for seat in words if words[seat].startswith(_OUT_OF_TURN)), leader)
        return leader, [words.get(seat_after(leader, turn), "-") for turn in range(len(SEATS))]

    return _played(board, rows, trick)


def _in_fours(words: Sequence[str]) -> list[Sequence[str]]:
    starts = range(0, min(len(words), HAND_SIZE * len(SEATS)), len(SEATS))
    return [words[start : start + len(SEATS)] for start in starts]


def _played(board: Board, rows: Sequence[Sequence[str]], read: _TrickReader) -> Board:
    if not (rows and board.declarer and board.contract) or board.extent != "deal":
        return board
    tricks: list[TableTrick] = []
    leader, fault = seat_after(board.declarer), ""
    for place in range(len(rows)):
        try:
            trick = _trick(board, tricks, *read(place, leader))
        except InputError as error:
            fault = f"trick {place + 1}: {error}"
            break
        tricks += [trick] if trick else []
        if len(trick) < len(SEATS):
            break
        leader = winner(trick, board.trumps)
    if board.taken is None and sum(map(len, tricks)) == HAND_SIZE * len(SEATS):
        board = replace(board, taken=tricks_to(board.declarer, tricks, board.trumps))
    goes_on = sum(bool(_card(word)) for row in rows for word in row) > sum(map(len, tricks))
    gap = place + 1 if goes_on and not fault else None
    return replace(board, play=Cardplay(tuple(tricks), fault, gap))


def _trick(
    board: Board, earlier: Sequence[TableTrick], leader: Direction, words: Sequence[str]
) -> TableTrick:
    """As far as the first card that was not recorded."""
    trick: TableTrick = ()
    for turn, word in enumerate(words):
        if not word.strip("-+"):
            break
        if not (named := _card(word)):
            raise InputError(f"{quoted(word)} is not a card")
        card = TableCard(seat_after(leader, turn), *named)
        _check(board, [*earlier, trick], card, _holder(board, word))
        trick += (card,)
    return trick


def _check(
    board: Board, tricks: Sequence[TableTrick], card: TableCard, holder: Direction | None
) -> None:
    plays = f"{SEAT_NAMES[card.seat]} plays {card}"
    gone = {(each.suit, each.rank) for trick in tricks for each in trick}
    if (card.suit, card.rank) in gone:
        raise InputError(f"{plays}, which has been played already")
    if holder != (card.seat if card.seat in board.hands else None):
        whose = f"{SEAT_NAMES[holder]}'s" if holder else "not in that hand"
        raise InputError(f"{plays}, which is {whose}")
    if card.seat in shown_out(tricks, card.suit):  # a hidden hand's revoke shows only later
        raise InputError(f"{plays} after showing out of them, which is a revoke")
    led = tricks[-1][0].suit if tricks[-1] else card.suit
    dealt = board.held(card.seat, led) if card.seat in board.hands else ()
    if led != card.suit and any((led, rank) not in gone for rank in dealt):
        raise InputError(f"{plays} but still has {SUIT_NAMES[led]}, which is a revoke")


def _card(word: str) -> tuple[str, Card] | None:
    match = _CARD.fullmatch(word.removeprefix(_OUT_OF_TURN).translate(_SYMBOLS))
    rank = card_named(match[2] or match[3]) if match else None
    return (match[1] or match[4], rank) if match and rank else None


def _holder(board: Board, word: str) -> Direction | None:
    card = _card(word)
    return next((s for s in board.hands if card and card[1] in board.held(s, card[0])), None)
