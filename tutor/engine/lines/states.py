"""Where rules lead when they are followed to the letter, and whether they meet a demand there.

A state is *live* if the conventions may not be enough in it. In the others the goal is safe or
lost, or a defender has shown out. They need no rules, but rules that reach them must do no harm.
"""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from tactics.cards import EAST, NO_CARD, WEST, Card, Defender
from tactics.position import Position
from tutor.engine.lines.moves import Moves
from tutor.engine.search.demands import Demand
from tutor.model.conventions import is_decided, third_hand, top_steps
from tutor.model.layouts import Target
from tutor.model.rules import FROM_THE_TOP, Plan, Step, only
from tutor.model.trick import Trick, leaders


class State(NamedTuple):
    """`need` is the tricks still wanted for a target, or None when every trick counts."""

    position: Position
    demand: Demand
    need: Target
    void: Defender | None = None  # who has shown out

    def allows(self, plan: Plan) -> bool:
        """Whether the plan's cards are there, and its hand can be reached if either can."""
        position = self.position
        if not plan.is_held(position):
            return False
        stranded = not self.demand and not leaders(position)
        return stranded or plan.step_in(position).cards(position) is not None


class Follower:
    def __init__(self, moves: Moves) -> None:
        self.moves = moves
        self._demands = moves.demands
        every = moves.demands.layouts.all
        # It is no news when a defender shows out whose void was known before the line began.
        self._unknown = [d for d in (EAST, WEST) if any(layout.held[d] for layout in every)]
        self._works: dict[tuple[Plan | None, State], bool] = {}
        self._sequels: dict[object, list[tuple[Trick, State]]] = {}
        self.at_stake = cache(self._at_stake)
        self.is_live = cache(self._is_live)

    def _at_stake(self, demand: Demand, need: Target) -> Demand:
        """The part of a demand on which the goal depends."""
        if need is None or not demand:
            return demand
        return self._demands.closed(demand & self._demands.level(need)) if need > 0 else 0

    def _is_live(self, state: State) -> bool:
        position, demand, need, void = state
        return void is None and bool(self.at_stake(demand, need)) and not is_decided(position, need)

    def shown_out(self, trick: Trick) -> Defender | None:
        """Who turns out to be void on this trick."""
        hand, _, second, _, fourth = trick
        if second == NO_CARD and hand in self._unknown:
            return hand
        return 1 - hand if fourth == NO_CARD and 1 - hand in self._unknown else None

    def third_for(self, position: Position, step: Step, second: Card, left: Demand) -> Card | None:
        """A card for third hand that meets what is left: the step's own, if it will do."""
        lead, usual = step.led(position), third_hand(position, only(step), second)
        if self.moves.holds(position, lead, second, usual, left):
            return usual
        for third in self.moves.answers(position, lead, second):
            if self.moves.holds(position, lead, second, third, left):
                return third
        return None

    def will_do(self, state: State, step: Step, second: Card, third: Card, left: Demand) -> bool:
        """Whether third hand's card serves, when second hand's has `left` so much of the demand.

        Where the goal is in doubt it must keep every trick. Elsewhere it need only keep the goal,
        so long as the whole line has a card that does more.
        """
        position, lead = state.position, step.led(state.position)
        stake = self.at_stake(left, state.need)
        if self.is_live(state):
            if stake and (second != NO_CARD or step.hand not in self._unknown):
                return self.moves.holds(position, lead, second, third, left)
            if self.third_for(position, step, second, left) is None:
                return False
        return self.moves.keeps(position, lead, second, third, stake)

    def sequels(self, plan: Plan, state: State, idle: bool = True) -> list[tuple[Trick, State]]:
        """Each trick that the plan can lead to before the words end.

        Unless `idle`, only those after which something is still at stake.
        """
        key = plan.step, plan.replies, plan.equals, plan.covers, state, idle
        if (found := self._sequels.get(key)) is None:
            found = self._sequels[key] = list(self._find_sequels(plan, state, idle))
        return found

    def _find_sequels(self, plan: Plan, state: State, idle: bool) -> Iterator[tuple[Trick, State]]:
        position, demand, need, void = state
        if (step := plan.step_in(position)).cards(position) is None:
            return
        lead = step.led(position)
        lefts = self.moves.seconds(position, lead, demand)
        marked = void if position.missing else None
        for second in [each.card for each in self._demands.seconds(position, *lead, "best")]:
            if not (left := lefts.get(second, 0)) and not idle:
                continue
            # Once a defender has shown out, his partner has every card.
            if marked is not None and (second == NO_CARD) != (marked == step.hand):
                continue
            third = third_hand(position, plan, second)
            for trick, won, later, where, shift, _ in self.moves.outcomes(
                position, lead, second, third
            ):
                if marked is not None and (trick.fourth == NO_CARD) == (marked == step.hand):
                    continue
                rest, still = (left & where) >> shift, None if need is None else need - won
                if not (stake := rest and self.at_stake(rest, still)) and not idle:
                    continue
                if _is_over(later.rounds, still):
                    continue
                shown = self.shown_out(trick)
                shown = void if shown is None else shown
                live = stake and shown is None and not is_decided(later, still)
                yield trick, State(later, rest if live else stake, still, shown)

    def works(self, plan: Plan | None, state: State) -> bool:
        """Whether the plan, and the conventions once it runs out, meet the state's demand.

        It must name no card that has gone, even where nothing is at stake.
        """
        if plan is None and not (state.demand and self.is_live(state)):
            return True
        key = plan, state
        if (found := self._works.get(key)) is None:
            found = self._works[key] = self._try(plan, state)
        return found

    def _try(self, plan: Plan | None, state: State) -> bool:
        position, demand, need, _ = state
        if plan and plan is not FROM_THE_TOP:
            return self._round_works(plan, plan, state)
        if not demand or position.under_way or not leaders(position):
            return not demand
        return is_decided(position, need) or all(
            self._round_works(plan, only(step), state) for step in top_steps(position)
        )

    def _round_works(self, plan: Plan | None, current: Plan, state: State) -> bool:
        """`current` is the plan itself, or else a step from the top that stands in for it."""
        position, demand, step = state.position, state.demand, current.step_in(state.position)
        if not state.allows(current):
            return False
        names_more = bool(current.cases or current.then)
        if not demand and not names_more:
            return True
        for second, left in self.moves.seconds(position, step.led(position), demand).items():
            if (
                plan is None and second == NO_CARD and step.hand in self._unknown
            ):  # the cards are marked, and nothing is said
                if self.third_for(position, step, second, left) is None:
                    return False
            elif not self.will_do(state, step, second, third_hand(position, current, second), left):
                return False
        for trick, after in self.sequels(current, state, idle=names_more):
            if not self.works(current.after(trick) if plan is current else plan, after):
                return False
        return True

    def needs_marked_finesse(self, state: State) -> bool:
        """Whether play from the top would fail if it were kept up after a show-out."""
        position, demand, need, void = state
        if not (stake := demand and self.at_stake(demand, need)):
            return False
        return not self.works(FROM_THE_TOP, State(position, stake, need, void))


def _is_over(rounds: int, need: Target) -> bool:
    """Whether the words have ended: the target is made, or too few rounds are left."""
    return not rounds if need is None else not 0 < need <= rounds
