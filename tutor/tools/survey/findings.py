"""What the survey records of one holding."""

import time
from typing import NamedTuple

from tactics.article import AS_PRINTED
from tactics.cards import Holding
from tutor.engine import Settings, Solver
from tutor.explain.answer import Teacher
from tutor.model.layouts import Target
from tutor.model.question import BOOK, Seats
from tutor.tools.survey.plays import first_plays


class Surveyed(NamedTuple):
    """Goals go by their trick targets, and the average by 0."""

    holding: str
    goals: int
    short: list[int]  # the tactics fall short of the exhaustive search
    misworded: list[int]  # the printed rules do not make what the line makes
    short_as_printed: list[int] | None  # with the article's definitions, if they were tried
    legal_plays: int
    offered_plays: int
    seconds: float  # of CPU, for the lines, their proofs and their summaries


def examine(holding: Holding, article: bool) -> Surveyed:
    started = time.process_time()
    solver = Solver(holding)
    teacher = Teacher(solver, Seats())
    answers = [teacher.answer(target) for target in solver.goals]
    summaries = [answer.summary for answer in answers]
    seconds = time.process_time() - started
    short = [answer.target or 0 for answer in answers if not answer.proof.proven]
    misworded = [
        answer.target or 0
        for answer, summary in zip(answers, summaries, strict=True)
        if not summary or answer.value_as_read() < answer.proof.value
    ]
    narrow = _short_as_printed(solver) if article else None
    plays = first_plays(solver.start, BOOK)
    return Surveyed(str(holding), len(answers), short, misworded, narrow, *plays, round(seconds, 3))


def _short_as_printed(solver: Solver) -> list[int]:
    narrow = Solver(solver.holding, BOOK, Settings(tactics=AS_PRINTED))

    def reaches(target: Target) -> bool:
        aim, best = narrow.aim(target), solver.best_line(target).bound
        return narrow.following(None, aim, at_least=best, at_most=best, among="tactics").found

    return [target or 0 for target in solver.goals if not reaches(target)]
