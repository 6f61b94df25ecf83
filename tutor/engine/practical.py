"""Lines that give up little to best defence, and gain much from the way that people defend.

People are taken to be *eager*: they never hold up in fourth seat and never false-card, but make
no other mistake. A line chosen against beginners would live on blunders, such as letting a nine
win the last round. docs/table.md states the thresholds.
"""

from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import cache, cached_property
from typing import NamedTuple

from tactics.cards import ACE
from tactics.position import Position
from tutor.engine.lines.replay import Replay
from tutor.engine.planner import Drafted, Planner
from tutor.engine.search.clock import Allowance, Clock, TimeUp, TooLong
from tutor.engine.search.demands import Demand, Demands
from tutor.engine.search.game import Node
from tutor.engine.search.optimum import Search
from tutor.engine.search.prover import Metered, Prover
from tutor.engine.search.repertoire import Repertoire
from tutor.engine.search.two_defences import TwoDefences
from tutor.engine.search.weights import AimWeights, Weights
from tutor.model.aims import Aim
from tutor.model.layouts import Layouts, Results, Target
from tutor.model.line import Line, Round
from tutor.model.rules import Plan

_LEAST_GAIN = Fraction(1, 40)  # of a chance, or of a trick on average
_MOST_LOSS = Fraction(1, 50)
_ODDS = 4  # the gain must be so many times the loss
_MOST_CASES = 3  # that a player can be asked to remember
_HURRY = 10  # a line that takes a long search to find is too long to remember
_STEPS = 3000  # for each such search
_WORKING = 7  # nobody plans a guess around a lower card


class Practical(NamedTuple):
    """A line for use against people. `usual` is what the best line's words make from beginners.

    Its words are sure of `against_beginners`. Unless that `is_exact`, blunders may add to it.
    """

    line: Line
    value: Fraction
    against_beginners: Fraction
    is_exact: bool
    usual: Fraction

    def is_clearly_better(self, best: Fraction) -> bool:
        return _pays(best - self.value, self.against_beginners - self.usual)


class Prospects(NamedTuple):
    """What a line takes on each layout, against best defence and against people."""

    sure: Results
    hoped: Results


class _AgainstPeople(Prover):
    """It starts from the lines known to work against best defence, which work against anyone."""

    def __init__(self, demands: Demands, sound: Prover) -> None:
        super().__init__(demands, sound.repertoire, sound.bounds)
        self._sound = sound

    def _new(self, position: Position, repertoire: Repertoire) -> Node:
        node = super()._new(position, repertoire)
        if known := self._sound.visited(position):
            node.doubtful, node.misses = known.doubtful, known.misses
        return node


class _AgainstBoth(Metered):
    """It starts from what is known of each layout, double dummy against best defence."""

    def __init__(self, demands: TwoDefences, sound: Prover) -> None:
        super().__init__(demands, sound.repertoire)
        self._sound, self._doubled, self._at_best = sound, cache(demands.doubled), demands.at_best

    def _new(self, position: Position, repertoire: Repertoire) -> Node:
        node = super()._new(position, repertoire)
        if known := self._sound.visited(position):
            node.lost |= self._at_best(self._doubled(known.lost))
            node.doubtful &= self._doubled(known.doubtful)
        return node


