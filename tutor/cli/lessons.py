"""`suit-tutor lessons`: the course, one problem or a handout, as web pages."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import click

from tutor.cli import progress
from tutor.cli.batch import jobs_option, warn_of_what_is_ignored
from tutor.cli.question_options import hand_fields, hands_argument, question_options
from tutor.cli.terminal import warn
from tutor.model.errors import InputError
from tutor.model.text.messages import printable
from tutor.reading.captions import read_captions, read_suit
from tutor.reading.either import SUITS_FIELD, read_either
from tutor.reading.questions import HAND_FIELDS
from tutor.reading.table import open_table
from tutor.reading.values import read_one_of, read_time_limit
from tutor.system.writing import refuse_pages, write_pages

if TYPE_CHECKING:
    from tutor.pages.handouts import Handout


@click.command("lessons", epilog="Try: suit-tutor lessons AT32 954 --tricks 2")
@hands_argument
@click.option(
    "--file",
    metavar="FILE",
    help="Make a handout of a table (.xlsx, .ods, CSV), a library, or a PBN or LIN file.",
)
@click.option("--out", default="lessons", metavar="DIR", help="The folder. By default, lessons.")
@click.option("--title", metavar="TEXT", help="The heading of a problem page or a handout.")
@click.option("--only", metavar="questions|answers", help="Write a question sheet, or its key.")
@click.option("--suit", metavar="S|H|D|C", help="The suit that is shown. By default, spades.")
@question_options
@click.option("--attack", metavar="SUITS", help="With several suits: those the defenders lead.")
@click.option("--no-exit", is_flag=True, help="With several suits: he must lead one of them.")
@click.option("--no-plan", is_flag=True, help="With deals: set the suits of notrump boards too.")
@click.option("--full", is_flag=True, help="Give every branch, and the defenders' side.")
@click.option("--time-limit", metavar="SECONDS", help="Limit the search for each line or plan.")
@jobs_option
def command(
    hands: tuple[str, ...],
    file: str | None,
    out: str,
    title: str | None,
    only: str | None,
    full: bool,
    time_limit: str | None,
    jobs: int | None,
    **options: object,
) -> None:
    """Write lessons as web pages that open from disk.

    With no arguments it writes the whole course; with NORTH and SOUTH, or suits as for combine,
    a page for that problem; with --file, a handout. It replaces only its own page from the same
    source.
    """
    given = {name: value for name, value in options.items() if value not in (None, False)}
    if not out.strip():
        raise InputError("--out is empty; name a folder, or . for this one")
    if hands and file is not None:
        raise InputError("--file takes the place of north and south; give one or the other")
    if "no_plan" in given and not (file and _has_deals(file)):
        raise InputError("--no-plan is for a file of deals; leave it out, or give one with --file")
    if not hands and file is None:
        _refuse({**given, "title": title, "only": only, "time_limit": time_limit}, "the course")
        _write_course(Path(out), full, jobs)
        return
    seconds, suit = read_time_limit(time_limit), read_suit(given.get("suit"))
    if file is None:
        fields = {**given, **_cards(hands, given)}
        question = read_either(fields)
        from tutor.pages.handouts import problem_page  # after the reading, which may refuse

        handout = problem_page(question, read_captions(fields).suit, full, seconds)
    else:
        handout = _read_handout(file, given, suit, full, seconds)
    from tutor.pages.handouts import HALVES

    half = None if only is None else read_one_of("only", only, HALVES)
    _write_handout(Path(out), replace(handout, title=title or handout.title, only=half), jobs)


def _cards(hands: tuple[str, ...], given: Mapping[str, object]) -> Mapping[str, object]:
    """One suit has at most one stroke between its hands, and the defenders never lead it."""
    is_several = "".join(hands).count("/") > 1 or "attack" in given or "no_exit" in given
    return {SUITS_FIELD: hands} if is_several else hand_fields(hands)


def _has_deals(file: str) -> bool:
    from tutor.pages.handouts import has_deals

    return has_deals(file)


def _refuse(options: Mapping[str, object], whole: str) -> None:
    for name, value in options.items():
        if value is not None:
            flag = "--" + name.replace("_", "-")
            raise InputError(f"{flag} does not apply to {whole}; leave it out, or give a holding")


def _read_handout(
    file: str, given: Mapping[str, object], suit: str, full: bool, seconds: float | None
) -> "Handout":
    from tutor.pages.handouts import (
        COLUMNS,
        evening_handout,
        library_handout,
        table_handout,
    )

    if _has_deals(file):
        _refuse({**given, "goal": None, "no_plan": None}, "deals")
        plans = not given  # a goal is asked of single suits
        return evening_handout(file, given.get("goal"), full, seconds, plans)
    if file.lower().endswith(".toml") or (file and Path(file).is_dir()):
        _refuse({**given, "suit": None}, "a library")
        return library_handout(file, suit, full, seconds)
    with open_table(file, COLUMNS, HAND_FIELDS, SUITS_FIELD) as table:
        warn_of_what_is_ignored(table)
        return table_handout(file, table, given, full, seconds)


def _write_handout(folder: Path, handout: "Handout", jobs: int | None) -> None:
    from tutor.pages.handouts import PassedOver

    refuse_pages([handout.path(folder)], handout.origin)
    for note in handout.notes:
        warn(note)
    with progress.bar(len(handout.jobs), "problems") as bar:
        page, faults = handout.page(jobs, bar.advance)
    path = handout.path(folder)  # only now, since another run may have taken a name meanwhile
    write_pages({path: page}, handout.origin)
    print(printable(f"Wrote {path}"))
    for fault in faults:
        warn(f"left out {fault}")
    if not all(isinstance(each, PassedOver) for each in faults):
        raise click.exceptions.Exit(1)


def _write_course(folder: Path, full: bool, jobs: int | None) -> None:
    from tutor.library.stored.reader import shipped
    from tutor.pages.course.lessons import INDEX, ORIGIN, Course
    from tutor.pages.course.syllabus import syllabus

    course = Course(syllabus(), shipped(), full)
    refuse_pages([folder / name for name in course.names], ORIGIN)
    with progress.bar(len(course.tasks), "pieces") as bar:
        pages = course.pages(jobs, bar.advance)
    write_pages({folder / name: page for name, page in pages.items()}, ORIGIN)
    print(printable(f"Wrote {len(course.lessons)} lessons. Open {folder / INDEX}"))
