"""Where rules lead when they are followed to the letter, and whether they meet a demand there.

A state is *live* if the conventions may not be enough in it. In the others the goal is safe or
lost, or a defender has shown out. They need no rules, but rules that reach them must do no harm.
"""

from functools import cache

from tactics.cards import NO_CARD, Card, Defender
from tactics.position import Position
from tutor.engine.lines.leads import Led
from tutor.engine.lines.moves import Moves
from tutor.engine.search.demands import Demand
from tutor.model.conventions import is_decided, third_hands, top_steps
from tutor.model.layouts import Target
from tutor.model.rules import FROM_THE_TOP, Plan, Step, only
from tutor.model.trick import Trick, leaders


class State:
    """`Follower.state` makes each once, so that states are quick to compare and to look up."""

    __slots__ = ("demand", "is_live", "need", "position", "stake", "verdicts", "void")

    def __init__(
        self, position: Position, demand: Demand, need: Target, void: Defender | None, stake: Demand
    ) -> None:
        self.position, self.demand = position, demand
        self.need = need  # the tricks still wanted for a target, or None when every trick counts
        self.void = void  # who has shown out
        self.stake = stake  # the part of the demand on which the goal depends
        self.is_live = void is None and stake != 0 and not is_decided(position, need)
        self.verdicts: dict[Plan | None, bool] = {}


class Opening:
    """A plan's first round in one position: its lead, and third hand's answer to each card."""

    __slots__ = ("led", "sequels", "step", "thirds")

    def __init__(self, led: Led, step: Step, thirds: dict[Card, Card]) -> None:
        self.led, self.step, self.thirds = led, step, thirds
        self.sequels: dict[tuple[State, bool], list[tuple[Trick, State]]] = {}


