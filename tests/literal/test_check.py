"""The command that reads the tutor's answers and pages literally."""

import json
from fractions import Fraction

import pytest

from tests.literal.check import main, tutor
from tests.literal.pages import states


@pytest.fixture(scope="module")
def answer():
    return tutor("solve", "AQ", "32", "--tricks", 2, "--json")


def test_a_table_is_solved_without_its_own_columns(tmp_path, capsys):
    table = tmp_path / "table.csv"
    table.write_text("north,south,tricks,want_percent,source\nAQ,xx,2,50,a book\n")
    assert main([str(table)]) == 0
    assert "1 lines read, 0 failures" in capsys.readouterr().out


@pytest.mark.parametrize(
    "holding",
    [
        "AK98743,J6",  # the average borrows a line, and needs a marked finesse of its own
        "KQ932,J6",
        "Q972,J54",  # the seven repeats the finesse only where the eight has gone
        "K965,Q2",  # the low card that is led may be the queen
    ],
)
def test_words_that_are_easy_to_get_wrong_can_be_followed(holding, tmp_path):
    table = tmp_path / "table.csv"
    table.write_text(f"north,south\n{holding}\n")
    assert main([str(table)]) == 0


@pytest.mark.parametrize(
    ("change", "report"),
    [
        ({"summary": "Cash the ace."}, "SHORT: stated 1/2 (0.5000); reached 13/10925"),
        ({"summary": "Hook the queen."}, "UNREADABLE"),
        ({"summary": "Cash the king."}, "UNPLAYABLE"),
        ({"value": "1/3", "exhaustive": "1/3"}, "TOO GOOD"),
    ],
)
def test_an_answer_that_misleads_fails(answer, change, report, tmp_path, capsys):
    changed = json.loads(answer)
    changed["goals"][0] |= change
    saved = tmp_path / "answers.jsonl"
    saved.write_text(json.dumps(changed))
    assert main(["--answers", str(saved)]) == 1
    assert report in capsys.readouterr().out


def test_a_page_is_read_as_it_is_printed(tmp_path, capsys):
    tutor("lessons", "AQ", "32", "--tricks", 2, "--out", tmp_path, "--jobs", 1)
    assert main(["--pages", str(tmp_path)]) == 0
    (page,) = tmp_path.glob("*.html")
    page.write_text(page.read_text("utf-8").replace("the queen", "the ace"), "utf-8")
    assert main(["--pages", str(tmp_path)]) == 1
    assert "SHORT" in capsys.readouterr().out


def test_a_headline_must_state_the_exact_value_or_its_rounding():
    assert states("2 tricks: 45.17% (257/569), confirmed", Fraction(257, 569))
    assert not states("2 tricks: 45.18%, confirmed", Fraction(257, 569))
    assert not states("2 tricks: confirmed", Fraction(257, 569))
