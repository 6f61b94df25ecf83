import json
from random import Random

import pytest

from tests.samples import answer_for, situation
from tutor.api.report import report, settings
from tutor.model.text.figures import odds
from tutor.reading.questions import read_question

FELL, LED = "S:K 2 6 J; S:3 9", "W:5"

# For each kind of reason, an example and a question that only looks like one.
CASES = [
    ("restricted choice", ("AT876/K543", 5, FELL), ("AKJ54/7632", 5, "N:A 8 2 9; S:3 T")),
    ("drop", ("AKJ54/7632", 5, "N:A 8 2 9; S:3 T"), ("AKJ54/7632", 5, "N:A 8 2 9; S:3 Q")),
    ("finesse", ("AKJ32/654", 3, "N:A - 4 7"), ("AKQ32/654", 4, "N:A 8 4 7")),
    ("second hand", ("Q2/A43", 2, LED), ("Q2/A43", 2, "")),
    ("keep an entry", ("432/A8765", 3, "W:K 2 9", {"entries": "-,0"}), ("432/A8765", 3, "W:K 2 9")),
    ("avoidance", ("AK932/654", 4, "", {"danger": "E"}), ("AKJ32/654", 5, "", {"danger": "E"})),
    ("avoidance", ("AKJ32/654", 3, "", {"lose": 0}), ("AKJ2/543", 4, "", {"lose": 0})),
    ("ruff", ("AKJ32/54", 5, "", {"ruffs": "0,1"}), ("AKJ32/54", 5, "")),
]


def kind(holding, tricks, played, fields=None):
    reason = answer_for(holding, tricks, played=played, **fields or {}).reason
    return reason and reason.kind


def printed(holding, **fields):
    answered = report(read_question({"north": holding, **fields}), settings(of_record=False))
    blocks = (block for page in answered.pages() for each in page.sections for block in each.blocks)
    return [block if isinstance(block, str) else repr(block) for block in blocks]


@pytest.mark.parametrize(("name", "example", "near_miss"), CASES)
def test_each_kind_fits_its_example_and_not_its_near_miss(name, example, near_miss):
    assert kind(*example) == name != kind(*near_miss)


def test_the_answer_begins_with_what_is_known_and_then_gives_the_card():
    said = printed("AT876/K543", played=FELL, tricks=5)
    known = next(at for at, block in enumerate(said) if "Finesse the ten." in block)
    assert "11 to 6 (restricted choice)" in said[known + 1]
    assert "Left: North A 10 8 7, South 5 4, the defenders Q." in " ".join(said[:known])
    assert said[-1] == "Your cards so far were right."


@pytest.mark.parametrize(
    ("holding", "played", "words"),
    [
        ("Q2/A43", "W:5", "Play the queen from North."),
        ("Q2/AT3", "W:5", "Play low from North and win as cheaply as you can,"),
        ("AQ/K9642", "W:3", "Play the queen from North"),
        ("Q2/AT3", "W:5 2 J", "Win with the ace"),
        ("AQ/32", "S:2", "Finesse the queen."),
        ("AQ/32", "S:2 4 Q", "See what East plays"),
    ],
)
def test_a_trick_under_way_is_finished_in_the_words_of_its_seat(holding, played, words):
    assert answer_for(holding, 2 + (holding == "AQ/K9642") * 3, played=played).summary.startswith(
        words
    )


def test_a_wrong_card_is_named_with_the_better_one():
    # With the finesse spurned, only a bare king gives two tricks; with it, half of all deals do.
    *_, verdict = printed("AQ/32", played="S:3 6 A 7", tricks=2)
    assert verdict.startswith("At trick 1, the queen from North was better than the ace from")


def test_a_card_that_plays_for_a_target_is_no_fault_unless_another_goal_is_asked():
    safety = {"played": "N:A 2 4 3"}  # the safety play for four tricks, which gives up five
    assert printed("AQT98/7654", **safety)[-1].endswith("right.")
    assert "better than leading the ace" in printed("AQT98/7654", tricks=5, **safety)[-1]


def test_it_says_when_doubting_an_honour_changes_the_play():
    doubts = [
        each for each in printed("AKJ32/654", played="N:A Q 4 7", tricks=5) if "false" in each
    ]
    assert len(doubts) == 1
    assert "the play changes" in doubts[0]
    assert not any("false" in each for each in printed("AT876/K543", played=FELL, tricks=5))


def test_it_says_when_somebody_has_false_carded():
    said = " ".join(printed("AKJ32/654", played="N:A Q 4 7; N:K 8 5 9"))
    assert "Somebody has false-carded" in said


def test_a_ruff_comes_with_its_assumption_and_an_idle_one_is_pointed_out():
    said = " ".join(printed("AKJ32/54", ruffs="1,1", tricks=5))
    assert "the defenders neither ruff nor overruff" in said
    assert "North will follow to every round" in said


@pytest.mark.parametrize(
    ("more", "fewer", "quoted"),
    [(22, 12, "11 to 6"), (301, 199, "about 3 to 2"), (100001, 100000, "by a whisker")],
)
def test_odds_are_exact_or_say_that_they_are_not(more, fewer, quoted):
    assert odds(more, fewer) == quoted


@pytest.mark.parametrize("seed", range(40))
def test_every_situation_is_explained_in_words_that_reach_its_value(seed):
    goal = "matchpoints" if seed % 8 == 0 else None
    question = read_question(situation(Random(seed)) | {"goal": goal})
    answered = report(question, settings(of_record=False), full=seed % 4 == 1)
    assert all(page.sections for page in answered.pages())
    assert all(each["summary"] for each in json.loads(json.dumps(answered.record()))["goals"])
    for answer in () if goal else answered.answers:
        assert answer.value_as_read() == answer.proof.value
