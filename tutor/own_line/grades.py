"""A player's own line, scored exactly. What it leaves unsaid is played as well as possible."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache

from tutor.engine import Solver
from tutor.explain.answer import Answer, Teacher
from tutor.explain.line import sentences
from tutor.explain.scoring.answer import Scored
from tutor.model.aims import Aim
from tutor.model.layouts import Results
from tutor.own_line.readings import Interpreter, Reading
from tutor.own_line.text.fields import naming_line, read_line
from tutor.own_line.text.written import Written


@dataclass(frozen=True, eq=False)
class Grade:
    """`exact` is false if time ran out before the rest of the line was shown to be best."""

    read_as: str
    value: Fraction
    results: Results
    exact: bool


def grade(answer: Answer, text: str) -> Grade:
    """One line, from its text."""
    return grader([read_line(text)], answer.teacher)(answer, None)[0]


def grader(
    lines: Sequence[Written], teacher: Teacher
) -> Callable[[Answer, Scored | None], tuple[Grade, ...]]:
    """Grades the lines for any goal. One that cannot be played is refused now, before a search."""
    solver, readings = teacher.solver, []
    for place, line in enumerate(lines, 1):
        with naming_line(place, len(lines)):
            readings.append(Interpreter(solver, teacher.vocabulary).readings(line))

    @cache
    def graded(answer: Answer, scored: Scored | None) -> tuple[Grade, ...]:
        proof = answer.proof
        if scored:
            return tuple(_best(solver, r, scored.aim, scored.outcome.exposure) for r in readings)
        aim = solver.aim(proof.target)
        return tuple(_best(solver, r, aim, proof.bound, proof.line.results) for r in readings)

    return graded


def _best(
    solver: Solver,
    readings: Sequence[Reading],
    aim: Aim,
    at_most: Fraction,
    like: Results | None = None,
) -> Grade:
    """The best of the things that the player's words could mean."""
    tried = {reading: solver.following(reading.plan, aim, at_most=at_most) for reading in readings}
    reading, best = max(tried.items(), key=lambda each: each[1].value)
    exact = all(each.bound <= best.value for each in tried.values())
    return Grade(sentences(reading.passage), best.value, best.results(like), exact)
