"""Finding a few rules that meet a demand.

One plan serves many positions at once: that is what merges the branches played alike. Only
positions on which the goal still depends need rules, and none where the conventions will do.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from math import inf
from typing import NamedTuple

from tactics.cards import NO_CARD, Card, Cards
from tactics.position import Position
from tutor.engine.lines.cases import Sorter
from tutor.engine.lines.moves import Moves
from tutor.engine.search.demands import Demand
from tutor.model.conventions import in_force, is_decided, third_hand
from tutor.model.rules import LOW, Plan, Step, count_rules, resolve
from tutor.model.trick import Trick, third_hands_cards

_TRIES = 3  # steps compared in each position, the most natural first
_EFFORT = 150  # plans drafted before the first that works is simply taken


class State(NamedTuple):
    """`need` is the tricks still wanted for a target, or None when every trick counts."""

    position: Position
    demand: Demand
    need: int | None


States = tuple[State, ...]


class Way(NamedTuple):
    """One pair of cards from the defenders, and where it leaves each position."""

    tricks: list[Trick]
    states: States


class NoPlan(Exception):
    """These positions cannot be played alike."""


class Drafter:
    """With `known`, drafts for play after a defender has shown out."""

    def __init__(self, moves: Moves, known: bool = False) -> None:
        self.moves = moves
        self._demands = moves.demands
        self._known = known
        self._effort = _EFFORT
        self._plans: dict[frozenset[State], list[Plan | None]] = {}
        self._drafts: dict[State, list[Plan | None]] = {}
        self._works: dict[tuple[Plan | None, State], bool] = {}

    def at_stake(self, state: State) -> Demand:
        """The part of the demand on which the goal depends."""
        if state.need is None:
            return state.demand
        return state.demand & self._demands.level(state.need) if state.need > 0 else 0

    def is_live(self, state: State) -> bool:
        return bool(self.at_stake(state)) and not is_decided(state.position, state.need)

    def drafts(self, state: State) -> list[Plan | None]:
        """The plans with the fewest rules found; None if the conventions alone will do."""
        if state not in self._drafts:
            self._effort = _EFFORT
            self._drafts[state] = (
                self._search((state,), ties=True) if self.is_live(state) else [None]
            )
        return self._drafts[state]

    def plan(self, states: States) -> Plan | None:
        """One plan for all these live states, or NoPlan. A single state always has one."""
        key = frozenset(states)
        if key not in self._plans:
            self._plans[key] = self._search(states, ties=False)
        if not self._plans[key]:
            raise NoPlan
        return self._plans[key][0]

    def _search(self, states: States, ties: bool) -> list[Plan | None]:
        if all(self.works(None, state) for state in states):
            return [None]
        self._effort -= 1
        best: list[Plan | None] = []
        fewest = inf
        for tried, opening in enumerate(self.openings(states), start=1):
            if opening.rules < fewest + ties:
                with suppress(NoPlan):
                    plan = self.completed(opening, states)
                    if plan.rules < fewest:
                        best, fewest = [], plan.rules
                    best += [plan] if plan.rules == fewest else []
            if tried >= _TRIES or self._effort < 0 or (fewest == 1 and not ties):
                break
        return best

    def openings(self, states: States) -> Iterator[Plan]:
        """Each step that keeps every demand within reach; those with no exceptions first."""
        with_exceptions = []
        for step in self.moves.steps(states[0].position):
            if (opening := self.opening(step, states)) is None:
                continue
            if opening.replies:
                with_exceptions.append(opening)
            else:
                yield opening
        # A step whose third card is overruled against the lowest card misnames the play.
        lowest = states[0].position.missing[-1:]
        yield from sorted(
            with_exceptions,
            key=lambda plan: (
                any(card in seconds for card in lowest for seconds, _ in plan.replies),
                sum(len(seconds) for seconds, _ in plan.replies),
            ),
        )

    def opening(self, step: Step, states: States) -> Plan | None:
        """The step with whatever replies it needs, or None if it will not do."""
        bare = Plan(step, known=self._known)
        facing: dict[Card, list[tuple[State, Card]]] = {}
        for state in states:
            if (cards := step.cards(state.position)) is None:
                return None
            lead = step.hand, cards[0]
            for second, left in self.moves.seconds(state.position, lead, state.demand).items():
                facing.setdefault(second, []).append((state._replace(demand=left), cards[0]))
        replies: dict[Card, Cards] = {}
        for second, after in facing.items():
            spoken = []
            for state, card in after:
                if self.at_stake(state) and (second != NO_CARD or self._known):
                    spoken.append((state, card))
                elif self.third_for(state, step, second) is None:
                    return None
            if all(
                self._holds(s, step, second, third_hand(s.position, bare, second))
                for s, _ in spoken
            ):
                continue
            held = spoken[0][0].position.hands[1 - step.hand]
            for third in (LOW, *reversed(held[:-1]), *held[-1:]):
                if all(self._holds(state, step, second, third) for state, _ in spoken):
                    replies[third] = (second, *replies.get(third, ()))
                    break
            else:
                return None
        if replies and len({state.position.hands for state in states}) > 1:
            return None  # the exception would only be a second rule in disguise
        named = tuple((seconds, third) for third, seconds in replies.items())
        return replace(bare, replies=named) if named else bare

    def _holds(self, state: State, step: Step, second: Card, third: Card) -> bool:
        position = state.position
        lead = step.hand, resolve(position, step.hand, step.lead)
        if third != LOW and third not in third_hands_cards(position, step.hand):
            return False
        third = resolve(position, 1 - step.hand, third)
        return self.moves.holds(position, lead, second, third, state.demand)

    def third_for(self, state: State, step: Step, second: Card) -> Card | None:
        """A card for third hand that meets what is left: the step's own, if it will do."""
        position = state.position
        lead = step.hand, resolve(position, step.hand, step.lead)
        usual = third_hand(position, Plan(step), second)
        for third in (usual, *self.moves.answers(position, lead, second)):
            if self.moves.holds(position, lead, second, third, state.demand):
                return third
        return None

    def sequels(self, plan: Plan, state: State) -> Iterator[tuple[Trick, State]]:
        """Each trick that the plan can lead to with something still to meet.

        Where no rule speaks, third hand plays any card that meets the demand; NoPlan if none does.
        """
        position, demand, need = state
        step = plan.step
        lead = step.hand, resolve(position, step.hand, step.lead)
        for second, left in self.moves.seconds(position, lead, demand).items():
            facing = State(position, left, need)
            third: Card | None
            unspoken = second == NO_CARD and not plan.known and plan.reply(position, second) is None
            if unspoken or not self.at_stake(facing):
                third = self.third_for(facing, step, second)
            else:
                third = third_hand(position, plan, second)
            if third is None or self.moves.tactic(position, lead, second, third) is None:
                raise NoPlan
            for outcome in self.moves.outcomes(position, lead, second, third):
                if rest := (left & outcome.where) >> outcome.shift:
                    still = None if need is None else need - outcome.won
                    yield outcome.trick, State(outcome.position, rest, still)

    def needs_rules(self, trick: Trick, state: State) -> bool:
        shown_out = not self._known and trick.shows_out
        return not shown_out and self.is_live(state)

    def works(self, plan: Plan | None, state: State) -> bool:
        """Whether the plan and the conventions meet a live state's demand."""
        key = plan, state
        if (found := self._works.get(key)) is None:
            found = self._works[key] = self._try(plan, state)
        return found

    def _try(self, plan: Plan | None, state: State) -> bool:
        if not self.moves.can_meet(state.position, state.demand):
            return False
        if plan is not None and plan.step.cards(state.position) is None:
            return False  # a rule must not name a card that has gone
        current = in_force(state.position, plan)
        try:
            for trick, after in self.sequels(current, state):
                if not self.moves.can_meet(after.position, after.demand):
                    return False
                if self.needs_rules(trick, after) and not self.works(current.after(trick), after):
                    return False
        except NoPlan:
            return False
        return True

    def ways(self, plan: Plan, states: States) -> list[Way]:
        """The ways the step's trick can go that still need rules, the likeliest first."""
        tricks: dict[tuple[Card, Card], list[Trick]] = {}
        reached: dict[tuple[Card, Card], dict[State, None]] = {}
        usual: dict[tuple[Card, Card], int] = {}
        for state in states:
            for trick, after in self.sequels(plan, state):
                if self.needs_rules(trick, after):
                    if (trick.second, trick.fourth) not in usual:
                        plainly = self.moves.plainly(state.position, trick, self.at_stake(state))
                        usual[trick.second, trick.fourth] = plainly.bit_count()
                    tricks.setdefault((trick.second, trick.fourth), []).append(trick)
                    reached.setdefault((trick.second, trick.fourth), {})[after] = None
        order = sorted(tricks, key=lambda key: (-usual[key], key))
        return [Way(tricks[key], tuple(reached[key])) for key in order]

    def completed(self, opening: Plan, states: States) -> Plan:
        """The opening with cases for all that can follow it."""
        ways = self.ways(opening, states)
        works = {plan: self._covers(plan, ways) for plan in (None, *self._sequel_plans(ways))}
        for plan, covered in works.items():
            if covered == (1 << len(ways)) - 1:
                return replace(opening, then=plan)
        sorter = Sorter(self._demands.layouts.runs, [way.tricks for way in ways])
        cases, then = sorter.sort({plan: covered for plan, covered in works.items() if covered})
        return replace(opening, cases=cases, then=then)

    def _covers(self, plan: Plan | None, ways: Sequence[Way]) -> int:
        return sum(
            1 << index
            for index, way in enumerate(ways)
            if all(self.works(plan, state) for state in way.states)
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
        if len(groups) == 1 and self._effort > 0:
            # One plan for every way, even those that need none, may save a case.
            every = groups[0][0] + tuple(state for way in ways for state in way.states)
            if self._covers(groups[0][1], ways) != (1 << len(ways)) - 1:
                try:
                    shared = self.plan(tuple(dict.fromkeys(every)))
                    if count_rules(shared) <= count_rules(groups[0][1]) + 1:
                        return [shared]
                except NoPlan:
                    pass
        return [plan for _, plan in groups]

    def _join(self, groups: list[tuple[States, Plan | None]], joining: States) -> None:
        alone = self.plan(joining)
        for index, (states, plan) in enumerate(groups):
            if all(self.works(alone, state) for state in states):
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
