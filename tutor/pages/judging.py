"""Is a card right? It is if some best line plays it after the cards seen so far.

The defenders know the line, so a card is never judged by odds brought up to date. The whole
search is run again over the lines that agree with the student wherever he has played.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from tactics.cards import Card
from tactics.position import Position
from tutor.engine.search.clock import Clock
from tutor.engine.search.demands import Demand, Layout, bits
from tutor.engine.search.game import Node
from tutor.engine.search.optimum import Search
from tutor.engine.search.repertoire import Lead, Repertoire
from tutor.engine.search.weights import Scale
from tutor.model.trick import Trick
from tutor.pages.moments import Moment

_TRICK = len(Trick._fields)


@dataclass(frozen=True)
class Forced(Repertoire):
    """Declarer's cards of a history for as long as the defenders keep to it; then `free`."""

    history: tuple[int, ...]
    free: Repertoire

    def leads(self, position: Position) -> Sequence[Lead]:
        return [(self.history[0], self.history[1])]

    def thirds(self, position: Position, lead: Lead, second: Card) -> Sequence[Card]:
        if len(self.history) > 3 and second == self.history[2]:
            return [self.history[3]]
        return self.free.thirds(position, lead, second)

    def after(self, position: Position, trick: Trick) -> Repertoire:
        rest = self.history[_TRICK:]
        return Forced(rest, self.free) if rest and trick == self.history[:_TRICK] else self.free


class Allowance(Clock):
    """A limit counted in steps of the search, so that a page comes out the same every time."""

    def __init__(self, steps: int) -> None:
        super().__init__()
        self._steps = steps

    def check(self) -> None:
        self._steps -= 1
        if self._steps < 0:
            raise TooLong


class TooLong(Exception):
    """The allowance is spent."""


class Verdict(NamedTuple):
    """The most that a line with this card is worth, and demands that such lines meet."""

    value: int
    demands: tuple[Demand, ...]


class Punishment(NamedTuple):
    """A best line takes `tricks` on `layout`. Playing on to meet `demand` takes fewer."""

    layout: Layout
    tricks: int
    demand: Demand
    fatal: bool  # so would any other way of playing on


class Judge:
    """`search` must try every card, and `optimum` must be its proven best on `scale`."""

    def __init__(self, search: Search, scale: Scale, optimum: int) -> None:
        self.layouts = search.layouts
        self.scale = scale
        self.optimum = optimum
        self._search = search
        self._verdicts: dict[tuple[int, ...], Verdict] = {}

    def _node(self, position: Position, history: tuple[int, ...]) -> Node:
        prover = self._search.prover
        return prover.node(position, Forced(history, prover.repertoire) if history else None)

    def can_meet(self, moment: Moment, demand: Demand) -> bool:
        """Whether play from here on can do its share of a closed demand."""
        if not (left := moment.left(demand)):
            return True
        if len(moment.cards) <= 2:
            return self._search.prover.ask(self._node(moment.position, moment.cards), left) >= 0
        # The prover starts at a lead, and would let second hand choose again.
        if moment.is_declarers:
            return any(self.can_meet(after, demand) for after in moment.tries())
        return all(self.can_meet(after, demand) for _, after in moment.replies)

    def verdict(self, moment: Moment, best: Sequence[Demand], clock: Clock) -> Verdict:
        """On declarer's last card. `best` are met by best lines with his earlier ones."""
        if still := tuple(demand for demand in best if self.can_meet(moment, demand)):
            return Verdict(self.optimum, still)
        if (history := moment.history) not in self._verdicts:
            clock.check()
            node = self._node(self._search.start, history)
            found = self._search.best(self.scale, clock, -1, self.optimum, node)
            met = self.layouts.closed((found.met or 0) & self.scale.domain)
            self._verdicts[history] = Verdict(found.value, (met,))
        return self._verdicts[history]

    def punishment(self, moment: Moment, best: Demand, own: Demand) -> Punishment:
        """For a wrong card, whose best line meets `own` where a best line of all meets `best`."""
        layouts, wanted = self.layouts, best & self.scale.domain & moment.where
        pairs = [
            (layout, pair)
            for layout in moment.fitting(wanted)
            for pair in bits(wanted & layouts.everywhere(layouts.pair(layout, 1)))
        ]
        for layout, pair in pairs:
            if not self.can_meet(moment, layouts.closed(pair)):
                return Punishment(layout, layouts.tricks(best, layout), own, fatal=True)
        # No one layout is lost yet, but they cannot all be kept, or the card would be right.
        for layout, pair in pairs:
            if not self.can_meet(moment, more := own | layouts.closed(pair)):
                return Punishment(layout, layouts.tricks(best, layout), own, fatal=False)
            own = more
        raise AssertionError("a card that meets a best demand was judged wrong")

    def played_out(
        self, moment: Moment, layout: Layout, demand: Demand, deny: int = 0
    ) -> Iterator[Moment]:
        """The moment after each card: declarer meets `demand`, and is kept from `deny` tricks."""
        layouts = self.layouts
        here = layouts.pair(layout, 1)
        denied = demand | layouts.closed(layouts.pair(layout, deny)) if deny else 0
        while not moment.is_over:
            if moment.is_declarers:
                moment = next(each for each in moment.tries() if self.can_meet(each, demand))
            else:
                tries = [after for _, after in moment.replies if after.where & here]
                tries.sort(key=lambda each: not each.usual & here)
                moment = next(each for each in tries if not deny or not self.can_meet(each, denied))
            yield moment
