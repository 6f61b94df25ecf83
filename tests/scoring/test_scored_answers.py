import json
import subprocess
import sys
from fractions import Fraction

import pytest

import tutor
from tutor.cli import run
from tutor.model.text.figures import decimal


@pytest.fixture
def solve(capsys):
    def solve(*words):
        assert run(["solve", *words]) == 0
        out = capsys.readouterr().out
        return json.loads(out)["goals"][0] if "--json" in words else " ".join(out.split())

    return solve


def percentages(distribution):
    return {int(tricks): decimal(Fraction(each), 4, 100) for tricks, each in distribution.items()}


@pytest.mark.parametrize(
    ("hands", "takes", "average_takes", "net"),
    [
        (
            "AQT98/5432",
            {5: "24.0000", 4: "52.5652", 3: "23.4348"},
            {5: "26.5652", 4: "50.0000", 3: "23.4348"},
            "3.6522",
        ),
        (
            "KT84/Q32",
            {3: "25.6149", 2: "57.4907", 1: "16.8944"},
            {3: "28.6646", 2: "54.4410", 1: "16.8944"},
            "4.6211",
        ),
    ],
)
def test_the_known_matchpoint_lines_beat_the_best_average(solve, hands, takes, average_takes, net):
    goal = solve(hands, "--goal", "matchpoints", "--json")
    assert (goal["value"], goal["exhaustive"], goal["proven"]) == ("0", "0", True)
    assert "line" not in goal
    (only,) = goal["mix"]
    assert only["weight"] == "1"
    assert percentages(only["distribution"]) == takes
    assert percentages(goal["average_line"]["distribution"]) == average_takes
    assert decimal(Fraction(goal["average_line"]["net"]), 4, 100) == net


def test_a_circle_is_explained_link_by_link(solve):
    text = solve("AJ98", "K32", "--goal", "matchpoints")
    assert "No single line is best" in text
    assert text.count(" by a net ") == 3
    assert all(f"Line {name}, " in text for name in "ABC")


def test_at_imps_a_vulnerable_game_is_made_safe_at_the_cost_of_overtricks(solve):
    # The books' safety play for three tricks: the king, then low to the nine.
    text = solve("KJ32/A954", "--goal", "imps", "--contract", "3NT", "--needs", "3", "--vulnerable")
    assert "IMPs in 3NT, vulnerable, needing three tricks" in text
    assert "The contract makes 100% of the time" in text
    assert "+630" in text
    assert "Why not play for the most tricks on average" in text


def test_a_players_line_is_given_its_net_score(solve):
    asked = ("AQT98", "5432", "--goal", "matchpoints", "--line", "finesse the queen")
    assert decimal(Fraction(solve(*asked, "--json")["your_line"]["value"]), 4, 100) == "-3.6522"
    assert "Your line loses to the line above by a net 3.65%" in solve(*asked)


def test_an_unfinished_search_is_never_called_best(solve):
    asked = ("AJ98", "K32", "--goal", "matchpoints", "--time-limit", "0.000001")
    goal = solve(*asked, "--json")
    assert not goal["proven"]
    assert Fraction(goal["value"]) < 0
    text = solve(*asked)
    assert "time ran out" in text
    assert "confirmed" not in text


def test_a_suit_with_no_trick_has_a_mix_of_one_empty_line(solve):
    (only,) = solve("32", "4", "--goal", "matchpoints", "--json")["mix"]
    assert (only["line"], only["distribution"]) == (None, {"0": "1"})


def test_the_api_gives_a_mix_whose_weights_and_chances_add_up():
    result = tutor.solve("AJ98", "K32", goal="matchpoints").matchpoints
    assert (result.value, result.proven, result.line) == (0, True, None)
    assert all(isinstance(each, tutor.MixedLine) and each.line for each in result.mix)
    assert sum(each.weight for each in result.mix) == sum(result.distribution.values()) == 1


def test_the_api_takes_the_contract():
    result = tutor.solve("KJ32/A954", goal="imps", contract="4S", needs=3, vulnerable=True).imps
    assert min(result.distribution) == 3
    assert result.line is result.mix[0].line is not None


def test_a_single_best_line_is_found_without_sympy():
    script = (
        "import sys; from tutor.cli import run;"
        "run(['solve', 'AQ2', '543', '--goal', 'matchpoints']); sys.exit('sympy' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script], capture_output=True).returncode == 0
