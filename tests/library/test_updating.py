import os
import tomllib

import pytest

from tactics.plays import Tactic
from tactics.seven import omitting
from tutor.cli import run
from tutor.engine import Settings
from tutor.library.solving import solve_all
from tutor.library.stored.reader import read_library
from tutor.library.stored.updating import updates, write_updates
from tutor.model.errors import InputError

STALE = """# Tuesday's class
format = 1

[[problem]]
id    = 'finesse'   # start here
north = "A Q 4"
south = "x"
tricks = 2
Chance = "1/3"  # from memory
themes = [
    "week 1",  # mine
    "pin",
]
note = '''Ask first:
who has the king?'''

# The next one is harder.
[[problem]]
id = "double"
north = "AQT"
south = "xxx"
tricks = 3

# Copied at the club.
[[problem.printed]]
percent = 24
source = "A Book"
"""


@pytest.fixture
def stale(tmp_path):
    path = tmp_path / "class.toml"
    path.write_text(STALE)
    return path


def test_nothing_is_written_without_the_flag(stale, tutor):
    assert tutor("check", stale).status == 1
    shown = tutor("check", stale, "--update", "--dry-run")
    assert 'chance: "1/3" → "1/2"' in shown.out
    assert "2 problems would be updated" in shown.out
    assert (shown.status, stale.read_text()) == (1, STALE)


def test_an_update_shows_its_changes_and_keeps_every_comment_in_its_place(stale, tutor):
    done = tutor("check", stale, "--update")
    assert done.status == 0
    assert 'chance: nothing → "6/25"' in done.out
    text = stale.read_text()
    assert text.startswith(STALE[: STALE.index("Chance")] + 'Chance = "1/2"  # from memory\n')
    assert "# mine" in text
    assert "\n\n# The next one is harder.\n[[problem]]\n" in text
    assert text.endswith(STALE[STALE.index("\n\n# Copied") :])
    first, second = tomllib.loads(text)["problem"]
    assert first["note"] == "Ask first:\nwho has the king?"
    assert first["themes"] == ["simple finesse", "finesse-1", "week 1"]
    assert (first["first"], second["chance"]) == (["S 2-Q"], "6/25")


def test_a_second_update_changes_nothing(stale, tutor, check):
    tutor("check", stale, "--update")
    before = stale.stat()
    result = check(stale, "--update")
    assert (result["status"], result["changes"], stale.stat().st_ino) == (0, [], before.st_ino)


def test_an_update_keeps_line_ends_the_mark_the_mode_and_a_link(stale, tutor):
    stale.write_bytes(STALE.replace("\n", "\r\n").rstrip().encode("utf-8-sig"))
    stale.chmod(0o640)
    link = stale.with_name("link.toml")
    link.symlink_to(stale)
    assert tutor("check", link, "--update").status == 0
    saved = stale.read_bytes()
    assert saved.startswith(b"\xef\xbb\xbf")
    assert b"6/25" in saved
    assert saved.count(b"\n") == saved.count(b"\r\n")
    assert (link.is_symlink(), stale.stat().st_mode & 0o777) == (True, 0o640)


def test_problems_written_on_one_line_each_are_updated_too(stale, tutor):
    stale.write_text('format = 1\nproblem = [{id = "a", north = "AQ", south = "32", tricks = 2}]')
    assert tutor("check", stale, "--update").status == 0
    assert tomllib.loads(stale.read_text())["problem"][0]["chance"] == "1/2"


def test_only_the_chosen_problems_are_updated(stale, tutor):
    tutor("check", stale, "--update", "--id", "double")
    assert 'Chance = "1/3"' in stale.read_text()
    assert 'chance = "6/25"' in stale.read_text()


def test_an_unproven_answer_is_never_stored(stale, monkeypatch):
    problems = read_library(stale).problems[:1]
    assert updates(solve_all(problems, jobs=1))
    six_tactics = Settings(tactics=omitting(Tactic.FINESSE_1))
    monkeypatch.setattr("tutor.library.solving.settings", lambda _: six_tactics)
    assert not updates(solve_all(problems, jobs=1))


def test_a_failed_write_leaves_every_file_as_it_was(stale, tutor, monkeypatch):
    other = stale.with_name("other.toml")
    other.write_text(STALE.replace("finesse'", "a'").replace('"double"', '"b"'))
    before, synced = other.read_text(), []

    def disk_fills(descriptor):
        synced.append(descriptor)
        if len(synced) == 2:
            raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", disk_fills)
    done = tutor("check", stale.parent, "--update")
    assert (done.status, "no space left" in done.err) == (2, True)
    assert (stale.read_text(), other.read_text()) == (STALE, before)
    assert sorted(stale.parent.iterdir()) == [stale, other]


def test_a_problem_edited_during_the_check_is_not_overwritten(stale):
    due = updates(solve_all(read_library(stale).problems, jobs=1))
    stale.write_text(edited := STALE.replace("A Q", "A K"))
    with pytest.raises(InputError, match="was edited during the check"):
        write_updates(due)
    assert stale.read_text() == edited


def test_the_shipped_library_is_updated_only_by_name(tutor):
    done = tutor("check", "--update")
    assert (done.status, "name the library" in done.err) == (2, True)


@pytest.mark.parametrize("encoding", ["mac-roman", "cp1252", "utf-16", "utf-16-le"])
def test_a_library_that_is_not_utf_8_opens_and_is_never_written_back(stale, encoding, capsys):
    stale.write_bytes(saved := STALE.replace("Tuesday", "Hélène Müller").encode(encoding))
    assert [problem.id for problem in read_library(stale).problems] == ["finesse", "double"]
    assert run(["check", str(stale), "--update", "--jobs", "1"]) == 2
    assert "is not in UTF-8" in capsys.readouterr().err and stale.read_bytes() == saved
