"""What the survey records of one holding."""

import time
from typing import NamedTuple

from tactics.article import AS_PRINTED
from tactics.cards import NO_CARD, Holding
from tactics.position import UNLIMITED, Position
from tutor.engine import Settings, Solver
from tutor.engine.search.game import levelled
from tutor.engine.search.repertoire import EveryCard
from tutor.engine.search.tactical import Tactical
from tutor.explain import Teacher
from tutor.model.layouts import Target
from tutor.model.question import BOOK, Conditions, Seats


class Surveyed(NamedTuple):
    """Goals go by their trick targets, and the average by 0."""

    holding: str
    goals: int
    short: list[int]  # the tactics fall short of the exhaustive search
    misworded: list[int] | None  # the printed rules make less than the line, if they were read
    short_as_printed: list[int] | None  # with the article's definitions, if they were tried
    legal_plays: int
    offered_plays: int
    seconds: float  # of CPU, for the two searches, and for the lines and summaries if any
    values: list[str] | None = None  # each goal's optimum, as a fraction

    def covers(self, article: bool, words: bool) -> bool:
        lacks_article, lacks_words = self.short_as_printed is None, self.misworded is None
        return not (article and lacks_article) and not (words and lacks_words)


def examine(holding: Holding, article: bool, words: bool = True) -> Surveyed:
    started = time.process_time()
    solver = Solver(holding)
    found = {target or 0: solver.best_values(target) for target in solver.goals}
    short = [goal for goal, (by_tactics, bound) in found.items() if by_tactics < bound]
    teacher = Teacher(solver, Seats())
    answers = [teacher.answer(target) for target in solver.goals if words]
    summaries = [answer.summary for answer in answers]
    seconds = round(time.process_time() - started, 3)
    misworded = [
        answer.target or 0
        for answer, summary in zip(answers, summaries, strict=True)
        if not summary or answer.value_as_read() < answer.proof.value
    ]
    return Surveyed(
        str(holding),
        len(found),
        short,
        misworded if words else None,
        _short_as_printed(solver) if article else None,
        *first_plays(solver.start, BOOK),
        seconds,
        [str(bound) for _, bound in found.values()],
    )


def _short_as_printed(solver: Solver) -> list[int]:
    narrow = Solver(solver.holding, BOOK, Settings(tactics=AS_PRINTED))

    def reaches(target: Target) -> bool:
        aim, best = narrow.aim(target), solver.best_values(target).bound
        return narrow.following(None, aim, at_least=best, at_most=best, among="tactics").found

    return [target or 0 for target in solver.goals if not reaches(target)]


def first_plays(start: Position, known: Conditions) -> tuple[int, int]:
    """How many (lead, second hand, third hand) the exhaustive search tries on the first round,
    and how many of those the tactics offer.
    """
    if known.entries == UNLIMITED and known.defence != "beginner":  # it tries equals once
        north, south = (levelled(hand, start.missing) for hand in start.hands)
        start = Position((north, south), start.missing)
    every_card, tactical = EveryCard(known), Tactical(known)
    tried = offered = 0
    for lead in every_card.leads(start):
        for second in {NO_CARD, *start.missing}:
            thirds = set(every_card.thirds(start, lead, second))
            tried += len(thirds)
            offered += len(thirds.intersection(tactical.thirds(start, lead, second)))
    return tried, offered
