"""Drafted rules spelled out as a book would print them, with the positions they are played in.

A draft leaves everything it can to the conventions. A reader still likes to be told "then cash
the king", or what to do when a defender shows out, so those steps are added where they are true.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from tactics.cards import NO_CARD, WEST
from tutor.engine.lines.drafting import Drafter
from tutor.engine.lines.states import Follower, State
from tutor.engine.search.demands import Demand
from tutor.engine.search.weights import AimWeights
from tutor.model.aims import Aim
from tutor.model.conventions import from_the_top
from tutor.model.rules import Arrival, Case, Plan, When, only
from tutor.model.trick import Trick

_is_void = attrgetter("is_void")
_SHOWS_OUT = When(second=(NO_CARD,)), When(fourth=(NO_CARD,))


class _Visit(NamedTuple):
    """An arrival, with its demand. On `usual`, the defenders' cards were the obvious ones."""

    live: bool
    weight: tuple[int, int]
    state: State
    tricks: tuple[Trick, ...]
    usual: Demand


class Speller:
    def __init__(self, follower: Follower, drafter: Drafter) -> None:
        self._follower, self._drafter = follower, drafter
        self._demands = follower.moves.demands
        self._weigh = AimWeights(self._demands, Aim.tricks(self._demands.layouts, 1)).weigh

    def spell(self, plan: Plan | None, state: State) -> Plan | None:
        if not self._follower.is_live(state):
            return None
        plan = plan or self._drafter.opening(from_the_top(state.position), (state,))
        return self._plan(plan, [_Visit(True, (1, 1), state, (), self._demands.possible)], True)

    def _plan(self, plan: Plan | None, visits: Sequence[_Visit], may_lose: bool) -> Plan | None:
        visits = _likeliest(visits)
        drafted = plan is not None
        if not visits or not visits[0].live or not (plan := plan or self._top(visits, may_lose)):
            return None
        # A show-out is told apart from the other cases in which the words end.
        drafts = [
            Case(tuple(whens), case.plan)
            for case in plan.cases
            for _, whens in ([(None, case.whens)] if case.plan else groupby(case.whens, _is_void))
        ]
        rest = [
            self._next(visit, *sequel)
            for visit in visits
            for sequel in self._follower.sequels(plan, visit.state)
        ]
        cases = []
        for case in drafts:
            reached, rest = _parted(case, rest)
            cases += [self._case(case, reached)] if reached else []
        cashes = visits[0].state.position.is_master(plan.step.high)
        then = self._plan(plan.then, rest, drafted or cashes)
        for case in () if then else self._show_outs(rest):
            reached, rest = _parted(case, rest)
            cases.append(self._case(case, reached))
        return replace(
            plan,
            cases=tuple(cases),
            then=then,
            arrivals=self._arrivals(visits),
            then_arrivals=self._arrivals(rest, last=not then),
        )

    def _case(self, case: Case, reached: Sequence[_Visit]) -> Case:
        plan = self._plan(case.plan, reached, True)
        arrivals = self._arrivals(reached, last=not plan)
        if not plan and case.is_void and any(arrival.marked for arrival in arrivals):
            plan = self._marked_finesse(_likeliest(reached))
        return Case(case.whens, plan, arrivals)

    def _top(self, visits: Sequence[_Visit], may_lose: bool) -> Plan | None:
        """Play from the top as a step of its own, if that one step serves everywhere."""
        position = visits[0].state.position
        step = from_the_top(position)
        if position.rounds < 2 or not (may_lose or position.is_master(step.high)):
            return None
        same = all(from_the_top(visit.state.position) == step for visit in visits if visit.live)
        works = same and all(self._follower.works(only(step), visit.state) for visit in visits)
        return only(step) if works else None

    def _show_outs(self, visits: Sequence[_Visit]) -> Iterator[Case]:
        """A case for a show-out on this round, if it is all that can call for a finesse."""
        needy = [visit for visit in visits if self._follower.needs_marked_finesse(visit.state)]
        if all(visit.state.void is not None for visit in needy):
            whens = [when for when in _SHOWS_OUT if any(when.holds(v.tricks[-1]) for v in needy)]
            yield from (Case((when,), None) for when in whens if len(whens) == 1)
            yield from [Case((When(either=(NO_CARD,)),), None)] * (len(whens) > 1)

    def _marked_finesse(self, visits: Sequence[_Visit]) -> Plan | None:
        """The finesse by name, if it can be taken at once wherever the defender has shown out."""
        position = visits[0].state.position
        for step in self._follower.moves.steps(position):
            if step.ducks or position.is_master(step.high) or step == from_the_top(position):
                continue
            if all(self._follower.works(only(step), visit.state) for visit in visits):
                return Plan(step, arrivals=self._arrivals(visits))
        return None

    def _next(self, visit: _Visit, trick: Trick, state: State) -> _Visit:
        tricks = (*visit.tricks, trick)
        if not state.demand:
            return _Visit(False, (0, 0), state, tricks, 0)
        demands, follower = self._demands, self._follower
        played = demands.number([each.card_of(WEST) for each in tricks])
        usual = visit.usual and follower.moves.plainly(visit.state.position, trick, visit.usual)
        stake = follower.at_stake(state.demand, state.need) & demands.level(1)
        weight = self._weigh((stake & usual) << played), self._weigh(stake << played)
        return _Visit(follower.is_live(state), weight, state, tricks, usual)

    def _arrivals(self, visits: Sequence[_Visit], last: bool = False) -> tuple[Arrival, ...]:
        marked = self._follower.needs_marked_finesse
        return tuple(
            Arrival(state.position, tricks, weight, live, last and marked(state))
            for live, weight, state, tricks, _ in _likeliest(visits)
        )


def _parted(case: Case, visits: Sequence[_Visit]) -> tuple[list[_Visit], list[_Visit]]:
    """Those whose last trick the case holds of, and the others."""
    parts: tuple[list[_Visit], list[_Visit]] = [], []
    for visit in visits:
        parts[not case.holds(visit.tricks[-1])].append(visit)
    return parts


def _likeliest(visits: Sequence[_Visit]) -> list[_Visit]:
    """One visit for each state: the live ones first, then the likeliest. Low cards break ties."""
    ordered = sorted(
        visits,
        key=lambda visit: (visit[:2], [-trick.second - trick.fourth for trick in visit.tricks]),
        reverse=True,
    )
    distinct: dict[State, _Visit] = {}
    for visit in ordered:
        distinct.setdefault(visit.state, visit)
    return list(distinct.values())
