"""A fault in any one route to a figure must never be printed as confirmed."""

import json
import re
import sys
from fractions import Fraction
from pathlib import Path

import networkx as nx
import pytest
from sympy import Rational

import tutor
from tactics.cards import JACK
from tactics.plays import Tactic
from tactics.seven import omitting
from tutor.api import report as reporting
from tutor.app.service import respond
from tutor.checking.scorer import Scorer, SympyScorer
from tutor.cli import run
from tutor.engine import Settings
from tutor.engine.lines.replay import Replay
from tutor.engine.planner import Planner
from tutor.engine.search.bounds import Bounds
from tutor.engine.search.demands import Follow
from tutor.engine.search.optimum import Optimum, Search
from tutor.engine.search.prover import Prover
from tutor.model import trick
from tutor.model.errors import Contradiction
from tutor.model.graph import END, line_graph
from tutor.model.layouts import Layouts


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


def a_wrong_weight(monkeypatch):
    """Both searches and the quick replay take their odds from here."""
    sound = Layouts._weight
    monkeypatch.setattr(
        Layouts,
        "_weight",
        lambda self, east, west: sound(self, east, west) * (1 + (len(west) == 2)),
    )


def an_entry_not_spent(monkeypatch):
    """And the rules of a trick from here."""
    sound = trick._entries_after
    monkeypatch.setattr(
        trick,
        "_entries_after",
        lambda position, cards: (position.entries, sound(position, cards)[1]),
    )


@pytest.fixture
def forgetful():
    """Nothing that was worked out before a fault, or under it, is remembered."""

    def forget():
        for name, module in [*sys.modules.items()]:
            for each in vars(module).values() if name.startswith(("tutor", "tactics")) else ():
                getattr(each, "cache_clear", bool)()

    forget()
    yield
    forget()


@pytest.mark.parametrize("options", [[], ["--json"], ["--time-limit", "60"]])
@pytest.mark.parametrize(
    "fault, question",
    [
        (a_wrong_weight, "AT32 954 --tricks 2"),
        (a_wrong_weight, "AQT 432 --goal matchpoints"),
        (an_entry_not_spent, "AJT2 543 --tricks 2 --entries 0,1 --lead N"),
    ],
)
def test_a_fault_in_the_model_is_caught_in_the_terminal(
    fault, question, options, forgetful, monkeypatch, capsys
):
    fault(monkeypatch)
    assert run(["solve", *question.split(), *options]) == 1
    printed = capsys.readouterr()
    assert "%" not in printed.out and "value" not in printed.out
    assert "the tutor contradicts itself" in printed.err


def test_and_in_a_deal_and_the_app(forgetful, monkeypatch, capsys):
    a_wrong_weight(monkeypatch)
    assert run(["deal", str(Path(__file__).parent / "compat/given/boards.pbn"), "--jobs", "1"]) == 1
    assert "confirmed" not in capsys.readouterr().out
    events = []
    request = {"request": "ask", "fields": {"north": "AT32", "south": "954", "tricks": "2"}}
    respond(json.dumps(request), events.append)
    assert "scorer of record" in events[-1] and "confirmed" not in "".join(events)


def bounds_that_give_up(monkeypatch):
    """Both searches take five tricks to be out of reach when a defender has Q-x-x."""
    sound = Bounds.stopped

    def stopped(bounds, hands, missing):
        long = bounds._find_guarded(missing, JACK, 2) if len(missing) == 5 else 0
        return sound(bounds, hands, missing) | long & bounds.beyond[4]

    monkeypatch.setattr(Bounds, "stopped", stopped)


def a_search_that_trusts_its_hint(monkeypatch):
    """It shows once the planner misses the best line, as it does here with no finesse to try."""

    def checked(search, weights, clock, hint, ceiling=None):
        return Optimum(weights.weigh(hint), weights.weigh(hint), hint)

    monkeypatch.setattr(Search, "checked", checked)
    tactics = omitting(Tactic.FINESSE_2)
    monkeypatch.setattr(reporting, "Settings", lambda *given: Settings(*given, tactics=tactics))


@pytest.mark.parametrize(
    "fault, north, south, tricks",
    [(bounds_that_give_up, "AKJ32", "654", 5), (a_search_that_trusts_its_hint, "J652", "AQ94", 4)],
)
def test_a_fault_that_misleads_both_searches_is_caught_by_check(
    fault, north, south, tricks, forgetful, monkeypatch, tmp_path, capsys
):
    """The library was made with the fault in, so only the search with no reductions can object."""
    fault(monkeypatch)
    assert run(["solve", north, south, "--tricks", str(tricks), "--json"]) == 0
    (goal,) = json.loads(capsys.readouterr().out)["goals"]
    assert goal["proven"]
    problem = f'id = "a"\nnorth = "{north}"\nsouth = "{south}"\ntricks = {tricks}\n'
    library = tmp_path / "library.toml"
    library.write_text(f'format = 1\n[[problem]]\n{problem}chance = "{goal["value"]}"\n')
    assert run(["check", str(library), "--jobs", "1"]) == 1
    assert "with its reductions off, the search finds" in capsys.readouterr().out


def test_the_python_api_check_and_lessons_score_the_networkx_graph_in_sympy(
    monkeypatch, tmp_path, capsys
):
    def emptied(line, runs):
        graph = line_graph(line, runs)
        assert isinstance(graph, nx.MultiDiGraph)
        graph.graph["start"] = END
        return graph

    monkeypatch.setattr(SympyScorer, "graph", staticmethod(emptied))
    assert isinstance(SympyScorer.ratio(1, 2), Rational) and isinstance(
        Scorer.ratio(1, 2), Fraction
    )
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
