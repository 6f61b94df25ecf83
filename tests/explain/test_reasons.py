from fractions import Fraction

import pytest
from hypothesis import given

import tutor
from tests.samples import answer_for, holdings, seeded
from tutor.cli import run
from tutor.engine import Solver
from tutor.explain.answer import Teacher
from tutor.explain.ideas import IDEAS
from tutor.model.question import Seats
from tutor.model.text.figures import percent
from tutor.own_line import grade

NO_WAY_IN = {"entries": "0,-", "lead": "S"}
NO_ENTRIES = {"entries": "0,0", "lead": "S"}

# For each kind, a textbook example and a holding that only looks like one.
CASES = [
    ("restricted choice", ("ATxxx/K9xx", 5), ("AJxxx/K9xx", 5)),
    ("keep an entry", ("AK432/65", 4, NO_WAY_IN), ("AK432/65", 4)),
    ("keep an entry", ("AQT2/J93", 4, NO_ENTRIES), ("AQT2/J93", 4)),
    ("keep an entry", ("J6/AKQ75", 5, {"entries": "0,0"}), ("J6/AKQ75", 5)),
    ("avoidance", ("AK932/654", 4, {"danger": "E"}), ("AK932/654", 4)),
    ("ruff", ("AQJT/2", 4, {"ruffs": "0,1", "lose": 0}), ("AQJT/32", 4)),
    ("second hand", ("Q2/AT3", 2, {"played": "W:5"}), ("Q2/AT3", 2)),
    ("safety play", ("KJxx/A9xx", 3), ("KJxx/A9xx", 4)),
    ("pin", ("AT98/Qxx", 4), ("AJT9/Qxx", 4)),
    ("cash first", ("AKJTx/xxx", 5), ("AKJTx/xx", 5)),
    ("drop", ("AKJxx/xxxx", 5), ("AKJxx/xxx", 5)),
    ("deep finesse", ("AJ9/xxx", 2), ("AJT/xxx", 2)),
    ("two chances", ("AJT/xxx", 2), ("AQT/xxx", 3)),
    ("two chances", ("J52/K63", 1), ("JT842/Q5", 3)),
    ("lead toward", ("Kx/xx", 1), ("AJ43/K965", 4)),
    ("lead toward", ("QT42/AJ63", 4), ("QT92/AJ63", 4)),
    ("keep your honours", ("AKTxx/Q9xx", 5), ("AKJxx/Q9xx", 5)),
    ("keep your honours", ("AK975/QJ", 5), ("AK975/Q2", 5)),
    ("duck", ("J862/A3", 2), ("JT92/A3", 2)),
    ("finesse", ("AQ/xx", 2), ("AQTxxx/xxxxx", 6)),
    ("assume the lie", ("Axxx/Kxx", 3), ("AQxx/Kxx", 3)),
    ("nothing matters", ("74/A83", 1, {"played": "W:K"}), ("Q4/A83", 2, {"played": "W:5"})),
]


def kind(holding, tricks, fields=None):
    reason = answer_for(holding, tricks, **fields or {}).reason
    return reason and reason.kind


@pytest.mark.parametrize(("name", "example", "near_miss"), CASES, ids=[each[0] for each in CASES])
def test_each_kind_fits_its_example_and_not_its_near_miss(name, example, near_miss):
    assert kind(*example) == name
    assert kind(*near_miss) != name


def test_every_kind_has_a_case():
    assert {name for name, _, _ in CASES} == {idea.name for idea in IDEAS}


