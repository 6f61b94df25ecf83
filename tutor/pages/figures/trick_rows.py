"""Tricks as a table shows them, a column to a seat, and the words for play that has stopped."""

from collections.abc import Iterator
from typing import Final, NamedTuple

from tutor.explain.vocabulary import Vocabulary
from tutor.model.layouts import Layouts
from tutor.model.moment import Moment
from tutor.model.played import DEFENDERS, HANDS, History, Played
from tutor.model.prose import counted
from tutor.model.question import Conditions
from tutor.pages.real_cards import card_text, real_cards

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


def whole_play(layouts: Layouts, end: Moment) -> History:
    """The play before the question and the tricks since, in the order that the cards fell."""
    history = list(layouts.conditions.played)
    theirs = [card for _, card in real_cards(layouts.runs, end.history)]
    for trick, second, fourth in zip(end.tricks, theirs[::2], theirs[1::2], strict=True):
        hand = trick.hand
        seats = HANDS[hand], DEFENDERS[hand], HANDS[1 - hand], DEFENDERS[1 - hand]
        cards = dict(zip(seats, (trick.lead, second, trick.third, fourth), strict=True))
        begun = history.pop() if history and history[-1].is_under_way else Played(seats[0], ())
        for fall in begun.falls:
            del cards[fall.seat]
        history.append(begun._replace(cards=(*begun.cards, *cards.values())))
    return tuple(history)


def why_stopped(end: Moment, known: Conditions, words: Vocabulary) -> str:
    """Empty unless a lost trick has ended the play."""
    if end.stopped == "danger" and known.danger is not None:
        return f"{words.defender(known.danger)}, the danger hand, wins a trick, so play stops."
    if end.stopped == "lose":
        afforded = f"only {counted(known.lose, 'round')}" if known.lose else "no round"
        return f"You could afford to lose {afforded}, so play stops."
    return ""
