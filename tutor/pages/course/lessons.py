"""The whole course: a page for each lesson, an index and a glossary."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from typing import Any, Final

from tactics.cards import cards
from tutor.library.problem import Library, Problem
from tutor.library.selection import reasons_of
from tutor.pages.course.introductions import introduction
from tutor.pages.course.syllabus import Lesson, set_problems
from tutor.pages.exercises import Task, results
from tutor.pages.glossary import Linker, glossary
from tutor.pages.templates import render
from tutor.pages.worked import Exercise
from tutor.system.writing import Origin

INDEX: Final = "index.html"
GLOSSARY: Final = "glossary.html"
ORIGIN: Final = Origin("lessons", content="the course", sign=" · Suit Tutor</title>")


@dataclass(frozen=True)
class Chapter:
    """A lesson, worked out."""

    number: int
    lesson: Lesson
    paragraphs: tuple[str, ...]
    example: Exercise
    exercises: tuple[Exercise, ...]


def lesson_task(lesson: Lesson, number: int, problem: Problem, full: bool = False) -> Task:
    """Number 0 is the example, which is played out on the lesson's own layout."""
    task = Task.of(problem, full or lesson.full)
    return task if number else replace(task, west=cards(lesson.west_holds) or None)


def without_spoiler(exercise: Exercise) -> Exercise:
    """The library's notes tell the answer, so they go with it."""
    return exercise._replace(note="", moral=exercise.moral or exercise.note)


class Course:
    def __init__(self, lessons: Sequence[Lesson], library: Library, full: bool = False) -> None:
        self.lessons = lessons
        self._problems = set_problems(lessons, library)
        self.tasks: list[Callable[[], Any]] = []
        for lesson in lessons:
            self.tasks.append(partial(introduction, lesson.introduction))
            for number, problem in enumerate(self._problems[lesson.slug]):
                self.tasks.append(lesson_task(lesson, number, problem, full))

    @property
    def names(self) -> list[str]:
        return [*(lesson.page for lesson in self.lessons), GLOSSARY, INDEX]

    def pages(
        self, jobs: int | None = None, advance: Callable[[], None] = lambda: None
    ) -> dict[str, str]:
        """Each page by its file name. `advance` is called as each of `tasks` is done."""
        chapters = list(self._chapters(results(self.tasks, jobs, advance)))
        by_slug = {chapter.lesson.slug: chapter for chapter in chapters}
        pages = {
            chapter.lesson.page: render(
                "lesson.html.j2",
                chapter=chapter,
                needs=[by_slug[slug] for slug in chapter.lesson.after],
                previous=previous,
                next=following,
                links=Linker(GLOSSARY),
            )
            for previous, chapter, following in zip(
                [None, *chapters[:-1]], chapters, [*chapters[1:], None], strict=True
            )
        }
        pages[GLOSSARY] = render("glossary.html.j2", terms=glossary())
        pages[INDEX] = render("index.html.j2", chapters=chapters, terms=glossary())
        return pages

    def _chapters(self, finished: Iterator[Any]) -> Iterator[Chapter]:
        for number, lesson in enumerate(self.lessons, 1):
            problems = self._problems[lesson.slug]
            paragraphs, *solved = islice(finished, 1 + len(problems))
            example, *exercises = (
                without_spoiler(each)._replace(themes=themes_of(problem))
                for (each,), problem in zip(solved, problems, strict=True)
            )
            yield Chapter(number, lesson, paragraphs, example, tuple(exercises))


def themes_of(problem: Problem) -> tuple[str, ...]:
    return (*problem.themes, *reasons_of([problem]))
