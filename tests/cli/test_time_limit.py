"""The time limit and the order of printing, on a clock that the tests wind by hand."""

import io
import json
import shlex
from contextlib import redirect_stdout
from fractions import Fraction
from functools import cache
from itertools import count

import pytest

from tutor.api import report as reporting
from tutor.cli import run
from tutor.engine import practical
from tutor.engine.analysis import Analysis
from tutor.engine.search import clock
from tutor.engine.search.one_lead import OneLead
from tutor.explain import answer
from tutor.explain.defence import defenders, falsecards

ASKED = ["solve", "J983", "AK2", "--tricks", "4", "--full", "--time-limit", "10"]


@pytest.fixture
def time(monkeypatch):
    now = [0]
    monkeypatch.setattr(clock, "monotonic", lambda: now[0])
    return now


def before(monkeypatch, owner, name, deed):
    sound = getattr(owner, name)

    def spied(*given, **named):
        deed()
        return sound(*given, **named)

    monkeypatch.setattr(owner, name, spied)


@pytest.fixture
def runs_out_in(monkeypatch, time):
    """It is then past the limit, but within the grace."""
    return lambda owner, name: before(
        monkeypatch, owner, name, lambda: time.insert(0, time[0] + 10 + clock.GRACE / 2)
    )


def said(capsys):
    return " ".join(capsys.readouterr().out.split())


def test_nothing_is_cut_short_while_there_is_time(time, capsys):
    assert run(ASKED) == run([*ASKED, "--json"]) == 0
    text = said(capsys)
    assert "must be ready to false-card" in text
    assert "Cut short" not in text and "cut_short" not in text


def test_the_defenders_side_is_not_dropped_in_silence(runs_out_in, capsys):
    runs_out_in(defenders, "duties")
    assert run(ASKED) == 0
    text = said(capsys)
    assert "confirmed by exhaustive search" in text and "Why:" in text
    assert "Cut short when time ran out: the defenders' side" in text
    assert run([*ASKED, "--json"]) == 0
    (goal,) = json.loads(capsys.readouterr().out)["goals"]
    assert goal["proven"] and goal["cut_short"] == ["false_cards"]


def test_a_long_search_for_false_cards_stops_by_itself_and_says_so(time, monkeypatch, capsys):
    monkeypatch.setattr(falsecards, "_STEPS", 10)
    assert run(ASKED) == 0
    assert "Cut short because the search is long: the defenders' side." in said(capsys)


def test_so_does_a_long_search_for_a_practical_line(monkeypatch, capsys):
    monkeypatch.setattr(practical, "_STEPS", 0)
    assert run(["solve", "KQT", "xxx", "--tricks", "2"]) == 0
    assert "Cut short because the search is long: the practical line." in said(capsys)


def test_no_search_begins_for_an_explanation_once_time_is_up(runs_out_in, monkeypatch, capsys):
    begun = []
    runs_out_in(reporting, "headline")
    before(monkeypatch, reporting, "headline", begun.clear)
    before(monkeypatch, OneLead, "start", lambda: begun.append("a search"))
    assert run([*ASKED, "--vacant", "9,12"]) == 0
    text = said(capsys)
    assert not begun
    assert "the reason and the rivals" in text and "the comparison with the book" in text


def test_with_no_time_at_all_each_goal_tries_one_lead(runs_out_in, monkeypatch, capsys):
    begun = []
    runs_out_in(reporting, "report")
    before(monkeypatch, OneLead, "_descend", lambda: begun.append("a lead"))
    assert run(["solve", "KJ97", "2", "--time-limit", "10", "--json"]) == 0
    goals = json.loads(capsys.readouterr().out)["goals"]
    assert not goals[0]["proven"] and goals[0]["line"]
    assert 0 < len(begun) <= 2 * len(goals)  # for the goal, and then for its overtricks


def test_the_line_is_printed_before_its_reason_is_sought(monkeypatch, capsys):
    so_far = []
    before(monkeypatch, answer, "argue", lambda: so_far.append(said(capsys)))
    assert run(["solve", "AQ", "32", "--tricks", "2"]) == 0
    assert "2 tricks: 50" in so_far[0] and "queen" in so_far[0]


def test_a_goal_is_printed_before_the_next_is_planned(monkeypatch, capsys):
    so_far = []
    before(monkeypatch, Analysis, "_prove", lambda: so_far.append(said(capsys)))
    assert run(["solve", "AJ94", "K32"]) == 0
    assert "sure of 2 tricks" in so_far[0] and "3 tricks: 84.72%" in so_far[1]


def test_one_goals_extras_do_not_use_up_the_time_of_the_others(runs_out_in, capsys):
    runs_out_in(answer, "argue")
    assert run(["solve", "KJ97", "2", "--time-limit", "10"]) == 0
    text = said(capsys)
    assert text.count("confirmed by exhaustive search") == 3 and "unproven" not in text


@pytest.fixture
def ticking(monkeypatch):
    """A clock that moves on by one whenever it is read. The grace is 50 ticks."""
    ticks = count()
    monkeypatch.setattr(clock, "monotonic", lambda: next(ticks))
    monkeypatch.setattr(clock, "GRACE", 50)
    return ticks


@pytest.mark.parametrize("limit", [1, 60, 200, 500, 1200, 3000])
@pytest.mark.parametrize(
    "asked",
    [
        "KJ97 2 --full",
        "AJ94 K32 --entries 1,1 --line 'king, then finesse the jack'",
        "AQT3 75 --defence honest --vacant 8,12",
        "AJ98 K32 --goal matchpoints",
        "Q2 A1094 --played W:5 --danger E",
    ],
)
def test_wherever_time_runs_out_the_figures_are_true_and_the_search_stops(
    asked, limit, ticking, capsys
):
    words = ["solve", *shlex.split(asked)]
    expected = unlimited(*words)
    for form in ([], ["--json"]):
        capsys.readouterr()
        started = next(ticking)
        assert run([*words, "--time-limit", str(limit), *form]) == 0
        assert next(ticking) - started < limit + 300
    for goal, best in zip(json.loads(capsys.readouterr().out)["goals"], expected, strict=True):
        assert (
            Fraction(goal["value"]) <= best <= Fraction(goal["exhaustive"] or goal["upper_bound"])
        )
        assert not goal["proven"] or Fraction(goal["value"]) == best


@cache
def unlimited(*words):
    with redirect_stdout(io.StringIO()) as printed:
        assert run([*words, "--json"]) == 0
    return [Fraction(goal["value"]) for goal in json.loads(printed.getvalue())["goals"]]
