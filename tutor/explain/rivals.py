"""The other ways to play: first plays that tie, and the nearest natural line that does not."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import pairwise

from tactics.cards import Card
from tactics.position import Position
from tutor.engine.lines.drafting import State
from tutor.engine.lines.replay import Results
from tutor.engine.lines.scripts import Scripted
from tutor.engine.lines.spelling import Scene
from tutor.engine.search.demands import Demand
from tutor.engine.search.game import Node
from tutor.engine.search.optimum import Search
from tutor.engine.solver import Analysis, Proof
from tutor.explain.evidence import finesse
from tutor.model.conventions import from_the_top
from tutor.model.rules import LOW, Case, Plan, Step

_ROUNDS = 3  # a rival parts from the best line no later than this
_NATURAL = 9  # players do not think of finessing lower cards


@dataclass(frozen=True, eq=False)
class Rival:
    """It follows the best line's `path`, plays `step` at the last scene, and then does its best.

    `exact` is false if time ran out before `value` was shown to be the most it can make.
    """

    path: tuple[Scene, ...]
    step: Step
    value: Fraction
    results: Results
    exact: bool


class Rivals:
    def __init__(self, analysis: Analysis, proof: Proof) -> None:
        self._analysis = analysis
        self._planner = analysis.planner
        self._proof = proof
        self._scale = analysis.scale(proof.target)
        self._best = self._scale.weigh(proof.planned.demand)
        self._scene = proof.planned.scene
        self._nodes: dict[object, Node] = {}

    def first_plays(self, exact: bool = False) -> list[Step]:
        """Every first play that some best line makes, the line's own first.

        Unless `exact`, a tie that only a long search would find may be missed.
        """
        start, own = self._planner.start, self._scene and self._scene.plan.step
        steps = [step for step in self._planner.moves.steps(start) if step != own]
        steps = [step for step in steps if not _is_disguised(start, step)]
        tied = [own] if own else []
        tied += [step for step in steps if self._best and self._ties(step, exact)]
        # Leading low to a master adds nothing to cashing it.
        return [
            step
            for step in tied
            if step == own or step.lead != LOW or Step(1 - step.hand, step.third, LOW) not in tied
        ]

    def _ties(self, step: Step, exact: bool) -> bool:
        planner, clock = self._planner, self._analysis.clock
        node, wanted = self._node((), step), self._proof.planned.demand & self._scale.domain
        if planner.search.prover.ask(node, planner.layouts.closed(wanted)) >= 0:
            return True
        if exact:
            found = planner.search.best(self._scale, clock, self._best - 1, self._best, node)
            return found.met is not None
        return bool(planner.likely_best(self._scale, clock, 0, self._best, node, self._best - 1))

    @cached_property
    def nearest(self) -> Rival | None:
        """The best of the natural plays that fall short; a different kind of play if any does."""
        if self._scene is None or self._proof.target != self._proof.planned.need:
            return None
        main_line = tuple(self._scene.main_line())[:_ROUNDS]
        partings = [
            (main_line[:length], step)
            for length in range(len(main_line), 0, -1)
            for step in self._natural(main_line[length - 1])
        ]
        # Off the main line, a finesse after a high card has fallen is set against the drop.
        partings += [
            ((self._scene, side), from_the_top(side.position))
            for side in self._scene.sequels
            if side not in main_line and side.weight[0] and finesse(side.position, side.plan.step)
        ]
        unlike = [each for each in partings if not _both_cash(each[0][-1], each[1])]
        alike = [each for each in partings if each not in unlike]
        return self._nearest_of(unlike) or self._nearest_of(alike)

    def _natural(self, scene: Scene) -> Iterator[Step]:
        """Cashing, playing from the top, and finessing a high card, with no fancy spot cards."""
        position = scene.position
        for step in dict.fromkeys([*self._planner.moves.steps(position), from_the_top(position)]):
            high = max(step.lead, step.third)
            plain = LOW in (step.lead, step.third) and not position.is_master(step.third)
            natural = step == from_the_top(position) or (
                plain and high > 0 and _is_high(position, high)
            )
            if natural and step != scene.plan.step:
                yield step

    def _nearest_of(self, partings: Sequence[tuple[tuple[Scene, ...], Step]]) -> Rival | None:
        planner, scale, clock = self._planner, self._scale, self._analysis.clock
        found: list[tuple[int, Demand, tuple[Scene, ...], Step]] = []
        for path, step in partings:
            state = path[-1].arrivals[0].state
            if self._will_do(step, state):
                continue
            floor = found[-1][0] if found else -1
            node = self._node(path, step)
            for demand in planner.likely_best(scale, clock, 0, self._best, node, floor):
                if floor < (value := scale.weigh(demand)) < self._best:
                    found.append((value, demand, path, step))
        for value, demand, path, step in reversed(found):
            node = self._node(path, step)
            optimum = planner.search.best(scale, clock, value, self._best, node)
            if optimum.value < self._best:
                met = optimum.met or demand
                results = nearest_results(self._analysis, planner.search, node, met, self._proof)
                exact = optimum.value == optimum.bound
                return Rival(path, step, self._analysis.chance(optimum.value), results, exact)
        return None

    def _will_do(self, step: Step, state: State) -> bool:
        """Whether the step, as named, is as good as the line's own at this point."""
        opening = self._planner.drafter.opening(step, (state,))
        return opening is not None and not opening.replies

    def _node(self, path: tuple[Scene, ...], step: Step) -> Node:
        plan = Plan(step)
        for scene, following in reversed(list(pairwise(path))):
            cases = [
                Case(case.whens, plan if sequel is following else None)
                for case, sequel in zip(scene.plan.cases, scene.cases, strict=True)
                if not case.is_void
            ]
            plan = Plan(
                scene.plan.step, (), tuple(cases), plan if scene.then is following else None
            )
        if len(path) < 2:
            return self._planner.starting_with(step)
        if (path, step) not in self._nodes:
            script = Scripted(plan, self._planner.tactical, self._proof.planned.need)
            self._nodes[path, step] = self._planner.search.prover.node(self._planner.start, script)
        return self._nodes[path, step]


def nearest_results(
    analysis: Analysis, search: Search, node: Node, met: Demand, proof: Proof
) -> Results:
    """A line from `node` as good for the goal as `met`, and otherwise like the proved one."""
    layouts, average = analysis.layouts, analysis.scale(None)
    demand = layouts.closed(met & analysis.scale(proof.target).domain)
    demand = search.topped_up(node, demand, proof.planned.demand & average.domain, average)
    demand = search.topped_up(node, demand, average.domain, average)
    return {layout.west: layouts.tricks(demand, layout) for layout in layouts.all}


def _is_high(position: Position, card: Card) -> bool:
    ours = position.hands[0] + position.hands[1]
    return any(own >= _NATURAL and position.are_equals(card, own) for own in ours)


def _is_disguised(position: Position, step: Step) -> bool:
    """Whether third hand will always have to cover, which makes it a lead to a higher card."""
    lowest, high = position.missing[-1:], max(step.lead, step.third)
    covers = bool(lowest and position.cheapest_over(1 - step.hand, lowest[0]))
    return not step.ducks and covers and high < lowest[0]


def _both_cash(scene: Scene, step: Step) -> bool:
    position = scene.position
    own = scene.plan.step
    return all(position.is_master(max(each.lead, each.third)) for each in (own, step))
