"""`suit-tutor find`."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from pathlib import Path
from typing import Any, Final

import click

from tutor.cli import progress
from tutor.cli.batch import jobs_option, json_option
from tutor.cli.check import problem_count
from tutor.cli.question_options import hand_fields
from tutor.cli.terminal import json_line, render, warn
from tutor.library.problem import (
    HANDS_KEY,
    CombinationProblem,
    EndgameProblem,
    HandProblem,
    Problem,
    SuitProblem,
)
from tutor.library.selection import Selection, is_among, reasons_of, refuse_strangers, themes_of
from tutor.library.stored.migration import idea_named
from tutor.library.stored.reader import read_libraries, shipped
from tutor.library.stored.writer import library_text, result_keys
from tutor.library.worth import dealt, worth
from tutor.model.errors import InputError
from tutor.model.text.figures import decimal, percent
from tutor.model.text.messages import printable
from tutor.model.text.prose import Explanation, Section, Table, counted
from tutor.reading.holdings import read_typed_hands
from tutor.system.files import file_name
from tutor.system.writing import refuse_existing, write_new

_USUAL_COUNT: Final = 20
_COMMENT: Final = (
    "Chosen by suit-tutor find. Make a handout of them with suit-tutor lessons --file."
)


@click.command("find", epilog='Try: suit-tutor find --theme "safety play" --out week4.toml')
@click.argument("hands", nargs=-1, metavar="[HOLDING]")
@click.option("--theme", "themes", multiple=True, metavar="THEME", help="Only this theme or game.")
@click.option(
    "--reason", "reasons", multiple=True, metavar="KIND", help="Only this kind of reason."
)
@click.option(
    "--level", "levels", multiple=True, type=click.IntRange(1, 5), help="Only this level."
)
@click.option(
    "--count",
    type=click.IntRange(1),
    default=_USUAL_COUNT,
    metavar="N",
    help=f"The most problems to give. By default, {_USUAL_COUNT}.",
)
@click.option("--library", metavar="PATH", help="Search this library, and not the tutor's own.")
@click.option("--out", metavar="FILE", help="Write the problems as a library, for lessons --file.")
@json_option
@jobs_option
def command(
    hands: tuple[str, ...],
    themes: tuple[str, ...],
    reasons: tuple[str, ...],
    levels: tuple[int, ...],
    count: int,
    library: str | None,
    out: str | None,
    as_json: bool,
    jobs: int | None,
) -> None:
    """Pick problems from a library, the most worth learning first.

    HOLDING is one hand or both, with x for any card below the ten: AQx/xxx, or AJ9. Each filter may
    be given more than once, and any of its values will then do.
    """
    file = None if out is None else _new_library(out)
    typed = read_typed_hands(**hand_fields(hands)) if hands else ()
    wanted = Selection(themes, [*map(idea_named, reasons)], levels, typed)
    read = shipped() if library is None else read_libraries([library])
    for entry in read.unreadable:
        warn(f"left out {entry}")
    problems = _completed(read.problems, wanted, jobs)
    found = _checked(wanted, problems).of(problems)
    chosen = found[:count]
    if not found:
        warn("no problem fits; leave out a filter, or write more of the cards as x")
    elif as_json:
        print("\n".join(json_line(_record(problem)) for problem in chosen))
    else:
        print(render(_listing(chosen, len(found))))
    if file and chosen:
        kept = chosen if library else map(_without_hints, chosen)
        write_new(file, library_text(kept, _COMMENT).encode())
        wrote = f"Wrote {problem_count(len(chosen))} to {printable(str(file))}"
        click.echo(wrote if as_json else f"\n{wrote}", err=as_json)
    if read.unreadable or (file and not chosen):
        raise click.exceptions.Exit(1)


def _new_library(out: str) -> Path:
    file = Path(out)
    if file.suffix.lower() != ".toml":
        raise InputError(f"--out {file_name(out)}: a library's name ends in .toml; add that")
    refuse_existing(file, "remove it")
    return file


def _completed(problems: Sequence[Problem], wanted: Selection, jobs: int | None) -> list[Problem]:
    """A library that was typed in, or written by an older tutor, does not store all that is asked.

    Those of its problems that might be chosen are solved.
    """
    known = themes_of(problems)
    is_by_theme = all(is_among(theme, known) for theme in wanted.themes)
    likely = replace(wanted, themes=wanted.themes if is_by_theme else (), reasons=())

    def is_due(problem: Problem) -> bool:
        if problem.level is None:
            return not wanted.hands or wanted.holds(problem)
        is_bridge = not isinstance(problem, EndgameProblem)
        return is_bridge and problem.stored.reason is None and likely.fits(problem)

    if not (due := [*filter(is_due, problems)]):
        return [*problems]
    from tutor.library.solving import solve_all
    from tutor.library.stored.updating import refreshed

    warn(f"solving {problem_count(len(due))} first; check LIBRARY --update stores what is lacking")
    with progress.bar(len(due), "problems") as bar:
        findings = solve_all(due, jobs, advance=bar.advance)
    fresh = {finding.problem.id: refreshed(finding) for finding in findings}
    return [fresh.get(problem.id, problem) for problem in problems]


def _checked(wanted: Selection, problems: Sequence[Problem]) -> Selection:
    """Themes that are all kinds of reason, and no problem's theme, are taken as such."""
    themes, reasons = themes_of(problems), reasons_of(problems)
    if not wanted.reasons and all(
        is_among(idea_named(each), reasons) and not is_among(each, themes) for each in wanted.themes
    ):
        return replace(wanted, themes=(), reasons=[*map(idea_named, wanted.themes)])
    refuse_strangers("theme", wanted.themes, themes)
    refuse_strangers("reason", wanted.reasons, reasons)
    return wanted


