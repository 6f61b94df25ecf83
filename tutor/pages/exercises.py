"""Problems as tasks for worker processes, and the exercises that come back."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from operator import call
from typing import TypeVar

from tactics.cards import Cards
from tutor.api.report import report, settings
from tutor.endgames.cards import SYMBOLS
from tutor.explain import JointAnswer, PlanAnswer
from tutor.library.problem import EndgameProblem, Problem
from tutor.model.hand.question import WholeHand
from tutor.model.question import Question
from tutor.model.several.question import Combination
from tutor.pages.endgame_problems import worked_ending
from tutor.pages.hand_problems import worked_hand
from tutor.pages.several_problems import worked_combination
from tutor.pages.suit_problems import worked_suit
from tutor.pages.worked import Exercise
from tutor.reading.captions import Captions
from tutor.system.workers import ordered_map

_Made = TypeVar("_Made")


@dataclass(frozen=True)
class Task:
    """A question with no goal gives an exercise for each."""

    problem: Question | Combination | WholeHand | EndgameProblem
    captions: Captions = Captions()
    level: int | None = None
    full: bool = False
    time_limit: float | None = None
    west: Cards | None = None  # his cards in the walk-through
    of_record: bool = True  # the scorer of record needs sympy, which a browser lacks

    @classmethod
    def of(cls, problem: Problem, full: bool = False, time_limit: float | None = None) -> "Task":
        asked = problem if isinstance(problem, EndgameProblem) else problem.question
        return cls(asked, problem.captions, problem.level, full, time_limit)

    def __call__(self) -> list[Exercise]:
        title, note, answer_note, suit = self.captions
        how = settings(self.time_limit, of_record=self.of_record)
        if isinstance(self.problem, EndgameProblem):
            worked = [worked_ending(self.problem.game, self.problem.position)]
        elif isinstance(self.problem, Combination):
            worked = [worked_combination(JointAnswer(self.problem, how, self.full))]
        elif isinstance(self.problem, WholeHand):
            worked = [worked_hand(PlanAnswer(self.problem, how, self.full))]
        else:
            answered = report(self.problem, how, self.full)
            worked = list(worked_suit(answered, self.west))
            if suit:
                worked = [replace(each, suit=SYMBOLS[suit]) for each in worked]
        return [
            Exercise(each, title, note * (not place), answer_note * (not place), self.level)
            for place, each in enumerate(worked)
        ]


def results(
    tasks: Sequence[Callable[[], _Made]], jobs: int | None, advance: Callable[[], None]
) -> Iterator[_Made]:
    """Each task's result in order, calling `advance` as it arrives."""
    with closing(ordered_map(call, tasks, jobs)) as finished:
        for result in finished:
            advance()
            yield result
