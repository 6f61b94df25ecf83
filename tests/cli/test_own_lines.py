import json
import subprocess
import sys

import tutor
from tutor.cli import run

ASKED = ["solve", "AKJ54", "7632", "--tricks", "5"]
LINES = ["ace, then hook the jack", "play for the drop"]
OPTIONS = [word for line in LINES for word in ("--line", line)]
# The drop makes when the suit is 2-2 or the queen is bare: 40.70% and 12.43%.
VALUES = ["1183/2300", "611/1150"]


def goal_printed(capsys):
    (goal,) = json.loads(capsys.readouterr().out)["goals"]
    return goal


def test_every_line_is_graded_and_your_line_is_the_last(capsys):
    assert run([*ASKED, *OPTIONS, "--json"]) == 0
    goal = goal_printed(capsys)
    assert [line["value"] for line in goal["your_lines"]] == VALUES
    assert goal["your_line"] == goal["your_lines"][-1]


def test_several_lines_are_printed_side_by_side(capsys):
    assert run([*ASKED, *OPTIONS]) == 0
    printed = " ".join(capsys.readouterr().out.split())
    assert "Best line 53.13% Your line 1 51.43% Cash the ace, then finesse the jack." in printed
    assert "Your line 2 53.13%" in printed


def test_a_table_has_a_column_for_each_line(tmp_path, capsys):
    table = tmp_path / "lines.csv"
    table.write_text(f'north,south,tricks,line,Line 2\nAKJ54,7632,5,"{LINES[0]}",{LINES[1]}\n')
    assert run(["solve", "--file", str(table), "--json", "--jobs", "1"]) == 0
    assert [line["value"] for line in goal_printed(capsys)["your_lines"]] == VALUES


def test_python_takes_a_list_of_lines():
    five = tutor.solve("AKJ54", "7632", tricks=5, line=LINES).for_tricks(5)
    assert [str(line.value) for line in five.your_lines] == VALUES
    assert five.your_line == five.your_lines[-1]


def test_a_refusal_says_which_line_it_is_about(capsys):
    assert run([*ASKED, "--line", "duck", "--line", "squeeze West"]) == 2
    assert 'line 2: cannot read the step "squeeze west"' in capsys.readouterr().err


def test_the_summary_of_a_mix_stands_for_each_of_its_lines(capsys):
    mix = "Mix two lines. Line A (60.00%): Cash the ace, then finesse. Line B (40.00%): A-K."
    assert run([*ASKED, "--line", mix, "--json"]) == 0
    assert [line["value"] for line in goal_printed(capsys)["your_lines"]] == VALUES


def test_the_parser_is_not_loaded_unless_a_line_is_read():
    script = "import sys, tutor; tutor.solve('AQ', '32'); sys.exit('lark' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
