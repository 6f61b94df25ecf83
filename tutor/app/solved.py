"""The last few questions, kept solved for the requests that follow."""

from dataclasses import replace
from functools import cached_property, lru_cache
from typing import Final

from tutor.app.events import Listener
from tutor.coach import Coach, JointCoach
from tutor.engine import Settings, Solver
from tutor.explain import Answer, JointAnswer, Scored, Teacher
from tutor.model.question import Goal, Question
from tutor.model.several.question import Combination

_KEPT: Final = 8  # solved questions, so that the next card and an undo are answered at once
_KEPT_JOINT: Final = 2  # these hold far more


def with_a_goal(question: Question) -> Question:
    """A card is right or wrong only for one goal."""
    return replace(question, goal=question.goal or Goal("average"))


class Solved:
    """A question with one goal. It outlives a request, and so its `listener` changes."""

    def __init__(self, question: Question) -> None:
        self.question = question
        self.listener = Listener(lambda event: None)
        settings = Settings(say=lambda doing: self.listener.tell("progress", doing=doing))
        solver = Solver(question.holding, question.conditions, settings)
        self.teacher = Teacher(solver, question.seats)

    @cached_property
    def scored(self) -> Scored | None:
        (goal,) = self.question.goals
        if goal.kind not in ("matchpoints", "imps"):
            return None
        scored = Scored(self.teacher, self.teacher.solver.best_mix(goal.contract))
        return scored.better or scored

    @cached_property
    def answer(self) -> Answer:
        if self.scored:
            return self.scored.mix[0].answer
        answer = self.teacher.answer(self.question.goals[0].tricks)
        return answer.better or answer

    @cached_property
    def coach(self) -> Coach:
        return Coach(self.teacher.solver, self.question.goals[0], self.question.seats)

    @cached_property
    def for_the_most(self) -> Coach:
        """For the play after a target is made or lost."""
        return Coach(self.teacher.solver, Goal("average"), self.question.seats, is_answered=False)


class Combined:
    """The same for several suits."""

    def __init__(self, question: Combination) -> None:
        self.question, self.listener = question, Listener(lambda event: None)

    @cached_property
    def answer(self) -> JointAnswer:
        settings = Settings(say=lambda doing: self.listener.tell("progress", doing=doing))
        return JointAnswer(self.question, settings)

    @cached_property
    def coach(self) -> JointCoach:
        return JointCoach(self.answer)


_remembered = lru_cache(maxsize=_KEPT)(Solved)
_combined = lru_cache(maxsize=_KEPT_JOINT)(Combined)


def solved(question: Question, listener: Listener) -> Solved:
    found = _remembered(question)
    found.listener = listener
    return found


def combined(question: Combination, listener: Listener) -> Combined:
    found = _combined(question)
    found.listener = listener
    return found
