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
