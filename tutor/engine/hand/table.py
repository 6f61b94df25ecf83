"""A card for every moment of the deal: the plan's while it lasts, and then the best to be found."""

from contextlib import suppress
from dataclasses import replace
from typing import Final, NamedTuple

from tutor.engine.hand.planner import FoundPlan, Strategist
from tutor.model.errors import InputError
from tutor.model.hand.following import PlanInPlay
from tutor.model.hand.question import DEFENDING, DealtCard, Shown, WholeHand

SECOND_THOUGHTS: Final = 2_000  # positions, for a new plan at the table
FEWER_LAYOUTS: Final = 3_000


class AtTheTable:
    """The same play always gets the same card."""

    def __init__(self, planned: FoundPlan) -> None:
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
            if (
                is_open
                and hand.tricks[-1].to_play < DEFENDING
                and (new := _rethought(hand, course))
            ):
                course = _Course(new, new.declarer)
            self._courses[hand.played] = course
        return self._courses[hand.played]


class _Course(NamedTuple):
    planned: FoundPlan
    declarer: PlanInPlay


def _rethought(hand: WholeHand, course: _Course) -> FoundPlan | None:
    """A plan is left only when it has no layout left, or for a sure claim that it cannot see."""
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
