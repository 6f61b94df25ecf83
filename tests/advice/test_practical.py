import json
from fractions import Fraction

import pytest

import tutor
from tests.literal.reader import Reading
from tests.samples import answer_for
from tutor.api.records import conditions_record
from tutor.cli import run
from tutor.model.question import BOOK


def printed(capsys, command):
    assert run(["solve", *command.split()]) == 0
    return " ".join(capsys.readouterr().out.split())


def test_the_books_line_for_king_queen_ten_is_shown_unasked_with_both_figures(capsys):
    said = printed(capsys, "KQT xxx --tricks 2")
    assert "finesse the ten" in said.partition("The practical line")[2]
    assert "54.60% instead of 54.84% against best defence" in said
    assert "76.00% instead of 54.84% against beginners" in said


def test_the_json_and_python_give_the_same_practical_line(capsys):
    (goal,) = json.loads(printed(capsys, "KQT xxx --tricks 2 --json"))["goals"]
    found = tutor.solve("KQT/xxx", tricks=2).goals[0].practical
    # Beginners beat it only when East has both the ace and the jack: 13/26 of 12/25.
    assert goal["practical"] == {
        "summary": found.summary,
        "value": str(found.value),
        "against_beginners": "19/25",
    }


@pytest.mark.parametrize(
    ("north", "south", "tricks"),
    [("KQT", "432", 2), ("432", "KQT", 2), ("KQT", "32", 2), ("AK432", "J98", 5)],
)
def test_a_practical_line_followed_to_the_letter_makes_both_its_figures(north, south, tricks):
    goal = tutor.solve(north, south, tricks=tricks).goals[0]
    table, found = conditions_record(BOOK), goal.practical
    best, beginners = (
        Reading(north, south, conditions=table, defence=each, text=found.summary, tricks=tricks)
        for each in ("best", "beginner")
    )
    assert best.value == Fraction(str(found.value))
    assert beginners.value >= Fraction(str(found.against_beginners))
    assert found.value < goal.value < found.against_beginners


@pytest.mark.parametrize(
    ("hands", "tricks"),
    [
        ("AQ/32", 2),  # one finesse, and nothing to guess
        ("AJT/432", 2),
        ("AT98/Q32", 4),  # only a defender who lets a sure trick go by could help
    ],
)
def test_there_is_no_practical_line_where_people_give_nothing_away(hands, tricks):
    assert tutor.solve(hands, tricks=tricks).goals[0].practical is None


@pytest.mark.parametrize("fields", [{"defence": "honest"}, {"defence": "beginner"}])
def test_there_is_no_practical_line_once_the_defenders_are_given(fields):
    assert answer_for("KQT/xxx", 2, **fields).practical is None


def test_a_tie_for_the_average_goes_to_the_line_that_gains_from_people():
    answer = answer_for("KQT32/54", vacant="13,7")
    assert "finesse the ten" in answer.words.summary
    assert answer.proof.proven
    assert answer.practical is None


def test_of_tied_lines_one_that_gains_from_people_is_told_or_offered():
    answer = answer_for("J987/AQ2", 3)
    line = answer.practical[0].line if answer.practical else answer.proof.line
    beginners = answer.solver.results(line, "beginner")
    assert answer.solver.layouts.value(beginners, 3) > answer.proof.value + Fraction(1, 40)


@pytest.mark.parametrize(
    ("hands", "first"),
    [
        ("KQT9/xxx", "Lead low from South to the king"),
        ("xxx/KQT9", "Lead low from North to the king"),
    ],
)
def test_honours_are_led_toward_when_that_costs_nothing(hands, first):
    assert tutor.solve(hands, tricks=3).goals[0].summary.startswith(first)


WARNING = "A card seen to fall is not a located card"


@pytest.mark.parametrize(
    "command", ["AKT32 654 --east Q", "AKT32 7654 --west J", "AKQ8 J32 --east T"]
)
def test_locating_one_of_two_equals_brings_a_warning(command, capsys):
    assert WARNING in printed(capsys, f"{command} --tricks 4")


@pytest.mark.parametrize(
    "command", ["AKJ32 654 --east Q", "AKT32 654 --east QJ", "AKT32 654 --east 7"]
)
def test_no_warning_is_given_where_restricted_choice_is_not_lost(command, capsys):
    assert WARNING not in printed(capsys, f"{command} --tricks 4")


def test_no_warning_is_given_once_the_equal_has_been_played(capsys):
    assert run(["solve", "AKT32", "654", "--east", "J", "--played", "S:4 7 A Q"]) == 0
    assert WARNING not in " ".join(capsys.readouterr().out.split())
