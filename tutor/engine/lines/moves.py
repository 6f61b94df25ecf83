"""The planner's search seen with the real cards, as lines and rules must name them."""

from tactics.cards import JACK, NO_CARD, TEN, Card
from tactics.plays import RUNS, Play, Tactic
from tactics.position import Position
from tactics.seven import has_cover, in_sequence
from tutor.engine.lines.difficulty import WORTH_NAMING, is_forlorn
from tutor.engine.lines.leads import Led, Places
from tutor.engine.search.demands import Demand, Follow
from tutor.engine.search.optimum import Search
from tutor.engine.search.repertoire import Lead
from tutor.engine.search.tactical import Tactical
from tutor.model.rules import LOW, Step
from tutor.model.trick import Trick, card_to_beat, without


class Moves:
    def __init__(self, search: Search, tactical: Tactical) -> None:
        self.search = search
        self.demands = search.demands
        self.tactical = tactical
        self.place = Places(search.prover, tactical).of
        self._steps: dict[Position, list[Step]] = {}

    def led(self, position: Position, lead: Lead) -> Led:
        return self.place(position).led(lead)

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
            plays = plays if self.tactical.varied else [_as_run(position, each) for each in plays]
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
            thirds = sorted(self.tactical.answers(position, (hand, lead), second or NO_CARD))
            beaten = max(lead, second or NO_CARD)
            steps += [Step(hand, lead, LOW)] * (beaten == lead > thirds[0])
            for third in (third for third in thirds if third > beaten):
                play = Play(Tactic.FINESSE_1, hand, lead, third)
                named = third if self.tactical.varied else _top_equal(position, play)
                steps.append(Step(hand, LOW, named))
        if trick.defender_led and (led := position.facing(NO_CARD)) >= TEN:
            # An honour is covered, unless partner can beat it.
            last = max(position.playable(1 - hand))
            steps.sort(key=lambda step: max(step.lead, last) < led)
        return [*steps, Step(hand, LOW, LOW)]

    def _named(self, position: Position, play: Play) -> list[Step]:
        hand, lead, third = play.hand, play.lead, play.third
        low_lead, low_third = lead == position.lowest(hand), third == position.lowest(1 - hand)
        if play.tactic is Tactic.DUCK and low_lead and low_third and can_duck(position):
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


def can_duck(position: Position) -> bool:
    """Nobody speaks of ducking with a bare honour, a winner, or a nine that is a finesse."""
    high = max(position.lowest(0), position.lowest(1))
    may_win = high == TEN - 1 and sum(card > high for card in position.missing) < 3
    return high < TEN and not position.is_master(high) and not may_win


def _after(follows: tuple[Follow, ...], card: Card, demand: Demand) -> Demand:
    for follow in follows:
        if follow.card == card:
            return (demand & follow.where) >> follow.shift
    return 0


def _as_run(position: Position, play: Play) -> Play:
    """With the queen and nine opposite the ace, jack and ten, it is the queen that is run."""
    top = position.hands[play.hand][0]
    is_run = play.tactic in RUNS and play.lead < play.third < top >= JACK
    return play._replace(lead=top) if is_run and position.are_equals(top, play.lead) else play


def _top_equal(position: Position, play: Play) -> Card:
    """The highest card of its hand that is an equal of the one that tries to win."""
    hand, card = (play.hand, play.lead) if play.lead > play.third else (1 - play.hand, play.third)
    top = next(own for own in position.playable(hand) if position.are_equals(own, card))
    is_idle = top < TEN and all(theirs > top for theirs in position.missing)
    return top if (top >= WORTH_NAMING and not is_idle) or position.is_master(top) else card


def _oddness(position: Position, play: Play) -> tuple[bool, int, int, int]:
    hand, lead, third = play.hand, play.lead, play.third
    high = _top_equal(position, play)
    spot_hand, spot = (1 - hand, third) if lead > third else (hand, lead)
    if play.tactic is Tactic.DUCK:
        rank = 4 if third != NO_CARD or high < WORTH_NAMING else 7
    elif play.tactic is Tactic.CASH:
        rank = 0 if lead > third else 5
    elif is_forlorn(position, hand, high):
        rank = 6
    elif lead < third:
        rank = 2
    elif has_cover(position, 1 - hand, lead):
        # An honour from a sequence is run, since that keeps the lead for the next finesse.
        own, opposite = (
            sum(position.are_equals(card, lead) for card in position.hands[each])
            for each in (hand, 1 - hand)
        )
        backed = own > 1 or (opposite > 1 and len(position.hands[hand]) > 1)
        rank = 1 if backed and high >= TEN and high == position.hands[hand][0] else 2
    else:
        # A lone spot card is not led to lose, if a duck will do.
        rank = 3 if high >= TEN or in_sequence(position, lead) else 5
    length = len(position.hands[hand]) * (rank == 0)  # the shorter hand's winners go first
    return spot != position.lowest(spot_hand), rank, length, -high * 2 - (max(lead, third) == high)
