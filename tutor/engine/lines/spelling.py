"""Drafted rules spelled out as a book would print them, with the positions they are played in.

A draft leaves everything it can to the conventions. A reader still likes to be told "then cash
the king", or what to do when a defender shows out, so those steps are added where they are true.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache, cached_property
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from tactics.cards import NO_CARD, RUFF, TEN, WEST, Card
from tactics.position import Position
from tactics.seven import has_cover, in_sequence
from tutor.engine.lines.difficulty import is_makeshift
from tutor.engine.lines.drafting import Drafter
from tutor.engine.lines.states import Follower, State
from tutor.engine.search.demands import Demand
from tutor.engine.search.weights import AimWeights
from tutor.model.aims import Aim
from tutor.model.conventions import from_the_top, third_hand
from tutor.model.repeats import spendable
from tutor.model.rules import Arrival, Case, Plan, Step, When, only
from tutor.model.trick import Trick, leaders

_is_void = attrgetter("is_void")
_likelihood = attrgetter("live", "weight", "lowness")
_SHOWS_OUT = When(second=(NO_CARD,)), When(fourth=(NO_CARD,))


class _Visit(NamedTuple):
    """An arrival, with its demand. On `usual`, the defenders' cards were the obvious ones."""

    live: bool
    weight: tuple[int, int]
    lowness: tuple[int, ...]  # of the defenders' cards on each trick
    state: State
    tricks: tuple[Trick, ...]
    usual: Demand
    doubtful: frozenset[Card] = frozenset()  # cards that the reader may or may not have played


class Speller:
    def __init__(self, follower: Follower, drafter: Drafter) -> None:
        self._follower, self._drafter = follower, drafter
        self._demands = follower.moves.demands

    @cached_property
    def _weigh(self) -> Callable[[Demand], int]:
        layouts = self._demands.layouts
        return cache(AimWeights(self._demands, Aim.tricks(layouts, layouts.won + 1)).weigh)

    def spell(self, plan: Plan | None, state: State) -> Plan | None:
        if not state.is_live:
            return None
        plan = plan or self._drafter.opening(only(from_the_top(state.position)), (state,))
        return self._plan(
            plan, [_Visit(True, (1, 1), (), state, (), self._demands.possible)], False
        )

    def _plan(self, plan: Plan | None, visits: Sequence[_Visit], aside: bool) -> Plan | None:
        """An `aside` is played only within some case."""
        if not (visits := _likeliest(visits)):
            return None
        if plan and visits[0].live:
            return self._spelled(plan, visits, aside)
        if not (plan := self._top(visits)):
            return None
        spelled = self._spelled(plan, visits, aside)
        # Better to name no winner than to name one and seem to stop there.
        begins = not _has_cashed(visits[0])
        return None if begins and _stops_among_winners(spelled) else spelled

    def _spelled(self, plan: Plan, visits: Sequence[_Visit], aside: bool) -> Plan:
        if plan.equals:
            doubtful = spendable(plan, [visit.state.position for visit in visits])
            visits = [visit._replace(doubtful=visit.doubtful | doubtful) for visit in visits]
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
        overlaps = (sum(case.holds(visit.tricks[-1]) for case in drafts) > 1 for visit in rest)
        if len(drafts) > 1 and not any(overlaps):
            drafts.sort(key=_turn_to_be_told)
        cases = []
        for case in drafts:
            reached, rest = _parted(case, rest)
            if not reached:
                continue
            spelled = self._case(case, reached, plan)
            # Among several cases, one that the conventions settle is not worth cases of its own.
            if len(drafts) > 1 and not case.plan and spelled.plan and spelled.plan.cases:
                spelled = Case(case.whens, None, self._arrivals(reached, last=True))
            cases.append(spelled)
        then = self._plan(plan.then, rest, aside)
        position = visits[0].state.position
        cashes = position.is_master(plan.step.high)
        for case in () if then or (aside and not cashes) else self._show_outs(rest):
            reached, others = _parted(case, rest)
            case = self._case(case, reached, plan)
            # After two finesses, a reader need not be told to take a third that is marked.
            if (
                case.plan
                or not visits[0].tricks
                or not has_cover(position, 1 - plan.step.hand, plan.step.high)
            ):
                cases, rest = [*cases, case], others
        return replace(
            plan,
            step=_usual_step(plan, position),
            cases=tuple(cases),
            then=then,
            arrivals=self._arrivals(visits),
            then_arrivals=self._arrivals(rest, last=not then),
        )

    def _case(self, case: Case, reached: Sequence[_Visit], before: Plan) -> Case:
        plan = self._plan(case.plan, reached, True)
        arrivals = self._arrivals(reached, last=not plan)
        if not plan and case.is_void and any(arrival.marked for arrival in arrivals):
            plan = self._marked_finesse(_likeliest(reached), before)
        return Case(case.whens, plan, arrivals)

    def _top(self, visits: Sequence[_Visit]) -> Plan | None:
        """Play from the top as a step of its own, if it is worth saying and serves everywhere."""
        position = visits[0].state.position
        if position.rounds < 2 or not leaders(position):
            return None
        step = from_the_top(position)
        cashes = all(visit.state.position.is_master(step.high) for visit in visits)
        if visits[0].live:
            # An honour is led to drive out theirs only from a sequence.
            drives_out = TEN <= step.high < position.top_missing and in_sequence(
                position, step.high
            )
            wanted = cashes or drives_out
        else:
            # A run of winners must not seem to stop while the defenders have cards to draw.
            draws = any(visit.weight[0] and visit.state.position.missing for visit in visits)
            wanted = cashes and draws and _has_cashed(visits[0])
        return only(step) if wanted and self._serves(step, visits) else None

    def _serves(self, step: Step, visits: Sequence[_Visit]) -> bool:
        return all(
            step.high not in visit.doubtful and self._follower.works(only(step), visit.state)
            for visit in visits
        )

    def _show_outs(self, visits: Sequence[_Visit]) -> Iterator[Case]:
        """A case for a show-out on this round, if it is all that can call for a finesse."""
        needy = [visit for visit in visits if self._follower.needs_marked_finesse(visit.state)]
        if all(visit.state.void is not None for visit in needy):
            whens = [when for when in _SHOWS_OUT if any(when.holds(v.tricks[-1]) for v in needy)]
            yield from (Case((when,), None) for when in whens if len(whens) == 1)
            yield from [Case((When(either=(NO_CARD,)),), None)] * (len(whens) > 1)

    def _marked_finesse(self, visits: Sequence[_Visit], before: Plan) -> Plan | None:
        """The finesse by name, if it can be taken at once wherever the defender has shown out."""
        position = visits[0].state.position
        for step in self._follower.moves.steps(position):
            is_plain = position.is_master(step.high) or step == from_the_top(position)
            if step.ducks or (is_plain and step.third != RUFF):
                continue
            # The card named a moment ago is seldom still there, so naming it would puzzle.
            if step.high == before.step.high or is_makeshift(position, step):
                continue
            if self._serves(step, visits):
                return Plan(step, arrivals=self._arrivals(visits))
        return None

    def _next(self, visit: _Visit, trick: Trick, state: State) -> _Visit:
        tricks, lowness = (*visit.tricks, trick), (*visit.lowness, -trick.second - trick.fourth)
        if not state.demand:
            return _Visit(False, (0, 0), lowness, state, tricks, 0, visit.doubtful)
        demands, follower = self._demands, self._follower
        played = demands.number([each.card_of(WEST) for each in tricks])
        usual = visit.usual and follower.moves.plainly(visit.state.position, trick, visit.usual)
        stake = state.stake & demands.level(1)
        weight = self._weigh((stake & usual) << played), self._weigh(stake << played)
        return _Visit(state.is_live, weight, lowness, state, tricks, usual, visit.doubtful)

    def _arrivals(self, visits: Sequence[_Visit], last: bool = False) -> tuple[Arrival, ...]:
        marked = self._follower.needs_marked_finesse
        return tuple(
            Arrival(state.position, tricks, weight, live, last and marked(state))
            for live, weight, _, state, tricks, _, _ in _likeliest(visits)
        )


