"""A plan with the positions it is played in, spelled out as a book would print it.

The drafted plan leaves everything it can to the conventions. A reader still likes to be told
"then cash the king", or what to do when a defender shows out, so those steps are added here.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from tactics.cards import NO_CARD, WEST, Card, Cards
from tactics.position import Position
from tutor.engine.lines.drafting import Drafter, NoPlan, State, States
from tutor.engine.search.demands import Demand
from tutor.engine.search.weights import Scale
from tutor.model.conventions import from_the_top
from tutor.model.rules import LOW, Case, Plan, When
from tutor.model.trick import Trick


class Arrival(NamedTuple):
    """One way of reaching a step.

    `usual` is the layouts on which the defenders' cards so far were the obvious ones. `weight`
    counts the deals on which the goal rides on this arrival: the usual ones, and then all.
    """

    state: State
    tricks: tuple[Trick, ...]
    usual: Demand
    weight: tuple[int, int]


@dataclass(frozen=True, eq=False)
class Scene:
    """`cases` and `then` mirror the plan's. `arrivals` has the likeliest first."""

    plan: Plan
    arrivals: tuple[Arrival, ...]
    cases: tuple["Scene | None", ...]
    case_arrivals: tuple[tuple[Arrival, ...], ...]
    then: "Scene | None"
    then_arrivals: tuple[Arrival, ...]

    @property
    def position(self) -> Position:
        return self.arrivals[0].state.position

    @property
    def weight(self) -> tuple[int, int]:
        return self.arrivals[0].weight

    @property
    def sequels(self) -> list["Scene"]:
        """The scenes that follow when nobody shows out."""
        cases = zip(self.plan.cases, self.cases, strict=True)
        following = [self.then, *(scene for case, scene in cases if not case.is_void)]
        return [scene for scene in following if scene]

    def main_line(self) -> Iterator["Scene"]:
        """This scene and the likeliest ones after it."""
        yield self
        if self.sequels:
            yield from max(self.sequels, key=lambda scene: scene.weight).main_line()


def plan_of(scene: Scene | None) -> Plan | None:
    return None if scene is None else scene.plan


