"""The problems that each lesson sets, before any is worked out.

To pick them the whole library must be read, which takes seconds in a browser. So the site is
written with the plan already made, in `PLAN_FILE`.
"""

import json
from dataclasses import replace
from functools import cache
from importlib.resources import files
from typing import Any, Final, NamedTuple

from tutor.library.problem import CombinationProblem, EndgameProblem, HandProblem, Problem
from tutor.library.stored.entries import read_problem
from tutor.library.stored.reader import shipped
from tutor.model.text.prose import Explanation
from tutor.pages.course.lessons import Chapter, lesson_task, themes_of, without_spoiler
from tutor.pages.course.syllabus import Lesson, set_problems, syllabus
from tutor.pages.drills import Seat, seated
from tutor.pages.endgame_problems import ending_name
from tutor.pages.hand_problems import hand_title
from tutor.pages.several_problems import combination_title
from tutor.pages.suit_problems import holding_name
from tutor.pages.worked import Exercise, Practice, Worked, progress_key
from tutor.reading.combinations import combination_fields
from tutor.reading.hand.question import whole_hand_fields

PLAN_FILE: Final = "course-plan.json"  # in this package


class PlannedProblem(NamedTuple):
    """`entry` is the problem as a library would have it; the rest is what the contents list."""

    entry: dict[str, Any]
    key: str
    name: str
    hands: list[Any]
    themes: list[str]


@cache
def made_plan() -> str:
    """For each lesson its example and then its exercises, as JSON."""
    problems = set_problems(syllabus(), shipped())
    return json.dumps({slug: [*map(_planned, each)] for slug, each in problems.items()})


def _planned(problem: Problem) -> PlannedProblem:
    fields, hands = problem.fields, list[Seat]()
    if isinstance(problem, EndgameProblem):
        name = ending_name(problem.position)
    elif isinstance(problem, CombinationProblem):
        name, fields = combination_title(problem.question), combination_fields(problem.question)
    elif isinstance(problem, HandProblem):
        name, fields = hand_title(problem.question), whole_hand_fields(problem.question)
    else:
        question = problem.question
        north, south = question.holding.hands
        name, hands = holding_name(question), [*seated(question.seats, north=north, south=south)]
    told = {
        "level": problem.level,
        "title": problem.title,
        "note": problem.note,
        "answer_note": problem.answer_note,
    }
    entry = {"id": problem.id, "game": problem.game, **problem.fields}
    entry |= {key: value for key, value in told.items() if value}
    key = progress_key(problem.game, fields)
    return PlannedProblem(entry, key, name, hands, [*themes_of(problem)])


@cache
def _plan() -> dict[str, list[PlannedProblem]]:
    stored = files("tutor.app") / PLAN_FILE
    plan = json.loads(stored.read_text(encoding="utf-8") if stored.is_file() else made_plan())
    return {slug: [PlannedProblem(*each) for each in problems] for slug, problems in plan.items()}


@cache
def outline() -> tuple[Chapter, ...]:
    """Every chapter, with only as much of its problems as the contents show."""
    chapters = []
    for number, lesson in enumerate(syllabus(), 1):
        example, *exercises = map(_named, _plan()[lesson.slug])
        chapters.append(Chapter(number, lesson, (), example, tuple(exercises)))
    return tuple(chapters)


def _named(planned: PlannedProblem) -> Exercise:
    worked = Worked(
        key=planned.key,
        name=planned.name,
        seats=tuple(Seat(*hand) for hand in planned.hands),
        suit="♠" if planned.hands else "",
        facts=(),
        ask="",
        explanation=Explanation("", "", ()),
        practice=Practice(None),
    )
    return Exercise(worked, themes=tuple(planned.themes))


def worked_out(lesson: Lesson, number: int) -> Exercise:
    """The example is number 0."""
    problem = read_problem(_plan()[lesson.slug][number].entry)
    (exercise,) = replace(lesson_task(lesson, number, problem), of_record=False)()
    return without_spoiler(exercise)
