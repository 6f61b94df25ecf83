"""A fault in any one route to a figure must never be printed as confirmed."""

import re

import pytest

import tutor
from tactics.plays import Tactic
from tactics.seven import omitting
from tutor.api import report as reporting
from tutor.checking.scorer import Scorecard
from tutor.cli import run
from tutor.engine import Settings
from tutor.engine.lines.replay import Replay
from tutor.engine.planner import Planner
from tutor.engine.search.demands import Follow
from tutor.engine.search.optimum import Search
from tutor.engine.search.prover import Prover
from tutor.model.errors import Contradiction


def break_after(monkeypatch, owner, name, damage):
    sound = getattr(owner, name)
    monkeypatch.setattr(
        owner, name, lambda self, *given, **named: damage(self, sound(self, *given, **named))
    )


def in_the_planner(monkeypatch, error):
    def claim(planner, planned):
        results = planner.demands.results(planned.demand)
        wrong = [min(max(tricks + error, 0), planner.demands.rounds) for tricks in results]
        return planned._replace(demand=planner.demands.of(wrong))

    break_after(monkeypatch, Planner, "_planned", claim)


def in_the_replay(monkeypatch, error):
    def score(replay, results):
        return tuple(max(tricks + error, 0) for tricks in results)

    break_after(monkeypatch, Replay, "results", score)


def in_the_exhaustive_figure(monkeypatch, error):
    def find(search, optimum):
        return optimum._replace(value=optimum.value + error, bound=optimum.bound + error)

    break_after(monkeypatch, Search, "checked", find)


def in_the_exhaustive_play(monkeypatch, error):
    """Its own tables let every defender's card lose the trick, or every one win it."""
    sound = Prover.third

    def third(prover, node, lead, second, card):
        _, fourths, children = sound(prover, node, lead, second, card)
        if type(prover.repertoire).__name__ == "EveryCard":
            size = prover.demands.size
            fourths = [
                Follow(each.card, each.where, each.shift % size + (error > 0) * size, each.missing)
                for each in fourths
            ]
        return card, fourths, children

    monkeypatch.setattr(Prover, "third", third)


FAULTS = [in_the_planner, in_the_replay, in_the_exhaustive_figure, in_the_exhaustive_play]
QUESTIONS = [
    "AT32 954 --tricks 2",
    "AQ2 543 --goal average",
    "AJ9 432 --tricks 2 --defence honest",
    "AQT2 543 --tricks 3 --entries 1,1",
    "AQT 432 --goal matchpoints",
]


@pytest.mark.parametrize("question", QUESTIONS)
@pytest.mark.parametrize("error", [1, -1], ids=["too high", "too low"])
@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_is_reported_and_nothing_is_confirmed(fault, error, question, monkeypatch, capsys):
    fault(monkeypatch, error)
    assert run(["solve", *question.split()]) == 1
    printed = capsys.readouterr()
    assert "%" not in printed.out and "confirmed" not in printed.out
    assert "the tutor contradicts itself" in printed.err and printed.err.count("\n") == 1


@pytest.mark.parametrize("error", [1, -1])
def test_the_python_api_check_and_lessons_go_through_the_scorer_of_record(
    error, monkeypatch, tmp_path, capsys
):
    break_after(monkeypatch, Scorecard, "value", lambda card, value: value * (100 + error) / 100)
    with pytest.raises(Contradiction, match="scorer of record"):
        tutor.solve("AQ/32", tricks=2)
    assert run(["check", "--id", "AT32*", "--jobs", "1"]) == 1
    assert run(["lessons", "AQ", "32", "--out", str(tmp_path), "--jobs", "1"]) == 1
    printed = capsys.readouterr()
    assert "scorer of record" in printed.out and "scorer of record" in printed.err
    assert not any("confirmed" in page.read_text("utf-8") for page in tmp_path.iterdir())


@pytest.fixture
def without_running(monkeypatch):
    """Tactics that cannot run the jack, as J652 opposite AQ94 requires."""
    tactics = omitting(Tactic.FINESSE_2)
    monkeypatch.setattr(reporting, "Settings", lambda *given: Settings(*given, tactics=tactics))


def test_where_the_tactics_fall_short_the_better_line_is_shown(without_running, capsys):
    assert run(["solve", "J652", "AQ94", "--tricks", "4"]) == 0
    short, _, better = capsys.readouterr().out.partition("A better line makes")
    assert "the tactics fall short" in short and "confirmed" not in short + better
    assert "Run the jack" in better
    result = tutor.solve("J652/AQ94", tricks=4).for_tricks(4)
    assert result.value < result.exhaustive == result.better.value
    assert {tactic for *_, tactic in result.better.line.edges(data="tactic")} == {None}


def test_so_it_is_at_matchpoints(without_running):
    result = tutor.solve("J652/AQ94", goal="matchpoints").matchpoints
    assert not result.proven and result.better.proven


def test_and_a_page_teaches_it(without_running, tmp_path):
    assert run(["lessons", "J652", "AQ94", "--tricks", "4", "--out", str(tmp_path)]) == 0
    (page,) = (each.read_text("utf-8") for each in tmp_path.iterdir())
    text = re.sub("<[^>]*>", "", page)
    assert "Run the jack" in text and "application/json" in page and "fall short" not in text
