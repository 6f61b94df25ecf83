"""A fresh answer held against the stored one and against print."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from itertools import zip_longest
from typing import NamedTuple

from tutor.library.problem import (
    CombinationProblem,
    HandProblem,
    Printed,
    Problem,
    Takes,
    Whereabouts,
)
from tutor.library.solving import Finding
from tutor.library.stored.entries import FIGURES
from tutor.model.text.figures import decimal, percent, places_apart
from tutor.model.text.mentions import Mention, Mentioning, joined
from tutor.model.text.messages import quoted
from tutor.model.text.prose import listed


class Status(StrEnum):
    """The gravest first. A problem gets the gravest that applies."""

    UNREADABLE = "unreadable"
    REGRESSION = "regression"
    FALLS_SHORT = "tactics fall short"
    UNPROVEN = "unproven"
    BETTER = "better than stored"
    DIFFERS = "differs from print"
    ERRATUM = "known erratum"
    ASSUMES_MISTAKE = "assumes a mistake"
    MORE_PLAYS = "more first plays"
    OUT_OF_DATE = "out of date"
    PASSED = "passed"

    @property
    def fails(self) -> bool:
        return self.rank < Status.ERRATUM.rank

    @property
    def rank(self) -> int:
        return list(Status).index(self)


class CheckRemark(NamedTuple):
    """`key` is the one that it is about, of the problem or of its `printed`-th figure."""

    status: Status
    text: str
    key: str = ""
    printed: int | None = None


@dataclass(frozen=True)
class CheckResult:
    """An unreadable problem may have no finding."""

    id: str
    place: Whereabouts | None
    status: Status
    reason: str = ""
    finding: Finding | None = None


def judge(finding: Finding) -> CheckResult:
    problem, remarks = finding.problem, list(_of_the_tutor(finding))
    if finding.is_sound:
        remarks += _of_the_stored(finding)
        remarks += _of_the_printed(finding)
    passed = CheckRemark(Status.PASSED, "")
    status, _, key, printed = min([passed, *remarks], key=lambda each: each.status.rank)
    told = (each.text for each in remarks if each.text and each.status.fails == status.fails)
    return CheckResult(
        problem.id, problem.place_of(key, printed), status, joined("; ", told), finding
    )


def _compared(problem: Problem, *values: Fraction | Takes | None, spelling: str = "") -> list[str]:
    """Each as `1/2 (50.00%)`, rounded so that they still differ. `spelling` is the first's."""
    places = places_for(problem, *(each for each in values if isinstance(each, Fraction)))

    def shown(value: Fraction | Takes | None, spelt: str) -> str:
        if value is None:
            return "nothing"
        if not isinstance(value, Fraction):
            return "[" + ", ".join(f"{tricks}: {chance}" for tricks, chance in value) + "]"
        exact = spelt or str(value)
        return exact if value.denominator == 1 else f"{exact} ({rounded(problem, value, places)})"

    return [shown(value, spelling * (not place)) for place, value in enumerate(values)]


def places_for(problem: Problem, *values: Fraction, least: int = 2) -> int:
    return places_apart(values, least, 100 if problem.value_key == "chance" else 1)


def rounded(problem: Problem, value: Fraction, places: int = 2) -> str:
    return percent(value, places) if problem.value_key == "chance" else decimal(value, places)


def as_printed(problem: Problem, printed: Printed) -> str:
    return printed.figure + "%" * (problem.value_key == "chance")


def _of_the_tutor(finding: Finding) -> Iterator[CheckRemark]:
    problem, key = finding.problem, finding.problem.value_key
    values = problem.stored.value, finding.today.value, finding.optimum
    stored, today, optimum = _compared(problem, *values, spelling=problem.spelling)
    both = f"stored {stored}, " * (problem.stored.value is not None) + f"today {today}"
    if finding.faults:
        yield CheckRemark(Status.REGRESSION, f"{both}: {'; '.join(finding.faults)}", key)
    elif finding.optimum is not None:
        gain = "a reply that gains " * (key == "takes")
        cause = f"the exhaustive search finds {gain}{optimum}"
        yield CheckRemark(Status.FALLS_SHORT, f"{both}: {cause}", key)
    elif not finding.proven:
        cause, fix = "time ran out before the proof", Mention("time_limit", aside="; raise {}")
        if isinstance(problem, CombinationProblem):  # with no limit, its search counts steps
            cause = "the search ended before the proof"
            fix = Mention("time_limit", aside="; give it longer with {}, or set fewer cards")
        yield CheckRemark(Status.UNPROVEN, Mentioning(f"{both}: {cause}", fix))


