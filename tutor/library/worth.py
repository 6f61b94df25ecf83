"""What is most worth learning: how often a holding is dealt, times what its trap gives away."""

from collections.abc import Iterable
from fractions import Fraction
from itertools import takewhile
from math import comb
from typing import Final

from tactics.cards import SUIT, TEN, Holding
from tutor.library.problem import CombinationProblem, HandProblem, Problem, SuitProblem
from tutor.model.question import BOOK

SMALL: Final = 7  # such a card, or a lower one, is as good as an x
_HAND: Final = len(SUIT)
_OTHER_SUITS: Final = 3 * len(SUIT)


def dealt(holding: Holding) -> Fraction:
    """The chance that a partnership has this holding in a given suit, either way round.

    A book would write x for its `SMALL` cards, and for any others in an unbroken run from the two.
    They stand for any cards below the ten and below all the rest.
    """
    ours = {*holding.north, *holding.south}
    small = {card for card in ours if card <= SMALL}
    small.update(takewhile(lambda card: card in ours and card < TEN, reversed(SUIT)))
    spots = sum(card < min({TEN, *ours} - small) for card in SUIT)
    top, bottom = (len(small.intersection(hand)) for hand in holding.hands)
    north, south = map(len, holding.hands)
    seatings = 1 if ours == small and north == south else 2
    choices = comb(spots, top) * comb(spots - top, bottom)
    rests = comb(_OTHER_SUITS, _HAND - north) * comb(_OTHER_SUITS - _HAND + north, _HAND - south)
    return Fraction(seatings * choices * rests, comb(4 * _HAND, _HAND) * comb(3 * _HAND, _HAND))


def worth(problem: Problem) -> Fraction | None:
    """None but for one suit with a stored trap, which matchpoints and IMPs never have."""
    if not isinstance(problem, SuitProblem) or problem.stored.gives_away is None:
        return None
    return dealt(problem.question.holding) * problem.stored.gives_away


def ranked(problems: Iterable[Problem]) -> list[Problem]:
    """The book's questions first, since a fact of the table is rarer than its holding."""

    def order(problem: Problem) -> tuple[bool, bool, bool, Fraction]:
        if isinstance(problem, CombinationProblem | HandProblem):  # last, by the trap alone
            return (
                True,
                True,
                isinstance(problem, HandProblem),
                -(problem.stored.gives_away or Fraction()),
            )
        is_plain = isinstance(problem, SuitProblem) and problem.question.conditions == BOOK
        value = worth(problem)
        return False, not value, not is_plain, -(value or Fraction())

    return sorted(problems, key=order)
