"""Drafted rules spelled out as a book would print them, with the positions they are played in.

A draft stops as soon as the top cards will do. A reader still likes to be told "then cash the
king", so such steps are added where they are true.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, cached_property
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from tactics.cards import JACK, WEST, Card
from tactics.position import Position
from tactics.seven import has_cover
from tutor.engine.lines.states import MARKED, SHORT_FIRST, Follower, State
from tutor.engine.search.demands import Demand
from tutor.engine.search.weights import AimWeights
from tutor.model.aims import Aim
from tutor.model.conventions import LOWEST_FINESSE, third_hand, top_steps
from tutor.model.rules import LOW, Arrival, Case, Plan, Step, When, only
from tutor.model.trick import Trick, leaders

_is_void = attrgetter("is_void")
_likelihood = attrgetter("live", "weight", "lowness")


class _Visit(NamedTuple):
    """An arrival, with its demand. On `usual`, the defenders' cards were the obvious ones."""

    live: bool
    weight: tuple[int, int]
    lowness: int  # of the defenders' cards, the first trick's counting most
    state: State
    tricks: tuple[Trick, ...]
    usual: Demand


class Speller:
    def __init__(self, follower: Follower) -> None:
        self._follower = follower
        self._demands = follower.moves.demands

    @cached_property
    def _weigh(self) -> Callable[[Demand], int]:
        layouts = self._demands.layouts
        return cache(AimWeights(self._demands, Aim.tricks(layouts, layouts.won + 1)).weigh)

    def spell(self, plan: Plan | None, state: State) -> Plan | None:
        if not state.is_open:
            return None
        if plan is None:
            top = top_steps(state.position)[0]
            duck = only(Step(top.hand, LOW, LOW))  # nobody names a ten that is only led to lose
            is_idle = top.high < JACK and not state.position.is_master(top.high)
            is_idle = is_idle or _has_only_length(state)
            plan = duck if is_idle and self._follower.works(duck, state) else only(top)
        elif (plain := _conceded(plan, state.position)) is not plan:
            plan = plain if self._follower.works(plain, state) else plan
        return self._spelled(plan, [_Visit(True, (1, 1), 0, state, (), self._demands.possible)])

    def _spelled(self, plan: Plan, visits: Sequence[_Visit]) -> Plan:
        """The likeliest visit comes first."""
        if plan.spares:  # the step is told of a position in which its own card is played
            own = next((v for v in visits if plan.step_in(v.state.position) == plan.step), None)
            visits = sorted(visits, key=lambda visit: visit is not own)
            plan = replace(plan, step=plan.step_in(visits[0].state.position))
        if plan.covers:
            usual = next((v for v in visits if _usual_third(plan, v) >= LOWEST_FINESSE), visits[0])
            visits = sorted(visits, key=lambda visit: visit is not usual)
            plan = replace(plan, step=plan.step._replace(third=_usual_third(plan, usual)))
        # Where the words may end, the visits with something at stake tell whether they do.
        ends = not (plan.cases or plan.then)
        rest = self._onward(
            plan, [each for each in visits if each.state.demand or not ends], not ends
        )
        if ends and _further_step(plan, _likeliest(rest)):
            rest = self._onward(plan, visits, True)
        plan = _with_its_condition(plan, rest)
        # A show-out is told apart from the other cases in which the words end.
        drafts = [
            Case(tuple(whens), case.plan)
            for case in plan.cases
            for _, whens in ([(None, case.whens)] if case.plan else groupby(case.whens, _is_void))
        ]
        overlaps = (sum(case.holds(visit.tricks[-1]) for case in drafts) > 1 for visit in rest)
        if len(drafts) > 1 and not any(overlaps):
            drafts.sort(key=_turn_to_be_told)
        cases = []
        for case in drafts:
            reached, rest = _parted(case, rest)
            cases += [self._case(plan, case, _likeliest(reached))] if reached else []
        rest, ending = _likeliest(rest), plan.then.ending if plan.then else None
        return replace(
            plan,
            cases=tuple(cases),
            then=None if ending else self._sequel(plan, plan.then, rest),
            ending=ending if rest else None,
            arrivals=_arrivals(visits),
            then_arrivals=_arrivals(rest),
        )

    def _case(self, before: Plan, case: Case, visits: Sequence[_Visit]) -> Case:
        if case.plan is SHORT_FIRST:
            return Case(case.whens, None, _arrivals(visits), SHORT_FIRST.ending)
        if case.plan is not MARKED:
            return Case(case.whens, self._sequel(before, case.plan, visits), _arrivals(visits))
        needy = [visit for visit in visits if not self._follower.works(None, visit.state)]
        visits = [*needy, *(visit for visit in visits if visit not in needy)]
        arrivals = tuple(
            arrival._replace(marked=index < len(needy))
            for index, arrival in enumerate(_arrivals(visits))
        )
        step = self._one_finesse(visits, needy) if needy else None
        plan = Plan(step, arrivals=arrivals) if step else None
        return Case(case.whens, plan, arrivals, MARKED.ending if needy and not plan else None)

    def _sequel(self, before: Plan, plan: Plan | None, visits: Sequence[_Visit]) -> Plan | None:
        if not plan and (step := _further_step(before, visits)) and self._serves(step, visits):
            plan = only(step)
        return self._spelled(plan, visits) if plan and visits else None

    def _serves(self, step: Step, visits: Sequence[_Visit]) -> bool:
        plan, follower = only(step), self._follower
        return all(follower.allows(plan, visit.state) for visit in visits) and all(
            follower.works(plan, visit.state) for visit in visits
        )

    def _one_finesse(self, visits: Sequence[_Visit], needy: Sequence[_Visit]) -> Step | None:
        """The marked finesse by name, if it can be taken at once and need not be repeated."""
        state, voids = visits[0].state, {visit.state.void for visit in needy}
        for step in self._follower.moves.steps(state.position):
            is_through = step.hand not in voids and step.high > state.position.missing[-1]
            is_towards = step.lead == LOW and not state.position.is_master(step.high)
            is_finesse = is_towards or has_cover(state.position, 1 - step.hand, step.high)
            if is_through and is_finesse and self._serves(step, visits):
                return step
        return None

    def _onward(self, plan: Plan, visits: Sequence[_Visit], idle: bool) -> list[_Visit]:
        """After the plan's step. Unless `idle`, only where something is still at stake."""
        demands, follower, weigh, found = self._demands, self._follower, self._weigh, []
        level = demands.level(1)
        for _, _, lowness, before, tricks, was_usual in visits:
            for trick, state in follower.sequels(plan, before, idle):
                low, played = 32 * lowness - trick.second - trick.fourth, (*tricks, trick)
                usual, weight = 0, (0, 0)
                if stake := state.stake & level:
                    shift = demands.number([each.card_of(WEST) for each in played])
                    usual = was_usual and follower.moves.plainly(before.position, trick, was_usual)
                    weight = weigh((stake & usual) << shift), weigh(stake << shift)
                found.append(_Visit(state.is_live, weight, low, state, played, usual))
        return found