def _of_the_stored(finding: Finding) -> Iterator[CheckRemark]:
    problem, today = finding.problem, finding.today
    stored, key = problem.stored, problem.value_key
    if stored.value is None:
        update = Mention("update", aside=", or run with {}")
        yield CheckRemark(Status.UNREADABLE, Mentioning(f"no {key} is stored; add it", update))
    elif stored.value != today.value:
        if not isinstance(stored.value, Fraction) or not isinstance(today.value, Fraction):
            status, cause = Status.REGRESSION, "the best line takes other tricks than the stored"
        elif isinstance(problem, HandProblem):
            status, cause = Status.OUT_OF_DATE, "today's plan makes more than is stored"
            if today.value < stored.value:
                status, cause = Status.REGRESSION, "today's plan falls below the stored chance"
        elif today.value > stored.value:
            status, cause = Status.BETTER, "the tutor proves more than is stored"
        else:
            status, cause = Status.REGRESSION, "the exhaustive search allows no more"
        was, now = _compared(problem, stored.value, today.value, spelling=problem.spelling)
        yield CheckRemark(status, f"stored {was}, today {now}: {cause}", key)
    else:
        yield from _of_the_first_plays(finding)
        yield from _of_the_argument(finding)


def _of_the_first_plays(finding: Finding) -> Iterator[CheckRemark]:
    stored, today = finding.problem.stored.first, finding.today.first
    if stored is None or today is None:
        return
    both = f"stored first plays {_plays(stored)}, today {_plays(today)}"
    if lost := tuple(play for play in stored if play not in today + finding.also_best):
        cause = f"the best plays do not include {_plays(lost)}"
        yield CheckRemark(Status.REGRESSION, f"{both}: {cause}", "first")
    elif not set(today) <= set(stored):
        cause = "more first plays are best than are stored"
        yield CheckRemark(Status.MORE_PLAYS, f"{both}: {cause}", "first")


def _of_the_argument(finding: Finding) -> Iterator[CheckRemark]:
    """Which line tempts, and why it is wrong, are judgments that a later tutor may make better."""
    problem, today = finding.problem, finding.today
    stored = problem.stored
    if stored.reason and today.reason and stored.reason != today.reason:
        text = f"stored reason {quoted(stored.reason)}, today {quoted(today.reason)}"
        yield CheckRemark(Status.OUT_OF_DATE, text, "reason")
    if stored.gives_away is not None and stored.gives_away != today.gives_away:
        was, now = _compared(problem, stored.gives_away, today.gives_away)
        text = f"stored {was}, today {now}: that is what the tempting line gives away"
        yield CheckRemark(Status.OUT_OF_DATE, text, "gives_away")


def _of_the_printed(finding: Finding) -> Iterator[CheckRemark]:
    problem, key = finding.problem, finding.problem.value_key
    unread = iter(finding.unread_lines)
    for place, (printed, value) in enumerate(zip_longest(problem.printed, finding.line_values)):
        if printed.line_value not in (None, value):
            was, now = _compared(problem, printed.line_value, value)
            text = f"stored {was}, today {now}: that is for the line given by {printed.source}"
            yield CheckRemark(Status.REGRESSION, text, f"line_{key}", place)
        if printed.line and value is None and (cause := next(unread, "")):
            yield CheckRemark(Status.UNREADABLE, cause, "line", place)
        yield CheckRemark(*remark_on(finding, printed), FIGURES[key][0], place)


def _plays(plays: tuple[str, ...]) -> str:
    return listed([quoted(play) for play in plays]) or "none"


def remark_on(finding: Finding, printed: Printed) -> tuple[Status, str]:
    """How one printed figure stands against a sound finding."""
    problem, value = finding.problem, finding.today.value
    assert isinstance(value, Fraction)
    units = 100 if problem.value_key == "chance" else 1
    ours = rounded(problem, value, max(2, printed.places))
    both = f"{printed.source} prints {as_printed(problem, printed)}, the tutor proves {ours}"
    if printed.agrees(value * units):
        if printed.erratum:
            return Status.DIFFERS, f"{both}: they agree, so remove the erratum"
        return Status.PASSED, ""
    if printed.erratum:
        return Status.ERRATUM, f"{both} ({printed.erratum.removesuffix('.')})"
    if finding.honest is not None and printed.agrees(finding.honest * units):
        honest, _ = _compared(problem, finding.honest, value)
        return Status.ASSUMES_MISTAKE, f"{both}: against honest defenders it is {honest}"
    return Status.DIFFERS, f"{both}: correct the copy, or mark the figure as an erratum"