class Stager:
    def __init__(self, drafter: Drafter) -> None:
        self._drafter = drafter
        self._after_void = Drafter(drafter.moves, known=True)
        self._layouts = drafter.moves.layouts
        self._weigh = Scale.target(self._layouts, 1).weigh

    def stage(self, plan: Plan | None, state: State) -> Scene | None:
        if not self._drafter.is_live(state):
            return None
        return self._scene(
            self._drafter, plan, [Arrival(state, (), self._layouts.possible, (1, 1))], True
        )

    def _next(self, arrival: Arrival, trick: Trick, state: State) -> Arrival:
        layouts, tricks = self._layouts, (*arrival.tricks, trick)
        played = sum(layouts.stride(t.second if t.hand == WEST else t.fourth) for t in tricks)
        usual = arrival.usual and self._drafter.moves.plainly(
            arrival.state.position, trick, arrival.usual
        )
        at_stake = layouts.closed(self._drafter.at_stake(state)) & layouts.level(1)
        weights = self._weigh((at_stake & usual) << played), self._weigh(at_stake << played)
        return Arrival(state, tricks, usual, weights)

    def _scene(
        self, drafter: Drafter, plan: Plan | None, arrivals: Sequence[Arrival], may_lose: bool
    ) -> Scene | None:
        arrivals = _likeliest(arrivals)
        if not arrivals:
            return None
        drafted = plan is not None
        plan = plan or self._spelled(drafter, arrivals, may_lose)
        if plan is None:
            return None
        by_case: dict[Case | None, list[Arrival]] = {case: [] for case in (*plan.cases, None)}
        for arrival in arrivals:
            for trick, state in drafter.sequels(plan, arrival.state):
                if drafter.needs_rules(trick, state):
                    by_case[plan.case(trick)].append(self._next(arrival, trick, state))
        ordinary = [
            (case.whens, self._scene(drafter, case.plan, by_case[case], True), by_case[case])
            for case in plan.cases
            if by_case[case]
        ]
        then = self._scene(
            drafter,
            plan.then,
            by_case[None],
            drafted or plan.step.lead > arrivals[0].state.position.top_missing,
        )
        replies, voids = plan.replies, []
        for when in () if plan.known else (When(second=(NO_CARD,)), When(fourth=(NO_CARD,))):
            if found := self._void(plan, when, arrivals, then):
                reply, scene, reached = found
                replies += reply
                voids.append(((when,), scene, reached))
        cases = [*ordinary, *voids]
        return Scene(
            Plan(
                plan.step,
                replies,
                tuple(Case(whens, plan_of(scene)) for whens, scene, _ in cases),
                plan_of(then),
                plan.known,
            ),
            arrivals,
            tuple(scene for _, scene, _ in cases),
            tuple(_likeliest(reached) for _, _, reached in cases),
            then,
            _likeliest(by_case[None]),
        )

    def _spelled(
        self, drafter: Drafter, arrivals: Sequence[Arrival], may_lose: bool
    ) -> Plan | None:
        """Play from the top as a step of its own, if it is the same step everywhere."""
        position = arrivals[0].state.position
        step = from_the_top(position)
        cashes = position.is_master(max(step.lead, step.third))
        if not may_lose and not cashes:
            return None
        if position.rounds < 2 and arrivals[0].tricks:
            return None
        if any(from_the_top(arrival.state.position) != step for arrival in arrivals):
            return None
        plan = Plan(step, known=drafter is self._after_void)
        # After a show-out the convention may overtake where a named step would not.
        holds = not plan.known or all(drafter.works(plan, arrival.state) for arrival in arrivals)
        return plan if holds else None

    def _void(
        self, plan: Plan, when: When, arrivals: Sequence[Arrival], then: Scene | None
    ) -> tuple[tuple[tuple[Cards, Card], ...], Scene | None, list[Arrival]] | None:
        """Rules for one defender's showing out, if one set serves and it is worth saying."""
        drafter, step = self._after_void, plan.step
        position = arrivals[0].state.position
        others = (LOW, *reversed(position.hands[1 - step.hand][:-1])) if when.second else ()
        for third in (step.third, *others):
            reply = (((NO_CARD,), third),) if when.second else ()
            reached = self._showing_out(Plan(step, plan.replies + reply), when, arrivals)
            if reached is None:
                continue
            states: States = tuple(dict.fromkeys(arrival.state for arrival in reached))
            try:
                sequel = drafter.plan(states) if states else None
            except NoPlan:
                return None
            as_before = sequel is None or (then is not None and sequel.step == then.plan.step)
            if third == step.third and as_before:
                return None
            return reply, self._scene(drafter, sequel, reached, False), reached
        return None

    def _showing_out(
        self, plan: Plan, when: When, arrivals: Sequence[Arrival]
    ) -> list[Arrival] | None:
        """Where the goal is still live after the show-out; None if the plan fails there."""
        drafter, reached = self._drafter, []
        for arrival in arrivals:
            position = arrival.state.position
            if when.second and plan.reply(position, NO_CARD) is None:
                return None
            try:
                sequels = [
                    each for each in drafter.sequels(plan, arrival.state) if when.holds(each[0])
                ]
            except NoPlan:
                return None
            for trick, state in sequels:
                if not drafter.moves.can_meet(state.position, state.demand):
                    return None
                if drafter.is_live(state):
                    reached.append(self._next(arrival, trick, state))
        return reached


def _likeliest(arrivals: Sequence[Arrival]) -> tuple[Arrival, ...]:
    """One arrival for each state, the likeliest first; low cards break ties."""
    ordered = sorted(
        arrivals,
        key=lambda arrival: (arrival.weight, [-t.second - t.fourth for t in arrival.tricks]),
        reverse=True,
    )
    distinct: dict[State, Arrival] = {}
    for arrival in ordered:
        distinct.setdefault(arrival.state, arrival)
    return tuple(distinct.values())