def _without_hints(problem: Problem) -> Problem:
    """The tutor's own titles and notes tell the answer, so they go with it."""
    told = ". ".join(filter(None, (problem.title, problem.note, problem.answer_note)))
    return replace(problem, title="", note="", answer_note=told)


def _record(problem: Problem) -> dict[str, Any]:
    record = {"id": problem.id, "game": problem.game, **problem.fields, "level": problem.level}
    record |= result_keys(problem.value_key, problem.stored)
    if isinstance(problem, SuitProblem):
        record["dealt"] = str(dealt(problem.question.holding))
    value = worth(problem)
    return record | {"worth": None if value is None else str(value)}


def _listing(chosen: Sequence[Problem], found: int) -> Explanation:
    headline = problem_count(found)
    if len(chosen) < found:
        headline = f"The first {len(chosen):,} of {headline} (--count gives more)"
    headings = ("Cards", "Goal", "Level", "Dealt 1 in", "Gives away", "Turns on")
    table = Table(headings, tuple(map(_row, chosen)), frozenset({2, 3, 4}))
    return Explanation(headline=headline, summary="", sections=(Section("found", "", (table,)),))


def _row(problem: Problem) -> tuple[str, ...]:
    fields, stored = dict(problem.fields), problem.stored
    if isinstance(problem, HandProblem):
        return _hand_row(problem)
    hands = [*fields][: 1 if isinstance(problem, CombinationProblem) else 2]
    cards = " / ".join(map(fields.pop, hands))
    level = str(problem.level or "")
    if isinstance(problem, EndgameProblem):
        return cards, problem.game, level, "", "", ", ".join(problem.themes)
    tricks = fields.pop("tricks", None)
    goal = counted(tricks, "trick") if tricks else fields.pop("goal")
    holding = problem.question.holding if isinstance(problem, SuitProblem) else None
    once_in = f"{round(1 / dealt(holding)):,}" if holding else ""
    price = _price(stored.gives_away, tricks) if stored.gives_away else ""
    return cards, ", ".join([goal, *_known(fields)]), level, once_in, price, stored.reason or ""


def _hand_row(problem: HandProblem) -> tuple[str, ...]:
    fields, stored = dict(problem.fields), problem.stored
    cards, contract = fields.pop(HANDS_KEY).replace(" ", " / "), fields.pop("contract")
    goal = ", ".join([contract, *_known(fields)])
    price = percent(stored.gives_away) if stored.gives_away else ""
    return cards, goal, str(problem.level or ""), "", price, stored.reason or ""


def _known(fields: Mapping[str, Any]) -> list[str]:
    return [name if value is True else f"{name} {value}" for name, value in fields.items()]


def _price(value: Fraction, tricks: int | None) -> str:
    return percent(value) if tricks else f"{decimal(value, 3)} tricks"
