"""The explained line played out with all four hands face up, on a layout where it succeeds."""

from dataclasses import dataclass

from tactics.cards import Cards
from tutor.coach import PlaySoFar, why_stopped
from tutor.explain import Answer
from tutor.model.layouts import Layout, Results, score
from tutor.model.moment import Moment
from tutor.model.played import gone
from tutor.pages.drills import Seat, seated
from tutor.pages.figures.trick_rows import TrickRow, trick_rows


@dataclass(frozen=True)
class Walkthrough:
    """`seats` are clockwise from West. The rival takes `rivals_tricks`, if that is fewer."""

    seats: tuple[Seat, ...]
    tricks: tuple[TrickRow, ...]
    won: int
    rivals_tricks: int | None
    stopped: str


def walkthrough(answer: Answer, theirs: Results | None, shown: Cards | None) -> Walkthrough:
    """With West dealt `shown`, or else the likeliest layout on which the line beats its rival."""
    solver, words, target = answer.solver, answer.teacher.vocabulary, answer.target
    layouts, ours, wanted = solver.layouts, answer.proof.line.results, None
    if shown is not None:
        seen = gone(solver.conditions.played)
        wanted = layouts.with_west(tuple(card for card in shown if card not in seen))

    def gains(layout: Layout) -> bool:
        return theirs is not None and score(ours[layout], target) > score(theirs[layout], target)

    def merit(layout: Layout) -> tuple[int, ...]:
        return layout == wanted, gains(layout), score(ours[layout], target), layout.weight

    layout = max(layouts.all, key=merit)
    current, end = answer.proof.line.first_round, Moment.start(layouts, only=layout)
    # The defenders hold the line to its least, with the obvious cards wherever they will do.
    while current is not None:
        tries = (end if end.cards else end.play(current.hand, current.lead)).along(current).values()
        current, end = min(tries, key=lambda each: (solver.least_tricks(*each), not each[1].usual))
    play = PlaySoFar(solver.holding, solver.conditions).carried_on(layouts.runs, end.history)
    west = play.deal(layouts.runs, end.held[layout])
    east = tuple(card for card in solver.holding.missing if card not in west)
    north, south = solver.holding.hands
    seats = seated(words.seats, west=west, north=north, east=east, south=south)
    tricks = tuple(trick_rows(play.known.played))
    fewer = theirs[layout] if theirs and gains(layout) else None
    return Walkthrough(seats, tricks, end.won, fewer, why_stopped(play, words.seats))
