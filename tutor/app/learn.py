"""The Learn screen's one request: a page of the course, worked out when it is wanted."""

from typing import Final

from tutor.app.course_plan import outline, worked_out
from tutor.app.events import Listener, Message
from tutor.app.forms import count_in
from tutor.model.errors import InputError
from tutor.model.text.messages import quoted
from tutor.pages.course.introductions import introduction
from tutor.pages.course.lessons import GLOSSARY, INDEX, Chapter
from tutor.pages.course.syllabus import syllabus
from tutor.pages.glossary import Linker, glossary
from tutor.pages.templates import render
from tutor.pages.worked import Exercise

_FRAME: Final = "app/screens/learn-page.html.j2"


def course_page(fields: Message, listener: Listener) -> Message:
    """`page` is a written page's name, less `.html`. Its parts are sent as they are ready.

    A lesson's opening is part 0, and each exercise has its own number. The page may `have` some
    already, and may want one exercise `first`.
    """
    name = str(fields.get("page"))
    if (page := f"{name}.html") == GLOSSARY:
        html = render("glossary.html.j2", frame=_FRAME, terms=glossary())
        listener.tell("part", number=0, html=html)
        return {}
    if page not in (INDEX, *(lesson.page for lesson in syllabus())):
        raise InputError(f"the course has no lesson {quoted(name)}; choose one from the contents")
    listener.tell("progress", doing="Opening the course")
    if page == INDEX:
        html = render("index.html.j2", frame=_FRAME, chapters=outline(), terms=glossary())
        listener.tell("part", number=0, html=html)
        return {}
    chapter = next(each for each in outline() if each.lesson.page == page)
    count, have, first = len(chapter.exercises), fields.get("have"), count_in(fields, "first")
    wanted = [n for n in range(count + 1) if not (isinstance(have, list) and n in have)]
    for number in sorted(wanted, key=lambda number: number not in (0, first)):
        doing = f"exercise {number} of {count}" if number else "the example"
        listener.tell("progress", doing=f"Working out {doing}")
        html = _exercise(chapter, number) if number else _opening(chapter)
        listener.tell("part", number=number, html=html)
    return {}


def _opening(chapter: Chapter) -> str:
    chapters, lesson = outline(), chapter.lesson
    by_number = {each.number: each for each in chapters}
    by_slug = {each.lesson.slug: each for each in chapters}
    paragraphs = introduction(lesson.introduction, of_record=False)
    return render(
        "lesson.html.j2",
        frame=_FRAME,
        chapter=Chapter(chapter.number, lesson, paragraphs, worked_out(lesson, 0), ()),
        needs=[by_slug[slug] for slug in lesson.after],
        previous=by_number.get(chapter.number - 1),
        next=by_number.get(chapter.number + 1),
        links=Linker(GLOSSARY),
    )


def _exercise(chapter: Chapter, number: int) -> str:
    exercises: list[Exercise | None] = [None] * len(chapter.exercises)
    exercises[number - 1] = worked_out(chapter.lesson, number)
    links = Linker(GLOSSARY)
    return render("app/screens/learn-exercise.html.j2", exercises=exercises, links=links)
