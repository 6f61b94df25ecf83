import os
import signal
import subprocess
import sys
from importlib.metadata import version

import pytest

from tutor.cli import COMMANDS, run

TUTOR = [sys.executable, "-m", "tutor"]
DEAL = '[Deal "N:AQ2.K54.T98.7632 KJ9.QJT.7654.KQ4 543.A32.AKQJ.A85 -"]\n'
PIPES = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
posix_only = pytest.mark.skipif(os.name != "posix", reason="uses POSIX signals and pipes")


def test_the_version_is_the_packages(capsys):
    assert run(["--version"]) == 0
    assert capsys.readouterr().out == f"suit-tutor {version('suit-tutor')}\n"


@pytest.mark.parametrize("arguments", [[], ["--help"], ["-h"]])
def test_help_lists_every_command(arguments, capsys):
    assert run(arguments) == 0
    assert {"solve", "deal", "lessons", "check", "femkort", "schnapsen"} <= set(
        capsys.readouterr().out.split()
    )


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["slove"], 'did you mean "solve"?'),
        (["AT32", "954"], "choose from solve, combine"),
        (["--nonsense"], "--nonsense"),
        (["deal"], "FILE_OR_LINK"),
        (["deal", "a.pbn", "--jobs", "x\n\x1b[2J"], "--jobs"),
        (["deal", "absent\x1b[2J.pbn"], "no such file"),
    ],
)
def test_bad_input_is_one_line_on_stderr_and_status_two(arguments, cause, capsys):
    assert run(arguments) == 2
    out, err = capsys.readouterr()
    assert out == "" and err.count("\n") == 1 and cause in err and "\x1b" not in err


@pytest.mark.parametrize(
    ("line", "status"),
    [("--help", 0), ("solve AAQ 32", 2), *((f"{name} --help", 0) for name in COMMANDS)],
)
def test_help_and_mistakes_import_nothing_heavy(line, status):
    script = (
        f"import sys, tutor.cli; status = tutor.cli.run({line.split()});"
        "print(status, {'sympy', 'networkx', 'rich'} & set(sys.modules))"
    )
    done = subprocess.run([sys.executable, "-c", script], **PIPES)
    assert done.stdout.splitlines()[-1] == f"{status} set()"


def test_a_holding_may_start_with_a_void(capsys):
    assert run(["solve", "-/AKQ", "--json"]) == 0
    assert '"north": "-"' in capsys.readouterr().out


def test_an_ascii_terminal_gets_letters_for_suit_symbols():
    ascii_only = os.environ | {"PYTHONIOENCODING": "ascii"}
    done = subprocess.run([*TUTOR, "deal", "-", "--list"], input=DEAL, env=ascii_only, **PIPES)
    assert (done.returncode, done.stderr) == (0, "")
    assert "North  S A Q 2     H K 5 4" in done.stdout


@posix_only
@pytest.mark.parametrize("boards", [1, 1000])
def test_a_closed_pipe_ends_the_run_quietly(boards):
    with subprocess.Popen([*TUTOR, "deal", "-", "--list"], stdin=subprocess.PIPE, **PIPES) as tutor:
        tutor.stdout.close()
        tutor.stdin.write(DEAL * boards)
        tutor.stdin.close()
        assert (tutor.stderr.read(), tutor.wait()) == ("", 141)


@posix_only
def test_ctrl_c_ends_a_batch_and_its_workers_cleanly(tmp_path):
    table = tmp_path / "many.csv"
    table.write_text("north,south\n" + "AQ,32\n" * 20_000)
    with subprocess.Popen(
        [*TUTOR, "solve", "--file", table, "--json", "--jobs", "2"],
        start_new_session=True,
        # A test run in the background inherits an ignored Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        **PIPES,
    ) as tutor:
        assert tutor.stdout.readline().startswith('{"format": 1')
        os.killpg(tutor.pid, signal.SIGINT)
        _, err = tutor.communicate(timeout=120)  # returns only when no worker holds the pipes
    assert tutor.returncode == 130
    assert err.endswith("suit-tutor: interrupted\n") and "Traceback" not in err
