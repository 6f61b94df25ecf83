"""A card for every moment of the deal: the plan's while it lasts, and then the best to be found."""

from contextlib import suppress
from dataclasses import replace
from typing import Final, NamedTuple

from tutor.engine.hand.endings import EndPlayer
from tutor.engine.hand.layouts import SAMPLE, weight
from tutor.engine.hand.planner import FoundPlan, Strategist
from tutor.engine.search.clock import Allowance, TooLong
from tutor.model.errors import InputError
from tutor.model.hand.following import PlanInPlay
from tutor.model.hand.question import DEFENDING, DealtCard, Shown, WholeHand

SECOND_THOUGHTS: Final = 2_000  # positions, for a new plan at the table
FEWER_LAYOUTS: Final = 3_000
ENDING_EFFORT: Final = 10_000  # positions
LONGEST_ENDING: Final = 10  # tricks
LARGEST_ENDING: Final = 800_000  # its layouts, trebled for each trick; a larger one seldom finishes


class AtTheTable:
    """The same play always gets the same card."""

    def __init__(self, planned: FoundPlan) -> None:
        self._promised = planned
        self._courses = {planned.hand.played: _Course(planned, planned.declarer)}

    def card(self, hand: WholeHand) -> DealtCard:
        """Its play must go on from the plan's, with declarer or dummy to play."""
        card = self._course(hand).declarer.card() if hand.won < hand.target else None
        return card or _plain(hand)

    def _course(self, hand: WholeHand) -> "_Course":
        if hand.played not in self._courses:
            planned, declarer = self._course(replace(hand, played=hand.played[:-1]))
            course = _Course(planned, declarer.after(hand.played[-1]))
            is_open = hand.won < hand.target <= 13 - hand.lost
            if is_open and hand.tricks[-1].to_play < DEFENDING:
                new = _in_the_ending(hand, course, self._promised) or _rethought(hand, course)
                course = _Course(new, new.declarer) if new else course
            self._courses[hand.played] = course
        return self._courses[hand.played]


class _Course(NamedTuple):
    planned: FoundPlan
    declarer: PlanInPlay


def _in_the_ending(hand: WholeHand, course: _Course, promised: FoundPlan) -> FoundPlan | None:
    """A plan that wins more than this one, and still wins every layout that was promised."""
    (planned, declarer), trick = course, hand.tricks[-1]
    fitting = planned.layouts.fitting(hand)
    kept = fitting & planned.won if declarer.card() else 0
    is_second_card, tricks = len(trick.cards) > 1, 14 - len(hand.tricks)
    if tricks > LONGEST_ENDING or (kept and (is_second_card or kept == fitting)):
        return None
    layouts = (planner := _planner(hand)).layouts
    if (len(layouts.rows) - SAMPLE) * 3**tricks > LARGEST_ENDING:
        return None
    owed = layouts.carried(hand, promised.layouts, promised.won)
    with suppress(TooLong):
        won, plan = EndPlayer(planner.game, Allowance(ENDING_EFFORT), owed).best(
            layouts.every, is_second_card
        )
        if weight(won) > weight(layouts.carried(hand, planned.layouts, kept)):
            return FoundPlan(hand, layouts, won, plan)
    return None


def _rethought(hand: WholeHand, course: _Course) -> FoundPlan | None:
    """Earlier, a plan is left only when it has no layout left, or for a sure claim."""
    planned, declarer = course
    if not (declarer.card() and planned.won & planned.layouts.fitting(hand)):
        return _planner(hand).best(SECOND_THOUGHTS)
    if hand.tricks[-1].cards or not declarer.thrown:
        return None
    return _planner(replace(hand, shown=(Shown(), Shown()), distrust=True)).claimed()


def _planner(hand: WholeHand) -> Strategist:
    """The play may have shown that the lead or the bidding was not what it seemed."""
    with suppress(InputError):
        return Strategist(hand, most=FEWER_LAYOUTS)
    return Strategist(replace(hand, shown=(Shown(), Shown()), distrust=True), most=FEWER_LAYOUTS)


def _plain(hand: WholeHand) -> DealtCard:
    """With nothing to plan for: take a trick that is there, or else play low."""
    trick = hand.tricks[-1]
    legal = hand.legal(trick.to_play)

    def is_master(card: DealtCard) -> bool:
        higher = (
            DealtCard(card.suit, rank) for rank in hand.missing(card.suit) if rank > card.rank
        )
        return all(each in hand.played for each in higher)

    if not trick.cards:
        winners = [*filter(is_master, legal)]
    elif trick.winner >= DEFENDING:
        winners = [card for card in legal if trick.after(card).winner == trick.to_play]
    else:
        winners = []
    return min(
        winners or legal, key=lambda card: (bool(not winners and is_master(card)), card.rank)
    )
