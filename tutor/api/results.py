"""`tutor.solve` and the results it hands out."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Literal

from sympy import Expr, Rational

from tactics.cards import Holding, letter
from tactics.cards import letters as spell
from tutor.api.report import Report, report, settings
from tutor.checking.formula import formula
from tutor.coach import planned_words
from tutor.explain import Answer, Reason, Scored, scored_reason, scored_rivals
from tutor.model.errors import InputError
from tutor.model.frozen import FrozenMap
from tutor.model.graph import line_graph
from tutor.model.line import Needs
from tutor.model.question import Conditions, GoalKind
from tutor.own_line import Grade, read_own_lines
from tutor.reading.questions import read_question
from tutor.reading.values import read_time_limit

if TYPE_CHECKING:
    import networkx as nx


@dataclass(frozen=True, kw_only=True)
class LineGrade:
    """A player's own line: how it was read, and what it achieves for the goal.

    `value` counts on the plays `filled_in`. The words could also mean the `other_readings`.
    """

    read_as: str
    value: Rational
    filled_in: tuple[str, ...] = ()
    other_readings: tuple["LineGrade", ...] = ()


@dataclass(frozen=True, kw_only=True)
class LineReason:
    """Why a line is right, in one sentence. `kind` names the idea."""

    kind: str
    text: str


@dataclass(frozen=True, kw_only=True)
class RivalLine:
    """A tempting line, as far as it parts from the best, and the most that it then achieves."""

    summary: str
    value: Rational


@dataclass(frozen=True, kw_only=True)
class MixedLine:
    """A line for matchpoints or IMPs, and the share of the time that it is played."""

    weight: Rational
    summary: str
    names: tuple[str, ...]
    distribution: Mapping[int, Rational] = field(hash=False)
    entries_needed: tuple[int, int]
    line: "nx.MultiDiGraph[str] | None" = field(repr=False, compare=False)


@dataclass(frozen=True, kw_only=True)
class PracticalLine:
    """A line that gives up little against best defence, and does clearly better against people."""

    summary: str
    value: Rational
    against_beginners: Rational


@dataclass(frozen=True, kw_only=True)
class PlannedCard:
    """The card that keeps to a best line from the start, and its value if no honour is believed."""

    card: str
    summary: str
    value: Rational


@dataclass(frozen=True, kw_only=True)
class GoalResult:
    """The line found for one goal. It is the best only if `proven`.

    For matchpoints and IMPs, `value` is the net score against the best reply and `mix` has the
    lines. If there are several, `line` is None, and the other fields are for the mix as a whole.
    """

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
    entries_needed: tuple[int, int]  # North's, South's
    your_line: LineGrade | None  # the last of `your_lines`
    your_lines: tuple[LineGrade, ...] = ()
    mix: tuple[MixedLine, ...]
    line: "nx.MultiDiGraph[str] | None" = field(repr=False, compare=False)
    reason: LineReason | None = None  # None if there was no choice to make
    rivals: tuple[RivalLine, ...] = ()  # the most tempting first
    better: "GoalResult | None" = None  # a line of any cards, if the tactics fall short of it
    practical: PracticalLine | None = None
    fewest_entries: tuple[int, int] | None = None  # the fewest found to keep `value`
    planned: PlannedCard | None = None  # if it is not the first card of `line`
    assumes: tuple[str, ...] = ()  # what is believed of the defenders' cards
    _asked: tuple[Holding, Conditions] | None = field(default=None, repr=False, compare=False)

    @cached_property
    def formula(self) -> Expr | None:
        """The line's value in the symbols `Vw` and `Ve`: West's and East's vacant places.

        It is None for matchpoints and IMPs.
        """
        return self._asked and formula(self.line, *self._asked, self.tricks)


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

    @property
    def matchpoints(self) -> GoalResult:
        """The result for `goal="matchpoints"`."""
        return self._find("matchpoints", None)

    @property
    def imps(self) -> GoalResult:
        """The result for `goal="imps"`."""
        return self._find("imps", None)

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
    defence: Literal["best", "honest", "beginner"] = "best",
    played: str | None = None,
    distrust: bool = False,
    ruffs: tuple[int, int] | None = None,
    lose: int | None = None,
    danger: str | None = None,
    west_points: tuple[int, int] | None = None,
    east_points: tuple[int, int] | None = None,
    contract: str | None = None,
    vulnerable: bool = False,
    needs: int | None = None,
    line: str | Sequence[str] | None = None,
    time_limit: float | None = None,
) -> Solution:
    """Find, prove and explain the best play of one suit.

    The arguments are those of `suit-tutor solve`. Bad ones raise `InputError`.
    """
    fields = dict(locals())
    question = read_question(fields)
    answered = report(question, settings(read_time_limit(time_limit)), lines=read_own_lines(fields))
    results = [
        _at_the_table(
            _result(answer, answered.graded(answer), not answered.scored), answered, answer
        )
        for answer in answered.answers
    ]
    return Solution(
        north=spell(question.holding.north),
        south=spell(question.holding.south),
        goals=(_scored(answered.scored, results[0]),) if answered.scored else tuple(results),
    )


def _result(answer: Answer, graded: Sequence[Grade] = (), alone: bool = True) -> GoalResult:
    """A line is not `alone` at matchpoints or IMPs, where the average is not its goal."""
    proof = answer.proof
    yours = tuple(map(_line_grade, graded))
    return GoalResult(
        goal="tricks" if proof.target else "average",
        tricks=proof.target,
        value=exact(proof.value),
        exhaustive=None if proof.exhaustive is None else exact(proof.exhaustive),
        upper_bound=exact(proof.bound),
        proven=proof.proven,
        summary=answer.summary,
        names=answer.names,
        distribution=_chances(answer.distribution),
        against_best=exact(answer.against_best),
        entries_needed=(*answer.needs,),
        your_line=yours[-1] if yours else None,
        your_lines=yours,
        mix=(),
        line=_graph(answer),
        reason=line_reason(answer.reason),
        rivals=tuple(rival_line(each.summary, each.value) for each in answer.rivals),
        better=_result(answer.better) if answer.better else None,
        practical=_practical(answer) if alone else None,
        fewest_entries=(*answer.fewest_entries,) if alone else None,
        _asked=(answer.solver.holding, answer.solver.conditions),
    )


def _line_grade(graded: Grade) -> LineGrade:
    others = (LineGrade(read_as=words, value=exact(value)) for words, value in graded.others)
    return LineGrade(
        read_as=graded.read_as,
        value=exact(graded.value),
        filled_in=graded.filled_in,
        other_readings=tuple(others),
    )


def _at_the_table(result: GoalResult, answered: Report, answer: Answer) -> GoalResult:
    result = replace(result, summary=answered.summary(answer), assumes=(*answered.assumes,))
    if not (plan := answered.planned(answer)):
        return result
    words = planned_words(plan, answer.teacher.vocabulary)
    card = PlannedCard(card=letter(plan.card), summary=words, value=exact(plan.value))
    return replace(result, planned=card)


def _scored(scored: Scored, most_played: GoalResult) -> GoalResult:
    mix = tuple(
        MixedLine(
            weight=exact(each.weight),
            summary=each.summary,
            names=each.answer.names,
            distribution=_chances(each.answer.distribution),
            entries_needed=(*each.answer.needs,),
            line=_graph(each.answer),
        )
        for each in scored.mix
    )
    better, needs = scored.better, Needs.most(each.answer.needs for each in scored.mix)
    return replace(
        most_played,
        goal=scored.kind,
        value=exact(scored.value),
        exhaustive=None if scored.exhaustive is None else exact(scored.exhaustive),
        upper_bound=Rational(0),
        proven=scored.outcome.proven,
        summary=scored.summary,
        names=mix[0].names if len(mix) == 1 else (),
        distribution=_chances(scored.distribution),
        against_best=exact(scored.against_best),
        entries_needed=(*needs,),
        fewest_entries=(*needs,),
        reason=line_reason(scored_reason(scored)),
        rivals=tuple(rival_line(*each) for each in scored_rivals(scored)),
        mix=mix,
        line=mix[0].line if len(mix) == 1 else None,
        better=_scored(better, _result(better.mix[0].answer, alone=False)) if better else None,
        _asked=None,
    )


def _practical(answer: Answer) -> PracticalLine | None:
    if answer.practical is None:
        return None
    found, words = answer.practical
    return PracticalLine(
        summary=words.summary,
        value=exact(found.value),
        against_beginners=exact(found.against_beginners),
    )


def line_reason(reason: Reason | None) -> LineReason | None:
    return LineReason(kind=reason.kind, text=reason.text) if reason else None


def rival_line(summary: str, value: Fraction) -> RivalLine:
    return RivalLine(summary=summary, value=exact(value))


def _graph(answer: Answer) -> "nx.MultiDiGraph[str] | None":
    line, runs = answer.proof.line, answer.solver.layouts.runs
    return line_graph(line, runs) if line.first_round and not answer.is_hopeless else None


def _chances(distribution: Mapping[int, Fraction]) -> Mapping[int, Rational]:
    return FrozenMap({tricks: exact(chance) for tricks, chance in distribution.items()})


def exact(value: Fraction) -> Rational:
    return Rational(value.numerator, value.denominator)
