import json
import subprocess
import sys

import pytest

from tutor.cli import run

TEMPO = ["schnapsen", "TS TC QD", "AS AC KC", "--trump", "D", "--points", "52,19"]


def test_femkort_prints_one_json_object(capsys):
    assert run(["femkort", "♠2 ♥KQ", "♦2 ♥AJ", "--led", "s2", "--json"]) == 0
    answer = json.loads(capsys.readouterr().out)
    expected = {"format": 1, "trace": 0, "winner": "E", "winning_moves": ["JH"], "confirmed": True}
    assert expected.items() <= answer.items()
    assert "♥J" in answer["summary"]


def test_schnapsen_prints_exact_values_as_strings(capsys):
    assert run([*TEMPO, "--json"]) == 0
    answer = json.loads(capsys.readouterr().out)
    assert (answer["value"], answer["moves"]) == ("1", {"TS": "1", "TC": "-1", "QD": "-1"})


def test_without_json_the_answer_is_explained(capsys):
    assert run(TEMPO) == 0
    assert capsys.readouterr().out.startswith("You win 1 game point with best play")


def test_a_bad_row_is_named_and_the_run_goes_on(tmp_path, capsys):
    table = tmp_path / "endings.csv"
    table.write_text('leader,follower,points\nAS,JS,"53,0"\nAS,AS,"53,0"\nJS,AS,"53,53"\n')
    assert run(["schnapsen", "--file", str(table), "--trump", "H", "--json", "--jobs", "1"]) == 1
    first, bad, last = map(json.loads, capsys.readouterr().out.splitlines())
    assert (first["value"], last["value"]) == ("3", "-1")
    assert bad["error"].startswith("row 3: ♠A is given more than once")


@pytest.mark.parametrize("arguments", [["femkort"], ["femkort", "KS", "KS"], TEMPO[:3]])
def test_bad_input_is_one_line_and_status_two(arguments, capsys):
    assert run(arguments) == 2
    out, error = capsys.readouterr()
    assert (out, len(error.splitlines())) == ("", 1)


def test_help_and_bad_input_do_not_load_the_heavy_libraries():
    script = (
        "import sys; from tutor.cli import run\n"
        "for game in ('femkort', 'schnapsen'): run([game, '--help']); run([game, 'KS', 'KS'])\n"
        "sys.exit('sympy' in sys.modules or 'networkx' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script], capture_output=True).returncode == 0
