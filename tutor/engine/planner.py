"""The planner: the best line that the seven tactics can build, chosen as a teacher would."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

from tactics.cards import TEN, Card
from tutor.engine.lines.building import Builder
from tutor.engine.lines.difficulty import is_plain
from tutor.engine.lines.drafting import Drafter
from tutor.engine.lines.moves import Moves
from tutor.engine.lines.spelling import Speller
from tutor.engine.lines.states import Follower, State
from tutor.engine.search.clock import Clock, TimeUp
from tutor.engine.search.demands import Demand, Demands
from tutor.engine.search.game import Node
from tutor.engine.search.optimum import Optimum, Search
from tutor.engine.search.prover import Prover
from tutor.engine.search.tactical import Tactical
from tutor.engine.search.two_defences import TwoDefences
from tutor.engine.search.weights import AimWeights, Bundles, Weights
from tutor.model.aims import Aim
from tutor.model.conventions import is_routine, top_steps
from tutor.model.layouts import Layouts, Target
from tutor.model.line import Round
from tutor.model.rules import Plan
from tutor.model.trick import leaders

_SPOT = 6  # declarer's cards this low seldom win a trick from the cards just below them
_RIVALS = 3  # equally good lines whose rules are drafted and compared


class Drafted(NamedTuple):
    """A line before it is scored, and the demand that the planner claims it meets."""

    demand: Demand
    rules: Plan | None
    need: Target
    first_round: Round | None


class Planner:
    def __init__(self, layouts: Layouts, tactical: Tactical, search: Search | None = None) -> None:
        kind = Demands if layouts.conditions.defence == "best" else TwoDefences
        self.search = search or Search(Prover(kind(layouts), tactical))
        self.demands = self.search.demands
        self.start = layouts.start
        self.average = AimWeights(self.demands, Aim.tricks(layouts, None))
        self.moves = Moves(self.search, tactical)
        self._follower = follower = Follower(self.moves)
        self._drafter = Drafter(follower)
        self._speller = Speller(follower)
        self._builder = Builder(follower)
        self._made: dict[tuple[State, Plan | None], Drafted] = {}

    @cached_property
    def _bundles(self) -> Bundles:
        classes = _spot_classes(self.demands.layouts)
        return Bundles(self.demands, lambda each: tuple([classes[card] for card in each.west]))

    def likely_best(
        self,
        weights: Weights,
        clock: Clock,
        keep: Demand = 0,
        ceiling: int | None = None,
        node: Node | None = None,
        floor: int = -1,
        hurry: int | None = None,
    ) -> list[Demand]:
        """The heaviest demands found, one for each lead that ties; none if `floor` stands.

        It treats spot cards alike and limits its effort. That is quick, keeps the rules free
        of idle distinctions, and is nearly always best; `Search.best` is the authority.
        """
        node = node or self.search.root
        if not keep and (ideal := self.search.ideal(node, weights)) is not None:
            return [ideal] if weights.weigh(ideal) > floor else []
        if floor >= 0 and clock.is_up:
            return []
        ceiling = weights.total if ceiling is None else ceiling
        found, best = [], floor + 1
        leads = self.search.by_lead(node, weights, floor, self._bundles, keep, hurry)
        for lead in leads:
            lead.start(best - 1)
            best = max(best, lead.value)
            if lead.value >= 0 and clock.is_up:
                break
        for lead in sorted(leads, key=lambda each: -each.value):
            with suppress(TimeUp):
                lead.pursue(best - 1, ceiling, clock)
            best = max(best, lead.value)
        for lead in leads:
            if lead.value == best:
                demand = self.demands.closed(lead.met & weights.domain | keep)
                found.append(self.search.topped_up(node, demand, weights.domain, weights))
        return _heaviest(found, weights)

    def matching(
        self, optimum: Optimum, weights: Weights, clock: Clock, floor: int, is_hard: bool
    ) -> list[Demand]:
        """The best demand above `floor`, with no shortcuts; none if the tactics reach none.

        Before a long search, it sees whether they can meet the demand of the `optimum`. If that
        was hard to find, it does not even try a short one first.
        """
        search, theirs = self.search, self.demands.closed((optimum.met or 0) & weights.domain)
        found = Optimum(floor, optimum.bound, None)
        if not is_hard:
            found = search.best(weights, clock, floor, optimum.bound, patient=False)
        if not found.finished:
            is_better = weights.weigh(theirs) > found.value
            if is_better and search.prover.ask(search.root, theirs) >= 0:
                return [theirs]
            found = search.best(weights, clock, floor, optimum.bound)
        return [] if found.met is None else [self.demands.closed(found.met & weights.domain)]

    def raised(self, demand: Demand) -> Demand:
        """With every trick that can be added to it, the likeliest first."""
        return self.search.topped_up(self.search.root, demand, self.average.domain, self.average)

    def soundest(self, demand: Demand, weights: Weights, clock: Clock) -> list[Demand]:
        """What is demanded of fallible defenders, giving best defence no more than need be."""
        if not isinstance(self.demands, TwoDefences):
            return [demand]
        sound = self.demands.weights_at_best(weights)
        return self.likely_best(sound, clock, keep=demand) or [demand]

    def with_most_tricks(self, demands: Sequence[Demand], clock: Clock) -> list[Demand]:
        """Each demand raised until no trick is thrown away; only the best averages are kept."""
        raised: list[Demand] = []
        for demand in demands[:_RIVALS]:
            floor = self.average.weigh(raised[0]) - 1 if raised else -1
            raised += self.likely_best(self.average, clock, demand, floor=floor)
            raised = _heaviest(raised, self.average)
        return raised or [self.raised(demands[0])]

    def simplest(
        self, demands: Sequence[Demand], target: Target, clock: Clock, bare: Sequence[Demand] = ()
    ) -> Drafted:
        """Of the lines that meet these equally good demands, the simplest and most natural.

        Overtricks are not worth a complication, so it may settle for one of the `bare` demands,
        which are for the target alone.
        """
        need = self.need(target)
        if need is None and (known := self._serving_for_every_trick(demands)):
            return known
        state, plan = self._simplest_draft(demands, target, clock)
        usual = top_steps(self.start)[0] if leaders(self.start) else None

        def effort(plan: Plan | None) -> tuple[int, bool]:
            blocks = plan and self.start.is_master(plan.step.lead) and plan.step != usual
            is_odd = blocks or (plan and plan.step.high < TEN and not self.start.under_way)
            return self._drafter.length(plan), bool(is_odd)

        if need and bare and (effort(plan)[1] or not is_plain(plan)) and not clock.is_up:
            other = self._simplest_draft([*dict.fromkeys([state.stake, *bare])], target, clock)
            state, plan = min((state, plan), other, key=lambda draft: effort(draft[1]))
        return self._planned(state, plan)

    def need(self, target: Target) -> Target:
        """The tricks that rules are written for. None if the target is safe without any."""
        need = self.demands.layouts.need(target)
        return None if need and is_routine(self.start, need) else need

    def _serving_for_every_trick(self, demands: Sequence[Demand]) -> Drafted | None:
        """A target's draft often loses no trick at all. It need then only be spelt out again."""
        for (state, plan), made in list(self._made.items()):
            if state.need and state.demand in demands and plan:
                greedy = self._follower.state(state.place, state.demand, None)
                if (greedy, plan) not in self._made and self._follower.works(plan, greedy):
                    rules = self._speller.spell(plan, greedy)
                    self._made[greedy, plan] = made._replace(rules=rules, need=None)
                if known := self._made.get((greedy, plan)):
                    return known
        return None

    def rules(self, demand: Demand, target: Target, clock: Clock) -> Plan | None:
        """The same line's rules alone."""
        state, plan = self._simplest_draft([demand], target, clock)
        return self._speller.spell(plan, state)

    def _simplest_draft(
        self, demands: Sequence[Demand], target: Target, clock: Clock
    ) -> tuple[State, Plan | None]:
        need = self.need(target)
        places = {step: place for place, step in enumerate(self.moves.steps(self.start))}

        def effort(draft: tuple[State, Plan | None]) -> tuple[int, int]:
            plan = draft[1]
            return self._drafter.length(plan), places.get(plan.step, len(places)) if plan else 0

        start = self.moves.place(self.start)
        states = [self._follower.state(start, demand, need) for demand in demands]
        drafts = (
            (state, plan)
            for state in states[: 1 if clock.is_up else _RIVALS]
            for plan in self._drafter.drafts(state, clock)
        )
        return min(drafts, key=effort)

    def _planned(self, state: State, plan: Plan | None) -> Drafted:
        if (made := self._made.get((state, plan))) is None:
            rules = self._speller.spell(plan, state)
            made = Drafted(state.demand, rules, state.need, self._builder.line(state, rules))
            self._made[state, plan] = made
        return made


def _heaviest(demands: Sequence[Demand], weights: Weights) -> list[Demand]:
    most = max(map(weights.weigh, demands), default=0)
    return [demand for demand in dict.fromkeys(demands) if weights.weigh(demand) == most]


def _spot_classes(layouts: Layouts) -> dict[Card, Card]:
    """Each run's class: runs are alike if only declarer's idle cards lie between them."""
    start, known = layouts.start, layouts.conditions
    ours = sorted(start.hands[0] + start.hands[1], reverse=True)
    working = [card for card in ours[: start.rounds + 1] if card > _SPOT]
    if known.danger is not None:
        return {run[0]: run[0] for run in layouts.runs}
    return {
        run[0]: -run[0] if run[0] in known.located else sum(card > run[0] for card in working)
        for run in layouts.runs
    }
