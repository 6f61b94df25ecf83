"""A player's line after some play, to a defender's lead, with ruffs, or with a danger hand."""

import random
from fractions import Fraction

import pytest

from tests.samples import answer_for, situation
from tutor.model.errors import InputError
from tutor.own_line import grade

JACK_FELL = "AT876/K543", 5, {"played": "S:K 2 6 J; S:3 9"}
FINESSE_LOST = "AJT2/543", 2, {"played": "S:3 6 T Q"}
TEN_PLAYED = "AQT2/543", 3, {"played": "S:3 6 T"}
WEST_LED = "Q2/AT3", 2, {"played": "W:5"}
ONE_RUFF = "AKJ32/54", 5, {"ruffs": "0,1"}
SINGLETON = "AQJ/2", 3, {"ruffs": "0,1"}
DANGER = "AKJ32/654", 4, {"danger": "E"}

RUFFING_FINESSE = "Cash the ace, then run the queen, ruffing if it is covered."


def graded(question, line):
    holding, tricks, fields = question
    return grade(answer_for(holding, tricks, **fields), line)


@pytest.mark.parametrize(
    ("question", "line", "value"),
    [
        (JACK_FELL, "finesse", "11/17"),
        (JACK_FELL, "play for the drop", "6/17"),
        (JACK_FELL, "go up with the ace", "6/17"),
        (JACK_FELL, "duck", "0"),
        (JACK_FELL, "cash the king, then finesse", "11/17"),
        (JACK_FELL, "king; if the jack falls, finesse the ten; otherwise cash the ace", "11/17"),
        (WEST_LED, "low from dummy", "1"),
        (("Q2/A43", 2, {"played": "W:5"}), "put up the queen", "10886/21793"),
        (ONE_RUFF, "ace, king and ruff one", "416/805"),
        (ONE_RUFF, "ruff it out", "416/805"),
        (("-/AKQ", 3, {"played": "W:7"}), "discard from North and win as cheaply as you can", "1"),
        (("KQJ/-", 3, {"ruffs": "0,1"}), "run the king and pitch if he plays low", "1/2"),
    ],
)
def test_a_line_at_the_table_is_worth_its_known_figure(question, line, value):
    assert graded(question, line).value == Fraction(value)


@pytest.mark.parametrize(
    ("question", "line", "read_as"),
    [
        (WEST_LED, "cover", "Play the queen from North."),
        (WEST_LED, "hold up", "Play low from both hands."),
        (WEST_LED, "play the queen and duck", "Play the queen from North and duck."),
        (WEST_LED, "low from dummy, then win the ace", "Play low from North and win with the ace."),
        (FINESSE_LOST, "repeat the finesse", "Lead low from South and finesse the jack."),
        (TEN_PLAYED, "cash the ace", "See what East plays, then cash the ace."),
        (TEN_PLAYED, "finesse the ten, then ace", "See what East plays, then cash the ace."),
        (SINGLETON, "take the ruffing finesse", RUFFING_FINESSE),
        (SINGLETON, "ace, then lead the queen, discarding a loser", RUFFING_FINESSE),
        (
            DANGER,
            "duck if West plays the queen",
            "Lead low from South (but play low if West plays the queen).",
        ),
    ],
)
def test_a_line_at_the_table_is_read_as_a_player_means_it(question, line, read_as):
    assert graded(question, line).read_as == read_as


@pytest.mark.parametrize(
    ("question", "line", "why"),
    [
        (JACK_FELL, "cash the king", "has been played; say what comes next"),
        (JACK_FELL, "cash the ace, then cash the king", "the king has been played"),
        (JACK_FELL, "play East for the queen", "to the trick under way"),
        (JACK_FELL, "ruff", "say how often with ruffs"),
        (FINESSE_LOST, "finesse, then cash the ace", "has been played or is still to come"),
        (WEST_LED, "low from hand", "to the trick under way"),
        (ONE_RUFF, "ace and ruff one", 'cannot play "ruff one"'),
        (ONE_RUFF, "ace, king, ruff twice", 'cannot play "ruff twice"'),
    ],
)
def test_a_line_that_does_not_fit_the_table_is_refused(question, line, why):
    with pytest.raises(InputError, match=why):
        graded(question, line)


def test_the_tutors_summaries_of_situations_reach_their_stated_values():
    rng, read = random.Random(1), 0
    while read < 30:
        fields = situation(rng)
        try:
            answer = answer_for(fields.pop("north"), **fields)
        except InputError:
            continue
        assert grade(answer, answer.summary).value == answer.proof.value, answer.summary
        read += 1


def test_ruffs_one_after_another_are_counted():
    assert "ruff three low cards" in answer_for("AQ432/5", 5, ruffs="0,3").summary
