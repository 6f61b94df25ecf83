"""The plan of a notrump board, made from declarer's and dummy's cards alone."""

from typing import Final, NamedTuple

from tutor.api.plan_report import plan_record
from tutor.api.records import Record
from tutor.api.report import settings
from tutor.explain import PlanAnswer
from tutor.model.hand.question import WholeHand
from tutor.model.text.prose import Explanation
from tutor.review.suit_study import Style

_SECONDS: Final = 15  # for a board among many


class StudiedPlan(NamedTuple):
    """It has an `explanation` or a `record`, as the style asked."""

    is_declined: bool
    explanation: Explanation | None = None
    record: Record | None = None


def study_plan(style: Style, hand: WholeHand) -> StudiedPlan:
    """The result can be sent between processes."""
    time_limit = style.time_limit or (_SECONDS if style.short else None)
    answer = PlanAnswer(hand, settings(time_limit, of_record=False), style.full)
    is_declined = answer.value is None
    if style.as_json:
        return StudiedPlan(is_declined, record=plan_record(answer))
    if style.short:  # without the second search, for the tempting plan
        return StudiedPlan(is_declined, Explanation(answer.headline, answer.summary, ()))
    return StudiedPlan(is_declined, answer.explanation())
