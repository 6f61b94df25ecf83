"""Plan a line, score it by replay, and hold it against the exhaustive search."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from tactics.cards import Holding
from tactics.seven import SEVEN, Definition
from tutor.engine.lines.replay import Replay, Results
from tutor.engine.planner import Planned, Planner
from tutor.engine.search.clock import Clock
from tutor.engine.search.demands import Demand
from tutor.engine.search.exhaustive import EveryCard
from tutor.engine.search.optimum import Optimum, Search
from tutor.engine.search.two_defences import Shadowed
from tutor.engine.search.weights import Scale
from tutor.model.question import BOOK, Conditions, Defence

Target = int | None  # at least so many tricks; None is the most on average


@dataclass(frozen=True, eq=False)
class Proof:
    """`claimed` is the planner's figure and `value` the replay's. No line passes `bound`."""

    target: Target
    planned: Planned
    results: Results
    claimed: Fraction
    value: Fraction
    bound: Fraction
    exhaustive: Fraction | None  # None if time ran out first

    @property
    def proven(self) -> bool:
        return self.exhaustive == self.value


class Analysis:
    """Everything worked out for one holding under one set of conditions."""

    def __init__(
        self,
        holding: Holding,
        conditions: Conditions = BOOK,
        clock: Clock | None = None,
        say: Callable[[str], None] = lambda doing: None,
        tactics: tuple[Definition, ...] = SEVEN,
    ) -> None:
        self.holding = holding
        self.conditions = conditions
        self.clock = clock or Clock()
        self.say = say
        self.planner = Planner(holding, conditions, tactics)
        self.layouts = self.planner.layouts
        self.exhaustive = Search(self.layouts, self.planner.start, EveryCard(conditions))
        self.replay = Replay(holding, conditions)
        self._replays = {conditions.defence: self.replay}
        self._scales: dict[Target, Scale] = {None: self.planner.average}
        self._likely: dict[Target, list[Demand]] = {}
        self._optima: dict[Target, Optimum] = {}
        self._proofs: dict[Target, Proof] = {}

    @property
    def targets(self) -> range:
        return range(1, self.holding.rounds + 1)

    def scale(self, target: Target) -> Scale:
        if target is not None and target not in self._scales:
            self._scales[target] = Scale.target(self.layouts, target)
        return self._scales[target]

    def chance(self, weight: int) -> Fraction:
        return Fraction(weight, self.layouts.total)

    def likely_best(self, target: Target) -> list[Demand]:
        """The planner's quick answer, before any proof."""
        if target not in self._likely:
            ceiling = None
            if target is None:  # no line averages more than the targets' chances add up to
                ceiling = sum(self.scale(k).weigh(self.likely_best(k)[0]) for k in self.targets)
            scale = self.scale(target)
            self._likely[target] = self.planner.likely_best(scale, self.clock, ceiling=ceiling)
        return self._likely[target]

    def prove(self, target: Target) -> Proof:
        if target not in self._proofs:
            self._proofs[target] = self._prove(target)
        return self._proofs[target]

    def _prove(self, target: Target) -> Proof:
        goal = "the average" if target is None else f"{target} trick{'s' * (target != 1)}"
        self.say(f"Planning for {goal}")
        scale, total = self.scale(target), self.layouts.total
        planned = self._line(self.likely_best(target), target)
        results = self.replay.results(planned.line)
        self.say(f"Trying every card for {goal}")
        floor = int(self.replay.value(results, target) * total)
        optimum = self._optimum(target, results)
        if optimum.bound > floor:
            self.say(f"Planning again for {goal}")
            met = self.planner.search.best(scale, self.clock, floor, optimum.bound).met
            if met is not None:
                self._likely[target] = [self.layouts.closed(met & scale.domain)]
                planned = self._line(self._likely[target], target)
                results = self.replay.results(planned.line)
        return Proof(
            target,
            planned,
            results,
            claimed=self.chance(scale.weigh(planned.demand)),
            value=self.replay.value(results, target),
            bound=self.chance(optimum.bound),
            exhaustive=self.chance(optimum.value) if optimum.value == optimum.bound else None,
        )

    def _optimum(self, target: Target, replayed: Results) -> Optimum:
        """The exhaustive search. Of the planner's work it gets only a line's replayed value."""
        if target not in self._optima:
            ceiling = None
            if target is None:
                ceiling = sum(self._optimum(k, replayed).bound for k in self.targets)
            floor = int(self.replay.value(replayed, target) * self.layouts.total)
            scale = self.scale(target)
            self._optima[target] = self.exhaustive.best(scale, self.clock, floor, ceiling)
        return self._optima[target]

    def _line(self, demands: Sequence[Demand], target: Target) -> Planned:
        """Of the lines that tie for the goal: the soundest, then those with the most tricks,
        then the simplest, and then the one that gives the defenders most room to err.
        """
        planner, scale, layouts = self.planner, self.scale(target), self.layouts
        value = scale.weigh(demands[0])
        if target is not None and not value:
            return self._line(self.likely_best(None), None)
        if isinstance(layouts, Shadowed):
            sound = planner.likely_best(layouts.in_shadow(scale), self.clock, keep=demands[0])
            return planner.simplest(planner.with_most_tricks(sound, self.clock), target)
        if target is None:
            root, domain = planner.search.root, scale.domain
            demands = [planner.search.topped_up(root, each, domain, scale) for each in demands]
        else:
            greedy = [each for each in self.likely_best(None) if scale.weigh(each) >= value]
            demands = greedy or planner.with_most_tricks(demands, self.clock)
        if target is not None and value == scale.total:
            return planner.simplest(demands, target)
        first, *others = planner.equally_simple(demands, target)
        return (
            max([first, *others], key=lambda each: self._hopes(each, target)) if others else first
        )

    def _hopes(self, planned: Planned, target: Target) -> Fraction:
        replay = self.against("beginner")  # who makes the honest defender's mistakes, and more
        return replay.value(replay.results(planned.line), target)

    def against(self, defence: Defence) -> Replay:
        """The replay for another kind of defender."""
        if defence not in self._replays:
            self._replays[defence] = Replay(self.holding, replace(self.conditions, defence=defence))
        return self._replays[defence]
