"""Plan a line, score it, and hold both against the exhaustive search."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from tactics.seven import SEVEN, Definition
from tutor.checking.scorer import Scorer
from tutor.engine.lines.replay import Replay
from tutor.engine.lines.unsearched import top_line
from tutor.engine.planner import Drafted, Planner
from tutor.engine.practical import Pragmatist
from tutor.engine.search.any_play import AnyPlay
from tutor.engine.search.clock import Allowance, Clock, TimeUp, TooLong
from tutor.engine.search.demands import Demand
from tutor.engine.search.optimum import Optimum, Search
from tutor.engine.search.prover import Metered, Prover
from tutor.engine.search.repertoire import EveryCard, Unreduced
from tutor.engine.search.simpler_holding import SimplerHolding
from tutor.engine.search.tactical import Tactical
from tutor.engine.search.weights import AimWeights
from tutor.model.aims import Aim
from tutor.model.errors import Contradiction
from tutor.model.layouts import Layouts, Target
from tutor.model.line import Line, Proof, Round
from tutor.model.question import Defence


@dataclass(frozen=True)
class Settings:
    """How to search. `say` is told what is going on, and the `scorer` scores each line again.

    With no `tactics`, the planner may play any card.
    """

    clock: Clock = Clock()
    say: Callable[[str], None] = lambda doing: None
    scorer: type[Scorer] = Scorer
    tactics: tuple[Definition, ...] | None = SEVEN


class Values(NamedTuple):
    """What the planner reaches with the tactics, and what no line of any cards can pass."""

    by_tactics: Fraction
    bound: Fraction


class Analysis:
    """Everything worked out for one holding under one set of conditions."""

    def __init__(self, layouts: Layouts, settings: Settings) -> None:
        known, tactics = layouts.conditions, settings.tactics
        self.layouts = layouts
        self.settings = settings
        self.clock = settings.clock
        self.planner = Planner(layouts, Tactical(known, tactics) if tactics else AnyPlay(known))
        self.demands = self.planner.demands
        bounds = self.planner.search.prover.bounds
        self.exhaustive = Search(Prover(self.demands, EveryCard(known), bounds))
        self.targets = range(1, layouts.holding.rounds + 1)
        self._replays: dict[Defence, Replay] = {}
        self._weights: dict[Target, AimWeights] = {None: self.planner.average}
        self._likely: dict[Target, list[Demand]] = {}
        self._optima: dict[Target, Optimum] = {}
        self._proofs: dict[Target, Proof] = {}
        self._vouched: set[Round | None] = set()

    @cached_property
    def with_any_card(self) -> "Analysis":
        return Analysis(self.layouts, replace(self.settings, tactics=None))

    def is_hopeless(self, target: int) -> bool:
        return self._is_worth(target, self.weights(target).weight(Fraction(0)))

    def is_certain(self, target: int) -> bool:
        return self._is_worth(target, self.weights(target).weight(Fraction(1)))

    def _is_worth(self, target: int, weight: int) -> bool:
        """By both searches. The exhaustive one is asked only if the planner agrees."""
        weights = self.weights(target)
        with suppress(TimeUp), self.clock.strictly():
            if weights.weigh(self.likely_best(target)[0]) != weight:
                return False
            self._optimum(target)
        optimum = self._optima.get(target) or self.exhaustive.as_known(weights)
        return optimum.value == optimum.bound == weight

    def weights(self, target: Target) -> AimWeights:
        if target not in self._weights:
            self._weights[target] = AimWeights(self.demands, Aim.tricks(self.layouts, target))
        return self._weights[target]

    def replay(self, defence: Defence | None = None) -> Replay:
        defence = defence or self.layouts.conditions.defence
        if defence not in self._replays:
            self._replays[defence] = Replay(self.layouts, defence)
        return self._replays[defence]

    def likely_best(self, target: Target) -> list[Demand]:
        """The planner's quick answer, before any proof."""
        if target not in self._likely:
            ceiling = None
            if target is None:  # no line averages more than the targets' chances add up to
                ceiling = sum(self.weights(k).weigh(self.likely_best(k)[0]) for k in self.targets)
            weights = self.weights(target)
            self._likely[target] = self.planner.likely_best(weights, self.clock, ceiling=ceiling)
        return self._likely[target]

    def values(self, target: Target) -> Values:
        weights, optimum = self.weights(target), self._optimum(target)
        self._plan_again(optimum, target)
        reached = weights.weigh(self.likely_best(target)[0])
        if reached > optimum.bound:
            raise Contradiction("the planner claims more than the exhaustive search allows")
        return Values(weights.value(reached), weights.value(optimum.bound))

    def _plan_again(self, optimum: Optimum, target: Target) -> bool:
        """Whether the planner, with no shortcuts, comes nearer to the optimum than it had."""
        weights = self.weights(target)
        claimed = weights.weigh(self.likely_best(target)[0])
        if optimum.bound <= claimed:
            return False
        if found := self.matching(optimum, weights, claimed):
            self._likely[target] = found
        return bool(found)

    def matching(self, optimum: Optimum, weights: AimWeights, floor: int) -> list[Demand]:
        return self.planner.matching(optimum, weights, self.clock, floor, self.is_hard)

    @property
    def is_hard(self) -> bool:
        """Whether a proof has had to branch."""
        return self.exhaustive.is_tangled or bool(self._simpler and self._simpler.search.is_tangled)

    def prove(self, target: Target) -> Proof:
        if target not in self._proofs:
            self._proofs[target] = self._prove(target)
        return self._proofs[target]

    def _prove(self, target: Target) -> Proof:
        goal = "the average" if target is None else f"{target} trick{'s' * (target != 1)}"
        say, weights, planned = self.settings.say, self.weights(target), None
        with suppress(TimeUp), self.clock.strictly():
            say(f"Planning for {goal}")
            planned = self._choose(self.likely_best(target), target)
            say(f"Trying every card for {goal}")
            if self._plan_again(self._optimum(target), target):
                planned = self._choose(self.likely_best(target), target)
            if self._rewards_hope(target):
                planned = self._pragmatist.tie_broken(planned, target)
        optimum = self._optima.get(target) or self.exhaustive.as_known(weights)
        line, value = self.scored(planned, target) if planned else self._stand_in(target)
        found, bound = weights.value(optimum.value), weights.value(optimum.bound)
        if found > bound:
            raise Contradiction(f"the exhaustive search finds {found}, above its bound of {bound}")
        if value > (found if optimum.finished else bound):
            raise Contradiction(f"the line makes {value}, but the exhaustive search only {found}")
        if not optimum.finished or (found > value and self.clock.is_up):
            return Proof(target, line, value, bound, None)
        better = self.with_any_card._reaching(optimum, target) if found > value else None
        return Proof(target, line, value, bound, found, better)

    def _stand_in(self, target: Target) -> tuple[Line, Fraction]:
        """For a goal that there was no time to plan for: the average's line, or the top cards."""
        line = self._proofs[None].line if None in self._proofs else self._from_the_top
        return line, self.layouts.value(line.results, target)

    @cached_property
    def _from_the_top(self) -> Line:
        first_round = top_line(self.layouts.start)
        results = self.replay().results(first_round)
        return self._vouched_for(Line(None, None, first_round, results, by_tactics=False))

    def practical(self, proof: Proof) -> Line | None:
        """A line that gives up little to the proven one, and does clearly better against people."""
        target = proof.target
        if not proof.proven or not self._rewards_hope(target):
            return None
        planned = self._pragmatist.practical(proof.line.first_round, target)
        return self.scored(planned, target)[0] if planned else None

    def gave_up_practical(self, target: Target) -> bool:
        return target in self._pragmatist.cut_short

    @cached_property
    def _pragmatist(self) -> Pragmatist:
        return Pragmatist(self.planner, self.replay(), self.clock)

    def _rewards_hope(self, target: Target) -> bool:
        if target is None:
            return any(map(self._rewards_hope, self.targets))
        if self.layouts.conditions.defence != "best" or self.clock.is_up:
            return False
        weights = self.weights(target)
        value = weights.value(weights.weigh(self.likely_best(target)[0]))
        return 0 < value < 1 and self._pragmatist.is_promising(target, value)

    def scored(self, planned: Drafted, target: Target) -> tuple[Line, Fraction]:
        """The line and its value, if every score of it is what the planner claims."""
        demand, rules, need, first_round = planned
        results, weights = self.replay().results(first_round), self.weights(target)
        line = Line(rules, need, first_round, results, by_tactics=bool(self.settings.tactics))
        claimed, value = weights.value(weights.weigh(demand)), self.layouts.value(results, target)
        if value != claimed:
            raise Contradiction(f"the planner claims {claimed}, but its line makes {value}")
        return self._vouched_for(line), claimed

    def _vouched_for(self, line: Line) -> Line:
        """The scorer of record must agree on the chance of every number of tricks."""
        if line.first_round not in self._vouched:
            ours, theirs = self.layouts.distribution(line.results), self._scorer.distribution(line)
            for tricks in sorted({*ours, *theirs}, reverse=True):
                if (one := ours.get(tricks, 0)) != (other := theirs.get(tricks, 0)):
                    raise Contradiction(
                        f"the line takes {tricks} with a chance of {one}, "
                        f"but of {other} for the scorer of record"
                    )
            self._vouched.add(line.first_round)
        return line

    @cached_property
    def _scorer(self) -> Scorer:
        layouts = self.layouts
        return self.settings.scorer(layouts.holding, layouts.conditions, layouts.runs)

    def _optimum(self, target: Target) -> Optimum:
        """The exhaustive search. It is told where the planner would look, and believes nothing."""
        if target not in self._optima:
            ceiling = None if target else sum(self._optimum(k).bound for k in self.targets)
            weights, hint = self.weights(target), self.likely_best(target)[0]
            if self._simpler and weights.weigh(hint) < (ceiling or weights.total):
                alike = self._simpler.best(target, self.clock, weights.weigh(hint), ceiling)
                hint, ceiling = alike.met or hint, alike.bound
            self._optima[target] = self.exhaustive.checked(weights, self.clock, hint, ceiling)
        return self._optima[target]

    def unreduced(self, target: Target, steps: int) -> Fraction | None:
        """The optimum from a search that shares no table or reduction; None if it is too long."""
        prover, weights = Metered(self.demands, Unreduced()), self.weights(target)
        allowance = Allowance(steps, within=self.clock)
        with suppress(TimeUp, TooLong), prover.metered(allowance):
            optimum = Search(prover).best(weights, allowance)
            return weights.value(optimum.value) if optimum.finished else None
        return None

    @cached_property
    def _simpler(self) -> SimplerHolding | None:
        return SimplerHolding.of(self.demands)

    def _reaching(self, optimum: Optimum, target: Target) -> Proof:
        """The exhaustive search's own line, which must make what that search says."""
        planner, weights = self.planner, self.weights(target)
        demand, best = optimum.met or 0, weights.value(optimum.value)
        demand = self.demands.closed(demand & weights.domain)
        if planner.search.prover.ask(planner.search.root, demand) >= 0:
            planned = planner.simplest([planner.raised(demand)], target, self.clock)
            line, value = self.scored(planned, target)
            if value == best:
                return Proof(target, line, value, best, best)
        raise Contradiction(f"the exhaustive search claims {best}, but its line does not make that")

    def _choose(self, demands: Sequence[Demand], target: Target) -> Drafted:
        """Of the lines that tie for the goal: the soundest, then those with the most tricks,
        and then the simplest.
        """
        planner, weights = self.planner, self.weights(target)
        value = weights.weigh(demands[0])
        if target is not None and not value:
            return self._choose(self.likely_best(None), None)
        if self.clock.is_up and None not in self._likely:  # no time to look for overtricks
            return planner.simplest(demands, target, self.clock)
        if self.layouts.conditions.defence != "best":
            sound = planner.soundest(demands[0], weights, self.clock)
            return planner.simplest(planner.with_most_tricks(sound, self.clock), target, self.clock)
        if target is None:
            return planner.simplest([planner.raised(each) for each in demands], None, self.clock)
        greedy = [each for each in self.likely_best(None) if weights.weigh(each) >= value]
        greedy = greedy or planner.with_most_tricks(demands, self.clock)
        return planner.simplest(greedy, target, self.clock, bare=demands)
