"""The best line over every lead.

Each first lead is a search of its own. A refutation of all leads at once is the union of one
for each, and there are vastly more such unions than there are refutations.
"""

from contextlib import suppress
from typing import NamedTuple

from tutor.engine.search.clock import Clock, TimeUp
from tutor.engine.search.decisions import Decisions
from tutor.engine.search.demands import Demand, bits
from tutor.engine.search.game import Node
from tutor.engine.search.one_lead import OneLead
from tutor.engine.search.prover import Prover
from tutor.engine.search.weights import Bundles, Weights
from tutor.model.layouts import Results

# By how much the hitting sets are hurried when branching can take over, and when it has before.
_HURRY, _LAID_OUT = 4, 20


class Optimum(NamedTuple):
    """No line passes `bound`. `met` is None if none was found above the floor."""

    value: int
    bound: int
    met: Demand | None

    @property
    def finished(self) -> bool:
        return self.value == self.bound


class Search:
    """One repertoire's search of one holding. Two searches share nothing they have learned."""

    def __init__(self, prover: Prover, hurry: int = 1) -> None:
        """A search that only adds to an answer can `hurry`: it gives up so many times sooner."""
        self.prover = prover
        self._hurry = hurry
        self.demands = prover.demands
        self.start = self.demands.layouts.start
        self.root = self.prover.node(self.start)
        self._decisions = Decisions(self.prover)
        self._won: dict[Node, int] = {}  # the later that a lead was last the best, the higher
        self._by_lead: dict[Node, list[Node]] = {}

    def by_lead(
        self,
        node: Node,
        weights: Weights,
        floor: int,
        bundles: Bundles | None = None,
        keep: Demand = 0,
        hurry: int | None = None,
    ) -> list[OneLead]:
        """One for each lead that could pass `floor` double dummy, the most promising first."""
        if node not in self._by_lead:
            openings = self.prover.openings(node)
            self._by_lead[node] = [self.prover.narrowed(node, each) for each in openings] or [node]
        prover, hopes = self.prover, []
        lost = prover.hopeless(self.root, weights.domain)
        for led in self._by_lead[node]:
            led.lost |= lost
            if not keep or prover.ask(led, keep) >= 0:
                hope = weights.total - weights.weigh(prover.hopeless(led, weights.domain))
                hopes += [(hope, led)] if hope > floor else []
        hopes.sort(key=lambda each: -each[0])
        hurry = hurry or self._hurry
        return [OneLead(prover, led, weights, hope, bundles, keep, hurry) for hope, led in hopes]

    def best(
        self,
        weights: Weights,
        clock: Clock,
        floor: int = -1,
        ceiling: int | None = None,
        node: Node | None = None,
        patient: bool = True,
    ) -> Optimum:
        """The optimum, given that `floor` can be reached and `ceiling` cannot be passed.

        It may be left open, below `bound`, if time runs out or the search is not `patient`.
        """
        node = node or self.root
        if ceiling is not None and floor >= ceiling:
            return Optimum(floor, floor, None)
        with suppress(TimeUp), clock.strictly():
            return self._best(weights, clock, floor, ceiling, node, patient)
        return self.as_known(weights, floor, ceiling, node)

    def as_known(
        self,
        weights: Weights,
        floor: int = -1,
        ceiling: int | None = None,
        node: Node | None = None,
    ) -> Optimum:
        """All that can be said of the optimum with no more search."""
        node = node or self.root
        most = weights.total - weights.weigh(node.lost)
        bound = max(floor, most if ceiling is None else min(ceiling, most))
        met = self.demands.closed(weights.domain & ~min(node.misses, key=weights.weigh))
        if (value := weights.weigh(met)) <= floor:
            return Optimum(floor, bound, None)
        return Optimum(value, max(value, bound), met)

    def _best(
        self,
        weights: Weights,
        clock: Clock,
        floor: int,
        ceiling: int | None,
        node: Node,
        patient: bool,
    ) -> Optimum:
        most = weights.total - weights.weigh(self.prover.hopeless(node, weights.domain))
        ceiling = most if ceiling is None else min(ceiling, most)
        if floor >= ceiling:
            return Optimum(floor, floor, None)
        if floor >= 0 and clock.is_up:
            return Optimum(floor, ceiling, None)
        hurry = (_LAID_OUT if self._decisions else _HURRY) if patient else None
        leads = self.by_lead(node, weights, floor, hurry=hurry)
        value = floor
        # A lead that has needed branching for one aim will need it for the next.
        tangled = [lead for lead in leads if patient and self._is_tangled(lead)]
        for lead in leads:
            if value < ceiling and (value < 0 or not (clock.is_up or lead in tangled)):
                lead.start(value)
                value = max(value, lead.value)
        with suppress(TimeUp):
            for lead in sorted(leads, key=lambda each: (-each.value, -self._won.get(each.node, 0))):
                if lead in tangled:
                    is_settled = value >= min(lead.bound, ceiling)
                else:
                    is_settled = lead.pursue(value, ceiling, clock)
                if patient and not is_settled:
                    lead.branch(value, ceiling, clock, self._decisions)
                value = max(value, lead.value)
        value = max([value, *(lead.value for lead in leads)])
        bound = min(ceiling, max([value, *(lead.bound for lead in leads)]))
        if (winner := next((lead for lead in leads if lead.value == value > floor), None)) is None:
            return Optimum(value, bound, None)
        self._won[winner.node] = 1 + max(self._won.values(), default=0)
        return Optimum(value, bound, winner.met)

    @property
    def is_tangled(self) -> bool:
        """Whether it has had to branch."""
        return bool(self._decisions)

    def _is_tangled(self, lead: OneLead) -> bool:
        return bool(self._decisions) and self._decisions.has(lead.node, lead.levels)

    def checked(
        self, weights: Weights, clock: Clock, hint: Demand, ceiling: int | None = None
    ) -> Optimum:
        """The optimum, with nothing taken on trust. The `hint` counts only once it is met here."""
        hint = self.demands.closed(hint & weights.domain)
        is_met = False
        with suppress(TimeUp), clock.strictly():
            is_met = self.prover.ask(self.root, hint) >= 0
        if not is_met:
            return self.best(weights, clock, -1, ceiling)
        optimum = self.best(weights, clock, weights.weigh(hint), ceiling)
        return optimum._replace(met=hint) if optimum.met is None else optimum

    def ideal(self, node: Node, weights: Weights) -> Demand | None:
        """All that a declarer who saw the cards would make, if one line makes it without seeing."""
        demand = self.demands.closed(weights.domain & ~self.prover.hopeless(node, weights.domain))
        return demand if self.prover.ask(node, demand) >= 0 else None

    def double_dummy(self, node: Node) -> Results:
        """The most tricks on each layout, for a declarer who could see it."""
        every = self.demands.possible
        return self.demands.results(every & ~self.prover.hopeless(node, every))

    def topped_up(
        self, node: Node, demand: Demand, wanted: Demand, weights: Weights | None = None
    ) -> Demand:
        """The demand with every wanted pair that can be added; the heaviest first, if weighed."""
        ask, closed = self.prover.ask, self.demands.closed
        wanted &= ~demand
        if not (wanted := wanted & ~self.prover.hopeless(node, wanted)):
            return demand
        if ask(node, more := closed(demand | wanted)) >= 0:
            return more
        pairs = list(bits(wanted))
        if weights:
            pairs.sort(key=lambda pair: -weights.of_pair[pair])
        for pair in pairs:
            if pair & ~demand & ~node.lost and (miss := ask(node, closed(demand | pair))) >= 0:
                demand = closed(demand | wanted & ~miss)
        return demand
