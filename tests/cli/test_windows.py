"""What Windows does differently, staged on any system."""

import errno
import io
import sys

import pytest

from tutor.cli import run
from tutor.cli.patterns import file_patterns

DEAL = '[Board "%d"]\n[Deal "N:AQ2.K54.T98.7632 KJ9.QJT.7654.KQ4 543.A32.AKQJ.A85 -"]\n'


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for number, name in enumerate(["mon.pbn", "tue.pbn", "[old] wed.txt"], start=1):
        (tmp_path / name).write_text(DEAL % number)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("*.pbn", ("mon.pbn", "tue.pbn")),
        ("t??.pbn", ("tue.pbn",)),
        ("[old]*", ("[old] wed.txt",)),
        ("*.lin", ("*.lin",)),
        ("-", ("-",)),
        ("https://example.invalid/?lin=%7C$HOME", ("https://example.invalid/?lin=%7C$HOME",)),
    ],
)
def test_a_pattern_gives_the_files_that_match_or_else_stays(typed, meant):
    assert file_patterns(None, None, [typed]) == meant


@pytest.mark.parametrize("command", ["deal --list", "review"])
def test_a_command_takes_a_pattern_that_the_shell_left(command, capsys):
    said = [
        (run([*command.split(), *files, "--json", "--jobs", "1"]), capsys.readouterr())
        for files in (["*.pbn"], ["mon.pbn", "tue.pbn"])
    ]
    assert said[0] == said[1] and said[0][1].out.count("\n") == 2


def test_check_takes_a_pattern_of_libraries_and_leaves_its_own_wildcard(tmp_path, capsys):
    for name in ("ma", "mb"):
        (tmp_path / f"{name}.toml").write_text(
            f'format = 1\n[[problem]]\nid = "{name}"\nnorth = "AQ"\nsouth = "32"\ntricks = 2\n'
            'chance = "1/2"\n'
        )
    assert run(["check", "*.toml", "--id", "m*", "--jobs", "1"]) == 0
    assert "2 problems checked" in capsys.readouterr().out


@pytest.mark.parametrize("title", ["*", "~", "$PATH %PATH% 100%%"])
def test_text_is_never_expanded(title, tmp_path):
    assert run(["lessons", "AQ", "32", "--tricks", "2", "--title", title]) == 0
    (page,) = tmp_path.glob("lessons/*")
    assert f"<title>{title}</title>" in page.read_text(encoding="utf-8")


@pytest.mark.parametrize("number", [errno.EINVAL, errno.EPIPE])
@pytest.mark.parametrize("typed", ["solve AQ 32", "--help", "solve --help"])
def test_a_closed_pipe_ends_the_run_quietly_whatever_it_raises(typed, number, capsys, monkeypatch):
    class Closed(io.StringIO):
        def flush(self):
            raise OSError(number, "closed")

    with monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", Closed())
        status = run(typed.split())
    assert (status, capsys.readouterr().err) == (141, "")


def test_a_bad_path_is_not_taken_for_a_closed_pipe(capsys, monkeypatch):
    def refuse(*_):
        raise OSError(errno.EINVAL, "Invalid argument", "what?.pbn")

    monkeypatch.setattr("tutor.cli.deal.chosen_boards", refuse)
    assert run(["deal", "mon.pbn"]) == 1
    assert capsys.readouterr().err.count("\n") == 1
