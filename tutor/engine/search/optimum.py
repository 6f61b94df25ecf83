"""The best line over every lead.

Each first lead is a quest of its own. A refutation of all leads at once is the union of one
for each, and there are vastly more such unions than there are refutations.
"""

from contextlib import suppress
from typing import NamedTuple

from tactics.position import Position
from tutor.engine.search.branching import Decisions
from tutor.engine.search.clock import Clock, TimeUp
from tutor.engine.search.demands import Demand, Layouts, bits
from tutor.engine.search.game import Node
from tutor.engine.search.one_lead import Quest
from tutor.engine.search.prover import Prover
from tutor.engine.search.repertoire import Repertoire
from tutor.engine.search.weights import Bundles, Scale


class Optimum(NamedTuple):
    """No line passes `bound`. `met` is None if none was found above the floor."""

    value: int
    bound: int
    met: Demand | None


class Search:
    """One repertoire's search of one holding. Two searches share nothing they have learned."""

    def __init__(self, layouts: Layouts, start: Position, repertoire: Repertoire) -> None:
        self.layouts = layouts
        self.start = start
        self.prover = Prover(layouts, repertoire)
        self.root = self.prover.node(start)
        self._decisions = Decisions(self.prover)
        self._by_lead: dict[Node, list[Node]] = {}

    def quests(
        self,
        node: Node,
        scale: Scale,
        floor: int,
        bundles: Bundles | None = None,
        keep: Demand = 0,
    ) -> list[Quest]:
        """One for each lead that could pass `floor` double dummy, the most promising first."""
        if node not in self._by_lead:
            openings = self.prover.openings(node)
            self._by_lead[node] = [self.prover.narrowed(node, each) for each in openings] or [node]
        prover, hopes = self.prover, []
        lost = prover.hopeless(self.root, scale.domain)
        for led in self._by_lead[node]:
            led.lost |= lost
            if not keep or prover.ask(led, keep) >= 0:
                hope = scale.total - scale.weigh(prover.hopeless(led, scale.domain))
                hopes += [(hope, led)] if hope > floor else []
        hopes.sort(key=lambda each: -each[0])
        return [Quest(prover, led, scale, hope, bundles, keep) for hope, led in hopes]

    def best(
        self,
        scale: Scale,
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
        most = scale.total - scale.weigh(self.prover.hopeless(node, scale.domain))
        ceiling = most if ceiling is None else min(ceiling, most)
        if floor >= ceiling:
            return Optimum(floor, floor, None)
        quests = self.quests(node, scale, floor)
        value = floor
        for quest in quests:
            if value < ceiling:
                quest.start(value)
                value = max(value, quest.value)
        with suppress(TimeUp):
            for quest in sorted(quests, key=lambda each: -each.value):
                if not quest.pursue(value, ceiling, clock) and patient:
                    quest.branch(value, ceiling, clock, self._decisions)
                value = max(value, quest.value)
        value = max([value, *(quest.value for quest in quests)])
        bound = min(ceiling, max([value, *(quest.bound for quest in quests)]))
        met = next((quest.met for quest in quests if quest.value == value > floor), None)
        return Optimum(value, bound, met)

    def topped_up(
        self, node: Node, demand: Demand, wanted: Demand, scale: Scale | None = None
    ) -> Demand:
        """The demand with every wanted pair that can be added; the heaviest first, if weighed."""
        ask, closed = self.prover.ask, self.layouts.closed
        wanted &= ~demand
        if not (wanted := wanted & ~self.prover.hopeless(node, wanted)):
            return demand
        if ask(node, more := closed(demand | wanted)) >= 0:
            return more
        pairs = list(bits(wanted))
        if scale:
            pairs.sort(key=lambda pair: -scale.weights[pair])
        for pair in pairs:
            if pair & ~demand & ~node.lost and (miss := ask(node, closed(demand | pair))) >= 0:
                demand = closed(demand | wanted & ~miss)
        return demand
