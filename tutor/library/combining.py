"""What is stored of an answer in several suits: its themes, level, reason and trap."""

from collections.abc import Iterator
from fractions import Fraction

from tactics.position import UNLIMITED
from tutor.explain import JointAnswer
from tutor.library.problem import SEVERAL_SUITS, ProblemAnswer
from tutor.library.themes import ATTACK, COMBINING, NO_CHOICE, NO_EXIT, table_themes
from tutor.model.question import Conditions
from tutor.model.several.question import Combination

_SOME_STEPS = 4


def joint_answer(answer: JointAnswer) -> ProblemAnswer:
    themes = (*dict.fromkeys(_themes(answer)),)
    kind = answer.reason.kind if answer.reason else NO_CHOICE
    return ProblemAnswer(answer.value, None, themes, _level(answer), kind, _gives_away(answer))


def _themes(answer: JointAnswer) -> Iterator[str]:
    yield SEVERAL_SUITS
    yield from answer.names
    is_in_peace = answer.value_as_told and not answer.question.open_suits
    chances = answer.study.additions if is_in_peace else ()
    if len(chances) > 1 and len({at for each in chances for at, _ in each.lie.parts}) > 1:
        yield COMBINING
    yield from _conditions(answer.question)


def _conditions(question: Combination) -> Iterator[str]:
    yield from table_themes(Conditions(vacant=question.vacant, danger=question.danger))
    yield from ["entries"] * (question.entries != UNLIMITED)
    for suit in question.suits:
        yield from table_themes(suit.known)
    yield from [NO_EXIT] if question.no_exit else [ATTACK] * bool(question.attack)


def _level(answer: JointAnswer) -> int:
    """One, and one more for each thing that makes it hard."""
    if not answer.value_as_told:
        return 1
    line, question = answer.study.main_line, answer.question
    return 1 + sum(
        (
            len(line) >= _SOME_STEPS,
            any(step.cases for step in line),
            len(question.suits) > 2,
            bool(question.open_suits),
        )
    )


def _gives_away(answer: JointAnswer) -> Fraction:
    """At the least, since the search may only have bounded the rival."""
    return next((answer.value - each.attained.bound for each in answer.rivals), Fraction())
