"""A player's own line, scored exactly, with all that the figure assumes."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, cached_property
from typing import Final

from tutor.engine import Attempt
from tutor.explain import Answer, Scored, Teacher, sentences
from tutor.model.aims import Aim
from tutor.model.layouts import Results
from tutor.model.rules import Plan
from tutor.own_line.readings import Interpreter, Reading
from tutor.own_line.silences import as_said, filled_in
from tutor.own_line.text.fields import naming_line, read_line
from tutor.own_line.text.written import Written

_MOST_OTHERS: Final = 3


@dataclass(frozen=True, eq=False)
class Grade:
    """The best that the words could mean, with the best play where they are silent.

    `others` are what else they could mean, if that is worth less. `exact` is false if time ran out.
    """

    read_as: str
    value: Fraction
    results: Results
    exact: bool
    others: tuple[tuple[str, Fraction], ...]
    _plan: Plan | None
    _teacher: Teacher
    _aim: Aim

    @cached_property
    def as_said(self) -> Fraction | None:
        """The value with only natural cards where the words are silent; None if time ran out."""
        solver = self._teacher.solver
        plan = as_said(solver, self._teacher.vocabulary, self._plan)
        attempt = solver.following(plan, self._aim, at_most=self.value)
        return attempt.value if attempt.exact else None

    @cached_property
    def filled_in(self) -> tuple[str, ...]:
        """The plays that `value` counts on, and that the player did not give."""
        solver, value, tried = self._teacher.solver, self.value, list[Attempt]()

        def allows(plan: Plan | None) -> bool:
            tried.append(solver.following(plan, self._aim, at_least=value, at_most=value))
            return tried[-1].found or not tried[-1].exact

        if self.as_said == value:
            return ()
        plays = filled_in(solver, self._teacher.vocabulary, self._plan, allows)
        is_known = plays and all(each.exact for each in tried)
        return tuple(plays) if is_known else ("The best card wherever your words are silent.",)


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
            return tuple(_best(teacher, r, scored.aim, scored.outcome.exposure) for r in readings)
        aim = solver.aim(proof.target)
        return tuple(_best(teacher, r, aim, proof.bound, proof.line.results) for r in readings)

    return graded


def _best(
    teacher: Teacher,
    readings: Sequence[Reading],
    aim: Aim,
    at_most: Fraction,
    like: Results | None = None,
) -> Grade:
    tried = [(each, teacher.solver.following(each.plan, aim, at_most=at_most)) for each in readings]
    reading, best = max(tried, key=lambda each: each[1].value)
    exact = all(attempt.bound <= best.value for _, attempt in tried)
    others: dict[Fraction, str] = {}
    for other, attempt in tried:
        if attempt.exact and attempt.value < best.value:
            others.setdefault(attempt.value, sentences(other.passage))
    shown = tuple((words, value) for value, words in others.items())[:_MOST_OTHERS]
    read_as, results = sentences(reading.passage), best.results(like)
    return Grade(read_as, best.value, results, exact, shown, reading.plan, teacher, aim)
