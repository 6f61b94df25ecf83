import copy
import json
import pickle

import networkx as nx
import pytest
import sympy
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
    sections = json.loads(capsys.readouterr().out)["goals"][0]["explanation"]
    line, layouts = (each for each in sections if each["topic"] in ("line", "layouts"))
    assert line["blocks"][0]["points"][0]["text"] == "Lead low from South and finesse the queen."
    assert layouts["heading"] == "It wins when West has the king."
    assert layouts["blocks"][0]["rows"][-1] == ["In all", "50.00%"]


@pytest.mark.parametrize("goal", [None, "matchpoints"])
def test_results_pickle_and_deep_copy(goal):
    solution = tutor.solve("AJ98/K76", goal=goal)
    for twin in (pickle.loads(pickle.dumps(solution)), copy.deepcopy(solution)):
        assert twin == solution and hash(twin) == hash(solution)
        assert [each.formula for each in twin.goals] == [each.formula for each in solution.goals]


def test_a_finesse_wins_in_proportion_to_the_vacant_places():
    west, east = sympy.symbols("Vw Ve")
    assert tutor.solve("AQ/32").for_tricks(2).formula == west / (west + east)


@pytest.mark.parametrize(
    ("holding", "known"),
    [("AKJ54/7632", {}), ("AT32/954", {"west": "K"}), ("AJ9/432", {"east_length": (0, 3)})],
)
@pytest.mark.parametrize("vacant", [(13, 13), (7, 12), (11, 8)])
def test_the_formula_is_the_value_at_the_vacant_places_asked(holding, known, vacant):
    for result in tutor.solve(holding, vacant=vacant, **known).goals:
        assert result.formula.subs(zip(("Vw", "Ve"), vacant, strict=True)) == result.value


def test_the_formula_follows_one_line_to_other_vacant_places():
    drop = tutor.solve("AKJ54/7632", tricks=5).for_tricks(5).formula
    there = tutor.solve("AKJ54/7632", tricks=5, vacant=(13, 7), line="cash the ace and king")
    # The drop is no longer best there, so this is the old line's figure and not the new best.
    assert drop.subs({"Vw": 13, "Ve": 7}) == there.goals[0].your_line.value < there.goals[0].value
