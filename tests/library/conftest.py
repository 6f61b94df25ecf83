import json
from types import SimpleNamespace

import pytest

from tutor.cli import run


@pytest.fixture
def tutor(capsys):
    """Runs a command in this process, so that a test can damage the engine."""

    def tutor(*arguments):
        status = run([*map(str, arguments), "--jobs", "1"])
        out, err = capsys.readouterr()
        return SimpleNamespace(status=status, out=out, err=err)

    return tutor


@pytest.fixture
def library(tmp_path):
    """A file with a problem for each text. The first `[[problem]]` is on line 3."""

    def library(*problems, name="club.toml"):
        path = tmp_path / name
        tables = "".join(f"\n[[problem]]\n{text.strip()}\n" for text in problems)
        path.write_text(f"format = 1\n{tables}", encoding="utf-8")
        return path

    return library


@pytest.fixture
def check(tutor):
    """The JSON object of a check, with the exit status."""

    def check(*arguments):
        done = tutor("check", *arguments, "--json")
        (line,) = done.out.splitlines()
        return json.loads(line) | {"status": done.status}

    return check
