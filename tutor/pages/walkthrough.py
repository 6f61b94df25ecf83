"""The explained line played out with all four hands face up, on a layout where it succeeds."""

from dataclasses import dataclass
from typing import NamedTuple

from tactics.cards import Cards
from tutor.explain.answer import Answer
from tutor.model.layouts import Layout, Results, score
from tutor.model.moment import Moment
from tutor.pages.drills import Seat, seated
from tutor.pages.real_cards import card_text, real_cards, real_hands


class WalkedTrick(NamedTuple):
    """One trick: the cards clockwise from West, and the place among them of the one led."""

    cards: tuple[str, ...]
    led: int
    won: bool


@dataclass(frozen=True)
class Walkthrough:
    """`seats` are clockwise from West. The rival takes `rivals_tricks`, if that is fewer."""

    seats: tuple[Seat, ...]
    tricks: tuple[WalkedTrick, ...]
    won: int
    rivals_tricks: int | None


def walkthrough(answer: Answer, theirs: Results | None, shown: Cards | None) -> Walkthrough:
    """With West holding `shown`, or else the likeliest layout on which the line beats its rival."""
    solver, words, target = answer.solver, answer.teacher.vocabulary, answer.target
    ours = answer.proof.line.results
    wanted = None if shown is None else solver.layouts.with_west(shown)

    def gains(layout: Layout) -> bool:
        return theirs is not None and score(ours[layout], target) > score(theirs[layout], target)

    def merit(layout: Layout) -> tuple[int, ...]:
        return layout == wanted, gains(layout), score(ours[layout], target), layout.weight

    layout = max(solver.layouts.all, key=merit)
    current, end = answer.proof.line.first_round, Moment.start(solver.layouts, only=layout)
    # The defenders hold the line to its least, with the obvious cards wherever they will do.
    while current is not None:
        tries = (end if end.cards else end.play(current.hand, current.lead)).along(current).values()
        current, end = min(tries, key=lambda each: (solver.least_tricks(*each), not each[1].usual))
    east, west = real_hands(words.runs, end.history, layout)
    north, south = solver.holding.hands
    seats = seated(words.seats, west=west, north=north, east=east, south=south)
    defenders = [card for _, card in real_cards(words.runs, end.history)]
    tricks = []
    for trick, second, fourth in zip(end.tricks, defenders[::2], defenders[1::2], strict=True):
        played = [*map(card_text, (trick.lead, second, trick.third, fourth))]
        led = 1 + 2 * trick.hand
        tricks.append(WalkedTrick((*played[-led:], *played[:-led]), led, trick.won))
    fewer = theirs[layout] if theirs and gains(layout) else None
    return Walkthrough(seats, tuple(tricks), end.won, fewer)
