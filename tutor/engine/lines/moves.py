"""The planner's search seen with the real cards, as lines and rules must name them."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from tactics.cards import NO_CARD, TEN, Card
from tactics.plays import RUNS, Play, Tactic
from tactics.position import Position
from tactics.seven import has_cover, in_sequence
from tutor.engine.search.demands import Demand, Follow
from tutor.engine.search.optimum import Search
from tutor.engine.search.repertoire import Lead
from tutor.engine.search.tactical import Tactical
from tutor.model.rules import LOW, Step
from tutor.model.trick import Trick, after_trick, card_to_beat, plain_position, spend, without

_WORTH_NAMING = 8  # a finesse of a lower card is, to a player, a duck


class Outcome(NamedTuple):
    """How a trick ends. Masks and shifts apply to what second hand's card has left."""

    trick: Trick
    won: bool
    position: Position
    where: Demand  # where fourth hand would play this card
    shift: int  # includes the trick, if won
    legal: Follow  # where he could


class Moves:
    def __init__(self, search: Search, tactical: Tactical) -> None:
        self.search = search
        self.demands = search.demands
        self.tactical = tactical
        self._ask = search.prover.ask
        self.node = cache(search.prover.node)
        self._outcomes: dict[object, list[Outcome]] = {}
        self._holds: dict[object, bool] = {}
        self._steps: dict[Position, list[Step]] = {}

    def seconds(self, position: Position, lead: Lead, demand: Demand) -> dict[Card, Demand]:
        """What is left of the demand after each card from second hand, where anything is."""
        follows = self.demands.seconds(position, *lead) if demand else ()
        return {
            each.card: left for each in follows if (left := (demand & each.where) >> each.shift)
        }

    def outcomes(self, position: Position, lead: Lead, second: Card, third: Card) -> list[Outcome]:
        key = position, lead, second, third
        if (found := self._outcomes.get(key)) is None:
            found = self._outcomes[key] = list(self._find_outcomes(position, lead, second, third))
        return found

    def _find_outcomes(
        self, position: Position, lead: Lead, second: Card, third: Card
    ) -> Iterator[Outcome]:
        (hand, card), demands = lead, self.demands
        to_beat, missing = card_to_beat(card, second, third), without(position.missing, second)
        follows = demands.fourths(position, hand, missing, to_beat)
        legal = demands.fourths(position, hand, missing, to_beat, "best")
        willing = None if follows is legal else {each.card: each.where for each in follows}
        hands, plain = spend(position.hands, hand, card, third), position.is_plain
        for follow in legal:
            fourth, where, shift, left = follow.card, follow.where, follow.shift, follow.missing
            trick = Trick(hand, card, second, third, fourth)
            won = to_beat > fourth
            after = plain_position(hands, left) if plain else after_trick(position, trick)
            where = where if willing is None else willing.get(fourth, 0)
            yield Outcome(trick, won, after, where, shift + won * demands.size, follow)

    def plainly(self, position: Position, trick: Trick, demand: Demand) -> Demand:
        """What is left of a demand where both defenders' cards were the obvious ones.

        Defenders may play anything, but a line is told in terms of what usually happens.
        """
        hand, lead, second, third, fourth = trick
        seconds = self.demands.seconds(position, hand, lead, "beginner")
        if not (demand := _after(seconds, second, demand)):
            return 0
        missing, winning = without(position.missing, second), card_to_beat(lead, second, third)
        fourths = self.demands.fourths(position, hand, missing, winning, "beginner")
        return _after(fourths, fourth, demand)

    def holds(
        self, position: Position, lead: Lead, second: Card, third: Card, left: Demand
    ) -> bool:
        """Whether third hand's card keeps what second hand's has left within reach."""
        if not left:
            return self.tactic(position, lead, second, third) is not None
        key = position, lead, second, third, left
        if (found := self._holds.get(key)) is None:
            offered = self.tactic(position, lead, second, third) is not None
            found = self._holds[key] = offered and self.keeps(*key)
        return found

    def keeps(
        self, position: Position, lead: Lead, second: Card, third: Card, left: Demand
    ) -> bool:
        """The same, whether or not a tactic plays the card."""
        if not left:
            return True
        if (node := self.node(position)).is_levelled:  # the search has the trick ready
            follows = self.demands.seconds(position, *lead)
            follow = next(each for each in follows if each.card == second)
            return self.search.prover.keeps(node, lead, follow, third, left)
        for outcome in self.outcomes(position, lead, second, third):
            rest = (left & outcome.where) >> outcome.shift
            if rest and self._ask(self.node(outcome.position), rest) < 0:
                return False
        return True

    def answers(self, position: Position, lead: Lead, second: Card) -> dict[Card, Play]:
        return self.tactical.answers(position, lead, second)

    def tactic(self, position: Position, lead: Lead, second: Card, third: Card) -> Play | None:
        """The tactic that plays these cards or their equals, if any does."""
        answers = self.tactical.answers(position, lead, second)
        if third in answers or self.tactical.varied:
            return answers.get(third)
        equals = (tactic for card, tactic in answers.items() if position.are_equals(card, third))
        return next(equals, None)

    def play(self, position: Position, step: Step) -> Play | None:
        """The tactic that a step applies."""
        lead, third = step.cards(position) or (NO_CARD, NO_CARD)
        for play in self.tactical.sharing(position, (step.hand, lead)):
            if play.third == third and (play.tactic is Tactic.DUCK) == step.ducks:
                return play
        return None

    def steps(self, position: Position) -> list[Step]:
        """The tactics' plays as a player would name them, the most natural first."""
        if position.under_way:
            return self._steps_under_way(position)
        if (found := self._steps.get(position)) is None:
            plays = [play for each in self.tactical.plays(position).values() for play in each]
            plays.sort(key=lambda play: _oddness(position, play))
            found = list(dict.fromkeys(s for play in plays for s in self._named(position, play)))
            self._steps[position] = found
        return found

    def _steps_under_way(self, position: Position) -> list[Step]:
        """The cheapest cards first. Holding up is told apart from merely playing low."""
        assert position.under_way
        hand, _, second, *_ = trick = position.under_way
        steps = []
        for _, lead in self.tactical.leads(position):
            if trick.defender_led:
                steps.append(Step(hand, lead, LOW))
                continue
            thirds = sorted(self.answers(position, (hand, lead), second or NO_CARD))
            beaten = max(lead, second or NO_CARD)
            steps += [Step(hand, lead, LOW)] * (beaten == lead > thirds[0])
            for third in (third for third in thirds if third > beaten):
                play = Play(Tactic.FINESSE_1, hand, lead, third)
                named = third if self.tactical.varied else _top_equal(position, play)
                steps.append(Step(hand, LOW, named))
        return [*steps, Step(hand, LOW, LOW)]

    def _named(self, position: Position, play: Play) -> list[Step]:
        hand, lead, third = play.hand, play.lead, play.third
        low_lead, low_third = lead == position.lowest(hand), third == position.lowest(1 - hand)
        if play.tactic is Tactic.DUCK and low_lead and low_third:
            return [Step(hand, LOW, LOW)]
        # Players name the top of a sequence. Equals differ only where the cards are varied.
        high = max(lead, third) if self.tactical.varied else _top_equal(position, play)
        if lead < third:
            return [Step(hand, LOW if low_lead else lead, high)]
        run = Step(hand, high, LOW if low_third else third)
        # A last spot card is not run by habit, if an equal opposite can be finessed instead.
        equals = [own for own in position.hands[1 - hand] if position.are_equals(own, lead)]
        if play.tactic in RUNS and low_lead and equals and high < min(TEN, equals[0]):
            return [Step(hand, LOW, equals[0]), run]
        return [run]


