"""One page from one question, or from a teacher's table, library or evening of deals."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from os.path import exists
from pathlib import Path
from typing import Final

from tutor.api.report import report, settings
from tutor.endgames.cards import SYMBOLS
from tutor.explain import PlanAnswer
from tutor.library.problem import Unreadable
from tutor.library.stored.reader import read_library
from tutor.model.errors import Contradiction, InputError
from tutor.model.question import Goal, GoalKind, Question
from tutor.model.several.question import Combination
from tutor.model.text.mentions import Mention, Mentioning
from tutor.model.text.messages import describe, printable
from tutor.model.text.prose import Section, capitalised
from tutor.pages.card_faces import spread
from tutor.pages.exercises import Task, results
from tutor.pages.glossary import Linker
from tutor.pages.hand_problems import as_it_lay, worked_hand
from tutor.pages.several_problems import combination_title
from tutor.pages.suit_problems import holding_name, worked_suit
from tutor.pages.templates import render
from tutor.pages.worked import Exercise
from tutor.reading.captions import WORD_COLUMNS, Captions, read_captions
from tutor.reading.deals import (
    SEAT_NAMES,
    SUIT_NAMES,
    Board,
    Damaged,
    is_link,
    read_deals,
    seat_after,
)
from tutor.reading.either import EITHER_FIELDS, combination_name, read_either
from tutor.reading.hand.question import board_lead, read_board_hand
from tutor.reading.questions import question_name
from tutor.reading.table import Sheet
from tutor.reading.values import read_choice
from tutor.review.board_pages import ALONE
from tutor.review.suit_study import Forecast, offers_choice
from tutor.review.suits import actual_cards, is_notrump, suit_questions
from tutor.review.tables import Dealt, each_board_once
from tutor.system.files import file_name
from tutor.system.writing import Origin, free_name

HALVES: Final = ("questions", "answers")  # of a handout, each a page of its own
MOST_PROBLEMS: Final = 200
MOST_BOARDS: Final = 64
COLUMNS: Final = (*EITHER_FIELDS, *WORD_COLUMNS, "suit")
_LONGEST_NAME: Final = 50
_GOALS: Final[dict[str, GoalKind]] = {"average": "average", "matchpoints": "matchpoints"}
_NOT_THE_DEAL: Final = "The defenders' cards here are examples. The answer gives the real ones."

_MIXED: Final = "A notrump board is set as a whole hand. On the others, each suit is treated alone."
_MANY_PLANS: Final = 8  # with more, the teacher is told why he waits


class PassedOver(str):
    """Why a sound problem is not set. Unlike a fault, it is no failure."""


Job = Callable[[], list[Exercise] | PassedOver]


@dataclass(frozen=True)
class Handout:
    """Each job comes with what a message calls it. `faults` are the parts that were unreadable.

    `name` is the page's, with no `.html`. `origin` tells which page it may replace.
    `only` is one of `HALVES`, for a sheet or its key. `notes` tell of what was passed over.
    """

    name: str
    title: str
    origin: Origin
    jobs: tuple[tuple[str, Job], ...]
    faults: tuple[str, ...] = ()
    kind: str = "Class handout"
    preface: str = ""
    only: str | None = None
    notes: tuple[str, ...] = ()

    def path(self, folder: Path) -> Path:
        """Where it goes: never in place of anything else, and beside its halves."""
        kind = re.findall(r"\.([a-z]{1,4})$", "".join(self.origin.sources).lower())
        endings = {None: ".html"} | {half: f"-{half}.html" for half in HALVES}
        names = [self.name, *(f"{self.name}-{each}" for each in kind)]
        name = free_name(folder, names, [*endings.values()], self.origin)
        return folder / f"{name}{endings[self.only]}"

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
            "sheet.html.j2" if self.only else "handout.html.j2",
            only=self.only,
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


def problem_page(
    question: Question | Combination, suit: str, full: bool, time_limit: float | None
) -> Handout:
    """Its file name spells out the whole question, so no two share one."""
    if isinstance(question, Combination):
        title, name = combination_title(question), combination_name(question)
    else:
        title, name = holding_name(question), question_name(question)
    job = title, Task(question, Captions(suit=suit), full=full, time_limit=time_limit)
    kind = "Suit combination"
    origin = Origin("lessons", content=name, sign=f"<span>Suit Tutor</span><span>{kind}")
    return Handout(name, title, origin, (job,), kind=kind)


def _handout(source: str, entries: Sequence[tuple[str, Job] | str], read: object = "") -> Handout:
    """Named after its file, whatever that is called. An entry that is text is a fault.

    What was `read` tells it from others, if there is no file.
    """
    stem = "Deal" if _is_pasted(source) else "" if source == "-" else Path(source).absolute().stem
    words = re.findall(r"[^\W_]+", stem[:_LONGEST_NAME])
    return Handout(
        "-".join(["handout", *words]),
        capitalised(printable(stem.replace("_", " "))) or "Suit combinations",
        Origin("lessons --file", (source,), read),
        tuple(each for each in entries if not isinstance(each, str)),
        tuple(each for each in entries if isinstance(each, str)),
    )


def _refuse_too_many(
    source: str, found: int, most: int = MOST_PROBLEMS, noun: str = "problems"
) -> None:
    if found > most:
        raise InputError(
            f"{file_name(source)} has {found:,} {noun}, and a handout takes {most};"
            " split it into smaller files"
        )


def library_handout(source: str, suit: str, full: bool, time_limit: float | None) -> Handout:
    """`suit` is shown for each problem that names none."""
    entries = read_library(source).entries
    _refuse_too_many(source, len(entries))
    return _handout(
        source,
        [
            str(each)
            if isinstance(each, Unreadable)
            else (str(each.place), Task.of(replace(each, suit=each.suit or suit), full, time_limit))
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
                cells = {**given, **row.fields()}
                question, captions = read_either(cells), read_captions(cells)
            except InputError as error:
                yield Mentioning(f"row {row.number}: ", describe(error))
                continue
            yield f"row {row.number}", Task(question, captions, None, full, time_limit)

    _refuse_too_many(source, len(table))
    return _handout(source, list(entries()), [*table])


def has_deals(source: str) -> bool:
    return source.lower().endswith((".pbn", ".lin")) or _is_pasted(source)


def _is_pasted(source: str) -> bool:
    return is_link(source) and not exists(source)


def evening_handout(
    source: str, goal: object, full: bool, time_limit: float | None, plans: bool = True
) -> Handout:
    """Each notrump hand, or else each suit that offered a choice. A board is set once."""
    advice = "for deals choose average or matchpoints"
    asked = Goal(read_choice("goal", goal or "average", _GOALS, advice))
    records, notes = read_deals(source)
    boards = each_board_once(each for each in records if isinstance(each, Board))
    _refuse_too_many(source, len(boards), MOST_BOARDS, "boards")
    faults = dict.fromkeys(str(each) for each in records if isinstance(each, Damaged))
    jobs: list[tuple[str, Job]] = []
    planned = 0
    for each in boards:
        name = f"board {each.board.label}"
        suits = suit_questions(each.board, each.declarer.seat).items()
        is_a_hand = plans and is_notrump(each.board, each.declarer.seat)
        if is_a_hand and board_lead(each.board, each.declarer.seat):
            jobs.append((name, partial(_hand, each, full, time_limit)))
            planned += 1
        elif questions := {suit: one for suit, one in suits if offers_choice(one.holding)}:
            jobs.append((name, partial(_suits, each, questions, asked, full, time_limit)))
            notes += [f"{name} has no lead recorded, so its suits are set, and no plan"] * is_a_hand
        else:
            notes.append(f"passed over {name}: {_why_not_set(each)}")
        notes += [f"passed over board {n}: it has the cards of {name}" for n in each.other_numbers]
    made = _handout(source, [*jobs, *faults], records)
    if planned > _MANY_PLANS:
        quicker = Mention("time_limit", "5", "; {} is quicker") if time_limit is None else ""
        notes.append(Mentioning(f"planning {planned} hands, at some seconds each", quicker))
    preface = _MIXED * (planned < len(jobs)) if planned else ALONE
    return replace(made, kind="An evening’s deals", preface=preface, notes=tuple(notes))


def _hand(dealt: Dealt, full: bool, time_limit: float | None) -> list[Exercise] | PassedOver:
    board, seat = dealt.board, dealt.declarer.seat
    answer = PlanAnswer(read_board_hand(board, seat, {}), settings(time_limit), full)
    if not answer.planned:
        return PassedOver(f"board {board.label}: {answer.refusal[0].lower()}{answer.refusal[1:-1]}")
    worked, west, east = (
        worked_hand(answer),
        *(board.hands.get(seat_after(seat, n)) for n in (1, 3)),
    )
    if west and east:
        worked = replace(worked, afterword=(as_it_lay(answer, west, east),))
    return [Exercise(worked, f"Board {board.label}")]


def _why_not_set(dealt: Dealt) -> str:
    if dealt.board.extent == "ending":
        return "it is an ending, in which cards have been played"
    return f"in each suit {SEAT_NAMES[dealt.declarer.seat]} does best to play from the top"


def _suits(
    dealt: Dealt,
    questions: Mapping[str, Question],
    goal: Goal,
    full: bool,
    time_limit: float | None,
) -> list[Exercise]:
    board, declarer, exercises = dealt.board, dealt.declarer, []
    for suit, question in questions.items():
        answered = report(replace(question, goal=goal), settings(time_limit), full).at_its_best
        (worked,) = worked_suit(answered)
        if held := actual_cards(board, declarer.seat, suit):
            seats, fate = question.seats, Forecast.of(answered.answers[0]).fate(held[0])
            lay = f"{seats.west} held {spread(held[0])} and {seats.east} {spread(held[1])}. {fate}"
            afterword = Section("actual", "How the line would have fared", (lay,))
            practice = worked.practice._replace(caveat=_NOT_THE_DEAL)
            worked = replace(worked, afterword=(afterword,), practice=practice)
        seat = SEAT_NAMES[declarer.seat]
        worked = replace(
            worked,
            name=f"{worked.name}, with {seat} as declarer",
            suit=SYMBOLS[suit],
            facts=(f"{seat} is declarer, {declarer.reason}.",),
        )
        exercises.append(Exercise(worked, f"Board {board.label}, {SUIT_NAMES[suit]}"))
    return exercises
