"""Tricks as a table shows them, a column to a seat."""

from collections.abc import Iterator
from typing import Final, NamedTuple

from tutor.model.played import HANDS, History, Played
from tutor.pages.card_faces import card_text

COLUMNS: Final = "WNES"


class TrickRow(NamedTuple):
    """The cards clockwise from West, and the place among them of the one led.

    Cards that were thrown on other suits have no `number`, and none of them was led.
    """

    number: int | None
    cards: tuple[str, ...]
    led: int | None
    result: str

    @property
    def won(self) -> bool:
        return self.result == "won"


def result_of(played: Played) -> str:
    """Empty while the trick is under way."""
    if played.winner is None:
        return "thrown" * played.thrown
    return "won" if played.winner in HANDS else "lost"


def trick_rows(history: History) -> Iterator[TrickRow]:
    number = 0
    for played in history:
        cards = (
            " ".join(card_text(fall.card) for fall in played.falls if fall.seat == seat)
            for seat in COLUMNS
        )
        number += not played.thrown
        if played.thrown:
            yield TrickRow(None, tuple(cards), None, result_of(played))
        else:
            yield TrickRow(number, tuple(cards), COLUMNS.index(played.seat), result_of(played))