def _after(follows: tuple[Follow, ...], card: Card, demand: Demand) -> Demand:
    for follow in follows:
        if follow.card == card:
            return (demand & follow.where) >> follow.shift
    return 0


def _top_equal(position: Position, play: Play) -> Card:
    """The highest card of its hand that is an equal of the one that tries to win."""
    hand, card = (play.hand, play.lead) if play.lead > play.third else (1 - play.hand, play.third)
    top = next(own for own in position.playable(hand) if position.are_equals(own, card))
    return top if top >= _WORTH_NAMING or position.is_master(top) else card


def _oddness(position: Position, play: Play) -> tuple[bool, int, int]:
    hand, lead, third = play.hand, play.lead, play.third
    high = _top_equal(position, play)
    spot_hand, spot = (1 - hand, third) if lead > third else (hand, lead)
    if play.tactic is Tactic.DUCK:
        rank = 4 if third != NO_CARD or high < _WORTH_NAMING else 7
    elif play.tactic is Tactic.CASH:
        rank = 0 if lead > third else 5
    elif high < _WORTH_NAMING:
        rank = 6
    elif lead < third:
        rank = 2
    elif has_cover(position, 1 - hand, lead):
        # An honour from a sequence is run, since that keeps the lead for the next finesse.
        backed = sum(position.are_equals(own, lead) for own in position.hands[hand]) > 1
        rank = 1 if backed and high >= TEN and high == position.hands[hand][0] else 2
    else:
        # A lone spot card is not led to lose, if a duck will do.
        rank = 3 if high >= TEN or in_sequence(position, lead) else 5
    return spot != position.lowest(spot_hand), rank, -high * 2 - (max(lead, third) == high)