class Follower:
    def __init__(self, moves: Moves) -> None:
        self.moves = moves
        self._demands = moves.demands
        self._may_hold = moves.demands.layouts.may_hold
        self._openings: dict[object, Opening | None] = {}
        self._states: dict[object, State] = {}
        self._stake = cache(self._find_stake)

    def state(
        self, position: Position, demand: Demand, need: Target, void: Defender | None = None
    ) -> State:
        key = position, demand, need, void
        if (found := self._states.get(key)) is None:
            found = self._states[key] = State(*key, self._stake(demand, need))
        return found

    def _find_stake(self, demand: Demand, need: Target) -> Demand:
        if need is None or not demand:
            return demand
        return self._demands.closed(demand & self._demands.level(need)) if need > 0 else 0

    def opening(self, plan: Plan, position: Position) -> Opening | None:
        """None if the plan's step cannot be played here."""
        key = position, plan.step, plan.replies, plan.equals, plan.covers
        try:
            return self._openings[key]
        except KeyError:
            found, step = None, plan.step_in(position)
        if cards := step.cards(position):
            led = self.moves.led(position, (step.hand, cards[0]))
            seconds = [each.card for each in led.legal]
            found = Opening(led, step, third_hands(position, plan, seconds))
        self._openings[key] = found
        return found

    def allows(self, plan: Plan, state: State) -> bool:
        """Whether the plan's cards are there, and its hand can be reached if either can."""
        position = state.position
        if self.opening(plan, position):
            return not plan.replies or plan.is_held(position)
        return not state.demand and not leaders(position) and plan.is_held(position)

    def will_do(self, state: State, led: Led, second: Card, third: Card, left: Demand) -> bool:
        """Whether third hand's card serves, when second hand's has `left` so much of the demand.

        Where the goal is in doubt it must keep every trick. Elsewhere it need only keep the goal,
        so long as the whole line has a card that does more.
        """
        stake = self._stake(left, state.need)
        if state.is_live:
            if stake and (second != NO_CARD or led.lead[0] not in self._may_hold):
                return led.holds(second, third, left)
            if led.third_for(second, third, left) is None:
                return False
        return led.keeps(second, third, stake)

    def sequels(self, plan: Plan, state: State, idle: bool = True) -> list[tuple[Trick, State]]:
        """Each trick that the plan can lead to before the words end.

        Unless `idle`, only those after which something is still at stake.
        """
        if (opening := self.opening(plan, state.position)) is None:
            return []
        if (found := opening.sequels.get((state, idle))) is None:
            found = opening.sequels[state, idle] = self._find_sequels(opening, state, idle)
        return found

    def _find_sequels(
        self, opening: Opening, state: State, idle: bool
    ) -> list[tuple[Trick, State]]:
        position, need, void, led = state.position, state.need, state.void, opening.led
        needs = need, need and need - 1  # after a round that is lost, and after one that is won
        goes_on = [not _is_over(position.rounds - 1, still) for still in needs]
        if not any(goes_on):
            return []
        lefts, may_stop, found = led.seconds(state.demand), position.may_stop, []
        # Once a defender has shown out, his partner has every card.
        is_marked, is_second = void is not None and position.missing, void == opening.step.hand
        for second, third in opening.thirds.items():
            left = lefts.get(second, 0)
            if not (left or idle) or (is_marked and (second == NO_CARD) != is_second):
                continue
            for outcome in led.outcomes(second, third):
                later, still = outcome.position, needs[outcome.won]
                if not goes_on[outcome.won] or (may_stop and not later.rounds):
                    continue
                if is_marked and (outcome.legal.card == NO_CARD) == is_second:
                    continue
                rest = (left & outcome.where) >> outcome.shift
                if (stake := rest and self._stake(rest, still)) or idle:
                    shown = void if outcome.void is None else outcome.void
                    is_live = stake and shown is None and not is_decided(later, still)
                    after = self.state(later, rest if is_live else stake, still, shown)
                    found.append((outcome.trick, after))
        return found

    def works(self, plan: Plan | None, state: State) -> bool:
        """Whether the plan, and the conventions once it runs out, meet the state's demand.

        It must name no card that has gone, even where nothing is at stake.
        """
        if plan is None and not state.is_live:
            return True
        if (found := state.verdicts.get(plan)) is None:
            found = state.verdicts[plan] = self._try(plan, state)
        return found

    def _try(self, plan: Plan | None, state: State) -> bool:
        if plan and plan is not FROM_THE_TOP:
            return self._round_works(plan, plan, state)
        position = state.position
        if not state.demand or position.under_way or not leaders(position):
            return not state.demand
        return is_decided(position, state.need) or all(
            self._round_works(plan, only(step), state) for step in top_steps(position)
        )

    def _round_works(self, plan: Plan | None, current: Plan, state: State) -> bool:
        """`current` is the plan itself, or else a step from the top that stands in for it."""
        if not self.allows(current, state):
            return False
        names_more = bool(current.cases or current.then)
        if not (state.demand or names_more) or not (
            opening := self.opening(current, state.position)
        ):
            return True
        for second, left in opening.led.seconds(state.demand).items():
            # Where the cards are marked and nothing is said, third hand plays as he should.
            if plan is None and second == NO_CARD and opening.step.hand in self._may_hold:
                if opening.led.third_for(second, opening.thirds[second], left) is None:
                    return False
            elif not self.will_do(state, opening.led, second, opening.thirds[second], left):
                return False
        for trick, after in self.sequels(current, state, idle=names_more):
            following = current.after(trick) if plan is current else plan
            if not self.works(following, after):
                return False
            if following and following.equals:  # the card must have been an equal here as well
                repeated = following.step_in(after.position).high
                if not state.position.are_equals(opening.step.high, repeated):
                    return False
        return True

    def needs_marked_finesse(self, state: State) -> bool:
        """Whether play from the top would fail if it were kept up after a show-out."""
        if not state.stake:
            return False
        at_stake = self.state(state.position, state.stake, state.need, state.void)
        return not self.works(FROM_THE_TOP, at_stake)


def _is_over(rounds: int, need: Target) -> bool:
    """Whether the words have ended: the target is made, or too few rounds are left."""
    return not rounds if need is None else not 0 < need <= rounds
