"""One page from one question, or from a teacher's table, library or evening of deals."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from os.path import exists
from pathlib import Path
from typing import Final

from tutor.api.report import report, settings
from tutor.deals.board import SEAT_NAMES, SUIT_NAMES, Board, Damaged
from tutor.deals.links import is_link
from tutor.deals.sources import read_boards
from tutor.deals.study import Forecast, offers_choice
from tutor.deals.suits import actual_cards, choose_declarer, suit_questions
from tutor.deals.telling import ALONE
from tutor.endgames.cards import SYMBOLS
from tutor.library.problem import Unreadable
from tutor.library.reader import read_library
from tutor.model.errors import Contradiction, InputError
from tutor.model.messages import describe, printable
from tutor.model.prose import Section, capitalised
from tutor.model.question import Goal, GoalKind, Question
from tutor.pages.exercises import Task, results
from tutor.pages.glossary import Linker
from tutor.pages.real_cards import spread
from tutor.pages.suit_problems import holding_name, worked_suit
from tutor.pages.templates import render
from tutor.pages.worked import Exercise
from tutor.reading.questions import QUESTION_FIELDS, question_name, read_question
from tutor.reading.table import Sheet
from tutor.reading.values import read_choice
from tutor.system.files import file_name

MOST_PROBLEMS: Final = 200
MOST_BOARDS: Final = 64
_NOTES: Final = ("note", "notes", "comment", "comments")
COLUMNS: Final = (*QUESTION_FIELDS, "title", *_NOTES)
_LONGEST_NAME: Final = 50
_GOALS: Final[dict[str, GoalKind]] = {"average": "average", "matchpoints": "matchpoints"}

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


def _attempt(source: str, job: Job) -> list[Exercise] | str:
    try:
        return job()
    except Contradiction as fault:  # a page must not look finished when the tutor is at fault
        raise Contradiction(f"{source}: {fault.args[0]}") from None
    except Exception as error:  # whatever befalls one problem, the rest are written
        return f"{source}: {describe(error)}"


def problem_page(question: Question, full: bool, time_limit: float | None) -> Handout:
    """Its file name spells out the whole question, so no two share one."""
    title = holding_name(question)
    job = title, Task(question, full=full, time_limit=time_limit)
    return Handout(f"{question_name(question)}.html", title, (job,), kind="Suit combination")


def _handout(source: str, entries: Sequence[tuple[str, Job] | str]) -> Handout:
    """Named after its file, whatever that is called. An entry that is text is a fault."""
    stem = Path(source).absolute().stem if source != "-" else ""
    words = re.findall(r"[^\W_]+", stem[:_LONGEST_NAME])
    return Handout(
        "-".join(["handout", *words]) + ".html",
        capitalised(printable(stem.replace("_", " "))) or "Suit combinations",
        tuple(each for each in entries if not isinstance(each, str)),
        tuple(each for each in entries if isinstance(each, str)),
    )


def _refuse_too_many(
    source: str, count: int, most: int = MOST_PROBLEMS, noun: str = "problems"
) -> None:
    if count > most:
        raise InputError(
            f"{file_name(source)} has {count:,} {noun}, and a handout takes {most};"
            " split it into smaller files"
        )


def library_handout(source: str, full: bool, time_limit: float | None) -> Handout:
    entries = read_library(source).entries
    _refuse_too_many(source, len(entries))
    return _handout(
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

    _refuse_too_many(source, len(table))
    return _handout(source, list(entries()))


def has_deals(source: str) -> bool:
    return source.lower().endswith((".pbn", ".lin")) or _is_pasted(source)


def _is_pasted(source: str) -> bool:
    return is_link(source) and not exists(source)


def evening_handout(source: str, goal: object, full: bool, time_limit: float | None) -> Handout:
    """Each suit that offered a choice, and how it really lay.

    A board played at several tables from the same seat is set once.
    """
    advice = "for deals choose average or matchpoints"
    asked = Goal(read_choice("goal", goal or "average", _GOALS, advice))
    boards = read_boards(source)
    entries: dict[object, tuple[str, Job] | str] = {}
    for board in boards:
        if isinstance(board, Damaged):
            entries[board] = str(board)
        else:
            key = board.label, *board.hands.items(), choose_declarer(board).seat
            entries[key] = f"board {board.label}", partial(_suits, board, asked, full, time_limit)
    _refuse_too_many(source, len(entries), MOST_BOARDS, "boards")
    made = _handout("Deal" if _is_pasted(source) else source, list(entries.values()))
    return replace(made, kind="An evening’s deals", preface=ALONE)


def _suits(board: Board, goal: Goal, full: bool, time_limit: float | None) -> list[Exercise]:
    declarer, exercises = choose_declarer(board), []
    for suit, question in suit_questions(board, declarer.seat).items():
        if not offers_choice(question.holding):
            continue
        answered = report(replace(question, goal=goal), settings(time_limit), full).at_its_best
        (worked,) = worked_suit(answered)
        afterword = []
        if held := actual_cards(board, declarer.seat, suit):
            seats, fate = question.seats, Forecast.of(answered.answers[0]).fate(held[0])
            lay = f"{seats.west} held {spread(held[0])} and {seats.east} {spread(held[1])}. {fate}"
            afterword.append(Section("actual", "How the line would have fared", (lay,)))
        worked = replace(
            worked,
            suit=SYMBOLS[suit],
            facts=(f"{SEAT_NAMES[declarer.seat]} is declarer, {declarer.reason}.",),
            afterword=tuple(afterword),
        )
        exercises.append(Exercise(worked, f"Board {board.label}, {SUIT_NAMES[suit]}"))
    return exercises
