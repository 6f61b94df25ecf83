"""What is a card worth to one question? As much as the best line that has it, and those before.

The whole search is run again over the lines that agree with the player wherever he has played.
"""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache, cached_property
from typing import NamedTuple

from tactics.cards import WEST
from tactics.position import Position
from tutor.engine.lines.scripts import Scripted
from tutor.engine.search.clock import Clock, TimeUp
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
    """`search` must try every card. The lines that are `known` must be proven best for the aim."""

    def __init__(self, search: Search, aim: Aim, clock: Clock, known: Sequence[Results]) -> None:
        self.aim = aim
        self._search, self._clock, self._known = search, clock, known
        self._weights = AimWeights(search.demands, aim)
        self._demand = cache(search.demands.of)
        self._places: dict[tuple[int, ...], tuple[Demand, int]] = {}
        self._worths: dict[tuple[int, ...], Worth] = {}
        self._short: set[tuple[int, ...]] = set()  # histories that no best line has

    @cached_property
    def best(self) -> Worth:
        """Before any card."""
        if self._known:
            return Worth(self.aim.value(self._known[0]), tuple(map(self.aim.needed, self._known)))
        return self._searched((), -1, None)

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

    def keeping(self, moment: Moment, earlier: Sequence[Results]) -> tuple[Results, ...]:
        """What some best lines need that have declarer's last card, and all before it.

        The `earlier` are needed by best lines with those before.
        """
        if still := tuple(line for line in earlier if self.can_take(moment, line)):
            return still
        history, best = moment.history, self._weights.weight(self.best.value)
        if history not in self._worths and history not in self._short:
            if (found := self._searched(history, best - 1, best)).value < self.best.value:
                self._short.add(history)
            else:
                self._worths[history] = found
        known = self._worths.get(history)
        return known.lines if known and known.value == self.best.value else ()

    def worth(self, moment: Moment, earlier: Sequence[Results]) -> Worth:
        """The same lines; or if there are none, the best that is left."""
        if still := tuple(line for line in earlier if self.can_take(moment, line)):
            return Worth(self.best.value, still)
        if (history := moment.history) not in self._worths:
            best = self._weights.weight(self.best.value)
            self._worths[history] = self._searched(history, -1, best)
        return self._worths[history]

    def _searched(self, history: tuple[int, ...], floor: int, ceiling: int | None) -> Worth:
        search, weights = self._search, self._weights
        self._clock.check()
        found = search.best(weights, self._clock, floor, ceiling, self._node(search.start, history))
        if not found.finished:
            raise TimeUp
        needed = search.demands.closed((found.met or 0) & weights.domain)
        return Worth(weights.value(found.value), (search.demands.results(needed),))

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
