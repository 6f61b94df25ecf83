"""A lesson's introduction. Its text asks the engine for every figure that it quotes."""

from fractions import Fraction
from functools import cache, partial
from math import comb

from jinja2 import StrictUndefined, Template

from tactics.cards import SUIT, Holding
from tutor.api.report import report, settings
from tutor.explain import Answer, JointAnswer
from tutor.model.errors import TutorError
from tutor.model.layouts import Layouts
from tutor.model.question import BOOK
from tutor.model.text.figures import figure, percent
from tutor.own_line import grade
from tutor.reading.combinations import read_combination
from tutor.reading.questions import read_question


def introduction(text: str, of_record: bool = True) -> tuple[str, ...]:
    """The paragraphs, as plain text for a page to escape."""
    quoted = partial(chance, of_record=of_record)
    filled = Template(text, undefined=StrictUndefined).render(
        chance=quoted,
        average=lambda holding: quoted(holding, None),
        split=split,
        lie=lie,
        together=together,
    )
    return tuple(" ".join(each.split()) for each in filled.strip().split("\n\n"))


@cache
def _answer(holding: str, tricks: int | None, of_record: bool, **conditions: str) -> Answer:
    goal = {"tricks": tricks} if tricks else {"goal": "average"}
    question = read_question({"north": holding, **goal, **conditions})
    (answer,) = report(question, settings(of_record=of_record)).answers
    if not answer.proof.proven:
        raise TutorError(f"a lesson quotes {holding}, which is not proven; please report this")
    return answer


def chance(
    holding: str, tricks: int | None, line: str = "", *, of_record: bool = True, **conditions: str
) -> str:
    """What the best line makes, or the best that starts as `line` says."""
    answer = _answer(holding, tricks, of_record, **conditions)
    return figure(grade(answer, line).value if line else answer.proof.value, tricks)


def together(suits: str, tricks: int, **conditions: object) -> str:
    """What the best line makes in several suits."""
    answer = JointAnswer(read_combination({"suits": suits, "tricks": tricks, **conditions}))
    if not answer.proven:
        raise TutorError(f"a lesson quotes {suits}, which is not proven; please report this")
    return figure(answer.value, tricks)


def _break(west: int, east: int) -> Fraction:
    layouts = Layouts(Holding(SUIT[: -west - east], ()), BOOK)
    return layouts.chance(each for each in layouts.all if len(each.west) == west)


def split(longer: int, shorter: int) -> str:
    """The chance of a break, either way round."""
    return percent(_break(longer, shorter) * (1 + (longer != shorter)))


def lie(west: int, east: int) -> str:
    """The chance that West holds so many named cards, and East the others."""
    return percent(_break(west, east) / comb(west + east, west))
