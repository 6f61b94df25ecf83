"""Expected scores are those of the duplicate scoring table and the IMP scale (Laws 77 and 78)."""

import pytest

from tutor.model.duplicate import imps, overtricks, points
from tutor.model.question import Contract
from tutor.reading.contracts import bid_named


def contract(name, vulnerable=False, needs=1):
    level, strain, doubled = bid_named(name)
    return Contract(level, strain, needs, doubled, vulnerable)


@pytest.mark.parametrize(
    ("name", "over", "scores"),
    [
        ("1C", 0, (70, 70)),
        ("1NT", 1, (120, 120)),
        ("2S", 2, (170, 170)),
        ("4D", 0, (130, 130)),
        ("3NT", 0, (400, 600)),
        ("4H", 1, (450, 650)),
        ("5C", 0, (400, 600)),
        ("6D", 0, (920, 1370)),
        ("6S", 1, (1010, 1460)),
        ("6NT", 0, (990, 1440)),
        ("7C", 0, (1440, 2140)),
        ("7NT", 0, (1520, 2220)),
        ("1NTX", 0, (180, 180)),
        ("2DX", 1, (280, 380)),
        ("2HX", 0, (470, 670)),
        ("4SX", 1, (690, 990)),
        ("1CXX", 0, (230, 230)),
        ("1NTXX", 6, (1760, 3160)),
        ("7NTXX", 0, (2280, 2980)),
    ],
)
def test_a_contract_that_makes_scores_as_in_the_table(name, over, scores):
    assert tuple(points(contract(name, vulnerable), over) for vulnerable in (False, True)) == scores


@pytest.mark.parametrize(
    ("name", "vulnerable", "penalties"),
    [
        ("7NT", False, (50, 100, 150, 200, 250, 650)),
        ("7NT", True, (100, 200, 300, 400, 500, 1300)),
        ("7NTX", False, (100, 300, 500, 800, 1100, 3500)),
        ("7NTX", True, (200, 500, 800, 1100, 1400, 3800)),
        ("7NTXX", False, (200, 600, 1000, 1600, 2200, 7000)),
        ("7NTXX", True, (400, 1000, 1600, 2200, 2800, 7600)),
    ],
)
def test_undertricks_cost_as_in_the_table(name, vulnerable, penalties):
    doomed = contract(name, vulnerable)
    assert tuple(-points(doomed, -down) for down in (1, 2, 3, 4, 5, 13)) == penalties


def test_each_band_of_the_imp_scale_ends_where_it_should_for_either_side():
    ends = [10, 40, 80, 120, 160, 210, 260, 310, 360, 420, 490, 590, 740, 890, 1090, 1290]
    ends += [1490, 1740, 1990, 2240, 2490, 2990, 3490, 3990]
    for won, end in enumerate(ends):
        assert (imps(end), imps(end + 10), imps(-end)) == (won, won + 1, -won)
    assert (imps(0), imps(10_000)) == (0, 24)


def test_no_deal_has_a_fourteenth_trick():
    slam = contract("6NT", needs=2)
    assert [overtricks(slam, tricks) for tricks in range(6)] == [-2, -1, 0, 1, 1, 1]
