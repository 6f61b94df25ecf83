"""The line, or the mix of lines, that no other beats head to head.

This is the double oracle method: solve the game among a few lines, ask for the best reply to
that solution, add it, and go on until no reply gains. The planner supplies the lines, the replay
their results, and the exhaustive search the proof that nothing gains.
"""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction

from tutor.engine.analysis import Analysis
from tutor.engine.mixing.pool import Pool
from tutor.engine.mixing.single_line import BestReplies
from tutor.engine.search.clock import Allowance, Clock, TimeUp, TooLong
from tutor.engine.search.demands import Demand
from tutor.engine.search.optimum import Optimum
from tutor.engine.search.weights import AimWeights
from tutor.model.aims import HeadToHead, Mix
from tutor.model.errors import Contradiction
from tutor.model.layouts import Results
from tutor.model.line import Proof
from tutor.model.question import Contract

_HURRY = 100  # for the planner, once branching can find a reply sooner than its hitting sets
_STEPS_FOR_A_SINGLE_LINE = 15_000  # the mix is unbeaten without it (set by benchmark)


@dataclass(frozen=True, eq=False)
class Contest:
    """No reply wins more than `exposure` from the mix; if `finished`, one wins just that.

    `lines` has the lines of the mix, then any others of the `circle`. `must_mix` is true once
    every single line is shown to be beaten. `average` is the line for the most tricks. If the
    tactics fall short, `better` is the contest among all legal lines.
    """

    scoring: HeadToHead
    mix: Mix
    lines: Mapping[Results, Proof]
    circle: tuple[Results, ...]
    average: Proof
    exposure: Fraction
    finished: bool
    must_mix: bool
    better: "Contest | None" = None

    @property
    def proven(self) -> bool:
        return not self.exposure

    @property
    def distribution(self) -> dict[int, Fraction]:
        """The chance of each number of tricks over the whole mix, the most first."""
        chances: dict[int, Fraction] = {}
        for line, share in self.mix.items():
            for tricks, chance in self.scoring.layouts.distribution(line).items():
                chances[tricks] = chances.get(tricks, 0) + share * chance
        return dict(sorted(chances.items(), reverse=True))


def contest(analysis: Analysis, contract: Contract | None, patient: bool) -> Contest:
    """At IMPs for the contract; with none, at matchpoints."""
    outcome = _Tournament(analysis, contract).outcome(patient)
    if outcome.proven or not outcome.finished:
        return outcome
    if analysis.clock.is_up:  # the planner may only have been cut short
        return replace(outcome, finished=False)
    if analysis.settings.tactics:
        return replace(outcome, better=contest(analysis.with_any_card, contract, patient))
    raise Contradiction(f"the exhaustive search claims a reply that gains {outcome.exposure}")


