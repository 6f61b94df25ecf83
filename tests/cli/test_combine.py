"""`combine` in the terminal, in tables and in Python."""

import json
import pickle
import shlex
from dataclasses import FrozenInstanceError

import pytest
from sympy import Rational

import tutor
from tutor.api.report import begin_report, settings
from tutor.cli import run
from tutor.engine.search import clock
from tutor.explain import JointAnswer
from tutor.reading.questions import read_question

TEST_FIRST = ["combine", "S:AKQ2/543", "H:AQ/32", "--tricks", "5", "--lose", "0"]
TABLE = """\
suits,tricks,lose,attack,lead,no_exit
S:AKQ2/543 H:AQ/32,5,0,,,
S:AK32/654 H:AQ/32,4,1,,,
S:K2/43 H:AQ/32,2,1,,,
♠32/A54 ♥KQJT/432,4,4,S,W,
♠32/A54 ♥AQJT9/5432,5,4,S,W,
S:AK654/432,4,,,,
S:432/AQT,2,,,,yes
S:J32/Q54,1,,,W,yes
"""
CHANCES = ["1091/1610", "1091/1610", "19/25", "3121/4370", "64397/74290", None, "1", "1"]


def test_a_table_is_answered_in_order_and_a_bad_row_is_named(tmp_path, capsys):
    (tmp_path / "week.csv").write_text(TABLE, encoding="utf-8")
    assert run(["combine", "--file", str(tmp_path / "week.csv"), "--json", "--jobs", "2"]) == 1
    answers = [*map(json.loads, capsys.readouterr().out.splitlines())]
    assert [each.get("value") for each in answers] == CHANCES
    assert answers.pop(5)["error"].startswith("row 7: in spades, the 4 is in both hands")
    assert all(each["proven"] and each["upper_bound"] == each["value"] for each in answers)


def test_a_column_of_one_suit_is_refused_and_not_ignored(tmp_path, capsys):
    (tmp_path / "week.csv").write_text("suits,defence\nS:AQ/32,\nS:AQ/32,honest\n")
    assert run(["combine", "--file", str(tmp_path / "week.csv"), "--tricks", "2", "--jobs=1"]) == 1
    out, err = capsys.readouterr()
    assert "2 tricks: 50" in out and "row 3: several suits are always played against best" in err


def test_the_json_has_the_question_as_read_and_the_answer(capsys):
    assert run([*TEST_FIRST, "--west-length", "H:0-9", "--json", "--full"]) == 0
    answer = json.loads(capsys.readouterr().out)
    assert (answer["format"], answer["tricks"], answer["conditions"]["lose"]) == (1, 5, 0)
    _, hearts = answer["suits"]
    assert (hearts["suit"], hearts["north"], hearts["south"]) == ("H", "AQ", "32")
    assert hearts["conditions"]["west_length"] == [0, 9]
    assert answer["value"] == answer["value_as_told"] == "1091/1610"
    assert answer["reason"]["kind"] in answer["names"] == ["testing a suit"]
    assert [each["value"] for each in answer["rivals"]] == ["1/2"]  # the finesse alone
    assert answer["explanation"][0]["topic"] == "line" and answer["assumes"] == []


def test_the_diagram_and_the_line_are_printed_before_the_reason_is_sought(monkeypatch, capsys):
    printed = []
    seek = property(lambda _: printed.append(capsys.readouterr().out))
    monkeypatch.setattr(JointAnswer, "reason", seek)
    assert run(TEST_FIRST) == 0
    diagram, known, headline, line = printed[0].split("\n\n")
    assert diagram == "North  ♠ A K Q 2  ♥ A Q\nSouth  ♠ 5 4 3    ♥ 3 2"
    assert "lose" in known and "67.76%" in headline and "spades" in line


def test_out_of_time_the_answer_is_not_proven_and_its_bound_is_true(monkeypatch, capsys):
    moments = iter([0])
    monkeypatch.setattr(clock, "monotonic", lambda: next(moments, 100))
    assert run([*TEST_FIRST, "--time-limit", "1", "--json"]) == 0
    answer = json.loads(capsys.readouterr().out)
    assert Rational(answer["value"]) <= Rational(1091, 1610) <= Rational(answer["upper_bound"])
    assert not answer["proven"]


@pytest.mark.parametrize(
    "option", ["--defence=honest", "--goal=mp", "--line=ace", "--contract=3NT"]
)
def test_an_option_of_one_suit_is_told_why_not(option, capsys):
    assert run([*TEST_FIRST, option]) == 2
    out, err = capsys.readouterr()
    assert not out and err.count("\n") == 1 and err.endswith(f"; drop {option.split('=')[0]}\n")


def test_python_gets_exact_numbers_that_are_frozen_and_can_be_pickled():
    result = tutor.combine("S:AKQ2/543", "♥AQ/xx", tricks=5, lose=0)
    assert isinstance(result, tutor.CombineResult) and isinstance(result.value, Rational)
    assert result.value == result.upper_bound == result.value_as_told == Rational(1091, 1610)
    assert (result.suits, result.rivals[0].value) == (("S:AKQ2/543", "H:AQ/32"), Rational(1, 2))
    assert pickle.loads(pickle.dumps(result)) == result
    with pytest.raises(FrozenInstanceError):
        result.proven = False


def test_python_takes_conditions_by_suit_and_refuses_the_rest():
    assert tutor.combine("S:AK/32", "H:AQ/32", tricks=4, west={"H": "K"}).value == 1
    with pytest.raises(tutor.InputError, match="best defence; drop defence"):
        tutor.combine("S:AQ/32", tricks=2, defence="honest")
    with pytest.raises(TypeError, match="loose"):
        tutor.combine("S:AQ/32", tricks=2, loose=1)


def test_solve_points_to_a_command_that_decides_the_hold_up(capsys):
    played = "W:K 4 2 3; W:Q"
    assert run(["solve", "74", "A83", "--played", played]) == 0
    (command,) = [each for each in capsys.readouterr().out.splitlines() if "suit-tutor" in each]
    assert run([*shlex.split(command)[1:], "--json"]) == 0
    answer = json.loads(capsys.readouterr().out)
    assert answer["suits"][0]["conditions"]["played"] == played
    assert answer["conditions"]["attack"] == ["S"] and 0 < Rational(answer["value"]) < 1


def test_paper_and_other_reasons_have_no_pointer(capsys):
    question = read_question({"north": "74/A83", "played": "W:K", "tricks": 1})
    answered = begin_report(question, settings(of_record=False))
    (reason,) = [each for each in answered.explanations[0].sections if each.topic == "reason"]
    assert reason.blocks == (f"Why: {answered.answers[0].reason.after_a_colon}",)
    assert run(["solve", "Q2", "A43", "--played", "W:5"]) == 0
    assert "combine" not in capsys.readouterr().out
