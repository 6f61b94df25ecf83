"""The planner: the best line that the seven tactics can build, chosen as a teacher would."""

from collections.abc import Hashable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass

from tactics.cards import Card, Holding
from tactics.seven import SEVEN, Definition
from tutor.engine.lines.building import Builder
from tutor.engine.lines.drafting import Drafter, State
from tutor.engine.lines.following import Reader
from tutor.engine.lines.moves import Moves
from tutor.engine.lines.scripts import Scripted
from tutor.engine.lines.spelling import Scene, Stager, plan_of
from tutor.engine.search.clock import Clock, TimeUp
from tutor.engine.search.demands import Demand, Layout, Layouts
from tutor.engine.search.game import Node
from tutor.engine.search.optimum import Search
from tutor.engine.search.tactical import Tactical
from tutor.engine.search.two_defences import Shadowed
from tutor.engine.search.weights import Bundles, Scale
from tutor.model.conventions import is_decided
from tutor.model.line import Round
from tutor.model.question import Conditions
from tutor.model.rules import Plan, Step, count_rules
from tutor.model.trick import first_position

_SPOT = 6  # declarer's cards this low seldom win a trick from the cards just below them
_MEMORABLE = 10  # rules; longer lines are dear to build, and only one of them is
_RIVALS = 3  # equally good lines whose rules are drafted and compared


@dataclass(frozen=True, eq=False)
class Planned:
    """A line, its rules, and the demand it meets.

    `need` is the target that the rules are written for. It is None when they play for every
    trick, which they also do when the target is certain from the start.
    """

    demand: Demand
    need: int | None
    scene: Scene | None
    line: Round | None

    @property
    def plan(self) -> Plan | None:
        return plan_of(self.scene)


class Planner:
    def __init__(
        self, holding: Holding, conditions: Conditions, tactics: tuple[Definition, ...] = SEVEN
    ) -> None:
        fallible = conditions.defence != "best"
        self.layouts = Shadowed(holding, conditions) if fallible else Layouts(holding, conditions)
        self.start = first_position(holding, conditions)
        self.tactical = Tactical(conditions, tactics)
        self.search = Search(self.layouts, self.start, self.tactical)
        self.average = Scale.average(self.layouts)
        self.moves = Moves(self.search, self.tactical)
        self.drafter = Drafter(self.moves)
        self._stager = Stager(self.drafter)
        self._builder = Builder(self.drafter)
        self._made: dict[tuple[Demand, int | None, Plan | None], Planned] = {}
        self._starts: dict[Step, Node] = {}
        self._classes = _spot_classes(holding, self.layouts)
        self.bundles = Bundles(self.layouts, self._kind)

    def _kind(self, layout: Layout) -> Hashable:
        return tuple([self._classes[card] for card in layout.west])

    def starting_with(self, step: Step) -> Node:
        """The start, with the first play given."""
        if step not in self._starts:
            script = Scripted(Plan(step), self.tactical, None)
            self._starts[step] = self.search.prover.node(self.start, script)
        return self._starts[step]

    def likely_best(
        self,
        scale: Scale,
        clock: Clock,
        keep: Demand = 0,
        ceiling: int | None = None,
        node: Node | None = None,
        floor: int = -1,
    ) -> list[Demand]:
        """The heaviest demands found, one for each lead that ties; none if `floor` stands.

        It treats spot cards alike and limits its effort. That is quick, keeps the rules free
        of idle distinctions, and is nearly always best; `Search.best` is the authority.
        """
        node = node or self.search.root
        ceiling = scale.total if ceiling is None else ceiling
        found, best = [], floor + 1
        quests = self.search.quests(node, scale, floor, self.bundles, keep)
        for quest in quests:
            quest.start(best - 1)
            best = max(best, quest.value)
        for quest in sorted(quests, key=lambda each: -each.value):
            with suppress(TimeUp):
                quest.pursue(best - 1, ceiling, clock)
            best = max(best, quest.value)
        for quest in quests:
            if quest.value == best:
                demand = self.layouts.closed(quest.met & scale.domain | keep)
                found.append(self.search.topped_up(node, demand, scale.domain, scale))
        return _heaviest(found, scale)

    def with_most_tricks(
        self, demands: Sequence[Demand], clock: Clock, node: Node | None = None
    ) -> list[Demand]:
        """Each demand raised until no trick is thrown away; only the best averages are kept."""
        node = node or self.search.root
        raised: list[Demand] = []
        for demand in demands[:_RIVALS]:
            floor = self.average.weigh(raised[0]) - 1 if raised else -1
            raised += self.likely_best(self.average, clock, demand, node=node, floor=floor)
            raised = _heaviest(raised, self.average)
        domain = self.average.domain
        return raised or [self.search.topped_up(node, demands[0], domain, self.average)]

    def simplest(self, demands: Sequence[Demand], target: int | None) -> Planned:
        """A line with the fewest rules among those that meet these equally good demands."""
        return next(self.equally_simple(demands, target))

    def equally_simple(self, demands: Sequence[Demand], target: int | None) -> Iterator[Planned]:
        need = None if target and is_decided(self.start, target) else target
        drafts = [
            (demand, plan)
            for demand in demands[:_RIVALS]
            for plan in self.drafter.drafts(State(self.start, demand, need))
        ]
        fewest = min(count_rules(plan) for _, plan in drafts)
        simplest = [draft for draft in drafts if count_rules(draft[1]) == fewest]
        most = _RIVALS if fewest <= _MEMORABLE else 1
        return (self._planned(demand, need, plan) for demand, plan in simplest[:most])

    def _planned(self, demand: Demand, need: int | None, plan: Plan | None) -> Planned:
        if (made := self._made.get((demand, need, plan))) is None:
            state = State(self.start, demand, need)
            scene = self._stager.stage(plan, state)
            made = Planned(demand, need, scene, self._builder.line(state, plan_of(scene)))
            self._made[demand, need, plan] = made
        return made

    def as_read(self, plan: Plan | None, need: int | None) -> Round | None:
        """The line played by someone who has only these rules and the conventions."""
        return Reader(self.moves, self._builder).line(plan, need)


def _heaviest(demands: Sequence[Demand], scale: Scale) -> list[Demand]:
    weights = {demand: scale.weigh(demand) for demand in demands}
    return [demand for demand, weight in weights.items() if weight == max(weights.values())]


def _spot_classes(holding: Holding, layouts: Layouts) -> dict[Card, Card]:
    """Each run's class: runs are alike if only declarer's idle cards lie between them."""
    ours = sorted(holding.north + holding.south, reverse=True)
    working = [card for card in ours[: holding.rounds + 1] if card > _SPOT]
    located = layouts.conditions.west + layouts.conditions.east
    return {
        run[0]: -run[0] if run[0] in located else sum(card > run[0] for card in working)
        for run in layouts.runs
    }
