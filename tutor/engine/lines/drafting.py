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
from tutor.engine.lines.cases import Sorter
from tutor.engine.lines.moves import is_makeshift
from tutor.engine.lines.states import Follower, State
from tutor.engine.search.demands import Demand
from tutor.model.conventions import third_hand
from tutor.model.rules import LOW, Plan, Step, count_rules, only
from tutor.model.trick import Trick

_TRIES = 3  # steps compared in each position, the most natural first
_ODD = 3  # rules that a makeshift step must save, to be preferred to a plain one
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
        self._effort = _EFFORT
        self._plans: dict[frozenset[State], list[Plan | None]] = {}
        self._drafts: dict[State, list[Plan | None]] = {}

    def drafts(self, state: State) -> list[Plan | None]:
        """The plans with the fewest rules found; None if the conventions alone will do."""
        if state not in self._drafts:
            self._effort = _EFFORT
            self._drafts[state] = self._search((state,), ties=True)
        return self._drafts[state]

    def plan(self, states: States) -> Plan | None:
        """One plan for these states, the first of them live, or NoPlan. One state alone has one."""
        key = frozenset(states)
        if key not in self._plans:
            self._plans[key] = self._search(states, ties=False)
        if not self._plans[key]:
            raise NoPlan
        return self._plans[key][0]

    def _search(self, states: States, ties: bool) -> list[Plan | None]:
        if all(self._works(None, state) for state in states):
            return [None]
        self._effort -= 1
        best: list[Plan | None] = []
        fewest = inf
        for tried, opening in enumerate(self.openings(states), start=1):
            odd = _ODD * is_makeshift(states[0].position, opening.step)
            if opening.rules + odd < fewest + ties:
                with suppress(NoPlan):
                    plan = self.completed(opening, states)
                    if plan.rules + odd < fewest:
                        best, fewest = [], plan.rules + odd
                    best += [plan] if plan.rules + odd == fewest else []
            if tried >= _TRIES or self._effort < 0 or (fewest == 1 and not ties):
                break
        return best

    def openings(self, states: States) -> Iterator[Plan]:
        """Each step that keeps every demand within reach; those with no exceptions first."""
        with_exceptions, makeshifts = [], []
        for step in self._moves.steps(states[0].position):
            if (opening := self.opening(step, states)) is None:
                continue
            if opening.replies:
                with_exceptions.append(opening)
            elif is_makeshift(states[0].position, step):
                makeshifts.append(opening)
            else:
                yield opening
        # A step whose third card is overruled against the lowest card misnames the play.
        lowest = states[0].position.missing[-1:]
        with_exceptions.sort(
            key=lambda plan: (
                any(card in seconds for card in lowest for seconds, _ in plan.replies),
                sum(len(seconds) for seconds, _ in plan.replies),
            ),
        )
        yield from (*with_exceptions[:1], *makeshifts, *with_exceptions[1:])

    def opening(self, step: Step, states: States) -> Plan | None:
        """The step with whatever replies it needs, or None if it will not do."""
        bare, will_do = only(step), self._follower.will_do
        facing: dict[Card, list[tuple[State, Demand]]] = {}
        for state in states:
            position = state.position
            if not bare.is_held(position) or (state.demand and step.cards(position) is None):
                return None
            for second, left in self._moves.seconds(
                position, step.led(position), state.demand
            ).items():
                facing.setdefault(second, []).append((state, left))

        def serves(plan: Plan, second: Card) -> bool:
            return all(
                will_do(state, step, second, third_hand(state.position, plan, second), left)
                for state, left in facing[second]
            )

        replies: dict[Card, Cards] = {}
        for second in facing:
            if serves(bare, second):
                continue
            held = states[0].position.hands[1 - step.hand]
            # Between unlike hands, a named card would only be a second rule in disguise.
            alike = all(state.position.hands[1 - step.hand] == held for state in states)
            for third in (LOW, *reversed(held[:-1] * alike)):
                if serves(Plan(step, (((second,), third),)), second):
                    replies[third] = (second, *replies.get(third, ()))
                    break
            else:
                return None
        return Plan(step, tuple((seconds, third) for third, seconds in replies.items()))

    def ways(self, plan: Plan, states: States) -> list[Way]:
        """The ways the step's trick can go before the words end, the likeliest first."""
        tricks: dict[tuple[Card, Card], list[Trick]] = {}
        reached: dict[tuple[Card, Card], dict[State, bool]] = {}
        usual: dict[tuple[Card, Card], int] = {}
        for state in states:
            stake = self._follower.at_stake(state.demand, state.need)
            for trick, after in self._follower.sequels(plan, state):
                key, live = (trick.second, trick.fourth), self._follower.is_live(after)
                if live and key not in usual:
                    usual[key] = self._moves.plainly(state.position, trick, stake).bit_count()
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

    def completed(self, opening: Plan, states: States) -> Plan:
        """The opening with cases for all that can follow it."""
        ways = self.ways(opening, states)
        works = {plan: self._covers(plan, ways) for plan in (None, *self._sequel_plans(ways))}
        for plan, covered in works.items():
            if covered == (1 << len(ways)) - 1:
                return replace(opening, then=plan)
        sorter = Sorter(self._moves.demands.layouts.runs, [way.tricks for way in ways])
        cases, then = sorter.sort({plan: covered for plan, covered in works.items() if covered})
        return replace(opening, cases=cases, then=then)

    def _covers(self, plan: Plan | None, ways: Sequence[Way]) -> int:
        return sum(
            1 << index
            for index, way in enumerate(ways)
            if all(self._works(plan, state) for state in way.states)
        )

    def _sequel_plans(self, ways: Sequence[Way]) -> list[Plan | None]:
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
                self._join(groups, way.states)
        # One plan for every way, even those that need none, may save a case.
        for wider in (ways, [way for way in ways if way.live]) if len(groups) == 1 else ():
            states, plan = groups[0]
            if self._effort <= 0 or self._covers(plan, wider) == (1 << len(wider)) - 1:
                break
            with suppress(NoPlan):
                every = states + tuple(state for way in wider for state in way.states)
                shared = self.plan(tuple(dict.fromkeys(every)))
                if count_rules(shared) <= count_rules(plan) + 1:
                    return [shared]
        return [plan for _, plan in groups]

    def _join(self, groups: list[tuple[States, Plan | None]], joining: States) -> None:
        alone = self.plan(joining)
        for index, (states, plan) in enumerate(groups):
            if all(self._works(alone, state) for state in states):
                groups[index] = states + joining, alone
                return
            if self._effort < 0:
                continue
            try:
                shared = self.plan(states + joining)
            except NoPlan:
                continue
            if count_rules(shared) <= count_rules(plan) + count_rules(alone) + 1:
                groups[index] = states + joining, shared
                return
        groups.append((joining, alone))
