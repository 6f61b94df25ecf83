"""Lines that take the suits one by one, and the quick way to score them."""

from fractions import Fraction
from random import Random

import pytest

from tests.several.questions import asked
from tutor.engine import Author, Combiner
from tutor.engine.several.arranging import Arrangement
from tutor.engine.several.gauging import Gauge
from tutor.model.several.script import Guard, Sign


@pytest.mark.parametrize(
    "conditions",
    [{}, {"attack": "S", "lead": "W"}, {"no_exit": True}, {"entries": (1, 1), "lead": "S"}],
)
def test_working_back_finds_what_following_the_rules_finds(conditions):
    rng, combiner = Random(1), Combiner(asked("S:43/AQ2 H:AKJ5/432", 5, lose=2, **conditions))
    gauge, ways, found = Gauge(combiner.layouts, int), Author(combiner).handlings, set()
    for _ in range(6):
        first, last = rng.sample([ways(0), ways(1)], 2)
        guards = rng.choice([Guard(), Guard((1,), True)]), Guard()
        sign = rng.choice([None, Sign("short", cards=2, denied=True)])
        line = Arrangement(guards, (rng.choice(first), rng.choice(last)), sign, rng.choice(last))
        wins = combiner.disciple(guards).playbook(line.script, combiner.whole).wins
        assert gauge.wins(guards, *line.orders) == wins
        found.add(wins)
    assert len(found) > 2


def test_a_hard_question_does_not_lose_sight_of_a_queen():
    """Two of three even chances are a half, and the second honour in hearts adds more."""
    combiner = Combiner(asked("S:K43/AJ2 H:KJ5/432 D:432/AKJ", 6, lose=2))
    assert combiner.is_hard
    assert combiner.layouts.chance(combiner.first[1]) > Fraction(1, 2)
