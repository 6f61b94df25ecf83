"""`tutor.solve` and the results it hands out."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from types import MappingProxyType
from typing import TYPE_CHECKING

from sympy import Rational

from tactics.cards import letters as spell
from tutor.errors import InputError
from tutor.explain.answer import Answer
from tutor.explain.grading import Grade
from tutor.lines.graph import line_graph
from tutor.question import Defence, GoalKind
from tutor.reading.lines import read_own_line
from tutor.reading.questions import read_question
from tutor.reading.values import read_time_limit
from tutor.report import report

if TYPE_CHECKING:
    import networkx as nx


@dataclass(frozen=True, kw_only=True)
class LineGrade:
    """A player's own line: how it was read, and what it achieves for the goal."""

    read_as: str
    value: Rational


@dataclass(frozen=True, kw_only=True)
class GoalResult:
    """The line found for one goal. It is the best only if `proven`."""

    goal: GoalKind
    tricks: int | None
    value: Rational
    exhaustive: Rational | None
    upper_bound: Rational
    proven: bool
    summary: str
    names: tuple[str, ...]
    distribution: Mapping[int, Rational] = field(hash=False)
    against_best: Rational
    your_line: LineGrade | None
    line: "nx.MultiDiGraph[str] | None" = field(repr=False, compare=False)


@dataclass(frozen=True, kw_only=True)
class Solution:
    """The cards as read, and a result for each goal that was asked."""

    north: str
    south: str
    goals: tuple[GoalResult, ...]

    def for_tricks(self, tricks: int) -> GoalResult:
        """The result for at least so many tricks."""
        return self._find("tricks", tricks)

    @property
    def average(self) -> GoalResult:
        """The result for the most tricks on average."""
        return self._find("average", None)

    def _find(self, goal: GoalKind, tricks: int | None) -> GoalResult:
        for result in self.goals:
            if (result.goal, result.tricks) == (goal, tricks):
                return result
        wanted = f"tricks={tricks}" if goal == "tricks" else f"goal={goal!r}"
        raise InputError(f"that goal was not solved; ask for it with {wanted}")


def solve(
    north: str,
    south: str | None = None,
    *,
    tricks: int | None = None,
    goal: str | None = None,
    letters: str | None = None,
    vacant: tuple[int, int] | None = None,
    west: str | None = None,
    east: str | None = None,
    west_length: tuple[int, int] | None = None,
    east_length: tuple[int, int] | None = None,
    entries: tuple[int | None, int | None] | None = None,
    lead: str | None = None,
    defence: Defence = "best",
    line: str | None = None,
    time_limit: float | None = None,
) -> Solution:
    """Find, prove and explain the best play of one suit.

    The arguments are those of `suit-tutor solve`. Bad ones raise `InputError`.
    """
    fields = dict(locals())
    question = read_question(fields)
    answered = report(question, time_limit=read_time_limit(time_limit), line=read_own_line(fields))
    return Solution(
        north=spell(question.holding.north),
        south=spell(question.holding.south),
        goals=tuple(_result(answer, answered.grade(answer)) for answer in answered.answers),
    )


def _result(answer: Answer, graded: Grade | None) -> GoalResult:
    proof, line = answer.proof, answer.proof.planned.line
    runs = answer.teacher.analysis.layouts.runs
    return GoalResult(
        goal="tricks" if proof.target else "average",
        tricks=proof.target,
        value=_exact(proof.value),
        exhaustive=None if proof.exhaustive is None else _exact(proof.exhaustive),
        upper_bound=_exact(proof.bound),
        proven=proof.proven,
        summary=answer.summary,
        names=answer.names,
        distribution=MappingProxyType({k: _exact(p) for k, p in answer.distribution.items()}),
        against_best=_exact(answer.against_best),
        your_line=LineGrade(read_as=graded.read_as, value=_exact(graded.value)) if graded else None,
        line=line_graph(line, runs) if line and proof.value else None,
    )


def _exact(value: Fraction) -> Rational:
    return Rational(value.numerator, value.denominator)
