import json
import subprocess
import sys
from fractions import Fraction
from math import factorial, prod
from pathlib import Path

import pytest

from tactics.cards import Holding
from tutor.library.stored.reader import read_library, shipped
from tutor.library.worth import dealt

RELEASED = Path(__file__).parents[1] / "compat" / "stored" / "0e9c66b" / "library"
FINESSE = 'id = "finesse"\nnorth = "AQ"\nsouth = "32"\ntricks = 2\nchance = "1/2"\n'
# The ace first needs a bare king with either defender: 1/2 less that is given away.
BARE_KING = 2 * Fraction(13 * prod(range(6, 14)), prod(range(18, 27)))


@pytest.fixture
def find(tutor):
    def find(*arguments):
        done = tutor("find", *arguments, "--json")
        assert done.status == 0, done.err
        return [json.loads(line) for line in done.out.splitlines()]

    return find


def ways(*parts):
    return factorial(sum(parts)) // prod(map(factorial, parts))


@pytest.mark.parametrize(
    ("north", "south", "holdings"),
    [
        ("AK", "QJ", 2),
        ("AQ", "32", 2 * 28),  # two of the eight cards below the ten
        ("AJ9", "432", 2 * 35),  # three of the seven below the nine
        ("AJ9", "753", 2 * 35),
        ("KJ5", "432", 2 * 8 * 35),
        ("54", "32", 28 * 15),  # the other way round is among these already
    ],
)
def test_a_holding_is_dealt_as_often_as_a_count_of_the_deals_says(north, south, holdings):
    top, bottom = len(north), len(south)
    deals = ways(13 - top, 13 - bottom, 13 + top + bottom)  # the other three suits
    assert dealt(Holding.of(north, south)) == Fraction(holdings * deals, ways(13, 13, 26))


def test_the_order_is_how_often_it_is_dealt_times_what_is_given_away(find):
    found = find("--count", 200)
    marks = [Fraction(each["dealt"]) * Fraction(each["gives_away"]) for each in found]
    assert len(found) == 200 and marks == sorted(marks, reverse=True) and marks[-1]
    assert {"id", "north", "south", "themes", "level", "tricks"} <= set(found[0])


def test_filters_narrow_each_other_and_a_repeated_one_widens(find):
    found = find("--theme", "Safety-Play", "--level", 3, "--level", 4, "--count", 999)
    assert {each["level"] for each in found} == {3, 4}
    assert all("safety play" in each["themes"] for each in found)


@pytest.mark.parametrize("flag", ["--reason", "--theme"])
def test_a_kind_of_reason_picks_problems(find, flag):
    assert {each["reason"] for each in find(flag, "two chances")} == {"two chances"}


@pytest.mark.parametrize(
    "words", [["AJ9", "xxx"], ["xxx/AJ9"], ["♠A J 9", "765"], ["AJ9", "opposite", "xxx"]]
)
def test_a_holding_is_found_with_any_small_cards_either_way_round(find, words):
    found = find(*words)
    assert "AJ9-432-2" in [each["id"] for each in found]
    assert all(each["north"] == "AJ9" and each["south"].isdigit() for each in found)


@pytest.mark.parametrize(
    ("holding", "count"),
    [("AJx/Kxx", 1), ("KJx/Axx", 1), ("Kxx", 1), ("AKx/Jxx", 0), ("AJ9/Kxx", 0), ("Axx/Kxx", 0)],
)
def test_equal_honours_may_change_places_but_an_x_is_no_honour(find, library, holding, count):
    path = library('id = "a"\nnorth = "AJ5"\nsouth = "K32"\ntricks = 3')
    assert len(find(holding, "--library", path)) == count


@pytest.mark.parametrize(
    ("other", "count"),
    [
        ('north = "AJ54"\nsouth = "K32"\ntricks = 3', 1),
        ('north = "A76"\nsouth = "KJ32"\ntricks = 3', 1),
        ('north = "AJ54"\nsouth = "K32"\ntricks = 4', 2),
        ('north = "AJ3"\nsouth = "K542"\ntricks = 3', 2),
        ('north = "AJ54"\nsouth = "K32"\ntricks = 3\nvacant = "7,12"', 2),
    ],
)
def test_twins_are_one_problem(find, library, other, count):
    path = library('id = "a"\nnorth = "AJ32"\nsouth = "K54"\ntricks = 3', f'id = "b"\n{other}')
    assert len(find("--library", path, "--jobs", 1)) == count


def test_what_a_library_does_not_store_is_worked_out(find, library):
    path = library(FINESSE)
    before = path.read_bytes()
    (found,) = find("--library", path, "--theme", "finesse-1")
    assert Fraction(found["gives_away"]) == Fraction(1, 2) - BARE_KING
    assert path.read_bytes() == before


def test_the_releases_library_is_searched_in_full(find):
    found = find("--library", RELEASED, "--count", 999)
    assert len(found) == len(read_library(RELEASED).problems) and Fraction(found[0]["worth"])


@pytest.mark.parametrize("stale", ['reason = "pin"', 'gives_away = "1/4"'])
def test_the_check_verifies_what_find_relies_on(library, check, stale):
    path = library(FINESSE + stale)
    assert [(each["status"], each["line"]) for each in check(path)["noted"]] == [("out of date", 9)]
    check(path, "--update")
    assert check(path)["noted"] == []
    assert read_library(path).problems[0].stored.gives_away == Fraction(1, 2) - BARE_KING


def test_what_is_found_makes_a_library_and_a_sheet_with_no_hint(tutor, check, tmp_path):
    path = tmp_path / "week4.toml"
    assert tutor("find", "Qxxxx/J9x", "--out", path).status == 0
    assert check(path)["failed"] == []
    assert tutor("lessons", "--file", path, "--only", "questions", "--out", tmp_path).status == 0
    (told,) = (each for each in shipped().problems if each.id == "Q5432-J96-3")
    assert told.title in path.read_text(encoding="utf-8")
    assert told.title not in (tmp_path / "handout-week4-questions.html").read_text("utf-8")
    assert "already exists" in tutor("find", "--out", path).err


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--theme", "safty play"], 'did you mean "safety play"?'),
        (["--reason", "luck"], 'no problem has the reason "luck"; choose'),
        (["AQ/Ax"], "the ace is in both hands"),
        (["--out", "week4.csv"], "ends in .toml"),
    ],
)
def test_a_bad_search_is_refused(tutor, words, cause):
    done = tutor("find", *words)
    assert (done.status, done.out) == (2, "") and cause in done.err


def test_selecting_needs_nothing_that_a_browser_lacks():
    program = (
        "import sys, tutor.library.stored.reader, tutor.library.selection;"
        "print(*{'click', 'rich', 'sympy', 'multiprocessing'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", program]).strip() == b""
