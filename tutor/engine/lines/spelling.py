"""Drafted rules spelled out as a book would print them, with the positions they are played in.

The drafted plan leaves everything it can to the conventions. A reader still likes to be told
"then cash the king", or what to do when a defender shows out, so those steps are added here.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from tactics.cards import NO_CARD, WEST, Card, Cards
from tutor.engine.lines.drafting import Drafter, NoPlan, State, States
from tutor.engine.search.demands import Demand
from tutor.engine.search.weights import AimWeights
from tutor.model.aims import Aim
from tutor.model.conventions import from_the_top
from tutor.model.rules import LOW, Arrival, Case, Plan, When
from tutor.model.trick import Trick


class _Visit(NamedTuple):
    """An arrival, with its demand. On `usual`, the defenders' cards were the obvious ones."""

    state: State
    tricks: tuple[Trick, ...]
    usual: Demand
    weight: tuple[int, int]


class Speller:
    def __init__(self, drafter: Drafter) -> None:
        self._drafter = drafter
        self._after_void = Drafter(drafter.moves, known=True)
        self._demands = drafter.moves.demands
        self._weigh = AimWeights(self._demands, Aim.tricks(self._demands.layouts, 1)).weigh

    def spell(self, plan: Plan | None, state: State) -> Plan | None:
        if not self._drafter.is_live(state):
            return None
        return self._plan(
            self._drafter, plan, [_Visit(state, (), self._demands.possible, (1, 1))], True
        )

    def _next(self, visit: _Visit, trick: Trick, state: State) -> _Visit:
        demands, tricks = self._demands, (*visit.tricks, trick)
        played = demands.number([each.card_of(WEST) for each in tricks])
        usual = visit.usual and self._drafter.moves.plainly(
            visit.state.position, trick, visit.usual
        )
        at_stake = demands.closed(self._drafter.at_stake(state)) & demands.level(1)
        weights = self._weigh((at_stake & usual) << played), self._weigh(at_stake << played)
        return _Visit(state, tricks, usual, weights)

    def _plan(
        self, drafter: Drafter, plan: Plan | None, visits: Sequence[_Visit], may_lose: bool
    ) -> Plan | None:
        visits = _likeliest(visits)
        if not visits:
            return None
        drafted = plan is not None
        plan = plan or self._spelled(drafter, visits, may_lose)
        if plan is None:
            return None
        by_case: dict[Case | None, list[_Visit]] = {case: [] for case in (*plan.cases, None)}
        for visit in visits:
            for trick, state in drafter.sequels(plan, visit.state):
                if drafter.needs_rules(trick, state):
                    by_case[plan.case(trick)].append(self._next(visit, trick, state))
        cases = [
            Case(case.whens, self._plan(drafter, case.plan, reached, True), _arrivals(reached))
            for case in plan.cases
            if (reached := by_case[case])
        ]
        then = self._plan(
            drafter,
            plan.then,
            by_case[None],
            drafted or plan.step.lead > visits[0].state.position.top_missing,
        )
        replies = plan.replies
        for when in () if plan.known else (When(second=(NO_CARD,)), When(fourth=(NO_CARD,))):
            if found := self._void(plan, when, visits, then):
                replies += found[0]
                cases.append(found[1])
        return replace(
            plan,
            replies=replies,
            cases=tuple(cases),
            then=then,
            arrivals=_arrivals(visits),
            then_arrivals=_arrivals(by_case[None]),
        )

    def _spelled(self, drafter: Drafter, visits: Sequence[_Visit], may_lose: bool) -> Plan | None:
        """Play from the top as a step of its own, if it is the same step everywhere."""
        position = visits[0].state.position
        step = from_the_top(position)
        cashes = position.is_master(step.high)
        if not may_lose and not cashes:
            return None
        if position.rounds < 2 and visits[0].tricks:
            return None
        if any(from_the_top(visit.state.position) != step for visit in visits):
            return None
        plan = Plan(step, known=drafter is self._after_void)
        # After a show-out the convention may overtake where a named step would not.
        holds = not plan.known or all(drafter.works(plan, visit.state) for visit in visits)
        return plan if holds else None

    def _void(
        self, plan: Plan, when: When, visits: Sequence[_Visit], then: Plan | None
    ) -> tuple[tuple[tuple[Cards, Card], ...], Case] | None:
        """Rules for one defender's showing out, if one set serves and it is worth saying."""
        drafter, step = self._after_void, plan.step
        position = visits[0].state.position
        others = (LOW, *reversed(position.hands[1 - step.hand][:-1])) if when.second else ()
        for third in (step.third, *others):
            reply = (((NO_CARD,), third),) if when.second else ()
            reached = self._showing_out(Plan(step, plan.replies + reply), when, visits)
            if reached is None:
                continue
            states: States = tuple(dict.fromkeys(visit.state for visit in reached))
            try:
                sequel = drafter.plan(states) if states else None
            except NoPlan:
                return None
            as_before = sequel is None or (then is not None and sequel.step == then.step)
            if third == step.third and as_before:
                return None
            spelled = self._plan(drafter, sequel, reached, False)
            return reply, Case((when,), spelled, _arrivals(reached))
        return None

    def _showing_out(self, plan: Plan, when: When, visits: Sequence[_Visit]) -> list[_Visit] | None:
        """Where the goal is still live after the show-out; None if the plan fails there."""
        drafter, reached = self._drafter, []
        for visit in visits:
            position = visit.state.position
            if when.second and plan.reply(position, NO_CARD) is None:
                return None
            try:
                sequels = [
                    each for each in drafter.sequels(plan, visit.state) if when.holds(each[0])
                ]
            except NoPlan:
                return None
            for trick, state in sequels:
                if not drafter.moves.can_meet(state.position, state.demand):
                    return None
                if drafter.is_live(state):
                    reached.append(self._next(visit, trick, state))
        return reached


def _likeliest(visits: Sequence[_Visit]) -> tuple[_Visit, ...]:
    """One arrival for each state, the likeliest first; low cards break ties."""
    ordered = sorted(
        visits,
        key=lambda visit: (visit.weight, [-t.second - t.fourth for t in visit.tricks]),
        reverse=True,
    )
    distinct: dict[State, _Visit] = {}
    for visit in ordered:
        distinct.setdefault(visit.state, visit)
    return tuple(distinct.values())


def _arrivals(visits: Sequence[_Visit]) -> tuple[Arrival, ...]:
    return tuple(Arrival(v.state.position, v.tricks, v.weight) for v in _likeliest(visits))
