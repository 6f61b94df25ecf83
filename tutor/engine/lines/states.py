"""Where rules lead when they are followed to the letter, and whether they meet a demand there.

A state is *open* if the top cards may not be enough for a novice. It is *live* if they may not be
enough in any order, and nobody has shown out. There the rules must keep every trick, and the whole
line follows them. Elsewhere they need only keep the goal.
"""

from typing import Final

from tactics.cards import NO_CARD, NORTH, RUFF, Card, Defender, Hand
from tactics.position import NO_RUFFS, UNLIMITED, Position
from tactics.seven import has_cover
from tutor.engine.lines.difficulty import WORTH_NAMING
from tutor.engine.lines.leads import Led, Place
from tutor.engine.lines.moves import Moves, can_duck
from tutor.engine.search.demands import Demand
from tutor.model.conventions import short_hand_first, third_hands, top_steps
from tutor.model.layouts import Target
from tutor.model.memory import remembered
from tutor.model.rules import LOW, Plan, Step, only
from tutor.model.trick import Trick, leaders

# In a draft, these stand for the endings. They have no step, since nobody can lead no card.
SHORT_FIRST: Final = Plan(Step(NORTH, NO_CARD, NO_CARD), ending="short hand first")
MARKED: Final = Plan(Step(NORTH, NO_CARD, NO_CARD), ending="marked finesse")


