"""`tutor.combine` and the result it hands out."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from sympy import Rational

from tutor.api.joint_report import joint_rivals
from tutor.api.report import settings
from tutor.api.results import LineReason, RivalLine, exact, line_reason, rival_line
from tutor.explain import JointAnswer
from tutor.reading.combinations import ONE_SUIT_ONLY, read_combination
from tutor.reading.values import read_time_limit

# As on the command line, "H:K" or a list of such; or by suit, {"H": "K"} and {"S": (5, 6)}.
BySuit = str | Sequence[str] | Mapping[str, object] | None


@dataclass(frozen=True, kw_only=True)
class CombineResult:
    """The line found for several suits. It is the best only if `proven`.

    `summary` may leave out a rare case, and makes `value_as_told`.
    """

    suits: tuple[str, ...]  # as read, such as "S:AKQ2/543"
    tricks: int
    value: Rational
    upper_bound: Rational
    proven: bool
    value_as_told: Rational
    summary: str
    names: tuple[str, ...]
    reason: LineReason | None
    rivals: tuple[RivalLine, ...]
    assumes: tuple[str, ...]


def combine(
    *suits: str,
    tricks: int,
    lose: int | None = None,
    entries: tuple[int | None, int | None] | None = None,
    lead: str | None = None,
    vacant: tuple[int, int] | None = None,
    attack: str | Sequence[str] | None = None,
    no_exit: bool = False,
    danger: str | None = None,
    distrust: bool = False,
    letters: str | None = None,
    west: BySuit = None,
    east: BySuit = None,
    west_length: BySuit = None,
    east_length: BySuit = None,
    west_points: BySuit = None,
    east_points: BySuit = None,
    ruffs: BySuit = None,
    played: BySuit = None,
    time_limit: float | None = None,
    **one_suit_only: object,
) -> CombineResult:
    """Find and explain the best play of one to four suits, each such as "S:AKQ2/543".

    The arguments are those of `suit-tutor combine`. Bad ones raise `InputError`.
    """
    fields = dict(locals()) | one_suit_only
    if unknown := [name for name in one_suit_only if name not in ONE_SUIT_ONLY]:
        raise TypeError(f"combine() got an unexpected keyword argument {unknown[0]!r}")
    question = read_combination(fields)
    answer = JointAnswer(question, settings(read_time_limit(time_limit)))
    return CombineResult(
        suits=tuple(map(str, question.suits)),
        tricks=question.tricks,
        value=exact(answer.value),
        upper_bound=exact(answer.upper_bound),
        proven=answer.proven,
        value_as_told=exact(answer.value_as_told),
        summary=answer.summary,
        names=answer.names,
        reason=line_reason(answer.reason),
        rivals=tuple(rival_line(*each) for each in joint_rivals(answer)),
        assumes=(*answer.assumes,),
    )
