"""Situations at the table, as the keys of a stored problem."""

from random import Random

import pytest

from tests.samples import situation
from tutor.library.making import answered, suit_problem
from tutor.library.solving import solve_all
from tutor.library.stored.entries import LONGEST_ID
from tutor.library.stored.reader import read_library
from tutor.library.stored.writer import library_text
from tutor.reading.questions import read_question

CHOICE = 'id = "a"\nnorth = "AT876"\nsouth = "K543"\ntricks = 5\nplayed = "S:K 2 6 J; S:3 9"\n'
LEAD = 'id = "a"\nnorth = "Q2"\nsouth = "A43"\ntricks = 2\nplayed = "W:5"\n'
RUFF = 'id = "a"\nnorth = "KQJ"\nsouth = "-"\ntricks = 3\nruffs = "0,1"\n'


@pytest.mark.parametrize(
    ("problem", "chance", "first", "theme"),
    [
        (CHOICE, "11/17", "N T", "mid-suit"),
        (LEAD, "10886/21793", "N Q", "defender's lead"),
        (RUFF, "1/2", "N J", "ruffs"),
    ],
)
def test_an_update_fills_in_the_answer(library, check, problem, chance, first, theme):
    path = library(problem)
    check(path, "--update")
    (stored,) = (each.stored for each in read_library(path).problems)
    assert (str(stored.value), stored.first) == (chance, (first,))
    assert theme in stored.themes
    assert check(path)["status"] == 0


def test_the_drop_is_not_accepted_as_a_first_play_after_the_jack_has_fallen(library, check):
    (failed,) = check(library(CHOICE + 'chance = "11/17"\nfirst = ["N A"]'))["failed"]
    assert failed["status"] == "regression"


@pytest.mark.parametrize(
    ("problem", "cause"),
    [
        (CHOICE + 'first = ["S 3-T"]', "give North's card alone"),
        (CHOICE + 'first = ["N K"]', "North has no K"),
        (LEAD + 'first = ["N R"]', "North cannot ruff here"),
        (LEAD.replace("W:5", "W:A"), "trick 1 of the play"),
        (RUFF + 'danger = "N"', "write W or E"),
    ],
)
def test_what_cannot_be_is_refused_with_its_cause(library, problem, cause):
    (unreadable,) = read_library(library(problem)).unreadable
    assert cause in unreadable.cause


def test_any_situation_is_written_read_back_and_checked(tmp_path, check):
    goals = ({"tricks": 1}, {"goal": "average"}, {"goal": "matchpoints"})
    asked = [read_question(situation(Random(seed)) | goals[seed % 3]) for seed in range(15)]
    solved = [*map(answered, solve_all([*map(suit_problem, asked)], jobs=1))]
    path = tmp_path / "table.toml"
    path.write_text(library_text(solved), encoding="utf-8")
    again = read_library(path).problems
    assert [(each.question, each.stored) for each in again] == [
        (question, each.stored) for question, each in zip(asked, solved, strict=True)
    ]
    result = check(path)
    assert (result["failed"], result["totals"]["passed"]) == ([], len(asked))


def test_a_long_question_still_gets_an_id_that_can_be_read():
    known = {"north": "AKQJT", "south": "32", "played": "N:A 4 2 5; N:K 6 3 7", "tricks": 5}
    known |= {"vacant": "9,12", "entries": "1,2", "ruffs": "0,1", "lose": 1, "danger": "E"}
    known |= {"west_length": "2-4", "east_length": "2-4", "defence": "beginner"}
    one, other = (suit_problem(read_question(known | {"distrust": d})).id for d in (True, False))
    assert one != other and len(one) == len(other) == LONGEST_ID