class State:
    """`Follower.state` makes each once, so that states are quick to compare and to look up."""

    __slots__ = (
        "demand",
        "is_live",
        "is_open",
        "need",
        "place",
        "position",
        "stake",
        "verdicts",
        "void",
    )

    def __init__(
        self, place: Place, demand: Demand, need: Target, void: Defender | None, stake: Demand
    ) -> None:
        self.place, self.position, self.demand = place, place.position, demand
        self.need = need  # the tricks still wanted for a target, or None when every trick counts
        self.void = void  # who has shown out
        self.stake = stake  # the part of the demand on which the goal depends
        wanted = need or place.position.rounds
        self.is_open = stake != 0 and place.sure < wanted
        self.is_live = self.is_open and void is None and place.sure_with_care < wanted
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
        self._stake = remembered(self._find_stake)

    def state(
        self, place: Place, demand: Demand, need: Target, void: Defender | None = None
    ) -> State:
        key = place, demand, need, void
        if (found := self._states.get(key)) is None:
            found = self._states[key] = State(*key, self._stake(demand, need))
        return found

    def _find_stake(self, demand: Demand, need: Target) -> Demand:
        if need is None or not demand:
            return demand
        return self._demands.closed(demand & self._demands.level(need)) if need > 0 else 0

    def opening(self, plan: Plan, place: Place) -> Opening | None:
        """None if the plan's step cannot be played here."""
        key = place, plan.step, plan.replies, plan.spares, plan.covers
        try:
            return self._openings[key]
        except KeyError:
            position = place.position
            found, step = None, plan.step_in(position)
        if cards := step.cards(position):
            led = place.led((step.hand, cards[0]))
            seconds = [each.card for each in led.legal]
            found = Opening(led, step, third_hands(position, plan, seconds))
        self._openings[key] = found
        return found

    def allows(self, plan: Plan, state: State) -> bool:
        """Whether the plan's cards are there, and its hand can be reached if either can."""
        position = state.position
        is_duck = plan.step.ducks and (state.demand if all(position.hands) else state.is_open)
        if is_duck and not (position.under_way or can_duck(position)):
            return False
        if len(plan.spares) > 1:  # it must not matter which of them he takes
            held = [card for card in position.hands[1 - plan.step.hand] if card in plan.spares]
            if held and state.demand and not position.are_equals(held[0], held[-1]):
                return False
        if plan.step_in(position).cards(position):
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
        if (opening := self.opening(plan, state.place)) is None:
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
                later, still = outcome.place, needs[outcome.won]
                if not goes_on[outcome.won] or (may_stop and not later.position.rounds):
                    continue
                if is_marked and (outcome.legal.card == NO_CARD) == is_second:
                    continue
                rest = (left & outcome.where) >> outcome.shift
                if (stake := rest and self._stake(rest, still)) or idle:
                    shown = void if outcome.void is None else outcome.void
                    after = self.state(later, stake, still, shown)
                    if after.is_live and rest != stake:
                        after = self.state(later, rest, still)
                    found.append((outcome.trick, after))
        return found

    def works(self, plan: Plan | None, state: State) -> bool:
        """Whether the plan, and the top cards once it runs out, meet the state's demand.

        It must name no card that has gone, even where nothing is at stake.
        """
        if plan is None and not state.is_open:
            return True
        if (found := state.verdicts.get(plan)) is None:
            if plan is MARKED:
                found = state.void is not None and (self.works(None, state) or _has_finesse(state))
            elif plan is SHORT_FIRST:
                found = self.works(None, state) or self._tops_do(plan, state)
            else:
                found = self._round_works(plan, plan, state) if plan else self._tops_do(None, state)
            state.verdicts[plan] = found
        return found

    def is_marked(self, state: State) -> bool:
        """Whether all that can be needed is a finesse through the defender who has every card."""
        return state.void is not None and (self.works(None, state) or self.needs_finesse(state))

    def needs_finesse(self, state: State) -> bool:
        """Whether there is a marked one, and the top cards are not enough in any order."""
        is_short = state.demand >> state.place.sure_with_care * self._demands.size
        return bool(is_short) and _has_finesse(state)

    def _tops_do(self, ending: Plan | None, state: State) -> bool:
        """Any order must keep the goal, and the best order the whole demand."""
        position = state.position
        if position.under_way:
            return False
        if not state.demand >> state.place.sure * self._demands.size:
            return True
        if state.void is not None and position.is_plain and not ending:  # as `sure` has counted
            return False
        best, *others = short_hand_first(position) if ending else top_steps(position)
        if position.playable(1 - best.hand)[0] == RUFF and not position.is_master(best.high):
            return False  # a ruffing finesse has to be spelled out
        bare = self.state(state.place, state.stake, state.need, state.void)
        return self._round_works(ending, only(best), state) and all(
            self._round_works(ending, only(step), bare) for step in others
        )

    def _round_works(self, plan: Plan | None, current: Plan, state: State) -> bool:
        """`current` is the plan itself, or else a step from the top that stands in for it."""
        if not self.allows(current, state):
            return False
        names_more = bool(current.cases or current.then)
        if not (state.demand or names_more) or not (opening := self.opening(current, state.place)):
            return True
        for second, left in opening.led.seconds(state.demand).items():
            if not self.will_do(state, opening.led, second, opening.thirds[second], left):
                return False
        for trick, after in self.sequels(current, state, idle=names_more):
            if not self.works(current.after(trick) if plan is current else plan, after):
                return False
        return True

    def is_tempted(self, state: State) -> bool:
        """Whether a reader left to himself might take a finesse that costs the goal."""
        for hand in leaders(state.position) if state.position.rounds > 1 else ():
            step = finesse_from(state.position, hand)
            if (
                step
                and step.high >= WORTH_NAMING
                and (play := self.opening(only(step), state.place))
            ):
                for second, left in play.led.seconds(state.stake).items():
                    if not play.led.keeps(second, play.thirds[second], left):
                        return True
        return False


def _has_finesse(state: State) -> bool:
    """Whether a lead through the defender with every card may gain, by a tenace or without one."""
    position, void, out = state.position, state.void, state.position.missing
    if void is None or not (out and all(position.hands)):
        return False
    is_simple = position.entries == UNLIMITED and position.ruffs == NO_RUFFS
    is_over = any(out[-1] < card < out[0] for card in position.hands[void])
    return is_simple and bool(is_over or finesse_from(position, 1 - void))


def finesse_from(position: Position, hand: Hand) -> Step | None:
    """The finesse of the highest card that can be finessed with a lead from this hand."""
    held, opposite = position.hands[hand], position.hands[1 - hand]
    for card in sorted(held + opposite, reverse=True) if held and position.missing else ():
        if card > position.missing[-1] and opposite and has_cover(position, 1 - hand, card):
            return Step(hand, card, LOW) if card in held else Step(hand, LOW, card)
    return None


def _is_over(rounds: int, need: Target) -> bool:
    """Whether the words have ended: the target is made, or too few rounds are left."""
    return not rounds if need is None else not 0 < need <= rounds
