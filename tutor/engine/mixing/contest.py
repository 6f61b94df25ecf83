"""The line, or the mix of lines, that no other beats head to head.

This is the double oracle method: solve the game among a few lines, ask for the best reply to
that solution, add it, and go on until no reply gains. The planner supplies the lines, the replay
their results, and the exhaustive search the proof that nothing gains.
"""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction

from tutor.engine.mixing.pool import Pool
from tutor.engine.mixing.single_line import candidates
from tutor.engine.mixing.stakes import Mix, Stakes, Tricks
from tutor.engine.planner import Planned
from tutor.engine.search.clock import TimeUp
from tutor.engine.search.demands import Demand
from tutor.engine.search.optimum import Optimum
from tutor.engine.search.two_defences import Shadowed
from tutor.engine.solver import Analysis, Proof
from tutor.model.question import Contract


@dataclass(frozen=True, eq=False)
class Outcome:
    """No reply wins more than `exposure` from the mix; if `finished`, one wins just that.

    `lines` has the lines of the mix, then any others of the `circle`. `must_mix` is true once
    every single line is shown to be beaten. `average` is the line for the most tricks.
    """

    stakes: Stakes
    mix: Mix
    lines: Mapping[Tricks, Proof]
    circle: tuple[Tricks, ...]
    average: Proof
    exposure: Fraction
    finished: bool
    must_mix: bool

    @property
    def proven(self) -> bool:
        return not self.exposure


def contest(analysis: Analysis, contract: Contract | None) -> Outcome:
    """At IMPs for the contract; with none, at matchpoints."""
    return _Contest(analysis, contract).outcome()


class _Contest:
    def __init__(self, analysis: Analysis, contract: Contract | None) -> None:
        self._analysis = analysis
        self._planner = analysis.planner
        self._clock = analysis.clock
        self._stakes = Stakes(analysis.layouts, contract)
        self._average = analysis.prove(None)
        first = self._stakes.replayed(self._average.results)
        self._pool = Pool(self._stakes, first)
        self._proofs = {first: self._average}
        self._checks: dict[object, Optimum] = {}

    def outcome(self) -> Outcome:
        mix, must_mix = self._pool.mix(), False
        with suppress(TimeUp):
            while self._is_beaten(mix):
                mix = self._pool.mix()
                self._clock.check()
            if len(mix) > 1 and self._check(mix).bound == self._stakes.challenge(mix.items()).par:
                mix, must_mix = self._single_if_any(mix)
        circle = self._pool.circle(mix) if len(mix) > 1 else []
        # From here on only the replay's word is taken for what a line makes.
        proofs = {line: self._proof(line) for line in (*mix, *circle)}
        replayed = {line: self._stakes.replayed(proof.results) for line, proof in proofs.items()}
        played: dict[Tricks, Fraction] = {}
        for line, share in mix.items():
            played[replayed[line]] = played.get(replayed[line], 0) + share
        optimum = self._check(played)
        return Outcome(
            self._stakes,
            played,
            {replayed[line]: proof for line, proof in proofs.items()},
            tuple(replayed[line] for line in circle),
            self._average,
            exposure=self._stakes.challenge(played.items()).net(optimum.bound),
            finished=optimum.value == optimum.bound,
            must_mix=must_mix,
        )

    def _is_beaten(self, mix: Mix) -> bool:
        """Whether the planner has a line that gains on the mix. If so it joins the pool."""
        self._analysis.say("Setting lines against each other")
        scale, par, _ = self._stakes.challenge(mix.items())
        found = self._planner.likely_best(scale, self._clock, floor=par)
        if not found and (bound := self._check(mix).bound) > par:
            met = self._planner.search.best(scale, self._clock, par, bound).met
            found = [] if met is None else [self._planner.layouts.closed(met & scale.domain)]
        if found:
            self._pool.add(self._raised(found))
        return bool(found)

    def _raised(self, demands: list[Demand]) -> Tricks:
        """Of these equally good demands, one raised so that it throws no trick away."""
        planner, average = self._planner, self._planner.average
        search = planner.search
        raised = (search.topped_up(search.root, each, average.domain, average) for each in demands)
        return self._stakes.asked(max(raised, key=average.weigh))

    def _check(self, mix: Mix) -> Optimum:
        """The best reply among all legal cards."""
        key = tuple(mix.items())
        if key not in self._checks:
            self._analysis.say("Trying every card in reply")
            scale, par, _ = self._stakes.challenge(mix.items())
            self._checks[key] = self._analysis.exhaustive.best(scale, self._clock, par)
        return self._checks[key]

    def _single_if_any(self, mix: Mix) -> tuple[Mix, bool]:
        """An unbeaten line in place of the mix, or else whether it is shown that there is none."""
        self._analysis.say("Looking for a single line that nothing beats")
        search, stakes, shown = self._planner.search, self._stakes, True
        rivals = Pool(stakes, next(iter(mix)))
        for line in self._pool:
            rivals.add(line)
        for line in candidates(self._analysis.exhaustive, stakes, rivals, mix, self._clock):
            demand = stakes.layouts.demand(line)
            optimum = self._check({line: Fraction(1)})
            if optimum.met is not None:
                rivals.add(stakes.asked(optimum.met))
            elif optimum.bound == optimum.value and search.prover.ask(search.root, demand) >= 0:
                return {self._raised([demand]): Fraction(1)}, False
            else:  # time ran out, or the tactics cannot play it
                shown = False
        return mix, shown

    def _proof(self, line: Tricks) -> Proof:
        """The line in full, with its average set beside the best average."""
        if line not in self._proofs:
            planner, layouts = self._planner, self._stakes.layouts
            demands = [layouts.demand(line)]
            if isinstance(layouts, Shadowed):  # give best defence no more than need be
                sound = layouts.in_shadow(planner.average)
                demands = planner.likely_best(sound, self._clock, keep=demands[0]) or demands
            self._proofs[line] = self._replayed(planner.simplest(demands, None))
        return self._proofs[line]

    def _replayed(self, planned: Planned) -> Proof:
        analysis, best = self._analysis, self._average
        results = analysis.replay.results(planned.line)
        return Proof(
            None,
            planned,
            results,
            claimed=analysis.chance(self._planner.average.weigh(planned.demand)),
            value=analysis.replay.value(results, None),
            bound=best.bound,
            exhaustive=best.exhaustive,
        )
