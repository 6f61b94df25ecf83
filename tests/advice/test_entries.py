import json
from random import Random

import pytest
from hypothesis import given

import tutor
from tactics.cards import SOUTH, SUIT, Holding
from tests.literal.reader import Reading
from tests.samples import answer_for, holdings, seeded
from tutor.api.records import conditions_record
from tutor.cli import run
from tutor.engine import Solver
from tutor.explain.answer import Teacher
from tutor.explain.conditions.entries import needs_words, saving_sentence
from tutor.model.line import Needs
from tutor.model.question import Conditions, Seats
from tutor.model.text.prose import capitalised


@pytest.mark.parametrize(
    ("hands", "tricks", "needs"),
    [
        ("AK2/Q3", 3, (0, 0)),  # the queen first, then across to the ace
        ("AKQ2/J", 4, (1, 0)),  # blocked: overtaking costs a trick
        ("AKQJ/T", 4, (0, 0)),
        ("AK32/QJ", 4, (1, 0)),
        ("AQ/32", 2, (0, 0)),  # the first lead is free
        ("AQJ/432", 3, (0, 1)),  # back to South to finesse again
        ("KQJ/-", 2, (1, 0)),  # back in after the ace
        ("AKQ2/543", 4, (0, 0)),
        ("AKQ83/762", 5, (0, 0)),  # the three is good, so the seven blocks nothing
        ("KQxxx/J9", 4, (2, 0)),  # the jack may be led, or led to
    ],
)
def test_a_line_needs_the_entries_that_a_player_would_count(hands, tricks, needs):
    assert tutor.solve(hands, tricks=tricks).goals[0].entries_needed == needs


def test_starting_in_the_wrong_hand_costs_an_entry_only_if_entries_are_limited():
    assert tutor.solve("AQ/32", tricks=2, lead="N").goals[0].entries_needed == (0, 0)
    limited = tutor.solve("AQ/32", tricks=2, lead="N", entries=(0, 3))
    assert limited.goals[0].entries_needed == (0, 1)


@pytest.mark.parametrize("seed", range(30))
def test_with_just_those_entries_the_exhaustive_search_does_as_well(seed):
    random = Random(seed)
    held = [*random.sample(SUIT[:6], random.choice((3, 4))), *SUIT[random.randint(-3, -2) :]]
    random.shuffle(held)
    cut = random.randint(1, 3)
    holding = Holding(*(tuple(sorted(hand, reverse=True)) for hand in (held[:cut], held[cut:])))
    defence = ("best", "best", "honest", "beginner")[seed % 4]
    solver = Solver(holding, Conditions(defence=defence))
    for target in solver.goals:
        proof = solver.best_line(target)
        entries = tuple(solver.entries_needed(proof.line, target))
        limited = Solver(holding, Conditions(entries=entries, defence=defence))
        assert limited.following(None, limited.aim(target)).value == proof.value


@pytest.mark.parametrize(
    ("needs", "words"),
    [
        (Needs(0, 0), "no outside entry"),
        (Needs(1, 0), "one outside entry to East"),
        (Needs(1, 2), "two outside entries to West and one to East"),
    ],
)
def test_the_hand_that_needs_more_is_named_first_by_its_seat(needs, words):
    assert needs_words(needs, Seats("East", "West", "North", "South")) == words


def printed(capsys, command):
    assert run(["solve", *command.split()]) == 0
    return " ".join(capsys.readouterr().out.split())


@pytest.mark.parametrize(
    ("hands", "tricks", "fewest"),
    [
        ("AQT5/J98", 4, 0),
        ("JT94/AQ62", 4, 0),
        ("AQJT983/72", 7, 0),
        ("AQJ/432", 3, 1),
        ("J9xxx/AQx", 4, 2),
        ("KQxxx/J9", 4, 2),
    ],
)
def test_the_fewest_entries_keep_the_chance_and_one_fewer_does_not(hands, tricks, fewest):
    goal = tutor.solve(hands, tricks=tricks).goals[0]
    assert sum(goal.fewest_entries) == fewest

    def best(entries):
        return tutor.solve(hands, tricks=tricks, entries=entries).goals[0].exhaustive

    assert best(goal.fewest_entries) == goal.value
    assert all(best((north, fewest - 1 - north)) < goal.value for north in range(fewest))


@seeded(10)
@given(holdings(least=8, most=9))
def test_a_saving_holds_against_the_exhaustive_search(holding):
    teacher = Teacher(Solver(holding), Seats())
    for answer in map(teacher.answer, teacher.solver.goals):
        if saving := answer.saving:
            assert sum(saving.needs) < sum(answer.needs)
            table = Solver(holding, Conditions(entries=tuple(saving.needs), lead=saving.start))
            assert table.following(None, table.aim(answer.target)).value == answer.proof.value


def test_a_saving_stays_within_the_entries_that_the_table_has():
    north, south = tutor.solve("J9xxx/AQx", tricks=4, entries=(3, 0)).goals[0].fewest_entries
    assert (north <= 3, south) == (True, 0)


def test_the_way_to_a_saving_can_be_followed_to_the_letter():
    answer = answer_for("AQJT983/72", 7)
    offer, _, text = saving_sentence(answer, full=True).partition(": ")
    table = conditions_record(Conditions(entries=(0, 0), lead=SOUTH))
    text = capitalised(text)
    reading = Reading("AQJT983", "72", conditions=table, defence="best", text=text, tricks=7)
    assert (offer, reading.value) == ("You can manage with none", answer.proof.value)


def test_a_saving_with_no_entry_says_which_card_to_run(capsys):
    said = printed(capsys, "AQT5 J98 --tricks 4").partition("You can manage with none")[2]
    assert "run the eight" in said or "run the nine" in said


def test_the_hand_to_start_in_is_named_when_it_saves_an_entry(capsys):
    said = printed(capsys, "AQJ 432 --tricks 3")
    assert "Starting in South, the line may need one outside entry to South." in said


def test_entries_that_do_not_matter_are_left_to_the_full_answer(capsys):
    assert "outside entry" not in printed(capsys, "AKQ2 543 --tricks 4")
    assert "The line needs no outside entry." in printed(capsys, "AKQ2 543 --tricks 4 --full")


def test_the_json_has_the_fewest_entries(capsys):
    (goal,) = json.loads(printed(capsys, "AQT5 J98 --tricks 4 --json"))["goals"]
    assert goal["fewest_entries"] == {"north": 0, "south": 0}


def test_a_saving_can_be_told_when_one_hand_runs_out_and_ruffs(capsys):
    assert "You can manage with" in printed(capsys, "AQ5432 J9 --ruffs 0,1 --full")
