"""A board as declarer sees it: four suit combinations."""

from dataclasses import dataclass, replace
from typing import Final, Literal

from tactics.cards import ACE, JACK, KING, QUEEN, Cards, Holding
from tutor.model.errors import InputError
from tutor.model.question import Question
from tutor.model.several.question import SUITS
from tutor.reading.deals import (
    SEAT_NAMES,
    SUIT_NAMES,
    Board,
    Direction,
    FullHand,
    real_seats,
    seat_after,
)
from tutor.review.side_entries import table_conditions

_POINTS: Final = {ACE: 4, KING: 3, QUEEN: 2, JACK: 1}
_BY_CUSTOM: Final = ("S", "N", "W", "E")  # who declares when the points do not decide


@dataclass(frozen=True)
class Declarer:
    """`reason` completes the sentence "West is declarer, ..."."""

    seat: Direction
    chosen_by: Literal["option", "file", "points", "custom"]
    reason: str


def choose_declarer(board: Board, asked: Direction | None = None) -> Declarer:
    """The seat asked for, else the file's, else the stronger hand of the stronger side."""
    if asked:
        if asked not in board.hands:
            raise InputError(f"{SEAT_NAMES[asked]}'s cards are not shown; choose another declarer")
        return Declarer(asked, "option", "as you asked")
    if board.declarer in board.hands:
        assert board.declarer
        return Declarer(board.declarer, "file", "as recorded")
    if board.extent != "deal":
        seat = "S" if "S" in board.hands and "N" in board.hands else "E"
        return Declarer(seat, "custom", "since the diagram names none")
    points = {seat: _points(board.hands[seat]) for seat in _BY_CUSTOM if seat in board.hands}
    side = {seat: points[seat] + points[seat_after(seat, 2)] for seat in points}
    if len(points) == 2:
        return Declarer(max(points, key=points.__getitem__), "points", "of the only side shown")
    stronger = max(side, key=side.__getitem__)
    seat = max((stronger, seat_after(stronger, 2)), key=points.__getitem__)
    ours, theirs = side[seat], side[seat_after(seat)]
    lack = "the board was passed out" if board.passed_out else "none is recorded"
    if ours == theirs:
        return Declarer(seat, "points", f"since {lack} and each side has 20 points")
    reason = f"since {lack} and that side has more high-card points, {ours} to {theirs}"
    return Declarer(seat, "points", reason)


def suit_questions(board: Board, declarer: Direction) -> dict[str, Question]:
    """By suit letter, each suit in which declarer or dummy has a card.

    The engine's South is declarer and its West his left-hand opponent. Nothing here depends on
    the defenders' cards. An ending has none, since nothing tells who played the other cards.
    """
    if board.extent == "ending":
        return {}
    dummy, seats = seat_after(declarer, 2), real_seats(declarer)
    held = zip(SUIT_NAMES, board.hands[dummy], board.hands[declarer], strict=True)
    return {
        suit: Question(Holding(north, south), seats=seats)
        for suit, north, south in held
        if north or south
    }


def questions_with_entries(board: Board, declarer: Direction) -> dict[str, Question]:
    """As `suit_questions`. A diagram of single suits tells nothing of the entries."""
    questions = suit_questions(board, declarer)
    if board.extent != "deal":
        return questions
    hands, place = (board.hands[seat_after(declarer, 2)], board.hands[declarer]), SUITS.index
    trumps = place(board.trumps) if board.trumps and _is_contractor(board, declarer) else None
    return {
        suit: replace(question, conditions=table_conditions(hands, place(suit), trumps))
        for suit, question in questions.items()
    }


def is_notrump(board: Board, declarer: Direction) -> bool:
    """Whether this side plays a whole deal in notrump."""
    is_bid = board.extent == "deal" and board.contract is not None
    return is_bid and not board.trumps and _is_contractor(board, declarer)


def _is_contractor(board: Board, seat: Direction) -> bool:
    return board.declarer in (None, seat, seat_after(seat, 2))


def actual_cards(board: Board, declarer: Direction, suit: str) -> tuple[Cards, Cards] | None:
    """What the engine's West and East really held in a suit, if the board shows it."""
    left, right = seat_after(declarer, 1), seat_after(declarer, 3)
    if left not in board.hands:
        return None
    return board.held(left, suit), board.held(right, suit)


def _points(hand: FullHand) -> int:
    return sum(_POINTS.get(card, 0) for suit in hand for card in suit)
