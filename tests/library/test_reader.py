from dataclasses import replace
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tutor.library.problem import Printed
from tutor.library.stored import reader
from tutor.library.stored.entries import read_problem
from tutor.library.stored.reader import problem_tables, read_library
from tutor.library.stored.writer import library_text
from tutor.model.errors import InputError

GOOD = 'id = "good"\nnorth = "AQ"\nsouth = "32"\ntricks = 2\nchance = "1/2"\n'
OTHER = GOOD.replace("good", "other")  # as a second problem, its heading is on line 10
QUICK = settings(derandomize=True, max_examples=150, deadline=None, database=None)


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (OTHER.replace("chance", "chanse"), 15, 'unknown key "chanse"; did you mean "chance"?'),
        (OTHER + 'colour = "red"', 16, 'unknown key "colour"; use id, game'),
        (GOOD.replace("good", "GOOD"), 11, 'the id "GOOD" is already used at'),
        (OTHER.replace('id = "other"\n', ""), 10, "has no id"),
        (OTHER.replace("tricks = 2\n", ""), 10, "has no goal"),
        (OTHER.replace('"32"', '"A2"'), 10, "the ace is in both hands"),
        (OTHER.replace("1/2", "50%"), 15, "give an exact fraction from 0 to 1"),
        (OTHER.replace("1/2", "1/0"), 15, "give an exact fraction"),
        (OTHER.replace("1/2", "1e999999999"), 15, "give an exact fraction"),
        (OTHER.replace("tricks = 2", 'goal = "average"'), 15, "is called average"),
        (OTHER + "level = 6", 16, "from 1 to 5"),
        (OTHER + 'first = ["S K-Q"]', 16, "South has no K"),
        (OTHER + "themes = [1]", 16, "a list of texts"),
        (OTHER + 'NORTH = "AK"', 12, "two spellings"),
        (OTHER + 'game = "whist"', 16, "choose bridge, femkort or schnapsen"),
        (OTHER + "[[problem.printed]]\npercent = 50", 16, 'has no "source"'),
        (OTHER + '[[problem.printed]]\npercent = 50\nsorce = "A"', 18, 'did you mean "source"?'),
        ('id = "f"\nwest = "KS"\neast = "AS"', 10, 'add game = "femkort"'),
    ],
)
def test_a_bad_problem_is_placed_and_the_rest_are_read(library, text, line, cause):
    path = library(GOOD, text)
    read = read_library(path)
    assert [problem.id for problem in read.problems] == ["good"]
    (bad,) = read.unreadable
    assert str(bad).startswith(f"{path}, line {line}: ")
    assert cause in bad.cause


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("format = 1\n\n[[problem]]\nnorth = AQ\n", "club.toml, line 4, column 9: not valid TOML"),
        ("format = 1\n[[problem]]\nid = “a”\n", "use straight quotes"),
        ('format = 1\nx = """open', "club.toml, line 2: not valid TOML"),
        ("# Ours\nformat = 2\n[[puzzle]]\n", "club.toml, line 2: format 2 is newer"),
        ("[[problem]]\n" + GOOD, "start the file with format = 1"),
        ("format = 1\n\n[[problems]]\n" + GOOD, 'line 3: unknown key "problems"; did you mean'),
        ("format = 1\n[problem]\n" + GOOD, "line 2: start each problem with [[problem]]"),
        ("format = 1\n", "has no problems"),
        ("format = 1\nx = " + "[" * 5000, "far too long or deep"),
    ],
    ids=range(9),
)
def test_a_bad_file_is_refused_in_one_line(tmp_path, tutor, text, message):
    path = tmp_path / "club.toml"
    path.write_text(text, encoding="utf-8")
    done = tutor("check", path)
    assert (done.status, done.out, done.err.count("\n")) == (2, "", 1)
    assert message in done.err


def test_an_unreadable_problem_fails_the_check_whatever_the_level_asked_for(library, check):
    result = check(library(GOOD + "level = 1", OTHER + "levle = 2"), "--level", "1")
    assert result["status"] == 1
    assert [(each["id"], each["status"], each["line"]) for each in result["failed"]] == [
        ("other", "unreadable", 17)
    ]


def test_a_folder_is_one_library_with_one_set_of_ids(library, tmp_path):
    (tmp_path / "more").mkdir()
    library(GOOD, name="a.toml")
    library(GOOD, OTHER, name="more/B.TOML")
    (tmp_path / ".a.toml").write_text("an editor's leavings")
    read = read_library(tmp_path)
    assert [problem.id for problem in read.problems] == ["good", "other"]
    assert "a.toml, line 3" in read.unreadable[0].cause


def test_a_missing_file_and_an_empty_folder_are_named(tmp_path):
    with pytest.raises(InputError, match=r"cannot read .*lost\.toml"):
        read_library(tmp_path / "lost.toml")
    with pytest.raises(InputError, match=r"has no \.toml files"):
        read_library(tmp_path)


def test_a_library_past_its_limits_is_refused(library, tmp_path, monkeypatch):
    monkeypatch.setattr(reader, "MOST_PROBLEMS", 1)
    with pytest.raises(InputError, match="over 1 problems"):
        read_library(library(GOOD, OTHER))
    with (tmp_path / "large.toml").open("wb") as file:
        file.truncate(10_000_001)
    with pytest.raises(InputError, match="over 10 MB"):
        read_library(tmp_path)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_as_windows_saves_it_reads_like_a_clean_one(library, encoding):
    path = library(GOOD + 'note = "Café"')
    clean = read_library(path)
    text = path.read_text(encoding="utf-8").replace("north", "North").replace('"AQ"', '"a q"')
    path.write_bytes(text.replace("problem", "Problem").replace("\n", "\r\n").encode(encoding))
    assert read_library(path) == clean
    assert clean.problems[0].note == "Café"


@QUICK
@given(st.text(min_size=1).map(str.strip).filter(bool))
def test_any_text_survives_being_written_and_read(text):
    problem = read_problem({"id": "a", "north": "AQ", "south": "32", "tricks": 2})
    figure = Printed("50.0", text, erratum=text, line=text, line_value=Fraction(1, 3))
    problem = replace(problem, title=text, note=f"a\x1b\\e\r\n{text}", printed=(figure,))
    (table,) = problem_tables("a.toml", library_text([problem]))
    assert read_problem(table) == problem


SCALARS = st.sampled_from(["", "x", "AQ", "N 2", "1/2", "imps", "femkort", -1, 2, 10**30, True])
KEYS = st.sampled_from(
    [
        "id",
        "game",
        "north",
        "tricks",
        "goal",
        "vacant",
        "west",
        "entries",
        "lead",
        "chance",
        "takes",
        "first",
        "themes",
        "level",
        "printed",
        "percent",
        "source",
        "line",
        "line_chance",
        "title",
        "letters",
    ]
)
VALUES = st.recursive(
    SCALARS, lambda inner: st.lists(inner) | st.dictionaries(KEYS, inner), max_leaves=4
)


@QUICK
@given(st.dictionaries(KEYS, VALUES, max_size=2))
def test_any_values_give_a_problem_or_one_line(changes):
    try:
        problem = read_problem({"id": "a", "north": "AQ", "south": "32", "tricks": 2} | changes)
    except InputError as error:
        assert len(str(error).splitlines()) == 1
    else:
        (table,) = problem_tables("a.toml", library_text([problem]))
        assert read_problem(table) == problem
