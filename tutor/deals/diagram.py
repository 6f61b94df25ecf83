"""A board as it was read, for people and for programs."""

from tutor.deals.board import SEAT_NAMES, SUIT_NAMES, Board, hand_text
from tutor.endgames.cards import SYMBOLS
from tutor.explain.vocabulary import spaced
from tutor.model.prose import Explanation, Section, Table

_VULNERABLE = {"": "neither side", "NS": "North-South", "EW": "East-West", "ENSW": "both sides"}


def board_fields(board: Board) -> dict[str, object]:
    hands = {seat: hand_text(hand) for seat, hand in board.hands.items()}
    return {"board": board.number, "hands": hands}


def board_listing(board: Board) -> Explanation:
    """The headline gives what the file says of the contract and the vulnerability."""
    facts = []
    if board.contract and board.declarer:
        facts.append(f"{board.contract} by {SEAT_NAMES[board.declarer]}")
    if board.vulnerable is not None:
        facts.append(f"{_VULNERABLE[''.join(sorted(board.vulnerable))]} vulnerable")
    headline = ": ".join(filter(None, [f"Board {board.number}", ", ".join(facts)]))
    rows = tuple(
        (SEAT_NAMES[seat], *map("{} {}".format, map(SYMBOLS.get, SUIT_NAMES), map(spaced, hand)))
        for seat, hand in board.hands.items()
    )
    return Explanation(headline, "", (Section("deal", "", (Table((), rows),)),))
