"""The explained line played out with all four hands face up, on a layout where it succeeds."""

from dataclasses import dataclass
from typing import NamedTuple

from tactics.cards import Cards
from tutor.engine.lines.replay import Results
from tutor.engine.search.demands import Layout
from tutor.engine.solver import Proof
from tutor.explain.vocabulary import Vocabulary
from tutor.model.line import Round
from tutor.pages.drills import Seat
from tutor.pages.moments import Moment
from tutor.pages.real_cards import face, faces, real_cards, real_hands


class Played(NamedTuple):
    """One trick: the cards clockwise from West, and the place among them of the one led."""

    cards: tuple[str, ...]
    led: int
    won: bool


@dataclass(frozen=True)
class Walkthrough:
    """`seats` are clockwise from West. The rival takes `rivals_tricks`, if that is fewer."""

    seats: tuple[Seat, ...]
    tricks: tuple[Played, ...]
    won: int
    rivals_tricks: int | None


def walkthrough(
    proof: Proof, start: Moment, words: Vocabulary, theirs: Results | None, shown: Cards | None
) -> Walkthrough:
    """With West holding `shown`, or else the likeliest layout on which the line beats its rival."""
    line, target, ours = proof.planned.line, proof.target, proof.results
    wanted = shown and tuple(run[0] for run in words.runs for card in run if card in shown)

    def score(results: Results, layout: Layout) -> int:
        return results[layout.west] >= target if target else results[layout.west]

    def gains(layout: Layout) -> bool:
        return theirs is not None and score(ours, layout) > score(theirs, layout)

    def merit(layout: Layout) -> tuple[int, ...]:
        return layout.west == wanted, gains(layout), score(ours, layout), layout.weight

    layout = max(start.layouts.all, key=merit)
    here = start.layouts.pair(layout, 1)
    end = _Defence(here).end(line, start)
    east, west = real_hands(words.runs, end.history, layout)
    north, south = start.position.hands
    names = words.seats
    seats = zip(
        (names.west, names.north, names.east, names.south),
        ("west", "north", "east", "south"),
        map(faces, (west, north, east, south)),
        strict=True,
    )
    defenders = [card for _, card in real_cards(words.runs, end.history)]
    tricks = []
    for trick, second, fourth in zip(end.tricks, defenders[::2], defenders[1::2], strict=True):
        played, led = [*map(face, (trick.lead, second, trick.third, fourth))], 1 + 2 * trick.hand
        tricks.append(Played((*played[-led:], *played[:-led]), led, trick.won))
    fewer = theirs[layout.west] if theirs and gains(layout) else None
    return Walkthrough(tuple(map(Seat._make, seats)), tuple(tricks), end.won, fewer)


class _Defence:
    """Holds a line to its least on one layout, with the obvious cards wherever they will do."""

    def __init__(self, here: int) -> None:
        self._here = here
        self._least: dict[object, int] = {}

    def _sequels(self, current: Round, moment: Moment) -> list[tuple[Round | None, Moment]]:
        return [
            (current.after(second, fourth), after)
            for second, followed in moment.play(current.hand, current.lead).replies
            if followed.where & self._here
            for fourth, after in followed.play(0, current.reply(second).third).replies
            if after.where & self._here
        ]

    def _total(self, current: Round | None, moment: Moment) -> int:
        if current is None:
            return moment.won
        key = current, moment.position, moment.shift, moment.won
        if key not in self._least:
            self._least[key] = min(self._total(*each) for each in self._sequels(current, moment))
        return self._least[key]

    def end(self, current: Round | None, moment: Moment) -> Moment:
        while current is not None:
            current, moment = min(
                self._sequels(current, moment),
                key=lambda each: (self._total(*each), not each[1].usual & self._here),
            )
        return moment