@pytest.mark.parametrize(
    ("holding", "tricks", "lie"),
    [
        ("AJ9/xxx", 2, "West has the ten with the king or queen"),
        ("AQ98/742", 3, "West to have at least two of the three missing honours"),
        ("AKJTx/xxx", 5, "East has the bare queen"),
        ("AKJxx/xxxx", 5, "East has Q-x more often than West has Q-x-x"),
        ("AK9xx/Qxxx", 5, "Say West has J-10-x-x"),
        ("AK732/J98", 5, "West has Q-x-x or Q-x-x-x (x is below the ten)"),
        ("AK64/T32", 3, "the suit breaks 3-3"),
        ("QT9x/xxx", 2, "West has the jack, which is usually enough"),
        ("KQT9x/xx", 3, "safe if the suit breaks 3-3 or 4-2"),
    ],
)
def test_the_reason_names_the_lie_that_the_books_do(holding, tricks, lie):
    assert lie in answer_for(holding, tricks).reason.text


@pytest.mark.parametrize(("holding", "tricks"), [("AKQ/xxx", 3), ("AKQJT/xxx", 5), ("Axx/xxx", 2)])
def test_there_is_no_reason_without_a_choice(holding, tricks):
    answer = answer_for(holding, tricks)
    assert (answer.reason, answer.rivals) == (None, [])


@pytest.mark.parametrize(
    ("holding", "tricks", "name", "chance"),
    [
        ("AKTxx/Q9xx", 5, "cashing the queen first", "95.22%"),
        ("AK9xx/Qxxx", 5, "cashing the ace first", "90.43%"),
        ("AQ9/xxx", 2, "finessing the queen first", "50.73%"),
        ("AKJTx/xx", 5, "cashing the ace first", "25.84%"),
        ("AKJxx/xxxx", 5, "finessing the jack on the second round", "51.43%"),
    ],
)
def test_the_rival_is_the_mistake_that_people_make(holding, tricks, name, chance):
    rival = answer_for(holding, tricks).rivals[0]
    assert (rival.name, percent(rival.value)) == (name, chance)


@seeded(12)
@given(holdings(least=7, most=9))
def test_a_rival_falls_short_and_its_words_are_graded_at_its_value(holding):
    solver = Solver(holding)
    for answer in map(Teacher(solver, Seats()).answer, solver.goals):
        for rival in answer.rivals:
            assert grade(answer, rival.summary).value == rival.value < answer.proof.value


def test_nobody_is_tempted_to_give_up_a_finesse_that_has_won():
    assert answer_for("QT2/AJ95", 4).rivals == []


def test_in_the_middle_of_a_trick_the_rival_is_the_other_card():
    answer = answer_for("AKQT/432", 4, played="N:A 5 2 6; N:K 7 3 8; S:4 9")
    # The jack is with East 11 times in 21, by vacant places.
    assert [(each.name, each.value) for each in answer.rivals] == [
        ("finessing the ten", Fraction(10, 21))
    ]


def test_python_results_carry_the_reason_and_the_rivals():
    five = tutor.solve("AKTxx/Q9xx", tricks=5).for_tricks(5)
    assert five.reason.kind == "keep your honours"
    # The queen first fails only with all four cards on one side.
    void = Fraction(13 * 12 * 11 * 10, 26 * 25 * 24 * 23)
    assert five.rivals == (tutor.RivalLine(summary="Cash the queen.", value=1 - void),)


def test_at_imps_the_contract_comes_before_overtricks():
    result = tutor.solve("KJxx/A9xx", goal="imps", contract="6NT", needs=3).imps
    assert result.reason.kind == "scoring"
    assert result.rivals[0].value < 0


def test_tables_and_fractions_wait_for_full(capsys):
    printed = []
    for more in ([], ["--full"]):
        assert run(["solve", "AKJxx", "xxxx", "--tricks", "5", *more]) == 0
        printed.append(capsys.readouterr().out)
    for evidence in ("West|East", "(611/1150)"):
        assert [evidence in each for each in printed] == [False, True]
    assert all("Why: " in each for each in printed)


def test_an_example_does_not_count_on_a_defender_ducking():
    """With K-J-7-4-2 East takes two tricks against the nine, ten and eight in turn."""
    assert "win in turn" not in tutor.solve("Q93", "AT865").for_tricks(4).reason.text
