"""Boards from PBN, LIN, links and pasted text. Code outside uses only what is exported here."""

from tutor.reading.deals.board import (
    HAND_SIZE,
    SEAT_NAMES,
    SEATS,
    SUIT_NAMES,
    Board,
    Call,
    Damaged,
    Direction,
    FullHand,
    TableCard,
    TableTrick,
    hand_text,
    real_seats,
    seat_after,
)
from tutor.reading.deals.cardplay import played_in_turn, shown_out, tricks_to, winner
from tutor.reading.deals.links import is_link
from tutor.reading.deals.players import declared_by, declarer_name
from tutor.reading.deals.sources import Deals, boards_named, deals_in, deals_in_file, read_deals

__all__ = [
    "HAND_SIZE",
    "SEATS",
    "SEAT_NAMES",
    "SUIT_NAMES",
    "Board",
    "Call",
    "Damaged",
    "Deals",
    "Direction",
    "FullHand",
    "TableCard",
    "TableTrick",
    "boards_named",
    "deals_in",
    "deals_in_file",
    "declared_by",
    "declarer_name",
    "hand_text",
    "is_link",
    "played_in_turn",
    "read_deals",
    "real_seats",
    "seat_after",
    "shown_out",
    "tricks_to",
    "winner",
]
