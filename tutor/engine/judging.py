"""What is a card worth? As much as the best line that plays it after the cards seen so far.

The defenders know the line, so a card is never judged by odds brought up to date. The whole
search is run again over the lines that agree with the player wherever he has played.
"""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from tactics.cards import WEST
from tactics.position import Position
from tutor.engine.lines.scripts import Scripted
from tutor.engine.search.clock import Clock
from tutor.engine.search.demands import Demand
from tutor.engine.search.game import Node
from tutor.engine.search.optimum import Search
from tutor.engine.search.weights import AimWeights
from tutor.model.aims import Aim
from tutor.model.layouts import Results
from tutor.model.moment import Moment
from tutor.model.rules import as_played


class Worth(NamedTuple):
    """The most that a line with some card is worth, and the tricks that such lines need."""

    value: Fraction
    lines: tuple[Results, ...]


class Judge:
    """`search` must try every card, and `best` must be the proven best for the aim."""

    def __init__(self, search: Search, aim: Aim, best: Fraction) -> None:
        self.aim = aim
        self.best = best
        self._search = search
        self._weights = AimWeights(search.demands, aim)
        self._demand = cache(search.demands.of)
        self._places: dict[tuple[int, ...], tuple[Demand, int]] = {}
        self._worths: dict[tuple[int, ...], Worth] = {}

    def can_take(self, moment: Moment, wanted: Results) -> bool:
        """Whether play from here on can take the tricks wanted, on each layout that still fits."""
        where, shift = self._place(moment)
        if not (left := (self._demand(wanted) & where) >> shift):
            return True
        if len(moment.cards) <= 2:
            return self._search.prover.ask(self._node(moment.position, moment.cards), left) >= 0
        # The prover starts at a lead, and would let second hand choose again.
        if moment.is_declarers:
            return any(self.can_take(after, wanted) for after in moment.tries())
        return all(self.can_take(after, wanted) for after in moment.replies.values())

    def worth(self, moment: Moment, best: Sequence[Results], clock: Clock) -> Worth:
        """Of declarer's last card. `best` are needed by best lines with his earlier ones."""
        if still := tuple(line for line in best if self.can_take(moment, line)):
            return Worth(self.best, still)
        if (history := moment.history) not in self._worths:
            clock.check()
            search, weights = self._search, self._weights
            node = self._node(search.start, history)
            found = search.best(weights, clock, -1, weights.weight(self.best), node)
            needed = search.demands.closed((found.met or 0) & weights.domain)
            value = weights.value(found.value)
            self._worths[history] = Worth(value, (search.demands.results(needed),))
        return self._worths[history]

    def _place(self, moment: Moment) -> tuple[Demand, int]:
        """The mask and the shift that carry a demand from the start to this trick."""
        if (found := self._places.get(moment.history)) is None:
            demands = self._search.demands
            gone = demands.number(trick.card_of(WEST) for trick in moment.tricks)
            found = (
                demands.on(moment.held),
                gone + (moment.won - demands.layouts.won) * demands.size,
            )
            self._places[moment.history] = found
        return found

    def _node(self, position: Position, history: tuple[int, ...]) -> Node:
        prover, rules = self._search.prover, as_played(history)
        script = Scripted(rules, prover.repertoire, until=None) if rules else None
        return prover.node(position, script)
