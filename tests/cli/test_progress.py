import io
import sys
import threading

import pytest

from tutor.cli import progress


class Screen(io.StringIO):
    def __init__(self, terminal):
        super().__init__()
        self.terminal, self.written = terminal, threading.Event()

    def isatty(self):
        return self.terminal

    def flush(self):
        self.written.set()


@pytest.fixture
def stderr(monkeypatch):
    def attach(terminal):
        monkeypatch.setenv("TERM", "xterm")
        monkeypatch.setattr(sys, "stderr", Screen(terminal))
        return sys.stderr

    return attach


def test_a_quick_search_shows_no_status(stderr, monkeypatch):
    monkeypatch.setattr(progress, "QUIET_SECONDS", 3600)
    screen = stderr(terminal=True)
    with progress.status() as say:
        say("3 tricks")
    assert screen.getvalue() == ""


def test_a_long_search_says_what_it_is_doing_and_then_wipes_the_line(stderr, monkeypatch):
    monkeypatch.setattr(progress, "QUIET_SECONDS", 0.001)
    screen = stderr(terminal=True)
    with progress.status() as say:
        say("Proving 3 tricks")
        while "Proving 3 tricks" not in screen.getvalue():
            screen.written.clear()
            assert screen.written.wait(60)
    assert screen.getvalue().endswith("  \r")


def test_a_log_gets_whole_lines(stderr, monkeypatch):
    monkeypatch.setattr(progress, "LOG_SECONDS", 0.001)
    log = stderr(terminal=False)
    with progress.bar(1200):
        assert log.written.wait(60)
    assert log.getvalue().startswith("suit-tutor: 0 of 1,200 rows done\n")


def test_the_bar_stays_off_standard_output(capsys, stderr):
    screen = stderr(terminal=True)
    with progress.bar(2, "boards") as bar:
        for answer in ("one", "two"):
            bar.write(answer)
            bar.advance()
    assert capsys.readouterr().out == "one\ntwo\n"
    assert "2/2" in screen.getvalue() and "boards" in screen.getvalue()
