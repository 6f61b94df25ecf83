"""Problems in several suits, in libraries. The chances are counted or published."""

import json
from collections import Counter

import pytest

from tutor.explain import JointAnswer
from tutor.library.making import combination_problem
from tutor.library.stored.reader import read_library, shipped
from tutor.library.stored.writer import library_text
from tutor.library.themes import JOINT_THEMES
from tutor.library.twins import likeness
from tutor.reading.combinations import read_combination
from tutor.tools import compose_several

# A 3-3 break, or else a finesse.
TESTING = 'id = "test"\nsuits = "S:AKQ2/543 H:AQ/32"\ntricks = 5\nlose = 0\n'
HOLD_UP = (
    'id = "up"\nsuits = "S:32/A54 H:KQJT/432"\ntricks = 4\nlose = 4\nlead = "W"\nattack = "S"\n'
)
FINESSE = 'id = "q"\nnorth = "AQ"\nsouth = "32"\ntricks = 2\nchance = "1/2"'


@pytest.mark.parametrize(
    ("stored", "status"),
    [
        ('chance = "1091/1610"', "passed"),
        ('chance = "3/4"', "regression"),
        ('chance = "1/2"', "better than stored"),
        ('chance = "1091/1610"\nreason = "throw-in"', "out of date"),
        ('chance = "1091/1610"\nprinted = { percent = "68", source = "Us" }', "passed"),
        ('chance = "1091/1610"\nprinted = { percent = "86", source = "Us" }', "differs from print"),
        (
            'chance = "1091/1610"\nprinted = {percent=68, source="Us", line="A"}',
            "unreadable",
        ),
        ('chance = "1091/1610"\nfirst = ["N A"]', "unreadable"),
        ('chance = "1091/1610"\nnorth = "AQ"', "unreadable"),
    ],
)
def test_the_check_classes_it_like_any_other(library, check, stored, status):
    totals = check(library(TESTING + stored))["totals"]
    assert {name for name, count in totals.items() if count} == {status}


def test_rules_that_pass_the_proof_are_a_regression(library, check, monkeypatch):
    monkeypatch.setattr(JointAnswer, "value_as_told", 1)
    (failed,) = check(library(TESTING + 'chance = "1091/1610"'))["failed"]
    assert failed["status"] == "regression"


def test_an_answer_without_a_proof_is_not_stored(library, check, monkeypatch):
    monkeypatch.setattr(JointAnswer, "upper_bound", 1)
    path = library(TESTING)
    (failed,) = check(path, "--update")["failed"]
    assert failed["status"] == "unproven" and "chance" not in path.read_text()


def test_an_update_stores_the_answer_and_the_report_names_the_suits(library, check, tmp_path):
    path, report = library(HOLD_UP + 'themes = ["week 3"]', FINESSE), tmp_path / "report.html"
    assert check(path, "--update", "--html", report)["status"] == 0
    (problem,) = read_library(path).combinations
    assert (str(problem.stored.value), problem.stored.reason) == ("3121/4370", "hold-up")
    assert {"several suits", "hold-up", "under attack", "week 3"} <= {*problem.themes}
    assert problem.level > 1 and problem.stored.gives_away > 0
    assert "S:32/A54 H:KQJT/432" in report.read_text()
    assert check(path, "--dry-run")["changes"] == []


def test_every_field_is_written_and_read_back(tmp_path):
    fields = {"suits": "S:Q3/AT2 H:AQJT/2", "tricks": 5, "lose": 0, "entries": "-,1"}
    fields |= {"no_exit": True, "played": "S:W:5", "west": "S:J|H:K", "ruffs": "H:0,1"}
    problem, path = combination_problem(read_combination(fields)), tmp_path / "one.toml"
    path.write_text(library_text([problem]))
    (read,) = read_library(path).problems
    assert (read.id, read.question, read.fields) == (problem.id, problem.question, fields)


@pytest.mark.parametrize(
    ("table", "chances"),
    [
        ("suits,tricks,lose\nS:K2/43 H:AQ/32,2,1\n", ["19/25"]),
        ("north,south,suits,tricks,no_exit\nAQ,32,,2,no\n,,S:432/AQT,2,yes\n", ["1/2", "1"]),
    ],
)
def test_a_table_of_them_becomes_a_library(tutor, tmp_path, table, chances):
    (tmp_path / "club.csv").write_text(table)
    assert tutor("library", tmp_path / "club.csv").status == 0
    made = read_library(tmp_path / "club.toml").problems
    assert [str(each.stored.value) for each in made] == chances


@pytest.mark.parametrize("row", ["AQ,32,S:K2/43,2,", "AQ,32,,2,S"])
def test_a_row_that_is_of_both_kinds_is_refused(tutor, tmp_path, row):
    (tmp_path / "club.csv").write_text(f"north,south,suits,tricks,attack\n{row}\n")
    done = tutor("library", tmp_path / "club.csv")
    assert done.status == 2 and "place of north and south" in done.err


@pytest.mark.parametrize(
    ("filters", "ids"),
    [
        ([], ["q", "up", "test"]),
        (["--theme", "hold up"], ["up"]),
        (["--reason", "hold-up"], ["up"]),
        (["--theme", "combining chances"], ["test"]),
        (["AQ/xx"], ["q"]),
        (["AQ/xx", "--theme", "several suits"], ["test"]),
    ],
)
def test_find_picks_them(tutor, library, filters, ids):
    found = tutor("find", *filters, "--library", library(TESTING, HOLD_UP, FINESSE), "--json")
    assert [json.loads(line)["id"] for line in found.out.splitlines()] == ids


def test_twins_may_differ_in_seats_and_in_the_names_of_the_suits():
    def like(suits, lead, attack):
        fields = {"suits": suits, "tricks": 4, "lead": lead, "attack": attack}
        return likeness(read_combination(fields))

    first = like("S:32/A54 H:KQJT/432", "W", "S")
    assert first == like("D:654/KQJT C:A32/54", "E", "C")
    assert first != like("S:32/A54 H:KQJT/432", "E", "S")
    assert first != like("S:32/A54 H:KQJT/432", "W", "H")


def test_the_shipped_ones_cover_every_theme_and_have_no_twins():
    problems = shipped().combinations
    assert len({likeness(each.question) for each in problems}) == len(problems) >= 100
    counts = Counter(theme for each in problems for theme in each.themes)
    assert min(counts[theme] for theme in JOINT_THEMES) >= 8
    assert len({each.level for each in problems}) >= 3


def test_the_composer_keeps_only_a_question_with_a_decision(monkeypatch):
    for limit in ("_MOST_SECONDS", "_PATIENCE"):
        monkeypatch.setattr(compose_several, limit, 600)

    def kept(*stocks):
        reasons = ("testing a suit", "combining chances")
        recipe = compose_several.Recipe(1, reasons, stocks, ({"lose": "0"},))
        return [str(each.stored.value) for each in compose_several.several(1, [recipe])]

    assert kept("AKQx/xxx", "AQ/xx") == ["1091/1610"]
    assert kept("AK/xx", "AQ/xx") == []
