"""From a demand and its rules to the complete line."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain

from tactics.cards import NO_CARD, RUFF, Card, Cards, Hand
from tactics.plays import Tactic, Variation
from tactics.position import UNLIMITED, Position
from tutor.engine.lines.states import Follower, State
from tutor.engine.search.demands import Demand
from tutor.model.conventions import from_the_top, third_hand
from tutor.model.line import BrokenLine, Reply, Round, Sequels
from tutor.model.rules import LOW, Plan, Step, only
from tutor.model.trick import Trick, after_trick, leaders

# Second hand's card, third hand's, the tactic and its variation, and what follows each fourth card.
_Branch = tuple[Card, Card, Tactic, Variation | None, Iterable[tuple[Card, Round | None]]]


class Builder:
    """Follows the rules while the goal depends on them, and then plays on for all it can get.

    `alive` is the layouts that fit the cards played so far, at every level of tricks.
    """

    def __init__(self, follower: Follower) -> None:
        self._follower = follower
        self._moves = follower.moves
        self._demands = follower.moves.demands
        self._rounds: dict[object, Round] = {}
        self._any_card = (NO_CARD, *(run[0] for run in reversed(self._demands.layouts.runs)))
        self._ruled: dict[object, Round | None] = {}
        self._free: dict[tuple[Position, Demand], list[tuple[Demand, Round | None]]] = {}
        self._winners: dict[tuple[Cards, Cards], Round | None] = {}

    def line(self, state: State, plan: Plan | None) -> Round | None:
        return self.ruled(state, self._demands.possible, plan)

    def ruled(self, state: State, alive: Demand, plan: Plan | None) -> Round | None:
        if not self._follower.is_live(state):
            return self.free(state.position, alive, state.demand)
        key = state, alive, plan
        if key not in self._ruled:
            self._ruled[key] = self._round(
                state, alive, plan or only(from_the_top(state.position)), True
            )
        return self._ruled[key]

    def free(self, position: Position, alive: Demand, demand: Demand) -> Round | None:
        """A line that meets the demand and that no other line improves on everywhere."""
        is_free = position.entries == UNLIMITED and not position.under_way
        if is_free and _last_winner(position.hands) > position.top_missing:
            return self._cash_out(position.hands)
        built = self._free.setdefault((position, alive), [])
        for met, line in built:
            if not demand & ~met:
                return line
        met = self._moves.search.topped_up(self._moves.node(position), demand, alive)
        line = None
        if met or _hopeful_step(position):
            state = State(position, met, None)
            line = self._round(state, alive, Plan(self._step_for(state)), ruled=False)
        built.append((met, line))
        return line

    def _cash_out(self, hands: tuple[Cards, Cards]) -> Round | None:
        """Every trick left can be won with a master, so no card of the defenders' matters."""
        if hands not in self._winners:
            line = None
            if any(hands):
                position = Position(hands, ())
                longer = int(len(hands[1]) > len(hands[0]))
                masters = sorted(hands[0] + hands[1])[-position.rounds :]
                short = hands[1 - longer]
                hand = 1 - longer if short and short[0] in masters else longer
                lead, third = hands[hand][0], position.lowest(1 - hand)
                after = after_trick(position, Trick(hand, lead, NO_CARD, third, NO_CARD))
                sequels = [(card, self._cash_out(after.hands)) for card in self._any_card]
                branches = [(card, third, Tactic.CASH, None, sequels) for card in self._any_card]
                line = self._merged(hand, lead, branches)
            self._winners[hands] = line
        return self._winners[hands]

    def _step_for(self, state: State) -> Step:
        position = state.position
        for step in chain(filter(None, [_hopeful_step(position)]), self._plain_steps(position)):
            lead = step.led(position)
            if self._moves.tactical.sharing(position, lead) and all(
                self._follower.third_for(position, step, second, left) is not None
                for second, left in self._moves.seconds(position, lead, state.demand).items()
            ):
                return step
        raise BrokenLine("no tactic meets a demand that the planner said could be met")

    def _plain_steps(self, position: Position) -> Iterator[Step]:
        yield from_the_top(position)
        yield from self._moves.steps(position)

    def _round(self, state: State, alive: Demand, plan: Plan, ruled: bool) -> Round:
        position, demand, need, _ = state
        step = plan.step_in(position)
        lead = step.led(position)
        demands = self._moves.seconds(position, lead, demand)
        play = None if position.under_way else self._moves.play(position, step)
        branches: list[_Branch] = []
        for follow in self._demands.seconds(position, *lead, "best"):
            if not (still := (alive & follow.where) >> follow.shift):
                continue
            second = follow.card
            left = demands.get(second, 0)
            third = self._third(position, plan, second, left)
            sequels = []
            for outcome in self._moves.outcomes(position, lead, second, third):
                if not (rest := (still & outcome.legal.where) >> outcome.legal.shift):
                    continue
                trick, asked = outcome.trick, (left & outcome.where) >> outcome.shift
                if ruled and self._follower.shown_out(trick) is None:
                    after = State(outcome.position, asked, need and need - outcome.won)
                    sequels.append((trick.fourth, self.ruled(after, rest, plan.after(trick))))
                else:
                    sequels.append((trick.fourth, self.free(outcome.position, rest, asked)))
            tactic = self._moves.tactic(position, lead, second, third)
            if play and not play.variation and play.reply(position, second) == third:
                tactic = play
            assert tactic is not None
            branches.append((second, third, tactic.tactic, tactic.variation, sequels))
        return self._merged(*lead, branches)

    def _merged(self, hand: Hand, lead: Card, branches: Iterable[_Branch]) -> Round:
        """Each distinct round is made once, so that branches played alike merge."""
        alike: dict[tuple[Card, Tactic, Variation | None, Sequels], Cards] = {}
        for second, third, tactic, variation, sequels in branches:
            fourths: dict[Round | None, Cards] = {}
            for fourth, following in sequels:
                fourths[following] = (*fourths.get(following, ()), fourth)
            key = (
                third,
                tactic,
                variation,
                tuple([(cards, then) for then, cards in fourths.items()]),
            )
            alike[key] = (*alike.get(key, ()), second)
        whole = hand, lead, tuple([Reply(seconds, *key) for key, seconds in alike.items()])
        if (made := self._rounds.get(whole)) is None:
            made = self._rounds[whole] = Round(*whole)
        return made

    def _third(self, position: Position, plan: Plan, second: Card, left: Demand) -> Card:
        """The rules' card, unless the goal no longer depends on them and another does better."""
        step, named = plan.step_in(position), third_hand(position, plan, second)
        if self._moves.holds(position, step.led(position), second, named, left):
            return named
        if (third := self._follower.third_for(position, step, second, left)) is None:
            raise BrokenLine("no card from third hand meets the demand")
        return third


@lru_cache(maxsize=1 << 10)
def _last_winner(hands: tuple[Cards, Cards]) -> Card:
    """The lowest card that has to win, if every round is to be won."""
    rounds = max(map(len, hands))
    return sorted(hands[0] + hands[1])[-rounds] if rounds else RUFF


def _hopeful_step(position: Position) -> Step | None:
    """With no master, a lead toward the best card gives second hand a chance to go wrong."""
    for hand in () if position.under_way else leaders(position):
        held, opposite = position.hands[hand], position.hands[1 - hand]
        if opposite and held[0] < opposite[0] < position.top_missing:
            beats_some = opposite[0] > position.missing[-1]
            return Step(hand, LOW, opposite[0]) if beats_some else None
    return None
