import json

import networkx as nx
import pytest
from sympy import Rational

import tutor
from tutor.cli import run


def test_every_public_name_exists_and_no_other_loads():
    assert all(getattr(tutor, name) for name in tutor.__all__)
    with pytest.raises(AttributeError):
        tutor.resolve  # noqa: B018


def test_results_are_exact_and_lines_are_graphs():
    solution = tutor.solve("A 10 3 2", "954")
    two = solution.for_tricks(2)
    assert (solution.north, len(solution.goals)) == ("AT32", 5)
    assert isinstance(two.value, Rational) and two.value == two.exhaustive == Rational(9259, 16100)
    assert two.proven and sum(two.distribution.values()) == 1
    assert nx.is_directed_acyclic_graph(two.line)
    assert two.line.nodes[two.line.graph["start"]] == {"hand": "N", "lead": "2"}
    assert solution.for_tricks(4).line is None
    assert solution.average.value == 1 + two.value


def test_a_goal_that_was_not_asked_says_how_to_ask():
    with pytest.raises(tutor.InputError, match="tricks=1"):
        tutor.solve("AQ/32", tricks=2).for_tricks(1)


@pytest.mark.parametrize("options", [{"tricks": 3}, {"time_limit": 0}, {"line": "hope"}])
def test_bad_input_raises_one_kind_of_error(options):
    with pytest.raises(tutor.InputError):
        tutor.solve("AQ", "32", **options)


def test_the_json_has_every_target_and_then_the_average(capsys):
    assert run(["solve", "AQ", "xx", "--json", "--line", "cash the ace"]) == 0
    record = json.loads(capsys.readouterr().out)
    assert (record["format"], record["south"]) == (1, "32")
    assert [(goal["goal"], goal.get("tricks"), goal["value"]) for goal in record["goals"]] == [
        ("tricks", 1, "1"),
        ("tricks", 2, "1/2"),
        ("average", None, "3/2"),
    ]
    two = record["goals"][1]
    assert two["your_line"] == {"read_as": "Cash the ace.", "value": "13/10925"}
    first = two["line"]["nodes"][two["line"]["start"]]
    assert {each["second"]: each["third"] for each in first["after"]}["K"] == "A"


def test_full_json_carries_the_sections_that_the_terminal_prints(capsys):
    assert run(["solve", "AQ", "32", "--tricks", "2", "--json", "--full"]) == 0
    line, layouts, *_ = json.loads(capsys.readouterr().out)["goals"][0]["explanation"]
    assert line["blocks"][0]["points"][0]["text"] == "Lead low from South and finesse the queen."
    assert layouts["heading"] == "It wins when West holds the king."
    assert layouts["blocks"][0]["rows"][-1] == ["In all", "50.00%"]
