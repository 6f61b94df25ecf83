"""Questions that a narrower tactic gets wrong. The values are the exhaustive search's."""

import pytest
from sympy import Rational

import tutor

# The ten or nine is run, and overtaken if second hand drops the seven or six.
FALLING_SPOT = [
    (3, "1469/1610", "AT654/K8 AT865/K4 AT865/K3 AT865/K2"),
    (2, "3079/3220", "A5/QT743 A7/QT543 A2/QT754 A5/QT742 A7/QT542"),
    (2, "152/161", "A5/Q9743 A7/Q9543 A2/Q9754 A5/Q9742 A7/Q9542"),
]


@pytest.mark.parametrize(
    ("holding", "tricks", "chance"),
    [(holding, tricks, chance) for tricks, chance, row in FALLING_SPOT for holding in row.split()],
)
def test_a_run_may_be_called_off_when_a_spot_card_falls(holding, tricks, chance):
    result = tutor.solve(*holding.split("/"), tricks=tricks).for_tricks(tricks)
    assert result.value == Rational(chance)
    assert result.proven


@pytest.mark.parametrize(
    ("variation", "holding", "tricks", "conditions", "chance"),
    [
        ("unblock", "AKQ54/9872", 5, {"entries": (0, None), "lead": "S"}, "104/115"),
        ("unblock", "KJ/T96543", 2, {"entries": (0, 2), "defence": "beginner"}, "523/575"),
        ("overtake", "AQJT2/K", 5, {"entries": (0, None), "lead": "S"}, "143/230"),
        ("overtake", "963/AJ7", 3, {"east": "4", "defence": "beginner"}, "502/4025"),
        ("tempt-cover", "QT932/A84", 4, {"defence": "beginner"}, "221/230"),
        ("tempt-cover", "985432/QT", 4, {"defence": "beginner"}, "1287/2300"),
        ("slip-past", "762/QT8", 1, {"defence": "beginner"}, "1103/1610"),
        ("slip-past", "JT/Q964", 3, {"defence": "beginner"}, "75/644"),
        ("force-true-card", "Q9863/AT", 4, {"defence": "honest"}, "3393/8050"),
    ],
)
def test_a_line_that_needs_a_variation_finds_it_and_names_it(
    variation, holding, tricks, conditions, chance
):
    result = tutor.solve(*holding.split("/"), tricks=tricks, **conditions).for_tricks(tricks)
    assert result.value == Rational(chance)
    assert result.proven
    assert variation in {name for *_, name in result.line.edges(data="variation")}