def _conceded(plan: Plan, position: Position) -> Plan:
    """Its opening leads to a card that four missing cards beat, as the ducks that they are."""
    hand, lead, third = plan.step
    is_hopeless = lead == LOW < third and sum(card > third for card in position.missing) > 3
    if not is_hopeless or plan.cases or plan.replies or plan.covers or position.under_way:
        return plan
    then = plan.then and _conceded(plan.then, position)
    return replace(plan, step=Step(hand, LOW, LOW), spares=(), then=then)


def _usual_third(plan: Plan, visit: _Visit) -> Card:
    position = visit.state.position
    return third_hand(position, plan, min(position.missing, default=0))


def _with_its_condition(plan: Plan, rest: Sequence[_Visit]) -> Plan:
    """A next step that plays the same card is for when second hand has saved it. Say so."""
    then = plan.then
    if plan.cases or not then or then.step == plan.step or then.ending:
        return plan
    seconds = {visit.tricks[-1].second for visit in rest if visit.state.stake}
    if then.step.high != plan.step.high or plan.step.ducks or not seconds:
        return plan
    case = Case((When(second=tuple(sorted(seconds, reverse=True))),), then)
    return replace(plan, cases=(case,), then=None) if min(seconds) > plan.step.high else plan


def _has_only_length(state: State) -> bool:
    """Whether a round must be lost to set up small cards. A player loses it first."""
    position, need = state.position, state.need or state.position.rounds
    ours = sum(position.hands, ())
    losers = [card for card in ours if not position.is_master(card)]
    are_small = all(sum(each > card for each in position.missing) > 2 for card in losers)
    is_short = len(ours) - len(losers) < min(need, 3) and need < position.rounds
    return are_small and is_short and position.is_plain and all(position.hands)


def _further_step(before: Plan, visits: Sequence[_Visit]) -> Step | None:
    """What is worth saying next, although the top cards would do."""
    if not visits or not (visits[0].live or visits[0].weight[0]):
        return None
    first, position = visits[0], visits[0].state.position
    if not leaders(position):
        return None
    step, has_choice = top_steps(position)[0], all(position.hands) and position.rounds > 1
    if not position.is_master(step.high):
        # A card that was led towards in vain is led towards again.
        return before.step if first.live and before.step.third == step.high else None
    # A run of winners must not seem to stop while the defenders have cards to draw.
    draws = position.rounds == 1 or any(v.weight[0] and v.state.position.missing for v in visits)
    is_wanted = (draws and _has_cashed(first)) or (first.live and has_choice)
    return (
        step if is_wanted and all(v.state.position.is_master(step.high) for v in visits) else None
    )


def _arrivals(visits: Sequence[_Visit]) -> tuple[Arrival, ...]:
    return tuple(
        Arrival(state.position, tricks, weight, live)
        for live, weight, _, state, tricks, _ in visits
    )


def _turn_to_be_told(case: Case) -> tuple[bool, bool]:
    """Show-outs come first, and then second hand's cards, as they do at the table."""
    return not case.is_void, not all(when.second for when in case.whens)


def _has_cashed(visit: _Visit) -> bool:
    """Whether a winner was led to the last trick, and both defenders followed."""
    trick = visit.tricks[-1]
    others = trick.second, trick.third, trick.fourth, visit.state.position.top_missing
    return trick.lead > max(others) and not trick.shows_out


def _parted(case: Case, visits: Sequence[_Visit]) -> tuple[list[_Visit], list[_Visit]]:
    """Those whose last trick the case holds of, and the others."""
    parts: tuple[list[_Visit], list[_Visit]] = [], []
    for visit in visits:
        parts[not case.holds(visit.tricks[-1])].append(visit)
    return parts


def _likeliest(visits: Sequence[_Visit]) -> list[_Visit]:
    """One visit for each state: the live ones first, then the likeliest. Low cards break ties."""
    distinct: dict[State, _Visit] = {}
    for visit in sorted(visits, key=_likelihood, reverse=True):
        distinct.setdefault(visit.state, visit)
    return list(distinct.values())
