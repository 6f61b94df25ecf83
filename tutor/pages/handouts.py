"""One page from one question, or from a teacher's table, library or evening of deals."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Final

from tutor.library.problem import Unreadable
from tutor.library.reader import read_library
from tutor.model.errors import Contradiction, InputError
from tutor.model.messages import describe, printable
from tutor.model.prose import capitalised
from tutor.model.question import Question
from tutor.pages.exercises import Task, results
from tutor.pages.glossary import Linker
from tutor.pages.setting import holding_name
from tutor.pages.templates import render
from tutor.pages.worked import Exercise
from tutor.reading.questions import QUESTION_FIELDS, question_fields, read_question
from tutor.reading.table import Sheet
from tutor.system.files import file_name

MOST_PROBLEMS: Final = 200
_NOTES: Final = ("note", "notes", "comment", "comments")
COLUMNS: Final = (*QUESTION_FIELDS, "title", *_NOTES)
_LONGEST_NAME: Final = 50

Job = Callable[[], list[Exercise]]


@dataclass(frozen=True)
class Handout:
    """Each job comes with what a message calls it. `faults` are the parts that were unreadable."""

    name: str
    title: str
    jobs: tuple[tuple[str, Job], ...]
    faults: tuple[str, ...] = ()
    kind: str = "Class handout"
    preface: str = ""

    def page(
        self, jobs: int | None = None, advance: Callable[[], None] = lambda: None
    ) -> tuple[str, list[str]]:
        """The page, and a line for each problem that has been left out of it."""
        exercises: list[Exercise] = []
        faults = list(self.faults)
        for made in results([partial(_attempt, *job) for job in self.jobs], jobs, advance):
            if isinstance(made, Contradiction):
                raise made  # a page must not look finished when the tutor is at fault
            if isinstance(made, str):
                faults.append(made)
            else:
                exercises += made
        if not exercises:
            raise InputError(faults[0] if faults else "no suit there offers a choice of plays")
        page = render(
            "handout.html.j2",
            title=self.title,
            kind=self.kind,
            preface=self.preface,
            exercises=exercises,
            links=Linker(),
            brief=len(self.jobs) > 1,
        )
        return page, faults


def _attempt(source: str, job: Job) -> list[Exercise] | str | Contradiction:
    try:
        return job()
    except Contradiction as fault:
        return Contradiction(f"{source}: {fault.args[0]}")
    except Exception as error:  # whatever befalls one problem, the rest are written
        return f"{source}: {describe(error)}"


def problem_page(question: Question, full: bool, time_limit: float | None) -> Handout:
    """Its file name spells out the whole question, so no two share one."""
    fields = question_fields(question)
    hands = [str(fields.pop(hand)).replace("-", "void") for hand in ("north", "south")]
    rest = [f"{name}-{value}".removesuffix("-True") for name, value in fields.items()]
    name = re.sub(r"-(?=,)|(?<=,)-", "any", " ".join([*hands, *rest]))
    title = holding_name(question)
    job = title, Task(question, full=full, time_limit=time_limit)
    return Handout(re.sub("[ ,_]", "-", name) + ".html", title, (job,), kind="Suit combination")


def handout(source: str, entries: Sequence[tuple[str, Job] | str]) -> Handout:
    """Named after its file, whatever that is called. An entry that is text is a fault."""
    stem = Path(source).absolute().stem if source != "-" else ""
    words = re.findall(r"[^\W_]+", stem[:_LONGEST_NAME])
    return Handout(
        "-".join(["handout", *words]) + ".html",
        capitalised(printable(stem.replace("_", " "))) or "Suit combinations",
        tuple(each for each in entries if not isinstance(each, str)),
        tuple(each for each in entries if isinstance(each, str)),
    )


def refuse_too_many(
    source: str, count: int, most: int = MOST_PROBLEMS, noun: str = "problems"
) -> None:
    if count > most:
        raise InputError(
            f"{file_name(source)} has {count:,} {noun}, and a handout takes {most};"
            " split it into smaller files"
        )


def library_handout(source: str, full: bool, time_limit: float | None) -> Handout:
    entries = read_library(source).entries
    refuse_too_many(source, len(entries))
    return handout(
        source,
        [
            str(each)
            if isinstance(each, Unreadable)
            else (str(each.place), Task.of(each, full, time_limit))
            for each in entries
        ],
    )


def table_handout(
    source: str, table: Sheet, given: Mapping[str, object], full: bool, time_limit: float | None
) -> Handout:
    """`given` fills in empty cells."""

    def entries() -> Iterator[tuple[str, Job] | str]:
        for row in table:
            try:
                cells = row.fields()
                question = read_question({**given, **cells})
            except InputError as error:
                yield f"row {row.number}: {error}"
                continue
            note = "\n".join(cells[column] for column in _NOTES if column in cells)
            task = Task(question, cells.get("title", ""), note, None, full, time_limit)
            yield f"row {row.number}", task

    refuse_too_many(source, len(table))
    return handout(source, list(entries()))
