"""A suit of a real deal, handed over to Ask, where declarer always sits South."""

from typing import Final, NamedTuple

from tutor.app.events import Message, Misfilled
from tutor.app.links import address_of, link_fields
from tutor.endgames.cards import SYMBOLS
from tutor.model.errors import InputError
from tutor.model.question import Question
from tutor.reading.deals import SEAT_NAMES, SUIT_NAMES, Direction, real_seats
from tutor.reading.values import is_blank, read_choice

ORIGIN_FIELDS: Final = ("suit", "declarer")


class Provenance(NamedTuple):
    """Where in a deal a question comes from. It changes no answer."""

    suit: str
    declarer: Direction

    def address(self, question: Question) -> str:
        return address_of("ask", link_fields(question) | self._asdict())

    @property
    def words(self) -> str:
        return f"The deal's {SYMBOLS[self.suit]} suit. {turned(self.declarer)}".strip()


def turned(declarer: Direction) -> str:
    """Empty if the seats keep their names."""
    real = real_seats(declarer)
    return (
        f"Ask turns the table, so that declarer ({real.south}) is South and dummy ({real.north})"
        f" is North. Its West is the real {real.west}."
    ) * (declarer != "S")


def origin_in(fields: Message) -> Provenance | None:
    if is_blank(fields.get("suit")) and is_blank(fields.get("declarer")):
        return None
    suits = {suit.lower(): suit for suit in SUIT_NAMES}
    try:
        suit = read_choice("suit", fields.get("suit", ""), suits, "write S, H, D or C")
        return Provenance(suit, read_declarer(fields.get("declarer", "")))
    except InputError as error:
        raise Misfilled(error, *ORIGIN_FIELDS) from None


def read_declarer(typed: object) -> Direction:
    seats = {seat.lower(): seat for seat in SEAT_NAMES}
    return read_choice("declarer", typed, seats, "write N, E, S or W")
