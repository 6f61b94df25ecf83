"""Finding a few rules that meet a demand.

One plan serves many positions at once: that is what merges the branches played alike. A case is
needed wherever the plan that follows would do harm, or would name a card that has gone.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from math import inf
from operator import attrgetter
from typing import NamedTuple

from tactics.cards import TEN, Card, Cards
from tactics.position import EITHER
from tactics.seven import has_cover
from tutor.engine.lines import difficulty
from tutor.engine.lines.cases import Sorted, Sorter
from tutor.engine.lines.states import MARKED, SHORT_FIRST, Follower, Opening, State
from tutor.engine.search.clock import Clock
from tutor.engine.search.demands import Demand
from tutor.model.conventions import LOWEST_FINESSE, third_hand
from tutor.model.rules import LOW, Plan, Step, only, resolve
from tutor.model.trick import Trick

_urgency = attrgetter("is_live", "is_open")
_TRIES = 3  # steps compared in each position, the most natural first
_EFFORT = 150  # plans drafted before the first that works is simply taken


States = tuple[State, ...]


class Way(NamedTuple):
    """One pair of cards from the defenders, and where it leaves each position."""

    tricks: list[Trick]
    states: States  # the live ones first
    live: bool  # whether any is open, with nobody shown out
    usual: bool  # whether the defenders' cards were the obvious ones
    is_likely: bool  # the same, even if the top cards are then enough
    tempts: bool  # whether it is a usual way, after which a natural finesse would be wrong


class NoPlan(Exception):
    """These positions cannot be played alike."""


class Drafter:
    def __init__(self, follower: Follower) -> None:
        self._follower = follower
        self._moves = follower.moves
        self._works = follower.works
        self._effort, self._clock = _EFFORT, Clock()
        self._runs = self._moves.demands.layouts.runs
        self._plans: dict[frozenset[State], list[Plan | None]] = {}
        self._drafts: dict[State, list[Plan | None]] = {}
        self._costs: dict[Plan | None, int] = {
            None: 0,
            MARKED: difficulty.MARKED_FINESSE,
            SHORT_FIRST: difficulty.SHORT_HAND_FIRST,
        }

    def drafts(self, state: State, clock: Clock) -> list[Plan | None]:
        """The shortest plans found in time; None if the top cards will do."""
        if state not in self._drafts:
            self._effort, self._clock = _EFFORT, clock
            is_easy = self._works(None, state)
            self._drafts[state] = [None] if is_easy else self._search((state,), ties=True)
        return self._drafts[state]

    def length(self, plan: Plan | None) -> int:
        """How many plain steps would be as hard to read as this draft."""
        return _in_steps(self._costs[plan])

    def plan(self, states: States) -> Plan | None:
        """One plan for these states, the first of them open, or NoPlan. One state alone has one."""
        key = frozenset(states)
        if key not in self._plans:
            self._plans[key] = self._search(states, ties=False)
        if not self._plans[key]:
            raise NoPlan
        return self._plans[key][0]

    def _search(self, states: States, ties: bool) -> list[Plan | None]:
        if all(map(self._follower.is_marked, states)):
            return [MARKED]
        self._effort = -1 if self._clock.is_up else self._effort - 1
        best: list[Plan | None] = []
        shortest = inf
        for tried, opening in enumerate(self._openings(states), start=1):
            if _in_steps(self._weigh(opening, states)) < shortest + ties:
                with suppress(NoPlan):
                    plan = self._completed(opening, states)
                    if self.length(plan) < shortest:
                        best, shortest = [], self.length(plan)
                    best += [plan] if self.length(plan) == shortest else []
            if tried >= _TRIES or self._effort < 0 or (shortest == 1 and not ties):
                break
        if len(states) > 1 and shortest > _in_steps(difficulty.COVERING):
            return self._covering(states) or best
        return best

    def _covering(self, states: States) -> list[Plan | None]:
        """Leading from one hand again and again, and just beating second hand's card."""
        position = states[0].position
        hand = min(EITHER, key=lambda each: position.hands[each][:1])
        plan, step = None, Step(hand, LOW, position.lowest(1 - hand))
        low = min(sum(card <= TEN for card in e.position.hands[hand]) for e in states if e.demand)
        high = sum(
            LOWEST_FINESSE <= card < position.top_missing for card in position.hands[1 - hand]
        )
        may_cover = position.is_plain and position.hands[1 - hand][1:] and high
        for times in range(min(low, high + 1) if may_cover else 0):
            plan = Plan(step, then=plan, covers=True)
            if all(self._works(plan, state) for state in states):
                self._costs[plan] = difficulty.COVERING + times
                return [plan]
        return []

    def _weigh(self, opening: Plan, states: States) -> int:
        at_stake = [state.position for state in states if state.demand]
        return difficulty.of_opening(self._runs, at_stake, opening)

    def _openings(self, states: States) -> Iterator[Plan]:
        """Each step that keeps every demand within reach; those with no exceptions first."""
        position, awkward = states[0].position, []
        for step in self._moves.steps(position):
            opening = self.opening(only(step), states)
            if opening and difficulty.is_overruled(position, opening) and not position.under_way:
                # A step that cancels itself is never worth it, just to join two cases into one.
                opening = self._renamed(opening, states) or (None if states[1:] else opening)
            if opening and self._weigh(opening, states) == difficulty.STEP:
                yield opening
                continue
            awkward += [opening] if opening else []
            if step.lead == LOW < step.third and not position.is_master(step.third):
                loose = (self.opening(each, states) for each in _loosened(step, states))
                yield from islice(filter(None, loose), 1)
        yield from sorted(awkward, key=lambda opening: self._weigh(opening, states))

    def _renamed(self, opening: Plan, states: States) -> Plan | None:
        """The same play, called by the card that third hand plays when second hand plays low."""
        position, (hand, lead, _) = states[0].position, opening.step
        third = third_hand(position, opening, position.missing[-1])
        is_named = third > max(position.missing[-1], opening.step.led(position)[1])
        if not is_named:
            return None
        top = next(own for own in position.playable(1 - hand) if position.are_equals(own, third))
        return self.opening(only(Step(hand, LOW, top)), states) or self.opening(
            only(Step(hand, lead, top)), states
        )

    def opening(self, bare: Plan, states: States) -> Plan | None:
        """A step with whatever replies it needs, or None if it will not do."""
        hand, follower = bare.step.hand, self._follower
        facing: dict[Card, list[tuple[State, Opening, Demand]]] = {}
        if not all(follower.allows(bare, state) for state in states):
            return None
        for state in states:
            if state.demand and (plain := follower.opening(bare, state.place)):
                for second, left in plain.led.seconds(state.demand).items():
                    facing.setdefault(second, []).append((state, plain, left))

        def serves(second: Card, reply: Card | None = None) -> bool:
            for state, plain, left in facing[second]:
                named = reply and resolve(state.position, 1 - hand, reply)
                third = plain.thirds[second] if named is None else named
                if not follower.will_do(state, plain.led, second, third, left):
                    return False
            return True

        replies: dict[Card, Cards] = {}
        for second in facing:
            if serves(second):
                continue
            if bare.spares or bare.covers:
                return None
            held = states[0].position.playable(1 - hand)
            # Between unlike hands, a named card would only be a second rule in disguise.
            alike = all(state.position.playable(1 - hand) == held for state in states)
            for third in (LOW, *reversed(held[:-1] * alike)):
                if serves(second, third):
                    replies[third] = (second, *replies.get(third, ()))
                    break
            else:
                return None
        if not replies:
            return bare
        return Plan(bare.step, tuple((seconds, third) for third, seconds in replies.items()))

    def _ways(self, plan: Plan, states: States) -> list[Way]:
        """The ways the step's trick can go before the words end, the likeliest first."""
        tricks: dict[tuple[Card, Card], list[Trick]] = {}
        reached: dict[tuple[Card, Card], dict[State, None]] = {}
        usual: dict[tuple[Card, Card], int] = {}
        firsts: dict[tuple[Card, Card], State] = {}
        for state in states:
            for trick, after in self._follower.sequels(plan, state):
                key = trick.second, trick.fourth
                if after.is_open and after.void is None and key not in usual:
                    usual[key] = self._moves.plainly(state.position, trick, state.stake).bit_count()
                tricks.setdefault(key, []).append(trick)
                firsts.setdefault(key, state)
                reached.setdefault(key, {})[after] = None
        ways = []
        for key in sorted(tricks, key=lambda key: (-usual.get(key, -1), key)):
            after, *_ = ranked = sorted(reached[key], key=_urgency, reverse=True)
            is_silent = usual.get(key) and after.is_live and self._works(None, after)
            tempts = bool(is_silent) and self._follower.is_tempted(after)
            before, trick = firsts[key], tricks[key][0]
            is_safe = after.stake and not after.is_open and not trick.shows_out
            likely = is_safe and self._moves.plainly(before.position, trick, before.stake)
            is_usual = bool(usual.get(key))
            ways.append(
                Way(
                    tricks[key],
                    (*ranked,),
                    key in usual,
                    is_usual,
                    is_usual or bool(likely),
                    tempts,
                )
            )
        return ways

    def _completed(self, opening: Plan, states: States) -> Plan:
        """The opening with cases for all that can follow it."""
        ways = self._ways(opening, states)
        sequels = self._sequel_plans(ways)
        works = {plan: self._covers(plan, ways) for plan in (None, *sequels)}
        for plan in filter(None, sequels):  # a step is not given where it is needless and absurd
            absurd = (way.is_likely and _is_swallowed(plan, way.states[0]) for way in ways)
            works[plan] &= ~(works[None] & sum(bad << at for at, bad in enumerate(absurd)))
        if works[None] & 1 and ways[0].live:  # on the usual way, nobody finesses for no reason
            idle = [plan for plan in sequels if plan and _is_idle(plan, ways[0].states[0])]
            works |= {plan: works[plan] & ~1 for plan in idle}
        elif states[1:] and ways and ways[0].live and self._hides_the_drop(ways[0], works):
            raise NoPlan
        # What is only for a show-out is told as a case, unless an honour is the natural next card.
        needed = sum(1 << index for index, way in enumerate(ways) if way.live) & ~works[None]
        is_main = states[0].void is None
        asides = {p for p in sequels if p is MARKED or (is_main and not works[p] & needed)}
        everywhere = [
            plan
            for plan in works
            if works[plan] == (1 << len(ways)) - 1
            and not (plan and plan in asides and plan.step.high < TEN and not opening.covers)
        ]
        everywhere.sort(key=self._costs.__getitem__)
        if everywhere and (len(sequels) < 2 or self.length(everywhere[0]) < 3):
            rest = Sorted(self._costs[everywhere[0]], (), everywhere[0])
        else:
            replied = [tuple(sorted(seconds, reverse=True)) for seconds, _ in opening.replies]
            sorter = Sorter(self._runs, [way.tricks for way in ways], replied)
            rest = sorter.sort(works, self._costs, asides)
        plan = replace(opening, cases=rest.cases, then=rest.otherwise)
        is_tangled = bool(opening.spares and rest.cases)
        self._costs[plan] = self._weigh(opening, states) + rest.cost + is_tangled * difficulty.STEP
        return plan

    def _hides_the_drop(self, usual: Way, works: dict[Plan | None, int]) -> bool:
        """Whether, to join two cases, the usual one would be told to finesse for no reason."""
        plans = [plan for plan, ways in works.items() if ways & 1]
        easy = (state for state in usual.states if state.is_live and self._works(None, state))
        return any(all(plan and _is_idle(plan, state) for plan in plans) for state in easy)

    def _covers(self, plan: Plan | None, ways: Sequence[Way]) -> int:
        covered, works = 0, self._works
        for index, way in enumerate(ways):
            for state in way.states:
                if not works(plan, state):
                    break
            else:
                covered |= (not way.tempts or plan not in (None, SHORT_FIRST)) << index
        return covered

    def _sequel_plans(self, ways: Sequence[Way]) -> list[Plan | None]:
        """Plans that between them serve every way: each way joins a group if that saves rules."""
        groups: list[tuple[States, Plan | None]] = []
        others: dict[str, Plan | None] = {}
        for way in ways:
            if self._covers(None, [way]):
                continue
            if self._covers(SHORT_FIRST, [way]):
                others["ending"] = SHORT_FIRST
                if not way.usual:
                    continue
            for index, (states, plan) in enumerate(groups):
                if self._covers(plan, [way]):
                    groups[index] = states + way.states, plan
                    break
            else:
                if longer := self._join(groups, way.states):
                    others["shared"] = longer
        plans = [plan for _, plan in groups]
        voids = (way.states for way in ways if not way.live and way.states[0].is_open)
        if MARKED not in plans and any(all(map(self._follower.needs_finesse, e)) for e in voids):
            others["marked"] = MARKED
        # One plan for every way, even those that need none, may save a case.
        is_alone = plans[:1] != [MARKED] and len(plans) - plans.count(MARKED) == 1
        live = [way for way in ways if way.live]
        for wider in ((ways, live) if len(plans) == 1 else (live,)) if is_alone else ():
            states, plan = groups[0]
            if self._effort <= 0 or self._covers(plan, wider) == (1 << len(wider)) - 1:
                break
            with suppress(NoPlan):
                every = states + tuple(state for way in wider for state in way.states)
                others["shared"] = self.plan(tuple(dict.fromkeys(every)))
                break
        return [*others.values(), *plans]

    def _join(self, groups: list[tuple[States, Plan | None]], joining: States) -> Plan | None:
        """Returns a plan that would have served two groups, if it was passed over as too long."""
        alone, longer = self.plan(joining), None
        for index, (states, plan) in enumerate(() if alone is MARKED else groups):
            if all(self._works(alone, state) for state in states):
                groups[index] = states + joining, alone
                return None
            if self._effort < 0:
                continue
            try:
                shared = self.plan(states + joining)
            except NoPlan:
                continue
            if self.length(shared) <= self.length(plan) + self.length(alone) + 2:
                groups[index] = states + joining, shared
                return None
            longer = longer or shared
        groups.append((joining, alone))
        return longer


