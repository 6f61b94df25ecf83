"""Stock hands, whose plans any textbook gives."""

import pytest

from tutor.explain import PlanAnswer
from tutor.reading.hand.question import read_whole_hand


@pytest.mark.parametrize(
    ("hands", "kind", "words"),
    [
        (
            "74.K63.A85.KQJ62 A85.AQ4.K643.T93 3NT SK",
            "hold-up",
            ["six top tricks", "Hold up the ♠A until the third round", "drive out the ♣A"],
        ),
        (
            "74.632.85.AK7432 AK5.AK4.A6432.85 3NT SQ",
            "duck",
            ["Dummy has no side entry", "uck a club"],
        ),
        (
            "K4.632.852.KQJT9 A53.AK54.AK43.84 3NT SQ",
            "entry",
            ["Dummy's only side entry is the ♠K", "win with your ♠A"],
        ),
        (
            "AKQ.432.AKQ2.432 432.AKQJ.543.AQ6 6NT SJ",
            "combining chances",
            ["finesse the ♣Q"],
        ),
    ],
)
def test_the_plan_is_the_textbooks(hands, kind, words):
    fields = dict(zip(("north", "south", "contract", "lead"), hands.split(), strict=True))
    answer = PlanAnswer(read_whole_hand(fields))
    assert [each for each in words if each not in answer.summary] == []
    assert answer.reason.kind == kind
    assert answer.rivals[0].value < answer.value
