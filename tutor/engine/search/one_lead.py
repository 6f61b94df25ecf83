"""The heaviest demand that one line can meet from a node.

The best line gives up the lightest set of pairs that hits every refuted demand: find that
set, ask for the rest, add the new refutations, and repeat.
"""

from contextlib import suppress
from functools import cached_property

from tutor.engine.search.branching import Branching
from tutor.engine.search.clock import Clock, EffortSpent
from tutor.engine.search.decisions import Decisions
from tutor.engine.search.demands import Demand, bits
from tutor.engine.search.game import Node
from tutor.engine.search.hitting import HittingSets
from tutor.engine.search.prover import Prover
from tutor.engine.search.weights import Bundles, Weights

# Refutations that the hitting sets may look at before branching takes over (set by benchmark).
EFFORT = 50_000
_REFUTATIONS_A_STEP = 30


class OneLead:
    """`value` is the best found, by a line that meets `met`. No line can pass `bound`.

    With `bundles`, both hold only for lines that treat each bundle's layouts alike. With
    `keep`, which some line must meet, both hold only for lines that meet it. `most` is the
    weight of all the pairs that are not lost at the node. The effort is divided by `hurry`.
    """

    def __init__(
        self,
        prover: Prover,
        node: Node,
        weights: Weights,
        most: int,
        bundles: Bundles | None = None,
        keep: Demand = 0,
        hurry: int = 1,
    ) -> None:
        self.node = node
        self.value, self.met = -1, 0
        self._prover, self._goal, self._keep = prover, weights, keep
        self._bundles = bundles or None
        self._wanted = weights.domain & ~node.lost & ~keep
        self._refutations: list[Demand] = []
        self._most = self.bound = most
        self._started = False
        self._hurry = hurry

    @cached_property
    def _weights(self) -> dict[Demand, int]:
        if not self._bundles:
            return self._goal.of_pair
        weights: dict[Demand, int] = {}
        for pair in bits(self._wanted):
            name = self._bundles.name(pair)
            weights[name] = weights.get(name, 0) + self._goal.of_pair[pair]
        return weights

    @cached_property
    def _hitting(self) -> HittingSets:
        return HittingSets(self._weights, EFFORT // self._hurry)

    @cached_property
    def levels(self) -> Demand:
        """Each number of tricks that the goal cares about, on every layout."""
        demands = self._prover.demands
        every = (demands.level(k + 1) for k in range(demands.rounds))
        return sum(level for level in every if level & self._goal.domain)

    def start(self, floor: int = -1) -> None:
        """One greedy pass, for a first line and a first bound. It stops if `floor` is too high."""
        if not self._started and self.bound > floor:
            self._started = self._descend(self._wanted, floor)
            smallest_first = sorted(self._refutations, key=int.bit_count)
            least = self._hitting.least_cost(smallest_first)[0] if smallest_first else 0
            self.bound = min(self.bound, self._most - least)

    def pursue(self, floor: int, ceiling: int, clock: Clock) -> bool:
        """Whether hitting sets settle the best value above `floor`. None passes `ceiling`."""
        if max(floor, self.value) < ceiling:
            self.start(floor)
        with suppress(EffortSpent):
            while min(self.bound, ceiling) > (best := max(floor, self.value)):
                clock.check()
                before = self._hitting.effort
                try:
                    found = self._hitting.lightest(self._refutations, self._most - best)
                finally:
                    clock.check((before - self._hitting.effort) // _REFUTATIONS_A_STEP)
                self.bound = min(self.bound, best if found is None else self._most - found[0])
                if found is not None:
                    self._descend(self._wanted & ~self._pairs(found[1]), -1)
            return True
        return False

    def branch(self, floor: int, ceiling: int, clock: Clock, decisions: Decisions) -> None:
        """Finish what `pursue` could not. Not for `bundles` or `keep`."""
        weights, demands = self._goal, self._prover.demands
        Branching(
            weights,
            limit=weights.total - max(floor, self.value),
            enough=weights.total - min(self.bound, ceiling),
            clock=clock,
            found=lambda loss: self._record(demands.closed(weights.domain & ~loss)),
        ).run(decisions.at(self.node, self.levels, clock))
        self.bound = max(floor, self.value)

    def _record(self, met: Demand) -> None:
        if (value := self._goal.weigh(met)) > self.value:
            self.value, self.met = value, met

    def _ask(self, kept: Demand) -> int:
        return self._prover.ask(self.node, self._prover.demands.closed(kept | self._keep))

    def _descend(self, kept: Demand, floor: int) -> bool:
        """Give up the lightest part of each refutation until a line meets the rest."""
        while (answer := self._ask(kept)) < 0:
            refuted = self._shrunk(-answer, kept)
            lightest = min(bits(refuted), key=self._weights.__getitem__)
            kept &= ~self._pairs(lightest)
            if refuted != lightest:
                self._refutations.append(refuted)
                continue
            self._wanted &= ~self._pairs(lightest)
            self._most -= self._weights[lightest]
            self._refutations = [each for each in self._refutations if not each & lightest]
            if self._most <= floor:
                return False
        self._record(self._prover.demands.closed(self._prover.demands.possible & ~answer))
        return True

    def _shrunk(self, refuted: Demand, kept: Demand) -> Demand:
        """A refutation from which no pair can be dropped."""
        names = self._names(refuted, kept)
        if names & (names - 1):
            for name in sorted(bits(names), key=self._weights.__getitem__):
                if names & name and names != name:
                    rest = self._pairs(names ^ name) & kept
                    if (answer := self._ask(rest)) < 0:
                        names = self._names(-answer, rest)
        return names

    def _names(self, refuted: Demand, kept: Demand) -> Demand:
        """The kept pairs, or their bundles, that imply a refutation."""
        names, size = 0, self._prover.demands.size
        for pair in bits(refuted & ~self._keep):
            while not pair & kept:
                pair <<= size
            names |= self._bundles.name(pair) if self._bundles else pair
        return names

    def _pairs(self, names: Demand) -> Demand:
        return sum(map(self._bundles.members, bits(names))) if self._bundles else names