class _Tournament:
    def __init__(self, analysis: Analysis, contract: Contract | None) -> None:
        self._analysis = analysis
        self._planner, self._demands = analysis.planner, analysis.demands
        self._clock, self._say = analysis.clock, analysis.settings.say
        self._scoring = HeadToHead(analysis.layouts, contract)
        self._average = analysis.prove(None)
        first = self._average.line.results
        self._pool = Pool(self._scoring, first)
        self._proofs = {first: self._average}
        self._replies: dict[object, Optimum] = {}

    def outcome(self, patient: bool) -> Contest:
        """If time runs out, the last mix whose lines could be built."""
        mix = settled = self._pool.mix()
        must_mix = False
        with suppress(TimeUp), self._clock.strictly():
            with suppress(TimeUp):
                while self._is_beaten(mix):
                    mix = self._pool.mix()
                    self._clock.check()
            if self._clock.is_limited:  # the search for a single line must not use up their time
                settled = self._built(mix)
            if len(mix) > 1 and self._best_reply(mix).bound == self._against(mix).par:
                allowance = Allowance(_STEPS_FOR_A_SINGLE_LINE, within=self._clock)
                with suppress(TooLong):
                    mix, must_mix = self._single_if_any(mix, self._clock if patient else allowance)
            settled = self._built(mix)
        return self._contest(settled, must_mix and settled == mix)

    def _built(self, mix: Mix) -> Mix:
        for line in (*mix, *self._circle(mix)):
            self._proof(line)
        return mix

    def _circle(self, mix: Mix) -> tuple[Results, ...]:
        return self._pool.circle(mix) if len(mix) > 1 else ()

    def _contest(self, mix: Mix, must_mix: bool) -> Contest:
        circle = self._circle(mix)
        lines = {line: self._proof(line) for line in (*mix, *circle)}
        reply = self._best_reply(mix)
        if (exposure := self._against(mix).value(reply.bound)) < 0:
            raise Contradiction("the exhaustive search finds no line that ties with the planner's")
        return Contest(
            self._scoring, mix, lines, circle, self._average, exposure, reply.finished, must_mix
        )

    def _against(self, mix: Mix) -> AimWeights:
        return AimWeights(self._demands, self._scoring.against(mix.items()))

    def _is_beaten(self, mix: Mix) -> bool:
        """Whether the planner has a line that gains on the mix. If so it joins the pool."""
        self._say("Setting lines against each other")
        weights = self._against(mix)
        hurry = _HURRY if self._analysis.is_hard else None
        found = self._planner.likely_best(weights, self._clock, floor=weights.par, hurry=hurry)
        if not found and (reply := self._gaining_reply(mix)).bound > weights.par:
            found = self._analysis.matching(reply, weights, weights.par)
        for demand in found:
            self._pool.add(self._raised(demand))
        return bool(found)

    def _raised(self, demand: Demand) -> Results:
        """What a line takes that meets the demand and throws no trick away."""
        return self._demands.results(self._planner.raised(demand))

    def _best_reply(self, mix: Mix) -> Optimum:
        """Among all legal cards. A line of the mix itself should break even."""
        key = tuple(mix.items())
        if key not in self._replies:
            self._say("Trying every card in reply")
            search, own = self._analysis.exhaustive, self._demands.of(key[0][0])
            self._replies[key] = search.checked(self._against(mix), self._clock, own)
        return self._replies[key]

    def _gaining_reply(self, mix: Mix) -> Optimum:
        """The same, but it stops at the first that gains: only the last mix needs a full proof."""
        if (key := tuple(mix.items())) in self._replies:
            return self._replies[key]
        self._say("Trying every card in reply")
        weights, own = self._against(mix), self._demands.of(key[0][0])
        reply = self._analysis.exhaustive.checked(weights, self._clock, own, weights.par + 1)
        if reply.bound > weights.par:
            return reply._replace(bound=weights.total)
        return self._replies.setdefault(key, reply)

    def _single_if_any(self, mix: Mix, clock: Clock) -> tuple[Mix, bool]:
        """An unbeaten line in place of the mix, or else whether it is shown that there is none."""
        self._say("Looking for a single line that nothing beats")
        search, shown = self._planner.search, True
        rivals = Pool(self._scoring, next(iter(mix)), *self._pool)
        for line in BestReplies(self._analysis.exhaustive, rivals, mix, clock).candidates():
            demand, alone = self._demands.of(line), {line: Fraction(1)}
            reply = self._gaining_reply(alone)
            if reply.met and reply.value > self._against(alone).par:
                rivals.add(self._demands.results(reply.met))
            elif reply.finished and search.prover.ask(search.root, demand) >= 0:
                return {self._raised(demand): Fraction(1)}, False
            else:  # time ran out, or the tactics cannot play it
                shown = False
        return mix, shown

    def _proof(self, results: Results) -> Proof:
        """The line in full, with its average set beside the best average."""
        if results not in self._proofs:
            planner = self._planner
            demands = planner.soundest(self._demands.of(results), planner.average, self._clock)
            line, value = self._analysis.scored(planner.simplest(demands, None, self._clock), None)
            self._proofs[results] = replace(self._average, line=line, value=value, better=None)
        return self._proofs[results]
