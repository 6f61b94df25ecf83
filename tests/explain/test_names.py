import pytest

from tests.samples import answer_for
from tutor.explain.ideas import NAMED_PLAYS

FELL, LED, RUFF = {"played": "S:K 2 6 J; S:3 9"}, {"played": "W:5"}, {"ruffs": "0,1"}

# For each name, a textbook example and a holding that only looks like one.
CASES = [
    ("simple finesse", ("AQ/32", 2), ("K4/32", 1)),
    ("double finesse", ("AQT/432", 3), ("AQJ/432", 3)),
    ("deep finesse", ("AJ9/432", 2), ("AJT/432", 2)),
    ("deep finesse", ("AJ98/32", 3), ("A9xxx/Jxxx", 4)),
    ("two-way finesse", ("AJT/K32", 3), ("AJ4/K32", 3)),
    ("backward finesse", ("K52/AJ9", 3, {"west": "Q"}), ("K52/AJ9", 3)),
    ("intra-finesse", ("Q83/A92", 2, {"east": "K"}), ("Q83/A92", 2)),
    ("obligatory finesse", ("K654/Q732", 3), ("KQ54/732", 2)),
    ("pin", ("J652/AQ94", 4), ("J652/AQT9", 4)),
    ("pin", ("Q54/AT987", 5), ("AQ3/JT964", 5)),
    ("drop", ("AKQT4/32", 5), ("AKQ54/32", 5)),
    ("drop", ("AJ432/K765", 5), ("AQ432/765", 3)),
    ("safety play", ("KJ32/A954", 3), ("KJ32/A954", 4)),
    ("restricted choice", ("AT542/K983", 5), ("AJ542/K983", 5)),
    ("eight ever, nine never", ("AKJ5/6432", 4), ("AKJ5/432", 4)),
    ("eight ever, nine never", ("AKJ54/7632", 5), ("AKJ54/7632", 5, {"vacant": "13,6"})),
    ("restricted choice", ("AT876/K543", 5, FELL), ("AKJ54/7632", 5, {"played": "N:A 8 2 9"})),
    ("second hand low", ("Q2/AT3", 2, LED), ("AK9/876", 3, LED)),
    ("second hand high", ("Q2/A43", 2, LED), ("J7642/AK85", 5, {"played": "W:T"})),
    ("frozen suit", ("K2/J43", 1, LED), ("AQ2/643", 2, {"played": "E:5"})),
    ("ruffing finesse", ("AQJT/2", 4, RUFF | {"lose": 0}), ("AQJT/32", 4, {"lose": 0})),
    ("ruffing out", ("AKJ32/54", 5, RUFF), ("AK2/54", 3, RUFF)),
    ("avoidance play", ("AJT9/K32", 3, {"danger": "W"}), ("AQ/32", 2, {"danger": "W"})),
    ("duck to the safe hand", ("AK932/654", 4, {"danger": "E"}), ("AK932/654", 4)),
]


def names(holding, tricks, fields=None):
    return answer_for(holding, tricks, **fields or {}).names


@pytest.mark.parametrize(("name", "example", "near_miss"), CASES)
def test_each_name_fits_its_example_and_not_its_near_miss(name, example, near_miss):
    assert name in names(*example)
    assert name not in names(*near_miss)


def test_every_name_has_a_case():
    assert {name for name, _, _ in CASES} == {play.name for play in NAMED_PLAYS}


@pytest.mark.parametrize(
    ("holding", "tricks"),
    [("Axxxxx/QT9", 6), ("Axxx/QT9x", 4), ("A9xxx/Jxxx", 4), ("A9xxxx/Jxx", 5)],
)
def test_a_play_for_short_honours_is_no_finesse(holding, tricks):
    assert not [name for name in names(holding, tricks) if "finesse" in name]


@pytest.mark.parametrize("holding", ["A8/QJT742", "QJ9xxx/Ax"])
def test_an_honour_that_is_driven_out_is_not_dropped(holding):
    assert "drop" not in names(holding, 5)


def test_the_specific_name_outranks_the_general():
    assert names("AJT/K32", 3) == ("two-way finesse",)
