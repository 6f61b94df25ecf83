"""A board as it was read, for people and for programs."""

from typing import Final

from tactics.cards import letter
from tutor.endgames.cards import SYMBOLS
from tutor.explain import pips, spaced
from tutor.model.text.prose import Explanation, Section, Table, number
from tutor.reading.deals import (
    SEAT_NAMES,
    SEATS,
    SUIT_NAMES,
    Board,
    Direction,
    TableCard,
    hand_text,
)

_VULNERABLE: Final = {
    "": "neither side",
    "NS": "North-South",
    "EW": "East-West",
    "ENSW": "both sides",
}
BOOK_TRICKS: Final = 6  # a contract's level counts from here


def board_fields(board: Board) -> dict[str, object]:
    lead = board.opening_lead
    return {
        "board": board.number,
        "label": board.label,
        "hands": {seat: hand_text(hand) for seat, hand in board.hands.items()},
        "diagram": board.extent,
        "contract": "Pass" if board.passed_out else board.contract and str(board.contract),
        "declarer": board.declarer,
        "players": {seat: board.players[seat] for seat in SEATS if seat in board.players},
        "lead": lead and lead.suit + letter(lead.rank),
        "tricks": board.taken,
    }


def card_text(card: TableCard) -> str:
    return SYMBOLS[card.suit] + pips(card.rank)


def player(board: Board, seat: Direction) -> str:
    """`West (Levin)`, or just the seat."""
    return SEAT_NAMES[seat] + (f" ({board.players[seat]})" if seat in board.players else "")


def result_text(board: Board) -> str:
    """Empty if it is not known."""
    if not board.contract or board.taken is None:
        return ""
    over = board.taken - BOOK_TRICKS - board.contract.level
    return f"down {-over}" if over < 0 else f"made +{over}" if over else "made"


def board_headline(board: Board, vulnerability: bool = True) -> str:
    """What the file says of the contract, the lead and the result."""
    facts = []
    if board.extent == "ending":
        size = sum(map(len, next(iter(board.hands.values()))))
        facts.append(f"{'an' if size in (8, 11) else 'a'} {number(size)}-card ending")
    if board.passed_out:
        facts.append("passed out")
    if board.contract:
        by = f" by {player(board, board.declarer)}" if board.declarer else ""
        facts.append(f"{board.contract}{by}")
    if board.from_scores:
        facts.append("the commonest contract in the score table")
    if board.opening_lead:
        facts.append(f"lead {card_text(board.opening_lead)}")
    if result := result_text(board):
        facts.append(result)
    if vulnerability and board.vulnerable is not None:
        facts.append(f"{_VULNERABLE[''.join(sorted(board.vulnerable))]} vulnerable")
    return ": ".join(filter(None, [f"Board {board.label}", ", ".join(facts)]))


def suits_held(board: Board, seat: Direction) -> list[tuple[str, str]]:
    """Each suit's symbol and cards. A diagram of single suits leaves the others out."""
    return [
        (SYMBOLS[suit], spaced(board.held(seat, suit)))
        for suit in SUIT_NAMES
        if board.extent != "suits" or any(board.held(each, suit) for each in board.hands)
    ]


def hands_table(board: Board) -> Table:
    rows = []
    for seat in board.hands:
        held = [f"{symbol} {cards}" for symbol, cards in suits_held(board, seat)]
        name = [board.players.get(seat, "")] if board.players else []
        rows.append((SEAT_NAMES[seat], *held, *name))
    return Table((), tuple(rows))


def board_listing(board: Board) -> Explanation:
    return Explanation(board_headline(board), "", (Section("deal", "", (hands_table(board),)),))
