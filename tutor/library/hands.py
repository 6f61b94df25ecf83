"""What is stored of a whole hand's plan: its chance, themes, level, kind and trap."""

from fractions import Fraction

from tutor.explain import PlanAnswer
from tutor.library.problem import WHOLE_HAND, ProblemAnswer
from tutor.library.themes import NO_CHOICE

_PLAINEST = ("hold-up", "finesse", "choice of suit", NO_CHOICE)
_SUBTLE = Fraction(1, 5)  # a trap that costs less is hard to see


def hand_answer(answer: PlanAnswer) -> ProblemAnswer:
    """The level is two, and one more for each thing that makes it hard."""
    value = answer.value or Fraction()
    kind = next((each.idea.kind for each in answer.rivals), NO_CHOICE)
    price = next((value - each.value for each in answer.rivals), Fraction())
    level = 2 + (kind not in _PLAINEST) + (0 < price < _SUBTLE)
    return ProblemAnswer(value, None, (WHOLE_HAND, *answer.names), level, kind, price)
