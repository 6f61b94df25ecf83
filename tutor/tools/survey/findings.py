"""What the survey records of one holding."""

import time
from typing import NamedTuple

from tactics.article import AS_PRINTED
from tactics.cards import NO_CARD, Holding
from tactics.position import Position
from tutor.engine import Settings, Solver
from tutor.engine.search.game import levelled
from tutor.engine.search.tactical import Tactical
from tutor.explain.answer import Teacher
from tutor.model.layouts import Target
from tutor.model.question import BOOK, Seats
from tutor.model.trick import leaders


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
    plays = first_plays(solver.start)
    return Surveyed(str(holding), len(answers), short, misworded, narrow, *plays, round(seconds, 3))


def _short_as_printed(solver: Solver) -> list[int]:
    narrow = Solver(solver.holding, BOOK, Settings(tactics=AS_PRINTED))

    def reaches(target: Target) -> bool:
        aim, best = narrow.aim(target), solver.best_line(target).bound
        return narrow.following(None, aim, at_least=best, at_most=best, among="tactics").found

    return [target or 0 for target in solver.goals if not reaches(target)]


def first_plays(start: Position) -> tuple[int, int]:
    """How many (lead, second hand, third hand) are legal on the first round, and how many of
    them the tactics offer. Equal cards count once.
    """
    north, south = (levelled(hand, start.missing) for hand in start.hands)
    position, tactical = Position((north, south), start.missing), Tactical(BOOK)
    legal = offered = 0
    for hand in leaders(position):
        for lead in set(position.hands[hand]):
            for second in {NO_CARD, *position.missing}:
                legal += len(set(position.hands[1 - hand])) or 1
                offered += len(tactical.thirds(position, (hand, lead), second))
    return legal, offered