class Pragmatist:
    """Second thoughts about the lines that `planner` finds against best defence."""

    def __init__(self, planner: Planner, replay: Replay, clock: Clock) -> None:
        self._planner, self._replay, self._clock = planner, replay, clock
        self._layouts = planner.demands.layouts
        self._promising: dict[int, bool] = {}
        self._found: dict[tuple[Demand, Target, int], list[Demand] | None] = {}
        self.cut_short: set[Target] = set()  # goals for which `practical` gave up the search

    def is_promising(self, target: int, value: Fraction) -> bool:
        """Whether any line gains enough from people on `value`, whatever it gives up."""
        if target not in self._promising:
            self._promising[target] = self._has_guess and self._can_pass(
                target, value + _LEAST_GAIN
            )
        return self._promising[target]

    def tie_broken(self, own: Drafted, target: Target) -> Drafted:
        """A line as good against best defence and better against people, or else the same one.

        The gain must pay for each further case, and for any overtricks that are given up.
        """
        value, usual = self._layouts.value, self._prospects(own.first_round)
        # A better tie is better at any odds, and `practical` will ask this question anyway.
        if not self._better(usual, target, _ODDS):
            return own
        # At these odds no gain makes up for losing even one deal.
        if not (found := self._better(usual, target, odds=self._layouts.total)):
            return own
        other = self._against_both.simplest(self._with_overtricks(found), target, self._clock)
        theirs = self._prospects(other.first_round)
        gain = value(theirs.hoped, target) - value(usual.hoped, target)
        longer = _cases(other.rules) - _cases(own.rules)
        if (
            value(theirs.sure, target) != value(usual.sure, target)
            or gain < longer * _LEAST_GAIN
            or gain < value(usual.sure, None) - value(theirs.sure, None)
        ):
            return own
        return other._replace(demand=self._planner.demands.of(theirs.sure))

    def practical(self, own: Round | None, target: Target) -> Drafted | None:
        """A short line whose gain from people is worth what it gives up to the `own` line."""
        value, usual = self._layouts.value, self._prospects(own)
        if (found := self._better(usual, target, _ODDS)) is None:
            self.cut_short.add(target)
        if not found:
            return None
        other = self._against_both.simplest(found, target, self._clock)
        theirs = self._prospects(other.first_round)
        loss = value(usual.sure, target) - value(theirs.sure, target)
        gain = value(theirs.hoped, target) - value(usual.hoped, target)
        if not _pays(loss, gain) or _cases(other.rules) > _MOST_CASES:
            return None
        return other._replace(demand=self._planner.demands.of(theirs.sure))

    @cached_property
    def _has_guess(self) -> bool:
        """A hold-up or a false card can only mislead if there are two high cards to place."""
        start = self._layouts.start
        ours = sorted(start.hands[0] + start.hands[1], reverse=True)[: start.rounds + 1]
        lowest = min([card for card in ours if card >= _WORKING], default=max(ours, default=ACE))
        return sum(run[0] > lowest for run in self._layouts.runs) > 1

    def _can_pass(self, target: int, floor: Fraction) -> bool:
        ordinary = self._planner.search
        # Nor can it beat a declarer who sees the cards, so what he would lose is not looked at.
        seen = ordinary.double_dummy(ordinary.root)
        if self._layouts.value(seen, target) < floor:
            return False
        search = self._screen
        aim = AimWeights(search.demands, Aim.tricks(self._layouts, target))
        within = search.demands.of(seen)
        weights = Weights({pair: each for pair, each in aim.of_pair.items() if pair & within})
        least = aim.weight(floor)
        with suppress(TimeUp):
            self._clock.check()
            return (
                search.best(weights, self._clock, least, least + 1, patient=False).met is not None
            )
        return False

    def _better(self, usual: Prospects, target: Target, odds: int) -> list[Demand] | None:
        """The lines that do best if best defence is met `odds` times as often as people.

        None if the search is too long.
        """
        planner = self._against_both
        demands = planner.demands
        assert isinstance(demands, TwoDefences)
        own = demands.of(usual.hoped) | demands.at_best(demands.of(usual.sure))
        if (key := (own, target, odds)) not in self._found:
            aim = AimWeights(demands, Aim.tricks(self._layouts, target))
            sound = demands.weights_at_best(aim).of_pair
            weights = Weights(aim.of_pair | {pair: odds * each for pair, each in sound.items()})
            self._found[key], allowance = None, Allowance(_STEPS, within=self._clock)
            with suppress(TooLong), self._prover.metered(allowance):
                self._found[key] = planner.likely_best(weights, allowance, floor=weights.weigh(own))
        return self._found[key]

    def _with_overtricks(self, found: list[Demand]) -> list[Demand]:
        planner = self._against_both
        demands = planner.demands
        assert isinstance(demands, TwoDefences)
        average = demands.weights_at_best(planner.average)
        raised = [
            each
            for demand in found
            for each in planner.likely_best(average, self._clock, keep=demand) or [demand]
        ]
        most = max(map(average.weigh, raised))
        return [each for each in raised if average.weigh(each) == most]

    def _prospects(self, line: Round | None) -> Prospects:
        return Prospects(self._replay.results(line), self._eager_replay.results(line))

    @cached_property
    def _eager(self) -> Layouts:
        return Layouts(self._layouts.holding, replace(self._layouts.conditions, defence="eager"))

    @cached_property
    def _eager_replay(self) -> Replay:
        return Replay(self._layouts, "eager")

    @cached_property
    def _screen(self) -> Search:
        return Search(_AgainstPeople(Demands(self._eager), self._planner.search.prover), _HURRY)

    @cached_property
    def _prover(self) -> Metered:
        return _AgainstBoth(TwoDefences(self._eager), self._planner.search.prover)

    @cached_property
    def _against_both(self) -> Planner:
        """It has the ordinary plays, and none of those that are meant to fool a defender."""
        return Planner(self._eager, self._planner.moves.tactical, Search(self._prover, _HURRY))


def _pays(loss: Fraction, gain: Fraction) -> bool:
    return 0 <= loss <= _MOST_LOSS and gain >= max(_LEAST_GAIN, _ODDS * loss)


def _cases(plan: Plan | None) -> int:
    """How often the play turns on a defender's card. A show-out speaks for itself."""
    if plan is None:
        return 0
    own = sum(len(case.whens) for case in plan.cases if not case.is_void)
    replies = sum(any(seconds) for seconds, _ in plan.replies)
    return own + replies + sum(map(_cases, plan.sequels))