def _is_idle(plan: Plan, state: State) -> bool:
    """Whether it is a finesse, where winners could be cashed."""
    position, step = state.position, plan.step
    has_winner = position.is_master(max(sum(position.hands, ())))
    return has_winner and not plan.ending and has_cover(position, 1 - step.hand, step.high)


def _is_swallowed(plan: Plan, state: State) -> bool:
    """Whether the step ducks with a winner in hand, or its card falls under one of declarer's."""
    step = plan.step_in(state.position)
    if step.ducks and state.need:
        return state.place.sure >= state.need
    cards = None if plan.ending or step.ducks else step.cards(state.position)
    return bool(cards and max(cards) > step.high and not plan.covers)


def _loosened(step: Step, states: States) -> Iterator[Plan]:
    """A lead towards a card, for where second hand's cards have changed what third hand holds."""
    position, opposite = states[0].position, 1 - step.hand
    hands = {state.position.hands[opposite] for state in states}
    spent = set().union(*hands).difference(position.hands[opposite])
    if spares := [card for card in spent if LOWEST_FINESSE <= card < step.third]:
        yield Plan(step, spares=tuple(sorted(spares, reverse=True)))
    cheapest = position.cheapest_over(opposite, position.missing[-1])
    is_apt = position.hands[opposite][1:] and (
        len(hands) > 1 and cheapest and all(e.position.lowest(step.hand) <= TEN for e in states)
    )
    if is_apt and position.are_equals(cheapest, step.third):
        yield Plan(step, covers=True)


def _in_steps(weight: int) -> int:
    return (weight + difficulty.STEP // 2) // difficulty.STEP
