from fractions import Fraction

import pytest
from hypothesis import given
from tutor.explain.reasons import COMPARISON, KINDS, UNOPPOSED

import tutor
from tests.samples import answer_for, holdings, seeded
from tutor.cli import run
from tutor.engine import Solver
from tutor.explain.answer import Teacher
from tutor.model.figures import percent
from tutor.model.question import Seats
from tutor.own_line import grade

NO_WAY_IN = {"entries": "0,-", "lead": "S"}
NO_ENTRIES = {"entries": "0,0", "lead": "S"}

# For each kind, a textbook example and a holding that only looks like one.
CASES = [
    ("restricted choice", ("ATxxx/K9xx", 5), ("AJxxx/K9xx", 5)),
    ("duck for an entry", ("AK432/65", 4, NO_WAY_IN), ("AK432/65", 4)),
    ("keep the lead", ("AQT2/J93", 4, NO_ENTRIES), ("AQT2/J93", 4)),
    ("short hand first", ("AK975/QJ", 5), ("AK975/Q2", 5)),
    ("safety play", ("KJxx/A9xx", 3), ("KJxx/A9xx", 4)),
    ("keep the tenace", ("AKTxx/Q9xx", 5), ("AK9xx/Qxxx", 5)),
    ("guard the break", ("AK9xx/Qxxx", 5), ("AKTxx/Q9xx", 5)),
    ("pin", ("AT98/Qxx", 4), ("AJT9/Qxx", 4)),
    ("assume the lie", ("Kxxx/Qxxx", 3), ("Kxxx/Qxxx", 2)),
    ("best hope", ("Axxxxx/QT9", 6), ("Axxxxx/QT9", 5)),
    ("cash first", ("AKJTx/xxx", 5), ("AKJTx/xx", 5)),
    ("look first", ("AKQTxxx/xx", 7), ("AKQTxxx/x", 7)),
    ("drop and finesse", ("AKQTx/xxx", 5), ("AKQTx/xx", 5)),
    ("drop", ("AKJxx/xxxx", 5), ("AKJxx/xxx", 5)),
    ("lead toward", ("Kx/xx", 1), ("AJ43/K965", 4)),
    ("toward two honours", ("KQxx/Jxx", 3), ("KQxx/xxx", 2)),
    ("main chance", ("AKxx/Jx", 3), ("AKxx/Jxx", 3)),
    ("spare the honour", ("A9xxx/Jxxx", 4), ("AT9xx/Jxxx", 4)),
    ("deep finesse first", ("AQ9/xxx", 2), ("AJ9/xxx", 2)),
    ("two chances", ("AJT/xxx", 2), ("AQT/xxx", 3)),
    ("finesse twice", ("AKJTx/xx", 5), ("AKJTx/xxx", 5)),
    ("trap", ("AJ9xxx/Qxxx", 6), ("AJxxxx/Qxxx", 5)),
    ("finesse over drop", ("AQ/xx", 2), ("AQTxxx/xxxxx", 6)),
    ("duck", ("Qxxx/Txx", 1), ("QJxx/Txx", 1)),
    ("guess with an edge", ("Kxxxx/JT98", 4), ("AJ9/xxx", 2)),
    ("likelier position", ("AJ9/xxx", 2), ("AQ9/xxx", 2)),
    ("extra chance", ("Kxxxx/QT9", 3), ("Kxxxx/QT9", 4)),
    (COMPARISON, ("Qxx/AT", 2), ("Qxx/Axx", 2)),
    ("safety play", ("AJT863/-", 3), ("AJT863/-", 4)),
    ("assume the lie", ("62/AQ93", 3), ("62/AQ93", 2)),
    ("only a void", ("AJ9xx/Kxx", 3), ("AJ9xx/Kxx", 4)),
    ("only the break", ("Axxx/Kxx", 3), ("AJxx/Kxx", 3)),
    ("drive out", ("KQJT/xx", None), ("KQJ9/xx", None)),
    ("nothing matters", ("AQTxx/xxx", 3), ("AQTxx/xxx", 5)),
]


def kind(holding, tricks, fields=None):
    reason = answer_for(holding, tricks, **fields or {}).reason
    return reason and reason.kind


@pytest.mark.parametrize(("name", "example", "near_miss"), CASES, ids=[each[0] for each in CASES])
def test_each_kind_fits_its_example_and_not_its_near_miss(name, example, near_miss):
    assert kind(*example) == name
    assert kind(*near_miss) != name


def test_every_kind_has_a_case():
    assert {name for name, _, _ in CASES} == {*KINDS, *UNOPPOSED, COMPARISON}


@pytest.mark.parametrize(
    ("holding", "tricks", "lie"),
    [
        ("AJ9/xxx", 2, "West has the ten and one honour more often than the king and queen"),
        ("AKJTx/xxx", 5, "the singleton queen with East"),
        ("AKJxx/xxxx", 5, "East has Q-x a little more often than West has Q-x-x"),
        ("AK9xx/Qxxx", 5, "when West has all four, but not when East does"),
        ("Qxxx/AK9xx", 5, "when East has all four, but not when West does"),
    ],
)
def test_the_reason_names_the_lie_that_the_books_do(holding, tricks, lie):
    assert lie in answer_for(holding, tricks).reason.text


@pytest.mark.parametrize(("holding", "tricks"), [("AKQ/xxx", 3), ("AKQJxx/-", 6), ("Axx/xxx", 2)])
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
    assert [rival.name for rival in answer_for("QT2/AJ95", 4).rivals] == ["cashing the ace first"]


def test_in_the_middle_of_a_trick_the_rival_is_the_other_card():
    answer = answer_for("AKQT/432", 4, played="N:A 5 2 6; N:K 7 3 8; S:4 9")
    # The jack is with East 11 times in 21, by vacant places.
    assert [(each.name, each.value) for each in answer.rivals] == [
        ("finessing the ten", Fraction(10, 21))
    ]


def test_python_results_carry_the_reason_and_the_rivals():
    five = tutor.solve("AKTxx/Q9xx", tricks=5).for_tricks(5)
    assert five.reason.kind == "keep the tenace"
    # The queen first fails only with all four cards on one side.
    void = Fraction(13 * 12 * 11 * 10, 26 * 25 * 24 * 23)
    assert five.rivals == (tutor.RivalLine(summary="Cash the queen.", value=1 - void),)


def test_at_imps_the_contract_comes_before_overtricks():
    result = tutor.solve("KJxx/A9xx", goal="imps", contract="6NT", needs=3).imps
    assert result.reason.kind == "contract first"
    assert result.rivals[0].value < 0


def test_tables_and_fractions_wait_for_full(capsys):
    printed = []
    for more in ([], ["--full"]):
        assert run(["solve", "AKJxx", "xxxx", "--tricks", "5", *more]) == 0
        printed.append(capsys.readouterr().out)
    for evidence in ("West|East", "(611/1150)"):
        assert [evidence in each for each in printed] == [False, True]
    assert all("Why: " in each for each in printed)
