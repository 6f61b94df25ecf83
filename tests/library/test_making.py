import re
import tomllib
from pathlib import Path

import pytest


@pytest.fixture
def make(tmp_path, tutor):
    def make(text, *options):
        table, out = tmp_path / "club.csv", tmp_path / "club.toml"
        table.write_text(text, encoding="utf-8")
        done = tutor("library", table, *options)
        done.path = out
        done.problems = out.exists() and tomllib.loads(out.read_text("utf-8")).get("problem")
        return done

    return make


def test_a_table_becomes_a_library_that_checks_clean(make, check):
    done = make(
        "north,south,tricks,vacant,title,note,percent,source\n"
        'AQ,xx,2,,The finesse,"Say ""low"" first",50,One Book\n'
        "AQ,32,2,,,,50.0,Another\n"
        'AQ,32,2,"7,10",,,,\n'
    )
    plain, known = done.problems
    assert (plain["id"], plain["chance"], plain["first"]) == ("AQ-32-2", "1/2", ["S 2-Q"])
    assert (plain["title"], plain["note"]) == ("The finesse", 'Say "low" first')
    assert plain["printed"] == [
        {"percent": "50", "source": "One Book"},
        {"percent": "50.0", "source": "Another"},
    ]
    assert (known["id"], known["chance"]) == ("AQ-32-2-vacant-7-10", "7/17")
    result = check(done.path, "--dry-run")
    assert (done.status, result["status"], result["changes"]) == (0, 0, [])


def test_a_row_with_no_goal_gives_the_targets_in_doubt_and_the_average(make):
    problems = make("id,north,south\nmine,AQ,32\n").problems
    assert [(each["id"], each.get("chance"), each.get("average")) for each in problems] == [
        ("mine-2", "1/2", None),
        ("mine-average", None, "3/2"),
    ]


def test_a_table_of_endgames_becomes_a_library(make, check):
    done = make("west,east\nKS QS,AS JS\n", "--game", "femkort")
    # East must head the first trick with the ace, and then loses the last.
    assert [(each["game"], each["value"]) for each in done.problems] == [("femkort", "1")]
    assert check(done.path)["failed"] == []


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("b,AQ,A2,2,,", "the ace is in both hands"),
        ("A,AK,32,2,,", 'the id "A" is already used in row 2'),
        ("b,AQ,32,2,,", "row 2 has this problem under another id"),
        ("b,AK,32,2,100,", 'a printed figure has no "source"'),
        ("b,AK,32,,100,Book", "fill in tricks"),
    ],
)
def test_a_bad_row_is_named_and_nothing_is_written(make, row, cause):
    done = make(f"id,north,south,tricks,percent,source\na,AQ,32,2,,\n{row}\n")
    assert (done.status, done.problems) == (2, False)
    assert "row 3: " in done.err
    assert cause in done.err


def test_a_printed_figure_that_disagrees_is_kept_with_a_warning(make):
    done = make("north,south,tricks,percent,source\nAQ,32,2,0.5,A Book\n")
    assert (done.status, done.problems[0]["printed"][0]["percent"]) == (0, "0.5")
    assert "AQ-32-2 will fail the check (differs from print)" in done.err


def test_an_existing_file_is_never_replaced(make, tmp_path):
    (tmp_path / "club.toml").write_text("# mine")
    done = make("north,south\nAQ,32\n")
    assert (done.status, done.path.read_text()) == (2, "# mine")
    assert "already exists" in done.err


def test_an_unproven_problem_is_left_out_and_named(make):
    done = make("north,south,tricks\nKT73,Q85,2\nAK,32,2\n", "--time-limit", "1e-9")
    assert (done.status, [each["id"] for each in done.problems]) == (1, ["AK-32-2"])
    assert "KT73-Q85-2 is left out (unproven)" in done.err


def test_the_manuals_table_and_library_work_as_shown(make, check, tmp_path):
    manual = (Path(__file__).parents[2] / "docs" / "teaching.md").read_text(encoding="utf-8")
    examples = dict(re.findall(r"```(\w+)\n(.*?)```", manual, re.DOTALL))
    assert make(examples["csv"]).status == 0
    (tmp_path / "shown.toml").write_text(examples["toml"], encoding="utf-8")
    result = check(tmp_path)
    assert (result["failed"], result["totals"]["known erratum"]) == ([], 1)
