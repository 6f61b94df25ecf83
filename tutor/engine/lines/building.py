"""From a demand and its rules to the complete line."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from tactics.cards import NO_CARD, RUFF, Card, Cards, Hand
from tactics.plays import Tactic, Variation
from tactics.position import UNLIMITED, Position
from tutor.engine.lines.leads import Place
from tutor.engine.lines.states import Follower, State
from tutor.engine.search.demands import Demand
from tutor.model.conventions import from_the_top, third_hand, top_steps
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
        self._free: dict[tuple[Place, Demand], list[tuple[Demand, Round | None]]] = {}
        self._winners: dict[tuple[Cards, Cards], Round | None] = {}

    def line(self, state: State, plan: Plan | None) -> Round | None:
        alive = self._demands.possible
        if plan is None:
            return self.free(state.place, alive, state.demand)
        return self._round(state.place, state.demand, alive, plan, state)

    def ruled(self, state: State, alive: Demand, plan: Plan | None) -> Round | None:
        if not state.is_live:
            return self.free(state.place, alive, state.demand)
        key = state, alive, plan
        if key not in self._ruled:
            plan = plan or only(top_steps(state.position)[0])
            self._ruled[key] = self._round(state.place, state.demand, alive, plan, state)
        return self._ruled[key]

    def free(self, place: Place, alive: Demand, demand: Demand) -> Round | None:
        """A line that meets the demand and that no other line improves on everywhere."""
        position = place.position
        if (built := self._free.get((place, alive))) is None:
            built = self._free[place, alive] = []
            is_free = position.entries == UNLIMITED and not position.under_way
            if is_free and _last_winner(position.hands) > position.top_missing:
                built.append((-1, self._cash_out(position.hands)))
        for met, line in built:
            if not demand & ~met:
                return line
        met = self._moves.search.topped_up(place.node, demand, alive)
        line, hopeful = None, _hopeful_step(position)
        if met or hopeful:
            line = self._round(place, met, alive, only(self._step_for(place, met, hopeful)))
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

    def _step_for(self, place: Place, demand: Demand, hopeful: Step | None) -> Step:
        position = place.position
        for step in self._plain_steps(position, hopeful):
            if (opening := self._follower.opening(only(step), place)) is None:
                continue
            led = opening.led
            if self._moves.tactical.sharing(position, led.lead) and all(
                led.third_for(second, opening.thirds[second], left) is not None
                for second, left in led.seconds(demand).items()
            ):
                return step
        raise BrokenLine("no tactic meets a demand that the planner said could be met")

    def _plain_steps(self, position: Position, hopeful: Step | None) -> Iterator[Step]:
        yield from filter(None, [hopeful])
        yield from_the_top(position)
        yield from self._moves.steps(position)

    def _round(
        self,
        place: Place,
        demand: Demand,
        alive: Demand,
        plan: Plan,
        ruled: State | None = None,
    ) -> Round:
        """Third hand plays the plan's card, unless the goal is settled and another does better.

        Later rounds follow the plan only from a `ruled` state.
        """
        position = place.position
        if (opening := self._follower.opening(plan, place)) is None:
            raise BrokenLine("the rules name a card that cannot be played")
        led, lefts = opening.led, opening.led.seconds(demand)
        play = None if position.under_way else self._moves.play(position, opening.step)
        branches: list[_Branch] = []
        for follow in led.legal:
            if not (still := (alive & follow.where) >> follow.shift):
                continue
            second, left = follow.card, lefts.get(follow.card, 0)
            third: Card | None = opening.thirds[second]
            if not led.holds(second, opening.thirds[second], left):
                usual = third_hand(position, only(opening.step), second)
                third = led.third_for(second, usual, left)
            if third is None or (tactic := led.tactic(second, third)) is None:
                raise BrokenLine("no card from third hand meets the demand")
            sequels = []
            for outcome in led.outcomes(second, third):
                legal, later = outcome.legal, outcome.place
                if not (rest := (still & legal.where) >> legal.shift):
                    continue
                asked = (left & outcome.where) >> outcome.shift
                if ruled and asked and outcome.void is None:
                    need = ruled.need and ruled.need - outcome.won
                    after = self._follower.state(later, asked, need)
                    sequels.append((legal.card, self.ruled(after, rest, plan.after(outcome.trick))))
                else:
                    sequels.append((legal.card, self.free(later, rest, asked)))
            if play and not play.variation and play.reply(position, second) == third:
                tactic = play
            branches.append((second, third, tactic.tactic, tactic.variation, sequels))
        return self._merged(*led.lead, branches)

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