def _turn_to_be_told(case: Case) -> tuple[bool, bool]:
    """Second hand's cards come first, as they do at the table, and show-outs last."""
    return case.is_void, not all(when.second for when in case.whens)


def _has_cashed(visit: _Visit) -> bool:
    """Whether a winner was led to the last trick, and both defenders followed."""
    trick = visit.tricks[-1]
    others = trick.second, trick.third, trick.fourth, visit.state.position.top_missing
    return trick.lead > max(others) and not trick.shows_out


def _stops_among_winners(plan: Plan) -> bool:
    north, south = plan.position.hands
    winners = sum(map(plan.position.is_master, north + south))
    draws = any(arrival.position.missing for arrival in plan.then_arrivals[:1])
    return winners > 1 and draws and not (plan.then or plan.cases)


def _usual_step(plan: Plan, position: Position) -> Step:
    """What a step that names no card comes to here, if second hand plays low."""
    if not plan.covers:
        return plan.step_in(position)
    return plan.step._replace(third=third_hand(position, plan, min(position.missing, default=0)))


def _parted(case: Case, visits: Sequence[_Visit]) -> tuple[list[_Visit], list[_Visit]]:
    """Those whose last trick the case holds of, and the others."""
    parts: tuple[list[_Visit], list[_Visit]] = [], []
    for visit in visits:
        parts[not case.holds(visit.tricks[-1])].append(visit)
    return parts


def _likeliest(visits: Sequence[_Visit]) -> list[_Visit]:
    """One visit for each state: the live ones first, then the likeliest. Low cards break ties."""
    if len(visits) < 2:
        return list(visits)
    distinct: dict[State, _Visit] = {}
    for visit in sorted(visits, key=_likelihood, reverse=True):
        distinct.setdefault(visit.state, visit)
    return list(distinct.values())
