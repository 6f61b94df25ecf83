"""A fresh answer held against the stored one and against print."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction

from tutor.library.problem import Place, Printed, Problem, Takes
from tutor.library.solving import Finding
from tutor.model.figures import decimal, percent
from tutor.model.messages import quoted
from tutor.model.prose import listed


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
    PASSED = "passed"

    @property
    def fails(self) -> bool:
        return self.rank < Status.ERRATUM.rank

    @property
    def rank(self) -> int:
        return list(Status).index(self)


Remark = tuple[Status, str]


@dataclass(frozen=True)
class Verdict:
    """An unreadable problem may have no finding."""

    id: str
    place: Place | None
    status: Status
    reason: str = ""
    finding: Finding | None = None


def judge(finding: Finding) -> Verdict:
    remarks = list(_of_the_tutor(finding))
    if finding.is_sound:
        remarks += _of_the_stored(finding)
        remarks += (remark_on(finding, printed) for printed in finding.problem.printed)
    status = min((status for status, _ in remarks), key=lambda s: s.rank, default=Status.PASSED)
    told = (text for each, text in remarks if text and each.fails == status.fails)
    problem = finding.problem
    return Verdict(problem.id, problem.place, status, "; ".join(told), finding)


def shown(problem: Problem, value: Fraction | Takes | None) -> str:
    """`1/2 (50.00%)`: exact, since two values may round alike."""
    if value is None:
        return "nothing"
    if not isinstance(value, Fraction):
        return "[" + ", ".join(f"{tricks}: {chance}" for tricks, chance in value) + "]"
    if value.denominator == 1:
        return str(value)
    return f"{value} ({rounded(problem, value)})"


def rounded(problem: Problem, value: Fraction, places: int = 2) -> str:
    return percent(value, places) if problem.value_key == "chance" else decimal(value, places)


def as_printed(problem: Problem, printed: Printed) -> str:
    return printed.figure + "%" * (problem.value_key == "chance")


def _of_the_tutor(finding: Finding) -> Iterator[Remark]:
    problem = finding.problem
    today = shown(problem, finding.today.value)
    stored = (
        "" if problem.stored.value is None else f"stored {shown(problem, problem.stored.value)}, "
    )
    both = f"{stored}today {today}"
    if finding.faults:
        yield Status.REGRESSION, f"{both}: {'; '.join(finding.faults)}"
    elif finding.optimum is not None:
        optimum = shown(problem, finding.optimum)
        gain = "a reply that gains " * (problem.value_key == "takes")
        yield Status.FALLS_SHORT, f"{both}: the exhaustive search finds {gain}{optimum}"
    elif not finding.proven:
        yield Status.UNPROVEN, f"{both}: time ran out before the proof; raise --time-limit"


def _of_the_stored(finding: Finding) -> Iterator[Remark]:
    problem, today = finding.problem, finding.today
    stored = problem.stored
    both = f"stored {shown(problem, stored.value)}, today {shown(problem, today.value)}"
    if stored.value is None:
        yield Status.UNREADABLE, f"no {problem.value_key} is stored; add it, or run with --update"
    elif stored.value != today.value:
        if not isinstance(stored.value, Fraction) or not isinstance(today.value, Fraction):
            yield Status.REGRESSION, f"{both}: the best line takes other tricks than the stored"
        elif today.value > stored.value:
            yield Status.BETTER, f"{both}: the tutor proves more than is stored"
        else:
            yield Status.REGRESSION, f"{both}: the exhaustive search allows no more"
    elif stored.first is not None and today.first is not None and stored.first != today.first:
        both = f"stored first plays {_plays(stored.first)}, today {_plays(today.first)}"
        if lost := tuple(
            play for play in stored.first if play not in today.first + finding.also_best
        ):
            yield Status.REGRESSION, f"{both}: the best plays do not include {_plays(lost)}"
        elif not set(today.first) <= set(stored.first):
            yield Status.MORE_PLAYS, f"{both}: more first plays are best than are stored"
    for printed, value in zip(problem.printed, finding.line_values, strict=False):
        if printed.line_value not in (None, value):
            both = f"stored {shown(problem, printed.line_value)}, today {shown(problem, value)}"
            yield Status.REGRESSION, f"{both}: that is for the line given by {printed.source}"
    for cause in finding.unread_lines:
        yield Status.UNREADABLE, cause


def _plays(plays: tuple[str, ...]) -> str:
    return listed([quoted(play) for play in plays]) or "none"


def remark_on(finding: Finding, printed: Printed) -> Remark:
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
        honest = shown(problem, finding.honest)
        return Status.ASSUMES_MISTAKE, f"{both}: against honest defenders it is {honest}"
    return Status.DIFFERS, f"{both}: correct the copy, or mark the figure as an erratum"
