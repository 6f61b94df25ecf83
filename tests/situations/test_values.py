from fractions import Fraction
from random import Random

import pytest

import tutor
from tests.plain_table import table_values
from tests.samples import situation
from tutor.api.report import settings
from tutor.engine import Solver
from tutor.reading.questions import question_fields, read_question


def assert_agrees_with_the_plain_search(fields):
    question = read_question(fields)
    solver = Solver(question.holding, question.conditions, settings(of_record=True))
    proofs = [solver.best_line(target) for target in solver.goals]
    assert [proof.value for proof in proofs] == table_values(question.holding, question.conditions)
    assert all(proof.proven for proof in proofs)
    assert read_question(question_fields(question)) == question


@pytest.mark.parametrize("seed", range(80))
def test_mixed_situations_agree_with_the_plain_search(seed):
    assert_agrees_with_the_plain_search(situation(Random(seed)))


@pytest.mark.parametrize("alone", ["played", "ruffs", "lose", "danger", "west_points"])
def test_each_condition_alone_agrees_with_it(alone):
    dealt = (situation(Random(seed)) for seed in range(1000, 1300))
    # Cards that were thrown only keep the hands short, so they stay.
    asked = [
        fields
        for fields in dealt
        if alone in fields and (":" in fields["played"]) == (alone == "played")
    ]
    assert len(asked) >= 5
    for fields in asked[:5]:
        assert_agrees_with_the_plain_search(
            {name: fields[name] for name in ("north", "south", "played", alone)}
        )


def test_the_comparison_fails_if_the_danger_hand_is_mistaken():
    fields = {"north": "AKJ32", "south": "654", "played": "N~2 3"}
    east, west = (read_question(fields | {"danger": seat}) for seat in "EW")
    found = Solver(east.holding, east.conditions).best_line(None).value
    assert found == table_values(east.holding, east.conditions)[-1]
    assert found != table_values(west.holding, west.conditions)[-1]


# Hand counts, in vacant places. The first: a bare jack is dealt 11 ways to 12 for queen-jack, and
# from those two he would play the jack half the time.
@pytest.mark.parametrize(
    ("holding", "played", "tricks", "chance"),
    [
        ("AT876/K543", "S:K 2 6 J; S:3 9", 5, Fraction(11, 11 + 6)),
        ("AKJ54/7632", "N:A 8 2 9; S:3 T", 5, Fraction(12, 12 + 11)),
        ("Q2/AT3", "W:5", 2, 1),
    ],
)
def test_the_classic_positions_have_their_known_odds(holding, played, tricks, chance):
    assert tutor.solve(holding, played=played, tricks=tricks).goals[0].value == chance


def test_distrusting_an_honour_lets_its_owner_have_more():
    asked = {"played": "N:A Q 4 7", "tricks": 5}
    believed = tutor.solve("AKJ32/654", **asked).goals[0].value
    # Believed, the queen is bare and West has four; doubted, the suit may still break.
    assert believed == 0 < tutor.solve("AKJ32/654", distrust=True, **asked).goals[0].value
