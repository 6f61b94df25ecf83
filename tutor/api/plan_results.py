"""`tutor.plan` and the result it hands out."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from sympy import Rational

from tutor.api.joint_results import BySuit
from tutor.api.plan_report import plan_reason, plan_rivals
from tutor.api.report import settings
from tutor.api.results import LineReason, RivalLine, exact, line_reason, rival_line
from tutor.explain import PlanAnswer
from tutor.model.errors import TutorError
from tutor.model.hand.question import WholeHand
from tutor.reading.hand.question import read_further_play, read_whole_hand, whole_hand_fields
from tutor.reading.values import read_time_limit
from tutor.system.collector import collecting_less

PackCards = str | Sequence[str] | None  # "DK D2", or ["DK", "D2"]
PointRange = str | int | tuple[int | None, int | None] | None


@dataclass(frozen=True, kw_only=True)
class PlanResult:
    """The plan found for a whole hand. It is the best only if `proven`.

    If it is declined, `value` is None and `reason` says why.
    """

    north: str  # as read, such as "A76.QJ94.62.Q753"
    south: str
    contract: str
    lead: str
    count: str
    value: Rational | None
    estimated: bool
    upper_bound: Rational | None
    proven: bool
    summary: str
    names: tuple[str, ...]
    reason: LineReason | None
    rivals: tuple[RivalLine, ...]
    assumes: tuple[str, ...]
    _hand: WholeHand = field(repr=False)

    def card(self, played: str | Sequence[str]) -> str:
        """Declarer's or dummy's next card, after this play from the opening lead on."""
        if self.value is None:
            raise TutorError("the plan was declined, so it has no card; its reason says why")
        return str(self._answer.card(read_further_play(self._hand, played).played))

    def __getstate__(self) -> dict[str, object]:
        return {name: value for name, value in vars(self).items() if name != "_answer"}

    @cached_property
    def _answer(self) -> PlanAnswer:
        """A copy searches again. Only a time limit can have led to another plan."""
        answer = PlanAnswer(self._hand, settings(of_record=False))
        if answer.value is None or exact(answer.value) != self.value:
            raise TutorError("a plan that a time limit cut short cannot be copied; plan again")
        return answer


def plan(
    north: str,
    south: str | None = None,
    *,
    contract: str,
    lead: str | None = None,
    played: PackCards = None,
    declarer: str | None = None,
    letters: str | None = None,
    west: PackCards = None,
    east: PackCards = None,
    west_length: BySuit = None,
    east_length: BySuit = None,
    west_points: PointRange = None,
    east_points: PointRange = None,
    distrust: bool = False,
    time_limit: float | None = None,
) -> PlanResult:
    """Plan a notrump contract from dummy's and declarer's hands, each such as "A76.QJ94.62.Q753".

    The arguments are those of `suit-tutor plan`. Bad ones raise `InputError`.
    """
    hand = read_whole_hand(dict(locals()))
    answer = PlanAnswer(hand, settings(read_time_limit(time_limit), of_record=False))
    with collecting_less():
        rivals = plan_rivals(answer)  # this is the whole search
    read = whole_hand_fields(hand)
    result = PlanResult(
        north=read["north"],
        south=read["south"],
        contract=read["contract"],
        lead=read["lead"],
        count=answer.count,
        value=None if answer.value is None else exact(answer.value),
        estimated=answer.estimated,
        upper_bound=None if answer.upper_bound is None else exact(answer.upper_bound),
        proven=answer.proven,
        summary=answer.summary,
        names=(*answer.names,),
        reason=line_reason(plan_reason(answer)),
        rivals=tuple(rival_line(*each) for each in rivals),
        assumes=(*answer.assumes,),
        _hand=hand,
    )
    vars(result)["_answer"] = answer
    return result
