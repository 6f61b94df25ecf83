from random import Random

import pytest

import tutor
from tactics.cards import SUIT, Holding
from tutor.engine import Solver
from tutor.explain.table.facts import needs_words
from tutor.model.line import Needs
from tutor.model.question import Conditions, Seats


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
