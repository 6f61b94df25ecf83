"""The engine's door: the questions that it answers about one suit, in bridge terms."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cached_property, partial
from typing import Literal

from tactics.cards import Hand, Holding
from tactics.position import Position
from tutor.engine.analysis import Analysis, Settings, Values
from tutor.engine.attempts import Attempt, Ban, BannedSearch, Denial
from tutor.engine.judging import Judge
from tutor.engine.lines.entries import EntryCounter, can_be_run, with_whole_runs
from tutor.engine.lines.novice import as_read
from tutor.engine.lines.scripts import Scripted, playable
from tutor.engine.mixing.contest import Contest, contest
from tutor.engine.practical import Practical
from tutor.engine.search.clock import Clock
from tutor.engine.search.game import Node
from tutor.engine.search.optimum import Optimum, Search
from tutor.engine.search.weights import AimWeights
from tutor.engine.thrift import Saving, Thrift
from tutor.model.aims import Aim
from tutor.model.layouts import Layouts, Results, Target
from tutor.model.line import Line, Needs, Proof, Round
from tutor.model.moment import Moment
from tutor.model.question import BOOK, Conditions, Contract, Defence
from tutor.model.rules import FROM_THE_TOP, Plan, Step

# A quick look among the tactics, a full search of them, or of every legal card.
Thoroughness = Literal["quick", "tactics", "every card"]


class Solver:
    """One holding under one set of conditions. It remembers all that it has worked out."""

    def __init__(
        self, holding: Holding, conditions: Conditions = BOOK, settings: Settings | None = None
    ) -> None:
        self.holding = holding
        self.conditions = conditions
        self.settings = settings or Settings()
        self.layouts = Layouts(holding, conditions)
        self.start = self.layouts.start
        self.goals: tuple[Target, ...] = (*range(1, holding.rounds + 1), None)
        self._analysis = Analysis(self.layouts, self.settings)
        self._aims: dict[Target, Aim] = {}
        self._others: dict[Conditions, Solver] = {}
        self._banned: dict[Ban, BannedSearch] = {}

    def under(self, conditions: Conditions) -> "Solver":
        """For the same cards, on the same clock."""
        if conditions == self.conditions:
            return self
        if conditions not in self._others:
            self._others[conditions] = Solver(self.holding, conditions, self.settings)
        return self._others[conditions]

    def against(self, defence: Defence) -> "Solver":
        return self.under(replace(self.conditions, defence=defence))

    def aim(self, target: Target) -> Aim:
        if target not in self._aims:
            self._aims[target] = Aim.tricks(self.layouts, target)
        return self._aims[target]

    def close(self) -> None:
        """Frees its searches at once, whatever still points to it. It answers nothing after."""
        for other in self._others.values():
            other.close()
        vars(self).clear()

    # What is the best line for this goal, and is it proved?

    def best_line(self, target: Target) -> Proof:
        """Raises `Contradiction` unless the planner, the score and the exhaustive search agree."""
        return self._analysis.prove(target)

    def best_values(self, target: Target) -> Values:
        """The figures of the two searches alone, with no line built."""
        return self._analysis.values(target)

    def best_unreduced(self, target: Target, steps: int) -> Fraction | None:
        """The optimum again, with the search's shortcuts off. None if it takes more steps."""
        return self._analysis.unreduced(target, steps)

    def is_hopeless(self, target: int) -> bool:
        return self._analysis.is_hopeless(target)

    def is_certain(self, target: int) -> bool:
        return self._analysis.is_certain(target)

    def is_routine(self, target: int) -> bool:
        """Whether the top cards alone are certain to make it."""
        return self._analysis.planner.need(target) is None and self.is_certain(target)

    def best_mix(self, contract: Contract | None, patient: bool = False) -> Contest:
        """At IMPs for the contract; with none, at matchpoints.

        Unless `patient`, it does not search long for a single line to replace an unbeaten mix.
        """
        return contest(self._analysis, contract, patient)

    def greediest(self) -> list[Results]:
        """What the lines take that tie for the best average found."""
        return [*map(self._analysis.demands.results, self._analysis.likely_best(None))]

    def practical_line(self, proof: Proof) -> Practical | None:
        """A line that gives up little to best defence, and gains much against people."""
        if (line := self._analysis.practical(proof)) is None:
            return None
        value = partial(self.layouts.value, target=proof.target)
        hoped, beginners = self.results(line, "eager"), self.against("beginner")
        at_most, usual = beginners.as_read(line.rules), beginners.as_read(proof.line.rules)
        is_exact = value(at_most) == value(hoped)
        found = Practical(line, value(line.results), value(hoped), is_exact, value(usual))
        return found if found.is_clearly_better(proof.value) else None

    def gave_up_practical(self, proof: Proof) -> bool:
        """Whether `practical_line` found none only because its search was too long."""
        return self._analysis.gave_up_practical(proof.target)

    # What is the best line that agrees with these rules?

    def following(
        self,
        rules: Plan | None,
        aim: Aim,
        *,
        above: Fraction | None = None,
        at_least: Fraction | None = None,
        at_most: Fraction | None = None,
        among: Thoroughness = "every card",
    ) -> Attempt:
        """What the rules leave unsaid is played as well as possible. It stops at `at_most`."""
        analysis, weights = self._analysis, self._weights(aim)
        search = analysis.exhaustive if among == "every card" else analysis.planner.search
        node = self._node(search, rules, aim.target)
        floor = -1 if at_least is None else weights.weight(at_least) - 1
        floor = floor if above is None else weights.weight(above)
        ceiling = weights.total if at_most is None else weights.weight(at_most)
        if among == "quick":
            found = analysis.planner.likely_best(weights, analysis.clock, 0, ceiling, node, floor)
            met = found[0] if found else None
            optimum = Optimum(floor if met is None else weights.weigh(met), ceiling, met)
        else:
            optimum = search.best(weights, analysis.clock, floor, ceiling, node)
        return Attempt(search, node, weights, analysis.weights(None), optimum, analysis.clock)

    def can_take(
        self, rules: Plan, wanted: Results, need: Target = None, among: Thoroughness = "tactics"
    ) -> bool:
        """Whether some line that agrees with the rules takes the tricks wanted."""
        analysis = self._analysis
        search = analysis.exhaustive if among == "every card" else analysis.planner.search
        return search.prover.ask(self._node(search, rules, need), analysis.demands.of(wanted)) >= 0

    def carried(self, line: Line, origin: "Solver", aim: Aim) -> Attempt | None:
        """Another table's words, followed as far as the entries allow; None if it cannot start.

        It is not held to an order in which to cash its winners.
        """
        analysis, weights = self._analysis, self._weights(aim)
        search, rules = analysis.exhaustive, with_whole_runs(line.rules, origin.layouts.runs)
        if rules and not playable(rules, self.start):
            return None
        node = search.root
        if rules and not can_be_run(self.start):
            script = Scripted(rules, search.prover.repertoire, until=can_be_run)
            node = search.prover.node(self.start, script)
        optimum = search.best(weights, analysis.clock, node=node)
        return Attempt(search, node, weights, analysis.weights(None), optimum, analysis.clock)

    # What does this line take on each layout, against this defence?

    def results(self, line: Line, defence: Defence) -> Results:
        return self._analysis.replay(defence).results(line.first_round)

    def as_read(self, rules: Plan | None) -> Results:
        """For a novice, who has only these rules and the convention."""
        return as_read(self._analysis.planner.moves, self._analysis.exhaustive, rules)

    def from_the_top(self) -> Results:
        """For a player who cashes his winners in the right order, and takes any marked finesse."""
        search = self._analysis.exhaustive
        script = Scripted(FROM_THE_TOP, search.prover.repertoire, until=None)
        return search.double_dummy(search.prover.node(self.start, script))

    def least_tricks(self, current: Round | None, moment: Moment) -> int:
        """What a line is held to in all, from a moment of its `current` round on one layout."""
        if moment.cards and current:
            return min(self.least_tricks(*each) for each in moment.along(current).values())
        ((_, west),) = moment.held.values()
        replay = self._analysis.replay(moment.defence)
        return moment.won + replay.least(current, moment.position, west)

    def entries_needed(self, line: Line, target: Target, lead: Hand | None = None) -> Needs:
        wanted = self._analysis.demands.of(self.aim(target).needed(line.results))
        return self._entries.needed(line, wanted, lead)

    def fewer_entries(self, line: Line, target: Target, needs: Needs) -> Saving | None:
        """The fewest entries that a short search finds to do as well, if fewer than `needs`."""
        wanted = self._analysis.demands.of(self.aim(target).needed(line.results))
        return self._thrift.fewer(wanted, needs) if any(needs) else None

    def rules_for(self, wanted: Results, target: Target) -> Plan | None:
        """The simplest rules that take the tricks wanted, if the tactics can and rules are due."""
        planner, demand = self._analysis.planner, self._analysis.demands.of(wanted)
        if planner.search.prover.ask(planner.search.root, demand) < 0:
            return None
        return planner.rules(demand, target, self.settings.clock)

    # What is each legal card worth here?

    def plays(self, position: Position) -> Sequence[Step]:
        """What the tactics offer, as a player would name it, the most natural first."""
        return self._analysis.planner.moves.steps(position)

    def judge(self, aim: Aim, clock: Clock, best: Sequence[Results] = ()) -> Judge:
        """It need not search for the `best` lines, if any are known."""
        return Judge(self._analysis.exhaustive, aim, clock, best)

    def double_dummy(self, rules: Plan | None = None, target: Target = None) -> Results:
        """The most tricks on each layout with the cards in view, after keeping to the rules."""
        search = self._analysis.exhaustive
        return search.double_dummy(self._node(search, rules, target))

    # What is the best line when the defenders are denied this play?

    def denying(self, ban: Ban, proof: Proof, clock: Clock) -> Denial:
        """Every step of its searches is counted on the `clock`."""
        if ban not in self._banned:
            self._banned[ban] = BannedSearch(self.layouts, ban)
        return Denial(self._banned[ban], proof, clock)

    @cached_property
    def _entries(self) -> EntryCounter:
        return EntryCounter(self._analysis.planner.moves)

    @cached_property
    def _thrift(self) -> Thrift:
        return Thrift(self._analysis)

    def _weights(self, aim: Aim) -> AimWeights:
        if aim is self._aims.get(aim.target):
            return self._analysis.weights(aim.target)
        return AimWeights(self._analysis.demands, aim)

    def _node(self, search: Search, rules: Plan | None, target: Target) -> Node:
        if rules is None:
            return search.root
        # A single step is the same for every target, so all of them share its search.
        goes_on = rules.cases or rules.then or rules is FROM_THE_TOP
        need = self.layouts.need(target) if goes_on else None
        return search.prover.node(self.start, Scripted(rules, search.prover.repertoire, need))
