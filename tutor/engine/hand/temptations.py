"""Tempting ways to play a hand, each a rule that takes some choices away from the search."""

from enum import Enum, auto
from typing import NamedTuple

from tactics.cards import NO_CARD, Card, Hand
from tutor.engine.hand.game import HandState
from tutor.engine.hand.suits import FirstCard, SecondCard
from tutor.model.hand.plan import OUT, HeldCard, Level
from tutor.model.hand.question import DEFENDING, first_hand


class Lure(Enum):
    WINNING = auto()  # never holding up a master in the suit
    THE_TOP = auto()  # leading the suit only to cash, while a master is left
    NO_OVERTAKING = auto()  # never beating an equal of partner's in the suit
    CHEAPLY = auto()  # winning the trick in hand with the lowest card that will do
    THIS_CARD = auto()  # playing another card from a hand, to the trick in hand
    THESE_SUITS = auto()  # looking for the extra tricks in other suits, or in fewer


_NOW = Lure.THIS_CARD, Lure.CHEAPLY


class Enticement(NamedTuple):
    lure: Lure
    suits: tuple[int, ...]
    hand: Hand = 0
    card: Card = NO_CARD
    is_explained: bool = False  # it is known why it fails, so a search need not bound it


class Yielding:
    """The choices that are left to a declarer who is tempted."""

    def __init__(
        self, temptation: Enticement, start: HandState, led: Level, place: HeldCard | None
    ) -> None:
        self._lure, self._suits = temptation.lure, temptation.suits
        self._start, self._led, self._place = start, led, place
        self._left: dict[int, tuple[FirstCard, FirstCard | None]] = {}

    def __call__(self, state: HandState, first: FirstCard) -> FirstCard | None:
        if first.suit not in self._suits or (self._lure in _NOW and state != self._start):
            return first
        if id(first) not in self._left:
            cases = tuple(
                (level, splits, tuple(s for s in seconds if self._allows(state, first, level, s)))
                for level, splits, seconds in first.cases
            )
            is_open = all(seconds for _, _, seconds in cases)
            self._left[id(first)] = first, first._replace(cases=cases) if is_open else None
        return self._left[id(first)][1]

    def _allows(self, state: HandState, first: FirstCard, level: int, second: SecondCard) -> bool:
        suit, hand, we_lead = state[0][first.suit], first_hand(state[1]), state[1] < DEFENDING
        one, two = suit.step(hand, first.card), suit.step(1 - hand, second.card)
        has_master = bool(suit.ours) and suit.is_master(len(suit.ours) - 1)
        is_won = all(outcome.is_won for outcome in second.outcomes)
        match self._lure:
            case Lure.WINNING:
                return we_lead or not has_master or is_won
            case Lure.THE_TOP:
                is_sure = suit.is_master(max(one, two)) or (level == OUT and is_won)
                return not we_lead or not has_master or is_sure
            case Lure.NO_OVERTAKING:
                is_needless = two > one >= level and suit.level_of(one) == suit.level_of(two)
                return not we_lead or not is_needless or second.card == HeldCard(first.suit, 0)
            case Lure.CHEAPLY:
                theirs = max(level, self._led)
                wins = [step for step in suit.steps[1 - hand] if step >= theirs > one]
                return two == (wins or suit.steps[1 - hand] or [OUT])[0]
            case _:
                return first.card == self._place
