"""The report of a check, as one web page."""

from collections.abc import Iterator, Sequence
from datetime import date
from fractions import Fraction
from pathlib import Path
from typing import Final

from markupsafe import escape

from tactics.plays import Tactic
from tutor.library.checking import Run
from tutor.library.problem import CombinationProblem, HandProblem, Problem, SuitProblem
from tutor.library.solving import Finding
from tutor.library.verdicts import Status, as_printed, places_for, remark_on, rounded
from tutor.model.text.figures import percent
from tutor.model.text.prose import Table
from tutor.pages.hand_problems import hand_title
from tutor.pages.templates import render
from tutor.system.writing import Origin

_SLOWEST: Final = 10
_MEANINGS: Final = {
    Status.UNREADABLE: "The problem is not written as a library requires.",
    Status.REGRESSION: "Today's answer is below the stored one, or fails a cross-check.",
    Status.FALLS_SHORT: "The exhaustive search beats every line the tactics build.",
    Status.UNPROVEN: "Time ran out before the proof.",
    Status.BETTER: "Today's proven answer is above the stored one.",
    Status.DIFFERS: "A printed figure disagrees, and nothing explains it.",
    Status.ERRATUM: "A printed figure is marked as wrong, and is.",
    Status.ASSUMES_MISTAKE: "A printed figure holds only against honest defenders.",
    Status.MORE_PLAYS: "A first play that is not stored is also best.",
    Status.OUT_OF_DATE: "The reason or the trap is not as stored, or a plan makes more.",
    Status.PASSED: "Every comparison agrees.",
}


def report_origin(libraries: Sequence[str]) -> Origin:
    sign = "" if libraries else str(escape("From the tutor's own library, each solved afresh"))
    return Origin("check", tuple(libraries), sign=sign)


def check_report(run: Run, libraries: Sequence[str], filters: Sequence[str], day: date) -> str:
    """`filters` are the options that chose the problems, as they were typed."""
    figures = list(_figures(run.findings))
    page = render(
        "check.html.j2",
        run=run,
        libraries=[Path(each).resolve().name for each in libraries],
        filters=filters,
        day=f"{day.day} {day:%B %Y}",
        totals=_totals(run),
        sources=_sources(figures),
        disputed=_book_table([row for row in figures if row[-1] != Status.PASSED], 7),
        agreed=_book_table([row for row in figures if row[-1] == Status.PASSED], 5),
        tactics=_tactics(run.findings),
        slowest=_slowest(run.findings),
        seconds=sum(finding.seconds for finding in run.findings),
    )
    # A report gets passed on, and the folders of its author are nobody else's business.
    files = {verdict.place.file for verdict in run.verdicts if verdict.place}
    for file in sorted(files, key=lambda each: -len(str(each))):
        page = page.replace(escape(file), escape(file.name))
    return page


def _totals(run: Run) -> Table:
    rows = tuple((status.value, f"{n:,}", _MEANINGS[status]) for status, n in run.totals.items())
    failing = (row for row, status in enumerate(run.totals) if status.fails and run.totals[status])
    return Table(("Class", "Problems", "Meaning"), rows, frozenset({1}), frozenset(failing))


def _figures(findings: Sequence[Finding]) -> Iterator[tuple[str, ...]]:
    for finding in findings:
        problem, value = finding.problem, finding.today.value
        if not finding.is_sound or not isinstance(value, Fraction):
            continue
        for printed, its_line in zip(problem.printed, finding.line_values, strict=False):
            both = (value,) if its_line is None else (value, its_line)
            places = places_for(problem, *both, least=max(2, printed.places))
            yield (
                problem.id,
                printed.source,
                as_printed(problem, printed),
                rounded(problem, value, places),
                str(value),
                "" if its_line is None else rounded(problem, its_line, places),
                remark_on(finding, printed)[0].value,
            )


def _book_table(rows: Sequence[tuple[str, ...]], columns: int) -> Table:
    headings = ("Problem", "Source", "Printed", "Tutor", "Exactly", "Their line", "Class")
    cut = tuple(row[:columns] for row in rows)
    return Table(headings[:columns], cut, frozenset({2, 3, 4, 5}))


def _sources(figures: Sequence[tuple[str, ...]]) -> Table:
    books: dict[str, list[bool]] = {}
    for row in figures:
        books.setdefault(row[1].partition(", no. ")[0], []).append(row[-1] == Status.PASSED)
    rows = tuple(
        (book, f"{len(agree):,}", f"{sum(agree):,}")
        for book, agree in sorted(books.items(), key=lambda each: -len(each[1]))
    )
    return Table(("Source", "Figures", "Agree"), rows, frozenset({1, 2}))


def _tactics(findings: Sequence[Finding]) -> Table:
    lines = [finding for finding in findings if finding.tactics]
    rows = []
    for tactic in Tactic if lines else ():
        opens = sum(line.opens_with is tactic for line in lines)
        uses = sum(tactic in line.tactics for line in lines)
        rows.append(
            (tactic.value, f"{opens:,}", f"{uses:,}", percent(Fraction(uses, len(lines)), 0))
        )
    headings = ("Tactic", "Opens the line", "Used in the line", "Share of lines")
    return Table(headings, tuple(rows), frozenset({1, 2, 3}))


def _slowest(findings: Sequence[Finding]) -> Table:
    slowest = sorted(findings, key=lambda finding: -finding.seconds)[:_SLOWEST]
    rows = tuple((f.problem.id, _cards(f.problem), f"{f.seconds:.2f}") for f in slowest)
    return Table(("Problem", "Cards", "Seconds"), rows, frozenset({2}))


def _cards(problem: Problem) -> str:
    if isinstance(problem, CombinationProblem):
        return str(problem.question)
    if isinstance(problem, HandProblem):
        return hand_title(problem.question)
    joint = " opposite " if isinstance(problem, SuitProblem) else " against "
    cards = joint.join(list(problem.fields.values())[:2])
    return f"{cards}, after {played}" if (played := problem.fields.get("played")) else cards
