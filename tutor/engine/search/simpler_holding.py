"""A holding that is worth just as much, and has fewer layouts to search.

A card that is below every card of a hand at least as long never wins a trick, and neither do the
defenders' cards around it. It may as well be the two, which leaves them all one run.
"""

from tactics.cards import SUIT, Cards, Holding
from tutor.engine.search.clock import Clock
from tutor.engine.search.demands import Demands
from tutor.engine.search.optimum import Optimum, Search
from tutor.engine.search.prover import Prover
from tutor.engine.search.repertoire import EveryCard
from tutor.engine.search.weights import AimWeights
from tutor.model.aims import Aim
from tutor.model.layouts import Layout, Layouts, Target

_WORTH_IT = 48  # layouts; with fewer, the holding itself is searched as quickly


def _by_length(holding: Holding) -> list[Cards]:
    return sorted(holding.hands, key=lambda held: (len(held), held[-1:]))


def with_idle_cards_lowest(holding: Holding) -> Holding:
    short, long = _by_length(holding)
    working = tuple(card for card in short if card > long[-1])
    lowered = working + SUIT[len(SUIT) - len(short) + len(working) :]
    return Holding(lowered, long) if short == holding.north else Holding(long, lowered)


class SimplerHolding:
    def __init__(self, layouts: Layouts, real: Demands) -> None:
        self._real = real
        self.search = Search(Prover(Demands(layouts), EveryCard(layouts.conditions)))

    @classmethod
    def of(cls, real: Demands) -> "SimplerHolding | None":
        """None if it would save nothing, or if the conditions tell the low cards apart."""
        layouts, known = real.layouts, real.conditions
        if known.defence != "best" or known.located or known.played or known.counts_points:
            return None
        if len(layouts.all) < _WORTH_IT:
            return None
        simpler = with_idle_cards_lowest(layouts.holding)
        return (
            cls(Layouts(simpler, known), real) if len(simpler.runs()) < len(layouts.runs) else None
        )

    def best(self, target: Target, clock: Clock, floor: int, ceiling: int | None) -> Optimum:
        """Its `met` is for the real holding, and its `bound` is at least `floor`."""
        demands = self.search.demands
        weights = AimWeights(demands, Aim.tricks(demands.layouts, target))
        optimum = self.search.best(weights, clock, floor, ceiling)
        if optimum.met is None:
            return optimum
        results = demands.results(optimum.met)
        taken = tuple([results[self._like(layout)] for layout in self._real.layouts.all])
        return optimum._replace(met=self._real.of(taken))

    def _like(self, layout: Layout) -> Layout:
        layouts = self.search.demands.layouts
        idle, lowest = layouts.runs[-1][0], _by_length(layouts.holding)[1][-1]
        return layouts.with_west(tuple([card if card > lowest else idle for card in layout.west]))
