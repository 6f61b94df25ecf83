"""A grade is of what the player said, or it says what else it counts on."""

import json
import textwrap
from fractions import Fraction

import pytest

from tests.samples import answer_for
from tutor.cli import run
from tutor.model.text.figures import percent
from tutor.own_line import grade, lines_in

EITHER_ROUND = "queen, ace, and if East drops an honour{} finesse the nine, otherwise cash the king"


def printed(capsys, holding, tricks, line, *more):
    assert run(["solve", holding, "--tricks", str(tricks), "--line", line, *more]) == 0
    return " ".join(capsys.readouterr().out.split())


def test_a_card_that_drops_may_mean_either_round_and_both_figures_are_shown(capsys):
    said = printed(capsys, "AK9x/Qxx", 4, EITHER_ROUND.format("")).partition("Your line")[2]
    assert "47.74% (549/1150) at best" in said and "could also mean: 34.82%" in said
    assert "At its best, it equals" in said


@pytest.mark.parametrize(
    ("rounds", "chance"), [(" on either round", "47.74%"), (" on the second round", "34.82%")]
)
def test_naming_the_rounds_leaves_no_doubt(rounds, chance):
    graded = grade(answer_for("AK9x/Qxx", 4), EITHER_ROUND.format(rounds))
    assert (percent(graded.value), graded.others) == (chance, ())


def test_going_up_may_be_on_the_same_round_or_the_next():
    answer = answer_for("AJT2/K943", 4)
    graded = grade(answer, "lead the jack, then rise with the king and finesse the ten")
    plain = "lead the jack to the king, then finesse the ten", "run the jack, then king, then ten"
    assert graded.value == grade(answer, plain[0]).value
    assert grade(answer, plain[1]).value in [value for _, value in graded.others]


def test_finessing_again_is_never_the_ace():
    graded = grade(answer_for("AJxxx/Txx", 4), "finesse the jack, then finesse again")
    assert graded.value == Fraction(78, 575)  # West has K-Q or K-Q-x: 4/20 of the 3-2 breaks


def test_a_play_that_was_filled_in_is_named_with_the_figure_without_it(capsys):
    said = printed(capsys, "AKJ54/7632", 5, "cash the ace", "--vacant", "13,7")
    assert "at best" in said and "finesse the jack on the second round" in said
    drop = grade(answer_for("AKJ54/7632", 5, vacant="13,7"), "cash the ace and king")
    assert f"and then the top cards: {percent(drop.value)}" in said
    assert "At its best, it equals" in said


def test_an_answer_to_second_hand_that_was_filled_in_is_named():
    graded = grade(answer_for("AT32/954", 2), "low to the nine, then ace, then low to the ten")
    assert graded.as_said < graded.value
    assert graded.filled_in[0].startswith("If East plays an honour on the first round")


def test_a_line_that_needs_the_ace_next_is_best_only_as_it_was_taken(capsys):
    said = printed(capsys, "AJxxx/Txx", 4, "finesse the jack").partition("Your line")[2]
    assert "37.30%" in said and "to go on from the top" in said
    assert said.endswith("Played that way, it equals the best line.")


def test_a_finesse_of_the_lowest_card_is_never_taken_for_a_duck():
    assert grade(answer_for("AKJT/543", 4), "cash the ace, then finesse twice").others == ()


def test_a_program_is_told_too(capsys):
    said = json.loads(printed(capsys, "AJ9/432", 2, "finesse", "--json"))["goals"][0]["your_line"]
    assert said["filled_in"] and said["other_readings"][0]["value"] != said["value"]


@pytest.mark.parametrize(
    "rows",
    [
        "1) Cash the ace\n2) If the queen drops, cash the king\n3) Finesse the jack",
        "* ace\r\n  - if the queen drops:\r\n      king\r\n* low to the jack\r\n",
        "Cash the ace\nIf the queen drops cash the king\nOtherwise finesse",
    ],
)
def test_a_line_may_stand_on_several_rows(rows):
    plain = "Cash the ace. If the queen appears, cash the king. Otherwise finesse the jack."
    assert grade(answer_for("AKJ54/7632", 5), rows).read_as == plain
    assert len(lines_in(rows)) == 1


def outline(points, indent=""):
    for point in points:
        hang = indent + "    "
        yield from textwrap.wrap(point.text, 70, initial_indent=indent, subsequent_indent=hang)
        yield from outline(point.cases, indent + "  ")


@pytest.mark.parametrize(
    ("holding", "tricks"), [("AK9x/Qxx", 4), ("AT32/954", 2), ("K732/J94", 2), ("AQ98/432", None)]
)
def test_the_printed_outline_reads_as_its_summary_does(holding, tricks):
    answer = answer_for(holding, tricks)
    rows = "\n".join(outline(answer.words.outline.points))
    assert lines_in(rows) == [rows]
    assert grade(answer, rows).value == answer.proof.value
    assert grade(answer, rows).read_as == grade(answer, answer.words.summary).read_as


def test_a_cell_of_a_table_may_have_several_rows(tmp_path, capsys):
    table = tmp_path / "lines.csv"
    table.write_text('north,south,tricks,line\nAKJ54,7632,5,"* ace\n* low to the jack"\n')
    assert run(["solve", "--file", str(table), "--json", "--jobs", "1"]) == 0
    assert json.loads(capsys.readouterr().out)["goals"][0]["your_line"]["value"] == "1183/2300"


def test_plain_rows_of_the_box_are_lines_to_compare():
    box = "ace, then finesse\nplay for the drop\n\n1. duck\n2. ace"
    assert lines_in(box) == ["ace, then finesse", "play for the drop", "1. duck\n2. ace"]
