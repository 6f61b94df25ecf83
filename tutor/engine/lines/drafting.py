"""Finding a few rules that meet a demand.

One plan serves many positions at once: that is what merges the branches played alike. A case is
needed wherever the plan that follows would do harm, or would name a card that has gone.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from math import inf
from typing import NamedTuple

from tactics.cards import Card, Cards
from tutor.engine.lines import difficulty
from tutor.engine.lines.cases import Sorted, Sorter
from tutor.engine.lines.states import Follower, Opening, State
from tutor.engine.search.clock import Clock
from tutor.engine.search.demands import Demand
from tutor.model.conventions import third_hand
from tutor.model.repeats import Repeat, repeat_of, spendable
from tutor.model.rules import LOW, Plan, Step, only, resolve
from tutor.model.trick import Trick

_TRIES = 3  # steps compared in each position, the most natural first
_EFFORT = 150  # plans drafted before the first that works is simply taken


States = tuple[State, ...]


class Way(NamedTuple):
    """One pair of cards from the defenders, and where it leaves each position."""

    tricks: list[Trick]
    states: States  # the live ones first
    live: bool


class NoPlan(Exception):
    """These positions cannot be played alike."""


class Drafter:
    def __init__(self, follower: Follower) -> None:
        self._follower = follower
        self._moves = follower.moves
        self._works = follower.works
        self._effort, self._clock = _EFFORT, Clock()
        self._runs = self._moves.demands.layouts.runs
        self._plans: dict[tuple[frozenset[State], Repeat | None], list[Plan | None]] = {}
        self._drafts: dict[State, list[Plan | None]] = {}
        self._costs: dict[Plan | None, int] = {None: 0}

    def drafts(self, state: State, clock: Clock) -> list[Plan | None]:
        """The shortest plans found in time; None if the conventions alone will do."""
        if state not in self._drafts:
            self._effort, self._clock = _EFFORT, clock
            self._drafts[state] = self._search((state,), None, ties=True)
        return self._drafts[state]

    def length(self, plan: Plan | None) -> int:
        """How many plain steps would be as hard to read as this draft."""
        return _in_steps(self._costs[plan])

    def plan(self, states: States, repeat: Repeat | None) -> Plan | None:
        """One plan for these states, the first of them live, or NoPlan. One state alone has one."""
        key = frozenset(states), repeat
        if key not in self._plans:
            self._plans[key] = self._search(states, repeat, ties=False)
        if not self._plans[key]:
            raise NoPlan
        return self._plans[key][0]

    def _search(self, states: States, repeat: Repeat | None, ties: bool) -> list[Plan | None]:
        if all(self._works(None, state) for state in states):
            return [None]
        self._effort = -1 if self._clock.is_up else self._effort - 1
        best: list[Plan | None] = []
        shortest = inf
        for tried, opening in enumerate(self._openings(states, repeat), start=1):
            if _in_steps(self._weigh(opening, states)) < shortest + ties:
                with suppress(NoPlan):
                    plan = self._completed(opening, states)
                    if self.length(plan) < shortest:
                        best, shortest = [], self.length(plan)
                    best += [plan] if self.length(plan) == shortest else []
            if tried >= _TRIES or self._effort < 0 or (shortest == 1 and not ties):
                break
        return best

    def _weigh(self, opening: Plan, states: States) -> int:
        at_stake = [state.position for state in states if state.demand]
        return difficulty.of_opening(self._runs, at_stake, opening)

    def _openings(self, states: States, repeat: Repeat | None) -> Iterator[Plan]:
        """Each step that keeps every demand within reach; those with no exceptions first."""
        position, awkward = states[0].position, []
        for step in self._moves.steps(position):
            opening = self.opening(only(step), states)
            if opening and difficulty.is_overruled(position, opening) and not position.under_way:
                opening = self._renamed(opening, states) or opening
            if opening and self._weigh(opening, states) == difficulty.STEP:
                yield opening
                continue
            awkward += [opening] if opening else []
            for unnamed in repeat.plans(position, step) if repeat else ():
                if opening := self.opening(unnamed, states):
                    yield opening
                    break
        yield from sorted(awkward, key=lambda opening: self._weigh(opening, states))

    def _renamed(self, opening: Plan, states: States) -> Plan | None:
        """The same play, called by the card that third hand plays when second hand plays low."""
        position, (hand, lead, _) = states[0].position, opening.step
        third = third_hand(position, opening, position.missing[-1])
        is_named = third > max(position.missing[-1], opening.step.led(position)[1])
        if not is_named:
            return None
        top = next(own for own in position.playable(1 - hand) if position.are_equals(own, third))
        return self.opening(only(Step(hand, lead, top)), states)

    def opening(self, bare: Plan, states: States) -> Plan | None:
        """A step with whatever replies it needs, or None if it will not do."""
        hand, follower = bare.step.hand, self._follower
        facing: dict[Card, list[tuple[State, Opening, Demand]]] = {}
        for state in states:
            if not follower.allows(bare, state):
                return None
            if state.demand and (plain := follower.opening(bare, state.position)):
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
            if bare.covers or bare.equals:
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
        reached: dict[tuple[Card, Card], dict[State, bool]] = {}
        usual: dict[tuple[Card, Card], int] = {}
        for state in states:
            for trick, after in self._follower.sequels(plan, state):
                key, live = (trick.second, trick.fourth), after.is_live
                if live and key not in usual:
                    usual[key] = self._moves.plainly(state.position, trick, state.stake).bit_count()
                tricks.setdefault(key, []).append(trick)
                reached.setdefault(key, {})[after] = live
        return [
            Way(
                tricks[key],
                tuple(sorted(reached[key], key=lambda s: not reached[key][s])),
                key in usual,
            )
            for key in sorted(tricks, key=lambda key: (-usual.get(key, -1), key))
        ]

    def _completed(self, opening: Plan, states: States) -> Plan:
        """The opening with cases for all that can follow it."""
        ways = self._ways(opening, states)
        positions = [state.position for state in states]
        sequels = self._sequel_plans(ways, repeat_of(opening, positions))
        works = {plan: self._covers(plan, ways) for plan in (None, *sequels)}
        everywhere = [plan for plan in works if works[plan] == (1 << len(ways)) - 1]
        if everywhere and (len(sequels) < 2 or self.length(everywhere[0]) < 2):
            rest = Sorted(self._costs[everywhere[0]], (), everywhere[0])
        else:
            replied = [tuple(sorted(seconds, reverse=True)) for seconds, _ in opening.replies]
            sorter = Sorter(self._runs, [way.tricks for way in ways], replied)
            rest = sorter.sort({plan: each for plan, each in works.items() if each}, self._costs)
        plan = replace(opening, cases=rest.cases, then=rest.otherwise)
        if plan.equals and plan.named & spendable(plan, positions):
            raise NoPlan
        self._costs[plan] = self._weigh(opening, states) + rest.cost
        return plan

    def _covers(self, plan: Plan | None, ways: Sequence[Way]) -> int:
        covered, works = 0, self._works
        for index, way in enumerate(ways):
            for state in way.states:
                if not works(plan, state):
                    break
            else:
                covered |= 1 << index
        return covered

    def _sequel_plans(self, ways: Sequence[Way], repeat: Repeat | None) -> list[Plan | None]:
        """Plans that between them serve every way: each way joins a group if that saves rules."""
        groups: list[tuple[States, Plan | None]] = []
        for way in ways:
            if self._covers(None, [way]):
                continue
            for index, (states, plan) in enumerate(groups):
                if self._covers(plan, [way]):
                    groups[index] = states + way.states, plan
                    break
            else:
                self._join(groups, way.states, repeat)
        # One plan for every way, even those that need none, may save a case.
        for wider in (ways, [way for way in ways if way.live]) if len(groups) == 1 else ():
            states, plan = groups[0]
            if self._effort <= 0 or self._covers(plan, wider) == (1 << len(wider)) - 1:
                break
            with suppress(NoPlan):
                every = states + tuple(state for way in wider for state in way.states)
                shared = self.plan(tuple(dict.fromkeys(every)), repeat)
                if self.length(shared) <= self.length(plan) + 2:
                    return [shared, plan]
        return [plan for _, plan in groups]

    def _join(
        self, groups: list[tuple[States, Plan | None]], joining: States, repeat: Repeat | None
    ) -> None:
        alone = self.plan(joining, repeat)
        for index, (states, plan) in enumerate(groups):
            if all(self._works(alone, state) for state in states):
                groups[index] = states + joining, alone
                return
            if self._effort < 0:
                continue
            try:
                shared = self.plan(states + joining, repeat)
            except NoPlan:
                continue
            if self.length(shared) <= self.length(plan) + self.length(alone) + 1:
                groups[index] = states + joining, shared
                return
        groups.append((joining, alone))


def _in_steps(weight: int) -> int:
    return (weight + difficulty.STEP // 2) // difficulty.STEP
